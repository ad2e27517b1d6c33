"""The keys of a screen: as its key bar, and as its help."""

from collections.abc import Iterable

from msgspec import Struct

from rules.messages import Message, msg
from tui.presenters.common import title
from tui.presenters.game_ui import GameUI
from tui.values import Choice, Choices, Heading, Passage, Term, Values
from tui.words.phrases import Mark, Text

# The main key leads, and help and the way out close the line.
_ORDER = {"enter": -1, "down": 1, "question_mark": 2, "escape": 3, "q": 3}
_CLOSING = ("question_mark", "escape", "q")
MOST_KEYS = 7


class Key(Struct, frozen=True):
    """One of a screen's bindings. `name` and `help` are marked for gettext."""

    key: str
    # As it is written for a player.
    display: str
    name: str
    help: str = ""
    # A finger has no use for a key that only moves a cursor.
    only_moves_cursor: bool = False
    leads: bool = False
    picture: Mark | None = None
    is_pointed_at: bool = False


def key_bar(keys: Iterable[Key]) -> Choices:
    """Of too many keys it keeps help, the way out, and the first of the others. Help lists the rest."""
    by_name: dict[str, Key] = {}
    for key in sorted(keys, key=lambda key: (_ORDER.get(key.key, 0), not key.leads, not key.is_pointed_at)):
        by_name.setdefault(key.name, key)
    closing = [key for key in by_name.values() if key.key in _CLOSING]
    others = [key for key in by_name.values() if key.key not in _CLOSING]
    shown = others[: MOST_KEYS - len(closing)] + closing
    choices = [
        Choice(Message(key.name), f"app.click_key('{key.key}')", key.display, picture=key.picture) for key in shown
    ]
    pointed_at = next((index for index, key in enumerate(shown) if key.is_pointed_at), None)
    return Choices(tuple(choices), current=pointed_at)


def present_help(ui: GameUI | None, keys: Iterable[Key], *, touch: bool, family: bool) -> Values:
    """The rules of the game in hand, and then the keys; or for a finger, the buttons."""
    paragraphs: list[Text] = []
    if ui:
        for paragraph in ui.rules if family else (*ui.rules, *ui.rules_for_adults):
            paragraphs += [paragraph, ""]
    # Several keys may share one binding's words. The first stands for them all.
    terms: dict[str, Term] = {}
    for key in keys:
        has_button = key.name and not key.only_moves_cursor
        if key.help and not touch:
            terms.setdefault(key.help, Term(Message(key.help), key=key.display))
        elif key.help and has_button:
            terms.setdefault(key.help, Term(Message(key.help), button=Message(key.name)))
    return {
        "heading": Heading(title(msg("Help"), ui.title if ui else "")),
        "text": Passage(tuple(paragraphs), terms=tuple(terms.values())),
    }
