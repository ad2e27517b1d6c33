"""Bots for Black or Red."""

from random import Random

from rules.black_or_red.state import BLACK, PASS, RED, View
from rules.game import Suggestion
from rules.messages import msg, plural

_PLAY_SAFE = Suggestion(PASS, msg("your streak is done, so let the next player carry the stack"))


def easy(view: View, random: Random) -> Suggestion:
    if view.may_pass:
        return _PLAY_SAFE
    return Suggestion(random.choice((BLACK, RED)), msg("just a guess"))


def normal(view: View, random: Random) -> Suggestion:
    return _PLAY_SAFE if view.may_pass else count(view, random)


def hard(view: View, random: Random) -> Suggestion:
    is_certain = view.reds_left == 0 or view.blacks_left == 0
    return count(view, random) if is_certain else normal(view, random)


def count(view: View, random: Random) -> Suggestion:
    """Calls the colour of which more is left."""
    reds = view.reds_left
    blacks = view.blacks_left
    if reds == blacks:
        why = msg("{number} of each colour left, so either will do", number=reds)
        return Suggestion(random.choice((BLACK, RED)), why)
    if not blacks:
        return Suggestion(RED, msg("every card left is red, so you cannot miss"))
    if not reds:
        return Suggestion(BLACK, msg("every card left is black, so you cannot miss"))
    if reds > blacks:
        why = plural(
            "{count} of the {total} cards left is red",
            "{count} of the {total} cards left are red",
            reds,
            total=reds + blacks,
        )
        return Suggestion(RED, why)
    why = plural(
        "{count} of the {total} cards left is black",
        "{count} of the {total} cards left are black",
        blacks,
        total=reds + blacks,
    )
    return Suggestion(BLACK, why)


BOTS = {"easy": easy, "normal": normal, "hard": hard}
