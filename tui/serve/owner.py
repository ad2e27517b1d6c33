"""The session of a server's owner, who plays from its own terminal."""

from rules.messages import plural
from tui.players.person import Person
from tui.serve.guest import GuestHistory, GuestPreferences, GuestSession
from tui.serve.guest_identity import GuestIdentity
from tui.session.history import export_to_folder
from tui.tables.match import Match
from tui.words.phrases import Text


class OwnerIdentity(GuestIdentity):
    def _become(self, player: Person, seat_code: str = "") -> None:
        super()._become(player, seat_code)
        self._directory.owner = player.player_id


class OwnerPreferences(GuestPreferences):
    def _fixed_keys(self) -> set[str]:
        return set()


class OwnerHistory(GuestHistory):
    def export(self, match: Match) -> Text:
        return export_to_folder(match, self._store)


class OwnerSession(GuestSession):
    identity_type = OwnerIdentity
    preferences_type = OwnerPreferences
    history_type = OwnerHistory

    @property
    def trouble(self) -> Text:
        return self._store.trouble or ""

    @property
    def quit_warning(self) -> Text:
        guests = self._names.count - 1
        if guests <= 0:
            return ""
        return plural("Close the server on {count} guest?", "Close the server on {count} guests?", guests)
