"""A guest's session from a browser."""

from collections.abc import Callable

from rules.messages import msg
from rules.record import write_record
from tui.players.person import Person
from tui.serve.guest import GuestHistory, GuestPreferences, GuestSession
from tui.serve.guest_identity import GuestIdentity
from tui.serve.knocks import Knock
from tui.serve.names import NameTaken
from tui.session.identity import Door
from tui.tables.config import Seat
from tui.tables.match import Match
from tui.words.phrases import Text

# What they chose for a terminal does not hold in a browser.
_TERMINAL_ONLY = {"symbols", "colours", "plain"}


class BrowserIdentity(GuestIdentity):
    # The player id of whoever holds the last name that was refused.
    _refused_for = ""

    @property
    def door(self) -> Door:
        return Door.PARTY if self._names.at_a_party else Door.BROWSER

    def _become(self, player: Person, seat_code: str = "") -> None:
        # A party's address may differ next time, and its phones then forget. So they hold no name beyond the evening.
        if self.door == Door.BROWSER:
            self._names.note_browser_keeps(player, seat_code)
        super()._become(player, seat_code)

    def _take_name(self, text: str) -> None:
        try:
            super()._take_name(text)
        except NameTaken as taken:
            self._refused_for = taken.holder.player_id
            raise

    @property
    def may_be(self) -> list[Seat]:
        """The party's guests whose phones have dropped off, and the one whose name they have just tried."""
        if self.door != Door.PARTY:
            return []
        seats = {}
        for room in self._directory.rooms.values():
            for seat in room.table.config.seats:
                if seat.is_guest and (room.presence.is_asleep(seat) or seat.player_id == self._refused_for):
                    seats[seat.player_id] = seat
        return list(seats.values())

    def knock(self, seat: Seat, answer: Callable[[str], None]) -> None:
        self._directory.knocks.add(self, Knock(seat, answer))

    def leave(self) -> None:
        self._directory.knocks.withdraw(self)
        super().leave()

    @property
    def code_to_note(self) -> str:
        """The page keeps their seat code for them."""
        return ""


class BrowserPreferences(GuestPreferences):
    def _fixed_keys(self) -> set[str]:
        return super()._fixed_keys() | _TERMINAL_ONLY

    def get(self, key: str) -> str:
        return "auto" if key in ("symbols", "colours") else super().get(key)


class BrowserHistory(GuestHistory):
    # It takes a file's name and its text. The connection sets it.
    download: Callable[[str, str], None]

    def _deliver(self, match: Match) -> Text:
        name = f"{match.game.key}-{match.id}.txt"
        self.download(name, write_record(match.record()))
        return msg("Sent to your browser as {name}", name=name)


class BrowserSession(GuestSession):
    history: BrowserHistory
    identity_type = BrowserIdentity
    preferences_type = BrowserPreferences
    history_type = BrowserHistory
