"""Past games, and the standings that they make."""

from abc import ABC, abstractmethod

from rules.game import Game
from rules.messages import Message, msg
from tui.players.person import Person
from tui.session.identity import Identity
from tui.store import Store
from tui.store.export import export
from tui.store.games import Summary
from tui.store.standings import Rival, Standing
from tui.tables.config import Seat
from tui.tables.match import Match
from tui.tables.tonight import Tonight
from tui.words.phrases import Text


def export_to_folder(match: Match, store: Store) -> Message:
    return msg("Written to {path}", path=str(export(match, store.folder)))


class History(ABC):
    # Whether there is a tally apart from any table's own.
    has_evening = False
    # Whether the standings are those of a server's games.
    _served = False

    def __init__(self, store: Store, identity: Identity) -> None:
        self._store = store
        self._identity = identity

    @abstractmethod
    def page(self, limit: int, offset: int) -> list[Summary]:
        """Some of their finished games, the newest first."""

    @abstractmethod
    def export(self, match: Match) -> Text:
        """Get the record to them, and say where it is."""

    def add(self, match: Match) -> None:
        """Store a finished game that was kept elsewhere while it was played."""
        self._store.games.save(match)

    def others_notes(self, key: str, *, mentioning: str) -> list[tuple[str, object]]:
        """On a server: the names and notes of other guests. Only those whose notes hold a certain text are read."""
        return []

    async def past_game(self, game_id: int) -> Match:
        """Whoever is a learner now is one in it."""
        match = await self._store.games.load_in_slices(game_id)
        for index, seat in enumerate(match.seats):
            person = self._person_in(seat)
            match.change_seat(index, learner=bool(person and person.prefs.get("learner")))
        return match

    def _person_in(self, seat: Seat) -> Person | None:
        if person := self._identity.person_in(seat):
            return person
        if seat.person and not seat.companion:
            return self._store.players.by_id(seat.person)
        return None

    def standings(self, game: Game) -> list[Standing]:
        return self._store.standings.of(game.key, served=self._served)

    def rivals(self, standing: Standing, game: Game) -> list[Rival]:
        return self._store.standings.rivals(standing.player_id, game.key)

    def evening(self) -> Tonight:
        """It needs `has_evening`."""
        raise NotImplementedError

    def new_evening(self) -> None:
        """It needs `has_evening`."""
        raise NotImplementedError
