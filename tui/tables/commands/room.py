"""Chat, reactions and side calls at a shared table, and what its host may do about guests."""

from rules.messages import msg
from tui.core.bucket import Bucket
from tui.core.refusal import Refused
from tui.tables.guard import Guard, Stale
from tui.tables.room.reactions import reaction_allowance
from tui.tables.room.room import Room
from tui.tables.view import Permission, Role
from tui.words.phrases import Mark


class RoomCommands:
    def __init__(self, guard: Guard, chat_allowance: Bucket) -> None:
        self._guard = guard
        self._chat_allowance = chat_allowance
        self._reaction_allowance = reaction_allowance()

    def _require(self, permission: Permission, revision: int | None = None) -> Room:
        """Only a table with a room gives the permissions that these commands need."""
        self._guard.require(permission, revision)
        room = self._guard.table.policy.room
        assert room
        return room

    def chat(self, text: str) -> None:
        self._guard.require_presence()
        room = self._guard.table.policy.room
        if room and self._guard.player_id in room.moderation.muted:
            raise Refused(msg("the host has muted you"))
        room = self._require(Permission.CHAT)
        room.say(self._guard.person, text, allowance=self._chat_allowance)

    def react(self, reaction: Mark) -> None:
        room = self._require(Permission.REACT)
        room.reactions.add(self._guard.player_id, reaction, allowance=self._reaction_allowance)

    def call(self, verb: str, revision: int) -> None:
        room = self._require(Permission.CALL, revision)
        guessing = room.table.current_match.game.guessing
        if guessing is None or verb not in guessing.verbs:
            raise Refused(msg("that is no call"))
        room.side_calls.make(room.as_known(self._guard.person), verb)

    def seat_watcher(self, player_id: str) -> None:
        room = self._require(Permission.MODERATE)
        member = self._guard.member(player_id)
        if not member.asking:
            raise Refused(msg("{name} has not asked for a seat", name=member.seat.name))
        room.seating.sit(member.seat)

    def let_in(self, player_id: str) -> None:
        """Agree that whoever is knocking is this person."""
        self._guard.require_presence()
        room = self._guard.table.policy.room
        knock = room.knocks.first_for(self._guard.player_id) if room else None
        if room is None or knock is None or knock.seat.player_id != player_id:
            raise Stale
        room.knocks.agree(knock)

    def readmit(self, player_id: str) -> None:
        room = self._require(Permission.MODERATE)
        if self._guard.member(player_id).role != Role.REMOVED:
            raise Refused(msg("that player has not been removed"))
        room.seating.readmit(player_id)

    def mute(self, player_id: str, *, muted: bool) -> None:
        room = self._require(Permission.MODERATE)
        member = self._guard.member(player_id)
        if not member.may_mute:
            raise Refused(msg("you cannot mute {name}", name=member.seat.name))
        room.mute(member.seat, muted=muted)

    def lock(self, *, locked: bool) -> None:
        room = self._require(Permission.MODERATE)
        room.lock(locked=locked)
