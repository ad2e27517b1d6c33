"""Why a move in Dump the Black is good, from the cards in this position.

Some sentences have the same English for one and for many. They are plural messages for the languages that differ.
"""

from itertools import combinations
from typing import NamedTuple

from rules.cards import HIGHEST_VALUE, Card, Cards
from rules.dump_the_black.groups import Shape, group, shapes, values
from rules.dump_the_black.state import DEAL, DRAW, KEEP, View
from rules.game import Move, Suggestion
from rules.messages import Listed, Message, msg, plural

# More cards than this are counted, and not named.
_MOST_NAMED = 2


class _Trade(NamedTuple):
    """What a group takes out of the hand."""

    blacks: Cards
    reds: Cards


def explain(view: View, move: Move) -> Suggestion:
    if move == DEAL:
        return Suggestion(move, msg("the next round is waiting"))
    if move == DRAW:
        return Suggestion(move, _why_draw(view))
    if move == KEEP:
        return Suggestion(move, _why_keep(view))
    return Suggestion(move, _why_dump(view, move))


def explain_top(view: View, better: Move, played: Move) -> Suggestion:
    """Explains a move that is the same group as the one played, with another red left on top."""
    best = better.cards[-1]
    worse = played.cards[-1]
    name = view.players[view.others[0]]
    blacks = view.unseen(red=False)
    # The numbers of unseen blacks are quoted only when they are the reason.
    if blacks[best.value] >= blacks[worse.value]:
        why = msg("the {best} on top is less use to {name} than the {worse}", best=best, name=name, worse=worse)
        return Suggestion(better, why)
    why = plural(
        "the {best} on top is less use to {name} than the {worse}, "
        "with {count} unseen blacks to match it and not {more}",
        "the {best} on top is less use to {name} than the {worse}, "
        "with {count} unseen blacks to match it and not {more}",
        blacks[best.value],
        best=best,
        name=name,
        worse=worse,
        more=blacks[worse.value],
    )
    return Suggestion(better, why)


def _why_draw(view: View) -> Message:
    blacks, reds = values(view.hand)
    top = view.takeable
    if not blacks:
        return plural(
            "you need {count} more red, and {reds} of the {unseen} unseen cards are red",
            "you need {count} more reds, and {reds} of the {unseen} unseen cards are red",
            view.goal - len(reds),
            reds=sum(view.unseen(red=True)),
            unseen=_count_unseen(view),
        )
    if not top:
        return plural(
            "{helpful} of the {count} unseen cards would dump a black for free",
            "{helpful} of the {count} unseen cards would dump a black for free",
            _count_unseen(view),
            helpful=_count_helpful(view),
        )
    options = shapes(view.hand, strict=view.rules.strict, taken=top)
    if not options:
        return plural(
            "the {top} makes no sum, but {helpful} of the {count} unseen cards would dump a black for free",
            "the {top} makes no sum, but {helpful} of the {count} unseen cards would dump a black for free",
            _count_unseen(view),
            top=top,
            helpful=_count_helpful(view),
        )
    trade = _trade(group(view.hand, _cheapest(options), taken=top), taken=top)
    if trade.reds:
        return plural(
            "taking the {top} would cost your {cards}, and you hold {held} of {count} red",
            "taking the {top} would cost your {cards}, and you hold {held} of {count} reds",
            view.goal,
            top=top,
            cards=_named(trade.reds),
            held=len(reds),
        )
    return plural(
        "the {top} would only dump your {cards}, and you hold {held} of {count} red",
        "the {top} would only dump your {cards}, and you hold {held} of {count} reds",
        view.goal,
        top=top,
        cards=_named(trade.blacks),
        held=len(reds),
    )


