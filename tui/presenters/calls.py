"""How someone's side calls have gone tonight."""

from rules.messages import msg, plural
from tui.tables.tonight import CallCount
from tui.words.phrases import Text


def count(calls: CallCount) -> Text:
    if not calls.made:
        return ""
    return plural("{right} of {count} call right", "{right} of {count} calls right", calls.made, right=calls.right)


def streak(calls: CallCount) -> Text:
    return msg("{calls} in a row", calls=calls.streak) if calls.streak > 1 else ""
