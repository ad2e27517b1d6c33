"""What a child who cannot read is shown to touch next."""

from typing import NamedTuple

from rules.cards import Card
from rules.dump_the_black.groups import shapes, values
from rules.game import Move
from tui.games.dump_the_black.selection import Selection, is_learning, position_of
from tui.presenters.table import play_of
from tui.tables.view import TableView

DRAW_PILE = 0
DISCARDS = 1


class Pointer(NamedTuple):
    pile: int | None = None
    # Indexes into the hand.
    cards: tuple[int, ...] = ()
    # The key of a button.
    key: str = ""


def pointer(view: TableView, selection: Selection) -> Pointer:
    """In a lesson it gives the move away. In a game it shows only what kind of thing comes next."""
    position = position_of(view)
    play = play_of(view)
    to_act = position.to_act
    if play.curtain and to_act is not None and play.seats[to_act].seat.learner:
        return Pointer(key="enter")
    if not view.my_turn or position.round.result:
        return Pointer()
    if view.lesson_move:
        return _towards(view.lesson_move, view, selection)
    if not is_learning(view):
        return Pointer()
    if selection.hint:
        return _towards(selection.hint.move, view, selection)
    if not position.has_drawn and not selection.is_taking:
        return Pointer(pile=DRAW_PILE, key="d")
    return _towards_any_group(view, selection)


def _indexes(hand: tuple[Card, ...], cards: list[Card]) -> tuple[int, ...]:
    return tuple(index for index, card in enumerate(hand) if card in cards)


def _towards(move: Move, view: TableView, selection: Selection) -> Pointer:
    hand = position_of(view).hand
    if move.verb == "draw":
        return Pointer(pile=DRAW_PILE, key="d")
    if move.verb == "keep":
        return Pointer(key="k")
    if move.verb == "take" and not selection.is_taking:
        return Pointer(pile=DISCARDS, key="t")
    to_pick = [card for card in move.cards if card not in selection.cards]
    to_drop = [card for card in selection.cards if card not in move.cards]
    if to_pick or to_drop:
        return Pointer(cards=_indexes(hand, to_pick + to_drop))
    return Pointer(key="enter")


def _towards_any_group(view: TableView, selection: Selection) -> Pointer:
    position = position_of(view)
    taken = position.takeable if selection.is_taking else None
    if not shapes(position.hand, strict=position.rules.strict, taken=taken):
        return Pointer(key="t" if selection.is_taking else "k")
    blacks, reds = values(selection.cards)
    is_a_pair = len(blacks) == 2 and blacks[0] == blacks[1] and not reds
    if selection.wrong_try and sum(reds) >= sum(blacks):
        return Pointer(cards=selection.picked)
    if blacks and (is_a_pair or sum(reds) >= sum(blacks)):
        return Pointer(key="enter")
    unpicked = [card for card in position.hand if card not in selection.cards]
    wanted = [card for card in unpicked if card.red == bool(blacks)]
    return Pointer(cards=_indexes(position.hand, wanted or unpicked))
