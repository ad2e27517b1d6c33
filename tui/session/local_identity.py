"""The people at this machine's keyboard, who are known by their names alone."""

from rules.messages import msg
from rules.names import name_key, parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players.person import Person, own_name
from tui.players.preferences import PERSONAL
from tui.session.children import KeyboardChildren
from tui.session.identity import Identity
from tui.session.keyboard import Keyboard
from tui.store import Store
from tui.tables.config import Seat, TableConfig


class LocalIdentity(Identity):
    """`player` is the keyboard itself. Each name at it is a person too."""

    def __init__(self, store: Store, keyboard: Keyboard) -> None:
        super().__init__(keyboard.player)
        self._store = store
        self._keyboard = keyboard
        self._people: dict[str, Person] = {}
        # Whose preferences are in force. By default, the first person in the lobby's seats.
        self._speaker: str | None = None

    @property
    def _lobby_config(self) -> TableConfig:
        return self._keyboard.config(self._keyboard.last_game)

    @property
    def people(self) -> list[str]:
        return [seat.name for seat in self._lobby_config.seats if not seat.bot]

    @property
    def seat(self) -> Seat:
        if self._speaker:
            return Seat(self._speaker)
        people = self.people
        return Seat(people[0] if people else own_name())

    def speak_for(self, name: str | None) -> None:
        self._speaker = name

    def _person(self, name: str) -> Person:
        key = name_key(name)
        if key not in self._people:
            self._people[key] = self._store.players.at_keyboard(name)
        return self._people[key]

    def reread(self, seat: Seat) -> None:
        """Have this seat's person read from the store when they are next needed."""
        self._people.pop(seat.name_key, None)

    def owner_of(self, key: str) -> Person:
        return self._person(self.seat.name) if key in PERSONAL else self.player

    def person_in(self, seat: Seat) -> Person | None:
        return None if seat.bot else self._person(seat.name)

    @property
    def children(self) -> KeyboardChildren:
        return KeyboardChildren(self._store, self.player)

    @property
    def pupil(self) -> Seat:
        """Whoever was last named for it, or else a learner in the lobby's seats."""
        if self.children.chosen:
            return super().pupil
        for seat in self._lobby_config.seats:
            if seat.learner:
                return Seat(seat.name)
        return self.seat

    @property
    def with_a_learner(self) -> bool:
        return self._lobby_config.has_learner

    def rename(self, text: str) -> None:
        old = self.seat
        keyboard = self._keyboard
        with checked_by_the_rules():
            name = parse_name(text)
        if name_key(name) != old.name_key and self._store.players.known_at_keyboard(name):
            raise Refused(
                msg("someone called {name} has played here already: seat them with s in the lobby", name=name)
            )
        # This may refuse, so it comes before anything is changed.
        config = self._lobby_config.changing(old.player_id, name=name)

        self._store.players.give_name(self._person(old.name), name)
        self._rename_in_unfinished_games(old, name)
        self.children.rename(old.name, name)
        self._people.clear()
        self._speaker = None
        keyboard.keep_tonight(keyboard.read_tonight().renaming(old.player_id, name))
        keyboard.keep_config(config)

    def _rename_in_unfinished_games(self, old: Seat, name: str) -> None:
        games = self._store.games
        for match in games.unsaved():
            match.rename(old.player_id, name)
        for summary in games.unfinished():
            if summary.config.has(old):
                match = games.load(summary.id)
                renamed = match.rename(old.player_id, name)
                if renamed:
                    games.save(match, played=False)
