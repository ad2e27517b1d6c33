"""Building one person's view of a table."""

from tui.tables.config import Seat
from tui.tables.curtain import Curtain
from tui.tables.guard import Guard
from tui.tables.view import Member, Permission, PlayView, Stage, TableView


class Viewer:
    def __init__(self, guard: Guard, curtain: Curtain) -> None:
        self._guard = guard
        self._table = guard.table
        self._curtain = curtain
        self._cached: TableView | None = None

    def view(self) -> TableView:
        # A chair that is not at the table hears of no changes, so it cannot trust its cache.
        if self._cached is None or not self._guard.is_here:
            self._cached = self._build()
        return self._cached

    def invalidate(self) -> None:
        self._cached = None

    def _build(self) -> TableView:
        table = self._table
        player_id = self._guard.player_id
        from_outside = TableView(
            stage=Stage.GONE,
            game_number=table.game_number,
            revision=table.revision,
            permissions=frozenset(),
            config=table.config,
            members=(),
            tonight=table.evening.so_far(),
            game=table.config.game,
            log=(),
            options=table.policy.options(),
            animated=table.pace != "instant",
            farewell=self._guard.farewell(),
        )
        if from_outside.farewell:
            return from_outside

        permissions = frozenset(table.policy.permissions(player_id))
        out = self._ids_out_of_game()
        members = tuple(self._with_status(member, out) for member in table.policy.members(player_id))
        parts = table.policy.view_parts(player_id)
        return from_outside._replace(
            stage=table.stage,
            permissions=permissions,
            members=members,
            game=table.match.game if table.match else table.config.game,
            log=tuple(table.log),
            label=parts.label,
            teaching=parts.teaching,
            guide=parts.guide,
            play=self._play_view(permissions, members),
            room=parts.room,
            clock=parts.clock,
            replay=parts.replay,
        )

    def _ids_out_of_game(self) -> set[str]:
        match = self._table.match
        if match is None:
            return set()
        return {match.seats[index].player_id for index in match.game.absent(match.state)}

    def _with_status(self, member: Member, out: set[str]) -> Member:
        presence = self._table.presence
        return member._replace(
            out=member.seat.player_id in out,
            window_too_small=member.seat.owner in presence.small_windows,
            asleep=presence.is_asleep(member.seat),
        )

    def _play_view(self, permissions: frozenset[Permission], members: tuple[Member, ...]) -> PlayView | None:
        table = self._table
        match = table.match
        if match is None:
            return None
        members_by_id = {member.seat.player_id: member for member in members}
        out = match.game.absent(match.state)
        seats = tuple(
            self._player(seat, members_by_id.get(seat.player_id), out=index in out)
            for index, seat in enumerate(table.seats)
        )
        own_seats = self._guard.own_seats()
        my_turn = match.state.to_act in own_seats and Permission.PLAY in permissions
        return PlayView(
            position=match.state.view(self._curtain.revealed, open_hands=table.policy.open_hands),
            seats=seats,
            own_seats=own_seats,
            my_turn=my_turn,
            curtain=my_turn and self._curtain.hides_seat_to_act,
            open_hands=table.policy.open_hands,
            paused=table.paused,
            held_up=table.timing.held_up,
        )

    def _player(self, seat: Seat, member: Member | None, *, out: bool) -> Member:
        """Describe a seat of the game on show. It has no member if its person has left the table."""
        presence = self._table.presence
        return (member or Member(seat))._replace(
            seat=seat,
            away=not presence.is_here(seat),
            out=out,
            window_too_small=seat.owner in presence.small_windows,
            asleep=presence.is_asleep(seat),
        )
