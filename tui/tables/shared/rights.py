"""What a shared table's host, players and watchers may each do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui.tables.config import Seat
from tui.tables.table import InGame
from tui.tables.view import Member, Permission, Role, Stage

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable


def permissions_at(table: SharedTable, player_id: str) -> set[Permission]:
    hosts = player_id == table.host
    if table.evening.is_over:
        return {Permission.PLAY_ON} if hosts else set()
    if player_id in table.televisions:
        return {Permission.SEE_SCORES, Permission.STUDY} if table.stage == Stage.OVER else set()
    seated = player_id in table.players
    muted = player_id in table.moderation.muted
    ready = player_id in table.ready
    stage = table.stage
    waiting = stage == Stage.WAITING
    playing = stage == Stage.PLAYING
    over = stage == Stage.OVER
    # An idle host cannot hold a table up for ever.
    may_start = hosts or (ready and (table.all_ready or table.turn_clock.patience_is_over))
    conditions = {
        Permission.CHAT: not muted,
        Permission.REACT: not muted,
        Permission.CALL: table.side_calls.may_call(player_id),
        Permission.END_NIGHT: hosts and table.has_a_night_to_end(),
        Permission.SIT_DOWN: not seated,
        Permission.GIVE_UP_SEAT: seated,
        Permission.SEAT_PEOPLE: seated and not muted,
        Permission.REMOVE: hosts or seated,
        Permission.SEAT_BOTS: hosts,
        Permission.MODERATE: hosts and not muted,
        Permission.NEW_EVENING: hosts,
        Permission.CHANGE_OPTIONS: hosts,
        Permission.CHANGE_RULES: hosts and not playing,
        Permission.BE_READY: seated and not playing and not (waiting and hosts),
        Permission.START: waiting and may_start,
        Permission.REMATCH: over and may_start and (ready or not seated),
        Permission.HAND_OVER: playing and (seated or hosts),
        Permission.PAUSE: playing and (seated or hosts),
        Permission.STOP: (seated or hosts) and table.stop_move is not None,
        Permission.CALL_OFF: playing and hosts,
        Permission.SEE_SCORES: over,
        Permission.STUDY: over,
    }
    permissions = {permission for permission, holds in conditions.items() if holds}
    if playing and table.own_seats(player_id):
        permissions |= table.playing_permissions() | table.hurrying
    return permissions


def members_at(table: SharedTable, player_id: str) -> tuple[Member, ...]:
    host = table.host
    people = [(seat, Role.PLAYER) for seat in table.config.seats]
    people += [(seat, Role.WATCHER) for seat in _watchers(table)]
    if player_id == host:
        people += [(seat, Role.REMOVED) for seat in table.moderation.removed.values()]
    stalling = _stalling_player(table, viewer=player_id)
    in_game = table.in_game()
    return tuple(
        _member(table, seat, role, in_game, viewer=player_id, host=host, stalling=stalling) for seat, role in people
    )


def _watchers(table: SharedTable) -> list[Seat]:
    moderation = table.moderation
    players = table.players
    return [
        moderation.known[player_id]
        for player_id in table.listeners
        if player_id in moderation.known and player_id not in players and player_id not in moderation.removed
    ]


def _stalling_player(table: SharedTable, *, viewer: str) -> str | None:
    """The player who has kept the viewer waiting so long that the viewer may go on without them."""
    seat = table.seat_to_act
    if seat and table.turn_clock.may_go_on_without(seat) and viewer in table.players:
        return seat.player_id
    return None


def _member(
    table: SharedTable, seat: Seat, role: Role, in_game: InGame, *, viewer: str, host: str | None, stalling: str | None
) -> Member:
    player_id = seat.player_id
    own = seat.owner == viewer and not seat.bot
    viewer_hosts = viewer == host
    is_playing = role == Role.PLAYER and not seat.bot and player_id in in_game.players
    protected = player_id in (viewer, table.opener, table.directory.owner)
    may_moderate = viewer_hosts and not protected
    return Member(
        in_game.with_stand_in(seat),
        role,
        own=own,
        away=not table.is_here(seat),
        hosts=player_id == host,
        ready=seat.owner in table.ready,
        asking=player_id in table.moderation.asking,
        muted=player_id in table.moderation.muted,
        may_hand_over=is_playing and (own or viewer_hosts or player_id == stalling),
        may_remove=role != Role.REMOVED and (may_moderate or (own and seat.companion)),
        may_mute=role != Role.REMOVED and may_moderate and seat.is_guest,
        may_adjust=role == Role.PLAYER and (own or viewer_hosts),
        reaction=table.reactions.on_show.get(player_id),
    )
