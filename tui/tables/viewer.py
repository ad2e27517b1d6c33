"""Building one person's view of a table."""

from tui.tables.config import Seat
from tui.tables.curtain import Curtain
from tui.tables.guard import Guard
from tui.tables.joining import must_wait_for_next_game
from tui.tables.view import Member, Permission, PlayView, Role, Stage, TableView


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
        playing = {seat.player_id for seat in table.seats} - out
        members = tuple(
            self._with_status(member, out=out, playing=playing) for member in table.policy.members(player_id)
        )
        parts = table.policy.view_parts(player_id)
        return from_outside._replace(
            stage=table.stage,
            permissions=permissions,
            members=members,
            game=table.match.game if table.match else table.config.game,
            log=tuple(table.log),
            label=parts.label,
            occasion=parts.occasion,
            teaching=parts.teaching,
            guide=parts.guide,
            lesson_move=parts.lesson_move,
            play=self._play_view(permissions, members),
            room=parts.room,
            clock=parts.clock,
            replay=parts.replay,
            next_is_rematch=table.match is not None and table.match.game is table.config.game,
            night_is_over=table.evening.is_over,
        )

    def _ids_out_of_game(self) -> set[str]:
        match = self._table.match
        if match is None:
            return set()
        return {match.seats[index].player_id for index in match.game.absent(match.state)}

    def _with_status(self, member: Member, *, out: set[str], playing: set[str]) -> Member:
        presence = self._table.presence
        player_id = member.seat.player_id
        return member._replace(
            out=player_id in out,
            window_too_small=member.seat.owner in presence.small_windows,
            asleep=presence.is_asleep(member.seat),
            joins_next_game=player_id not in playing and self._joins_next_game(member),
        )

    def _joins_next_game(self, member: Member) -> bool:
        match = self._table.match
        if match is None or member.role != Role.PLAYER:
            return False
        can_be_dealt_in = self._table.presence.can_be_dealt_in(member.seat)
        return must_wait_for_next_game(match, member.seat, can_be_dealt_in=can_be_dealt_in)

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
        own_players = [member for member in members if member.own and member.role == Role.PLAYER]
        return PlayView(
            position=match.state.view(self._curtain.revealed, open_hands=table.policy.open_hands),
            seats=seats,
            own_seats=own_seats,
            my_turn=my_turn,
            curtain=my_turn and self._curtain.hides_seat_to_act,
            open_hands=table.policy.open_hands,
            paused=table.paused,
            held_up=table.timing.held_up,
            may_hide_hand=self._curtain.can_be_lowered,
            joins_next_game=bool(own_players) and all(member.joins_next_game for member in own_players),
            can_go_on_without_someone=self._can_go_on_without_someone(permissions, seats),
        )

    def _can_go_on_without_someone(self, permissions: frozenset[Permission], seats: tuple[Member, ...]) -> bool:
        """The game only ever waits for the seat to act, so handing over another does not help."""
        to_act = self._table.current_match.state.to_act
        if to_act is None or Permission.HAND_OVER not in permissions or not seats[to_act].may_hand_over:
            return False
        return self._table.timing.would_go_on_without(to_act)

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
