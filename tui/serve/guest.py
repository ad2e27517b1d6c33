"""A guest's session on a server."""

from typing import Any, ClassVar, NamedTuple

from rules.game import Setting
from rules.messages import msg
from tui.core.refusal import Refused
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate
from tui.serve.guest_identity import GuestIdentity
from tui.serve.guest_lobby import GuestLobby
from tui.serve.names import Dismiss, Names
from tui.session.history import History
from tui.session.identity import Identity
from tui.session.notes import Notes
from tui.session.preferences import Preferences
from tui.session.session import Session
from tui.store import Store
from tui.store.games import Summary
from tui.tables.config import Seat
from tui.tables.match import Match
from tui.words.phrases import Text


class Caller(NamedTuple):
    """What a door knows of someone whom the gate has let through."""

    address: str
    name: str
    # The fingerprint of a key that they have proved is theirs.
    key: str | None = None
    # A seat code or a link code that they came with.
    code: str = ""
    # The code of the table that they came for.
    table: str = ""


class GuestPreferences(Preferences):
    def __init__(self, directory: TableDirectory, identity: Identity, flags: dict[str, str] | None = None) -> None:
        super().__init__(directory.store, identity, flags=flags)
        self._directory = directory

    def _fixed_keys(self) -> set[str]:
        """The preferences that are not theirs to choose."""
        # On a server started for families, a guest cannot switch that off.
        if "family" in self.flags:
            return {"mouse", "family"}
        return {"mouse"}

    @property
    def settings(self) -> tuple[Setting, ...]:
        fixed = self._fixed_keys()
        return tuple(setting for setting in super().settings if setting.key not in fixed)

    def may_animate(self) -> bool:
        return super().may_animate() and self._directory.motions.take(self._directory.clock.now())


class GuestNotes(Notes):
    def __init__(self, store: Store, identity: Identity) -> None:
        super().__init__(store, identity)
        self._store_version: object = None

    def get(self, seat: Seat, key: str) -> Any:
        # The owner may have just merged another's notes into theirs, and those must not be written over.
        version = self._store.players.version()
        if version != self._store_version:
            self._store_version = version
            self._store.players.reread_prefs(self._identity.player)
        return super().get(seat, key)


class GuestHistory(History):
    _served = True

    def page(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset, guest=self._identity.player.id)

    def others_notes(self, key: str, *, mentioning: str) -> list[tuple[str, object]]:
        notes = self._store.players.guests_notes(key, mentioning=mentioning)
        return [(name, data) for number, name, data in notes if number != self._identity.player.id]

    def export(self, match: Match) -> Text:
        played_in_it = any(seat.owner == self._identity.player.player_id for seat in match.seats)
        if match.id is None or not played_in_it:
            raise Refused(msg("only a stored game that you played in can be exported"))
        return self._deliver(match)

    def _deliver(self, match: Match) -> Text:
        command = f"export {match.id} {self._identity.seat_code}".strip()
        return msg("Add this to your ssh command to print the record: {command}", command=command)


class GuestSession(Session):
    served = True
    identity: GuestIdentity
    # Other kinds of guest have their own kinds of these parts.
    identity_type: ClassVar[type[GuestIdentity]] = GuestIdentity
    preferences_type: ClassVar[type[GuestPreferences]] = GuestPreferences
    lobby_type: ClassVar[type[GuestLobby]] = GuestLobby
    history_type: ClassVar[type[GuestHistory]] = GuestHistory

    def __init__(
        self,
        caller: Caller,
        *,
        directory: TableDirectory,
        names: Names,
        gate: Gate,
        dismiss: Dismiss,
        flags: dict[str, str] | None = None,
    ) -> None:
        super().__init__(directory.store, directory.clock)
        self._names = names
        self.identity = self.identity_type(caller, directory=directory, names=names, gate=gate, dismiss=dismiss)
        self.preferences = self.preferences_type(directory, self.identity, flags=flags)
        self.notes = GuestNotes(directory.store, self.identity)
        self.history = self.history_type(directory.store, self.identity)
        self.lobby = self.lobby_type(
            directory,
            gate=gate,
            address=caller.address,
            identity=self.identity,
            preferences=self.preferences,
            notes=self.notes,
        )

    @property
    def trouble(self) -> Text:
        # A guest is told that nothing is saved, but not where the host keeps things.
        return msg("the host's store has a fault") if self._store.trouble else ""

    @property
    def has_record_or_seat(self) -> bool:
        return self._names.has_record_or_seat(self.identity.player)

    def end(self) -> None:
        self.lobby.watch_entries(None)
        self.identity.leave()
