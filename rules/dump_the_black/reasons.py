"""Why a move in Dump the Black is good, from the cards in this position."""

from itertools import combinations

from rules.cards import Card, Cards
from rules.dump_the_black.groups import Shape, group, shapes, values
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


def explain_top(view: View, better: Move, played: Move) -> str:
    """For the same group with another red left on top."""
    best, worse = better.cards[-1], played.cards[-1]
    matches = [_unseen(view, red=False)[card.value] for card in (best, worse)]
    why = f", with {matches[0]} unseen blacks to match it and not {matches[1]}" if matches[0] < matches[1] else ""
    return (
        f"{better.verb.title()}: the {best} on top is less use to {view.players[view.others[0]]} than the {worse}{why}"
    )


def _some(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _named(cards: Cards) -> str:
    return " and ".join(map(str, cards)) if len(cards) < 3 else _some(len(cards), "red" if cards[0].red else "black")


def _unseen(view: View, *, red: bool) -> list[int]:
    """How many cards of each value could still be drawn, as far as this seat knows."""
    counts = [0, *[2 * view.rules.decks] * 9, 8 * view.rules.decks]
    for card in view.hand + view.discards:
        counts[card.value] -= card.red == red
    return counts


def _odds_of_help(view: View) -> str:
    """How many unseen cards would make a group that costs none of the reds in hand."""
    blacks, _ = values(view.hand)
    reds, others = _unseen(view, red=True), _unseen(view, red=False)
    if not blacks:
        return f"{sum(reds)} of the {sum(reds) + sum(others)} unseen cards are red"
    totals = {*blacks, *(low + high for low, high in set(combinations(blacks, 2)) if low + high <= 10)}
    helpful = sum(reds[total] for total in totals) + sum(others[value] for value in set(blacks))
    return f"{helpful} of the {sum(reds) + sum(others)} unseen cards would dump a black for free"


def _cheapest(options: list[Shape]) -> Shape:
    return min(options, key=lambda shape: (len(shape[1]), -len(shape[0])))


def _split(cards: Cards, taken: Card | None = None) -> tuple[Cards, Cards]:
    """A group's blacks, and those of its reds that come from the hand."""
    reds = [card for card in cards if card.red]
    if taken:
        reds.remove(taken)
    return tuple(card for card in cards if not card.red), tuple(reds)


def _why_draw(view: View) -> str:
    (blacks, reds), top = values(view.hand), view.takeable
    if not blacks:
        return f"you need {_some(view.goal - len(reds), 'more red')}, and {_odds_of_help(view)}"
    if not top:
        return _odds_of_help(view)
    if not (options := shapes(view.hand, view.rules.strict, top)):
        return f"the {top} makes no sum, but {_odds_of_help(view)}"
    gone, spent = _split(group(view.hand, _cheapest(options), top), top)
    if spent:
        return f"taking the {top} would cost your {_named(spent)}, and you hold {len(reds)} of {view.goal} reds"
    return f"the {top} would only dump your {_named(gone)}, and you hold {len(reds)} of {view.goal} reds"


def _why_keep(view: View) -> str:
    blacks, reds = values(view.hand)
    if not blacks:
        return f"no blacks are left, so collect {_some(view.goal - len(reds), 'more red')}"
    if not (options := shapes(view.hand, view.rules.strict)):
        unseen, others = _unseen(view, red=True), _unseen(view, red=False)
        likeliest = max(view.hand[: len(blacks)], key=lambda card: unseen[card.value] + others[card.value])
        twins = unseen[likeliest.value] + others[likeliest.value]
        return f"nothing adds up yet; {_some(twins, 'unseen card')} would match your {likeliest}"
    gone, spent = _split(group(view.hand, _cheapest(options)))
    if spent and len(reds) - len(spent) < view.goal:
        return (
            f"dumping the {_named(gone)} would leave {_some(len(reds) - len(spent), 'red')}, and you need {view.goal}"
        )
    return f"your {_named(gone)} may help a better dump later, with {_some(len(blacks), 'black')} to go"


def _why_dump(view: View, move: Move) -> str:
    blacks, reds = values(view.hand)
    gone, spent = _split(move.cards, view.top if move.verb == "take" else None)
    blacks_left, reds_left = len(blacks) - len(gone), len(reds) - len(spent)
    if not blacks_left and reds_left >= view.goal:
        return f"that leaves only your {reds_left} reds, and you win"
    price = f"for your {_named(spent)}" if spent else "free"
    goes = f"the {_named(gone)} {'go' if len(gone) == 2 else 'goes'} {price}"
    return f"{goes}, leaving {_some(blacks_left, 'black')} and {_some(reds_left, 'red')}"
