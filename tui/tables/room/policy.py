"""What a shared table's host, players and watchers may each do, and what they see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.game import Move, Setting
from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import SHARED_OPTIONS, Seat
from tui.tables.policy import Policy, ViewParts
from tui.tables.seating import InGame
from tui.tables.view import Member, Permission, Role, RoomView, Stage
from tui.words.languages import ENGLISH
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.tables.room.room import Room


class RoomPolicy(Policy):
    served = True
    room: Room

    def __init__(self, room: Room) -> None:
        super().__init__(room.table)
        self.room = room

    def permissions(self, player_id: str) -> set[Permission]:
        room = self.room
        hosts = player_id == room.presence.host
        if self.table.evening.is_over:
            return {Permission.PLAY_ON} if hosts else set()
        if player_id in room.presence.televisions:
            return {Permission.SEE_SCORES, Permission.STUDY} if self.table.stage == Stage.OVER else set()
        seated = player_id in room.players
        muted = player_id in room.moderation.muted
        ready = player_id in room.presence.ready
        stage = self.table.stage
        waiting = stage == Stage.WAITING
        playing = stage == Stage.PLAYING
        over = stage == Stage.OVER
        # An idle host cannot hold a table up for ever.
        may_start = hosts or (ready and (room.presence.all_ready or room.turn_clock.patience_is_over))
        conditions = {
            Permission.CHAT: not muted,
            Permission.REACT: not muted,
            Permission.CALL: room.side_calls.may_call(player_id),
            Permission.END_NIGHT: hosts and self._has_a_night_to_end(),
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
            Permission.STOP: (seated or hosts) and self.table.stop_move is not None,
            Permission.CALL_OFF: playing and hosts,
            Permission.SEE_SCORES: over,
            Permission.STUDY: over,
        }
        permissions = {permission for permission, holds in conditions.items() if holds}
        if playing and self.own_seats(player_id):
            permissions |= self._playing_permissions()
        return permissions

    @property
    def open_hands(self) -> bool:
        """Only while everyone at the table, in the game or watching, shares one connection."""
        if not super().open_hands:
            return False
        owners = {seat.owner for seat in self.table.seats if not seat.bot}
        return len(owners | self.room.presence.listeners.keys()) == 1

    def own_seats(self, player_id: str) -> tuple[int, ...]:
        return tuple(
            index
            for index, seat in enumerate(self.table.seats)
            if seat.owner == player_id and not seat.bot and self.table.config.has(seat)
        )

    def members(self, player_id: str) -> tuple[Member, ...]:
        host = self.room.presence.host
        people = [(seat, Role.PLAYER) for seat in self.table.config.seats]
        people += [(seat, Role.WATCHER) for seat in self._watchers()]
        if player_id == host:
            people += [(seat, Role.REMOVED) for seat in self.room.moderation.removed.values()]
        stalling = self._stalling_player(viewer=player_id)
        in_game = self.table.seating.in_game()
        return tuple(
            self._member(seat, role, in_game, viewer=player_id, host=host, stalling=stalling) for seat, role in people
        )

    def _watchers(self) -> list[Seat]:
        moderation = self.room.moderation
        players = self.room.players
        return [
            moderation.known[player_id]
            for player_id in self.room.presence.listeners
            if player_id in moderation.known and player_id not in players and player_id not in moderation.removed
        ]

    def _stalling_player(self, *, viewer: str) -> str | None:
        """The player who has kept the viewer waiting so long that the viewer may go on without them."""
        seat = self.table.seat_to_act
        if seat and self.room.turn_clock.patience_is_over and viewer in self.room.players:
            return seat.player_id
        return None

    def _member(
        self, seat: Seat, role: Role, in_game: InGame, *, viewer: str, host: str | None, stalling: str | None
    ) -> Member:
        room = self.room
        player_id = seat.player_id
        own = seat.owner == viewer and not seat.bot
        viewer_hosts = viewer == host
        is_playing = role == Role.PLAYER and not seat.bot and player_id in in_game.players
        protected = player_id in (viewer, room.opener, room.hosting.owner)
        may_moderate = viewer_hosts and not protected
        return Member(
            in_game.with_stand_in(seat),
            role,
            own=own,
            away=not room.presence.is_here(seat),
            hosts=player_id == host,
            ready=seat.owner in room.presence.ready,
            asking=player_id in room.moderation.asking,
            muted=player_id in room.moderation.muted,
            may_hand_over=is_playing and (own or viewer_hosts or player_id == stalling),
            may_remove=role != Role.REMOVED and (may_moderate or (own and seat.companion)),
            may_mute=role != Role.REMOVED and may_moderate and seat.is_guest,
            may_adjust=role == Role.PLAYER and (own or viewer_hosts),
            reaction=room.reactions.on_show.get(player_id),
        )

    def options(self) -> tuple[Setting, ...]:
        return (*super().options(), *SHARED_OPTIONS)

    def farewell(self, player_id: str) -> Text:
        if self.table.closed:
            return msg("Table {code} has closed.", code=self.room.code)
        if player_id in self.room.moderation.removed:
            return msg("The host removed you from the table.")
        return ""

    def view_parts(self, player_id: str) -> ViewParts:
        return ViewParts(
            label=self._label(player_id), room=self._room_view(player_id), clock=self.room.turn_clock.view()
        )

    def _label(self, player_id: str) -> Text:
        return msg("table {code}", code=self.room.code)

    def _room_view(self, player_id: str) -> RoomView:
        room = self.room
        host = room.presence.host
        knock = room.knocks.first_for(player_id)
        return RoomView(
            code=room.code,
            invitation=room.hosting.invitation(room.code),
            locked=room.moderation.locked,
            chat=tuple(room.chat.lines),
            muted=player_id in room.moderation.muted,
            is_shared_screen=player_id in room.presence.televisions,
            side_calls=room.side_calls.on_show(),
            guess=room.suspense.guess,
            hosts_language=room.presence.languages.get(host, ENGLISH) if host else "",
            knock=knock.seat if knock else None,
            is_knocking=room.knocks.has(player_id),
        )

    def play(self, move: Move) -> None:
        if self.room.suspense.guess:
            raise Refused(msg("the card is turning"))
        self.room.suspense.play(move, by_bot=False)

    def play_for_a_bot(self, move: Move) -> None:
        self.room.suspense.play(move, by_bot=True)

    def note_move(self) -> bool:
        return self.room.side_calls.settle()

    def prepare_game(self) -> None:
        self.room.side_calls.clear()
        self.room.presence.ready.clear()
        self.room.turn_clock.restart_absences()

    def prepare_change_of_game(self) -> None:
        self.room.presence.ready.clear()

    def call_off(self) -> None:
        """The table stays open, and waits for its next game."""
        table = self.table
        table.evening.keep_scores()
        table.current_match.called_off = True
        table.saving.save_game()
        table.match = None
        self.room.side_calls.clear()
        table.paused = False
        table.log.clear()
        table.log.append(msg("The game was called off"))
        table.next_revision()
        table.commit()
