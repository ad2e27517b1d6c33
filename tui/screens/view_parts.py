"""A view's optional parts, with empty ones in place of those that it lacks."""

from typing import cast

from rules.game import View
from tui.tables.view import ClockView, PlayView, ReplayView, RoomView, TableView

_NO_PLAY = PlayView(
    cast(View, None), seats=(), own_seats=(), my_turn=False, curtain=False, open_hands=False, paused=False, held_up=None
)


def position_of(view: TableView) -> View | None:
    return view.play.position if view.play else None


def play_of(view: TableView) -> PlayView:
    return view.play or _NO_PLAY


def room_of(view: TableView) -> RoomView:
    return view.room or RoomView(code="", invitation="", locked=False, chat=())


def clock_of(view: TableView) -> ClockView:
    return view.clock or ClockView(seconds_left=None, slow=False)


def replay_of(view: TableView) -> ReplayView:
    return view.replay or ReplayView(moves_made=0, upcoming=None)
