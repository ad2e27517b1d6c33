"""Changing who sits at a table, and each seat's own choices."""

from collections.abc import Callable
from typing import Any

from rules.bots import LEVELS
from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import AT_THE_SCREEN, Seat, bot_seat
from tui.tables.guard import Guard
from tui.tables.view import Permission, Role

_ONLY_THE_HOST = msg("only the host can do that for someone else")

# It is given a seat, and those of its choices that have just been changed.
Remember = Callable[[Seat, dict[str, Any]], None]


class SeatCommands:
    def __init__(self, guard: Guard, remember: Remember) -> None:
        self._remember = remember
        self._guard = guard
        self._table = guard.table

    def arrange(self, seats: tuple[Seat, ...]) -> None:
        self._guard.require(Permission.ARRANGE_SEATS)
        config = self._table.config.seating(seats)
        if {seat.handicap for seat in seats} != {seat.handicap for seat in self._table.config.seats}:
            self._table.evening.forget_losing_runs()
        before = {seat.player_id: seat.choices for seat in self._table.config.seats}
        self._table.reconfigure(config)
        for seat in config.seats:
            old = before.get(seat.player_id, seat.choices)
            self._remember(seat, {key: value for key, value in seat.choices.items() if value != old[key]})

    def add_person(self, seat: Seat) -> None:
        """Seat someone else at this keyboard."""
        self._guard.require(Permission.SEAT_PEOPLE)
        viewer = self._guard.viewer
        if self._table.policy.room:
            seat = seat._replace(via=viewer.person if isinstance(viewer, Seat) else AT_THE_SCREEN)
        self._table.seating.sit(seat)

    def add_bot(self) -> None:
        self._guard.require(Permission.SEAT_BOTS)
        self._table.seating.sit(bot_seat("normal", self._table.config.seats + self._table.seats))

    def set_level(self, player_id: str, level: str) -> None:
        self._guard.require(Permission.SEAT_BOTS)
        self._guard.require(Permission.CHANGE_RULES)
        if not self._guard.member(player_id).seat.bot or level not in LEVELS:
            raise Refused(msg("only a bot has a level: easy, normal or hard"))
        self._table.reconfigure(self._table.config.changing(player_id, bot=level))

    def remove(self, player_id: str) -> None:
        self._guard.require(Permission.REMOVE)
        member = self._guard.member(player_id)
        if not member.may_remove:
            raise Refused(msg("you cannot remove {name}", name=member.seat.name))
        self._table.seating.remove(member)

    def hand_over(self, player_id: str, *, stand_in: bool) -> None:
        self._guard.require(Permission.HAND_OVER)
        if not self._guard.member(player_id).may_hand_over:
            raise Refused(_ONLY_THE_HOST)
        self._table.seating.hand_over(player_id, stand_in=stand_in)

    def count_points(self, player_id: str, *, points: bool) -> None:
        if self._guard.farewell() or not self._is_own_player(player_id):
            raise Refused(msg("each player chooses what they count"))
        self._change_choices(player_id, points=points)

    def _is_own_player(self, player_id: str) -> bool:
        member = self._guard.member(player_id)
        return member.own and member.role == Role.PLAYER

    def set_handicap(self, player_id: str, handicap: str | None) -> None:
        self._require_may_adjust(player_id)
        setting = self._table.config.game.handicap
        if setting is None or handicap not in (None, *setting.values):
            raise Refused(msg("this game has no such handicap"))
        self._change_choices(player_id, handicap=handicap)

    def mark_learner(self, player_id: str, *, learner: bool) -> None:
        self._require_may_adjust(player_id)
        if self._guard.member(player_id).seat.bot:
            raise Refused(msg("a bot is no learner"))
        self._change_choices(player_id, learner=learner)

    def _change_choices(self, player_id: str, **choices: Any) -> None:
        """What a host chooses for a guest holds at this table only."""
        member = self._guard.member(player_id)
        self._table.seating.change_choices(player_id, **choices)
        if member.own:
            self._remember(member.seat, choices)

    def _require_may_adjust(self, player_id: str) -> None:
        if self._guard.farewell() or not self._guard.member(player_id).may_adjust:
            raise Refused(_ONLY_THE_HOST)

    def sit_down(self) -> None:
        self._guard.require(Permission.SIT_DOWN)
        room = self._table.policy.room
        assert room
        room.seating.ask_for_a_seat(self._guard.person)

    def give_up(self) -> None:
        self._guard.require(Permission.GIVE_UP_SEAT)
        self._table.seating.unseat(self._guard.player_id)
