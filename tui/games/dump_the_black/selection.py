"""What the player has picked, and what a learner is shown to pick next."""

from typing import NamedTuple, cast

from rules.cards import Card, Cards
from rules.dump_the_black.groups import shapes, values
from rules.dump_the_black.state import View
from rules.game import Move
from tui.screens.table.presenter import ShownHint, play_of
from tui.tables.view import Permission, TableView

DRAW_PILE = 0
DISCARDS = 1


class Selection(NamedTuple):
    cursor: int = 0
    # The picked cards in the order picked, and the indexes of those that are in the hand.
    cards: Cards = ()
    picked: tuple[int, ...] = ()
    is_taking: bool = False
    hint: ShownHint | None = None
    # Whether the player wants to add up for themselves, where the table allows that.
    prefers_hidden_sums: bool = False
    # A learner's sum, which is praised until the next move at this keyboard.
    praised: Cards = ()
    # The picked cards, if they have just been tried and do not add up.
    wrong_try: Cards = ()
    # Whether the player has picked cards by typing their sum often enough to need no telling.
    knows_typing: bool = True


def position_of(view: TableView) -> View:
    return cast(View, play_of(view).position)


def is_learning(view: TableView) -> bool:
    """Whether the hand on show is a learner's."""
    seat = position_of(view).seat
    return seat is not None and play_of(view).seats[seat].seat.learner


def is_teaching(view: TableView) -> bool:
    return view.teaching or is_learning(view)


def may_pick(view: TableView) -> bool:
    position = position_of(view)
    return bool(position.hand) and not position.round.result and Permission.PLAY in view.permissions


def hides_sums(view: TableView, selection: Selection) -> bool:
    return is_learning(view) or (selection.prefers_hidden_sums and Permission.HIDE_SUMS in view.permissions)


def may_take(view: TableView, selection: Selection) -> bool:
    """Whether to offer the top red. Someone who adds up for themselves is not told whether it makes a group."""
    position = position_of(view)
    if position.takeable is None:
        return False
    if position.hands[position.to_act or 0] is None or selection.is_taking:
        # An onlooker cannot know.
        return True
    if hides_sums(view, selection):
        return any(not card.red for card in position.hand)
    return bool(shapes(position.hand, strict=position.rules.strict, taken=position.takeable))


def move_for_enter(view: TableView, selection: Selection) -> Move | None:
    """The picked group, if it could be played now; or else the hint."""
    if selection.is_taking:
        return Move("take", selection.cards)
    if selection.cards and position_of(view).has_drawn:
        return Move("dump", selection.cards)
    return selection.hint.move if selection.hint else None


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