def _why_keep(view: View) -> Message:
    blacks, reds = values(view.hand)
    if not blacks:
        return plural(
            "no blacks are left, so collect {count} more red",
            "no blacks are left, so collect {count} more reds",
            view.goal - len(reds),
        )
    options = shapes(view.hand, strict=view.rules.strict)
    if not options:
        return _nothing_adds_up(view)
    trade = _trade(group(view.hand, _cheapest(options)))
    reds_left = len(reds) - len(trade.reds)
    if trade.reds and reds_left < view.goal:
        return msg(
            "dumping the {cards} would leave {reds}, and you need {goal}",
            cards=_named(trade.blacks),
            reds=_reds(reds_left),
            goal=view.goal,
        )
    return plural(
        "your {cards} may help a better dump later, with {count} black to go",
        "your {cards} may help a better dump later, with {count} blacks to go",
        len(blacks),
        cards=_named(trade.blacks),
    )


def _nothing_adds_up(view: View) -> Message:
    """Names the black that is the likeliest to be matched."""
    unseen_reds = view.unseen(red=True)
    unseen_blacks = view.unseen(red=False)
    matches = {card: unseen_reds[card.value] + unseen_blacks[card.value] for card in view.hand if not card.red}
    likeliest = max(matches, key=lambda card: matches[card])
    if not matches[likeliest]:
        return msg("nothing adds up yet; no unseen cards would match your {card}", card=likeliest)
    return plural(
        "nothing adds up yet; {count} unseen card would match your {card}",
        "nothing adds up yet; {count} unseen cards would match your {card}",
        matches[likeliest],
        card=likeliest,
    )


def _why_dump(view: View, move: Move) -> Message:
    blacks, reds = values(view.hand)
    trade = _trade(move.cards, taken=view.top if move.verb == "take" else None)
    blacks_left = len(blacks) - len(trade.blacks)
    reds_left = len(reds) - len(trade.reds)
    if not blacks_left and reds_left >= view.goal:
        return plural(
            "that leaves only your {count} red, and you win",
            "that leaves only your {count} reds, and you win",
            reds_left,
        )
    if trade.reds:
        return plural(
            "the {cards} goes for your {price}, leaving {blacks} and {reds}",
            "the {cards} go for your {price}, leaving {blacks} and {reds}",
            len(trade.blacks),
            cards=_named(trade.blacks),
            price=_named(trade.reds),
            blacks=_blacks(blacks_left),
            reds=_reds(reds_left),
        )
    return plural(
        "the {cards} goes free, leaving {blacks} and {reds}",
        "the {cards} go free, leaving {blacks} and {reds}",
        len(trade.blacks),
        cards=_named(trade.blacks),
        blacks=_blacks(blacks_left),
        reds=_reds(reds_left),
    )


def _blacks(count: int) -> Message:
    return plural("{count} black", "{count} blacks", count) if count else msg("no blacks")


def _reds(count: int) -> Message:
    return plural("{count} red", "{count} reds", count) if count else msg("no reds")


def _named(cards: Cards) -> Listed | Message:
    """Names or counts some cards of one colour."""
    if len(cards) <= _MOST_NAMED:
        return Listed(cards)
    return _reds(len(cards)) if cards[0].red else _blacks(len(cards))


def _count_unseen(view: View) -> int:
    return sum(view.unseen(red=True)) + sum(view.unseen(red=False))


def _count_helpful(view: View) -> int:
    """Counts the unseen cards that would let you dump a black without spending a red of your own.

    A red helps if it equals one of your blacks, or two of them added. A black helps if it pairs with one.
    """
    blacks, _ = values(view.hand)
    totals = set(blacks) | {low + high for low, high in combinations(blacks, 2)}
    unseen_reds = view.unseen(red=True)
    unseen_blacks = view.unseen(red=False)
    helpful_reds = sum(unseen_reds[total] for total in totals if total <= HIGHEST_VALUE)
    helpful_blacks = sum(unseen_blacks[value] for value in set(blacks))
    return helpful_reds + helpful_blacks


def _cheapest(options: list[Shape]) -> Shape:
    """The group that costs the fewest reds, and of those, sheds the most blacks."""

    def cost(shape: Shape) -> tuple[int, int]:
        blacks, reds = shape
        return len(reds), -len(blacks)

    return min(options, key=cost)


def _trade(cards: Cards, *, taken: Card | None = None) -> _Trade:
    blacks = [card for card in cards if not card.red]
    reds = [card for card in cards if card.red]
    if taken:
        reds.remove(taken)
    return _Trade(tuple(blacks), tuple(reds))
