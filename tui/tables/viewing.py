"""Building one person's view of a table, with each hand hidden from the others who share their screen."""

from tui.tables.config import Seat
from tui.tables.joining import must_wait_for_next_game
from tui.tables.table import Table
from tui.tables.view import Member, Permission, PlayView, Role, Stage, TableView
from tui.tables.waiting import held_up, would_go_on_without
from tui.words.phrases import Text


class Curtain:
    def __init__(self, table: Table, player_id: str) -> None:
        self._table = table
        self._player_id = player_id
        # The seat whose hand may be seen. Between two people's turns there is none, and so nothing to leak.
        self.revealed: int | None = None
        # The game in which this person has a seat.
        self._game_number: int | None = None

    @property
    def hides_seat_to_act(self) -> bool:
        match = self._table.match
        if match is None:
            return False
        return self.revealed != match.state.to_act and not match.game.between_rounds(match.state)

    @property
    def can_be_lowered(self) -> bool:
        """Whether a hand is on show that someone else at this screen should not see."""
        match = self._table.match
        if match is None or self.revealed is None:
            return False
        has_hidden_hands = match.game.hidden_hands and not self._table.open_hands
        return has_hidden_hands and len(self._table.own_seats(self._player_id)) > 1

    def lift(self) -> None:
        # Lifted between rounds, it would still be up when the next hand is dealt.
        if self.hides_seat_to_act:
            self.revealed = self._table.current_match.state.to_act

    def lower(self) -> None:
        if self.can_be_lowered:
            self.revealed = None

    def follow_table(self) -> None:
        table = self._table
        match = table.match
        if match is None:
            return
        own_seats = self._table.own_seats(self._player_id)
        if self._game_number != table.game_number or not own_seats:
            # For someone who has no seat, their next counts as a new game, even if they had it before.
            self._game_number = table.game_number if own_seats else None
            self.revealed = own_seats[0] if len(own_seats) == 1 else None

        to_act = match.state.to_act
        nothing_to_hide = table.open_hands or not match.game.hidden_hands
        turn_is_over = self.revealed != to_act or match.game.between_rounds(match.state)
        shares_screen = len(own_seats) > 1
        if to_act in own_seats and nothing_to_hide:
            self.revealed = to_act
        elif self.revealed not in own_seats or (shares_screen and turn_is_over):
            self.revealed = None
        if table.paused:
            self.lower()


def view_of(table: Table, player_id: str, curtain: Curtain, *, farewell: Text) -> TableView:
    """With a farewell, they are no longer at it."""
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
        options=table.options(),
        animated=table.pace != "instant",
        farewell=farewell,
    )
    if from_outside.farewell:
        return from_outside

    permissions = frozenset(table.permissions(player_id))
    out = _ids_out_of_game(table)
    playing = {seat.player_id for seat in table.seats} - out
    members = tuple(_with_status(table, member, out=out, playing=playing) for member in table.members(player_id))
    view = from_outside._replace(
        stage=table.stage,
        permissions=permissions,
        members=members,
        game=table.match.game if table.match else table.config.game,
        log=tuple(table.log),
        play=_play_view(table, player_id, curtain, permissions, members),
        next_is_rematch=table.match is not None and table.match.game is table.config.game,
        night_is_over=table.evening.is_over,
    )
    return table.described(view, player_id)


def _ids_out_of_game(table: Table) -> set[str]:
    match = table.match
    if match is None:
        return set()
    return {match.seats[index].player_id for index in match.game.absent(match.state)}


def _with_status(table: Table, member: Member, *, out: set[str], playing: set[str]) -> Member:
    player_id = member.seat.player_id
    return member._replace(
        out=player_id in out,
        window_too_small=member.seat.owner in table.small_windows,
        asleep=table.is_asleep(member.seat),
        joins_next_game=player_id not in playing and _joins_next_game(table, member),
    )


def _joins_next_game(table: Table, member: Member) -> bool:
    match = table.match
    if match is None or member.role != Role.PLAYER:
        return False
    can_be_dealt_in = table.can_be_dealt_in(member.seat)
    return must_wait_for_next_game(match, member.seat, can_be_dealt_in=can_be_dealt_in)


def _play_view(
    table: Table, player_id: str, curtain: Curtain, permissions: frozenset[Permission], members: tuple[Member, ...]
) -> PlayView | None:
    match = table.match
    if match is None:
        return None
    members_by_id = {member.seat.player_id: member for member in members}
    out = match.game.absent(match.state)
    seats = tuple(
        _player(table, seat, members_by_id.get(seat.player_id), out=index in out)
        for index, seat in enumerate(table.seats)
    )
    own_seats = table.own_seats(player_id)
    my_turn = match.state.to_act in own_seats and Permission.PLAY in permissions
    own_players = [member for member in members if member.own and member.role == Role.PLAYER]
    return PlayView(
        position=match.state.view(curtain.revealed, open_hands=table.open_hands),
        seats=seats,
        own_seats=own_seats,
        my_turn=my_turn,
        curtain=my_turn and curtain.hides_seat_to_act,
        open_hands=table.open_hands,
        paused=table.paused,
        held_up=held_up(table),
        may_hide_hand=curtain.can_be_lowered,
        joins_next_game=bool(own_players) and all(member.joins_next_game for member in own_players),
        can_go_on_without_someone=_can_go_on_without_someone(table, permissions, seats),
        winners=match.winners,
    )


def _can_go_on_without_someone(table: Table, permissions: frozenset[Permission], seats: tuple[Member, ...]) -> bool:
    """The game only ever waits for the seat to act, so handing over another does not help."""
    to_act = table.current_match.state.to_act
    if to_act is None or Permission.HAND_OVER not in permissions or not seats[to_act].may_hand_over:
        return False
    return would_go_on_without(table, to_act)


def _player(table: Table, seat: Seat, member: Member | None, *, out: bool) -> Member:
    """Describe a seat of the game on show. It has no member if its person has left the table."""
    return (member or Member(seat))._replace(
        seat=seat,
        away=not table.is_here(seat),
        out=out,
        window_too_small=seat.owner in table.small_windows,
        asleep=table.is_asleep(seat),
    )
