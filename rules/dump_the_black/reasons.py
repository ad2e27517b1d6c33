"""Why a move in Dump the Black is good, in words that a child can read."""

from rules.dump_the_black.groups import shapes, values
from rules.dump_the_black.state import DEAL, DRAW, KEEP, View
from rules.game import Move


def explain(view: View, move: Move) -> str:
    if move == DEAL:
        return "Deal: the next round is waiting"
    if move == DRAW:
        return f"Draw: {_why_draw(view)}"
    if move == KEEP:
        return f"Keep: {_why_keep(view)}"
    return f"{move.verb.title()}: {_why_dump(view, move)}"


def _why_draw(view: View) -> str:
    blacks, reds = values(view.hand)
    if not blacks:
        short = view.goal - len(reds)
        return f"you need just {short} more red{'s' * (short != 1)}"
    if not view.takeable:
        return "there is no red to take"
    options = shapes(view.hand, view.rules.strict, view.takeable)
    if not options:
        return "the top red makes no sum with your cards"
    if all(spent for _, spent in options):
        return "taking the top red would use up your own reds"
    return "a new card may help more than the top red"


def _why_keep(view: View) -> str:
    blacks, reds = values(view.hand)
    if not blacks:
        return "you have no blacks left, so just collect reds"
    options = shapes(view.hand, view.rules.strict)
    if not options:
        return "none of your cards add up yet"
    if len(reds) - min(len(spent) for _, spent in options) < min(view.goal, len(reds)):
        return "you need those reds to reach five"
    return "those blacks may make a better sum later"


def _why_dump(view: View, move: Move) -> str:
    blacks, reds = values(view.hand)
    gone, spent = values(move.cards)
    own_reds = len(spent) - (move.verb == "take")
    if len(gone) == len(blacks) and len(reds) - own_reds >= view.goal:
        return "that leaves only reds, and you win"
    goes = "two blacks go" if len(gone) == 2 else "your last black goes" if len(blacks) == 1 else "a black goes"
    if not own_reds:
        return f"{goes}, and you keep all your reds"
    if len(reds) - own_reds >= view.goal:
        return f"{goes}, and you have reds to spare"
    return f"{goes} for {'just one red' if own_reds == 1 else f'{own_reds} reds'}"
