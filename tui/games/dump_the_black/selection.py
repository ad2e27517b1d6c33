"""What a player has picked at a table of Dump the Black, and what follows from it."""

from typing import NamedTuple, cast

from rules.cards import Cards
from rules.dump_the_black.groups import shapes
from rules.dump_the_black.state import View
from rules.game import Move
from tui.presenters.table import ShownHint, play_of
from tui.tables.view import Permission, TableView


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
