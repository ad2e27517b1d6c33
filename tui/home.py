"""A visit at this machine's own keyboard."""

from contextlib import suppress
from typing import Any

from rules.game import Game
from rules.games import GAMES
from rules.names import name_key, parse_name
from tui.core.clock import Clock
from tui.core.refusal import Refused, checked_by_the_rules
from tui.core.text import day
from tui.players.person import Person, own_name
from tui.players.preferences import PERSONAL
from tui.store import Store
from tui.store.export import export
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.tables.match import Match
from tui.tables.table import Table, carry_on
from tui.tables.tonight import Tonight
from tui.tables.view import Stage
from tui.visit import Entry, Offer, Visit


class HomeVisit(Visit):
    """`player` is the keyboard, which has the plans and the terminal's settings. Each name at it is a person too."""

    has_evening = True

    def __init__(self, store: Store, clock: Clock, flags: dict[str, str] | None = None) -> None:
        super().__init__(store, clock, store.players.at_keyboard(""), flags)
        self._people: dict[str, Person] = {}
        # Whose preferences are in force. By default, the first person in the lobby's seats.
        self._speaker: str | None = None
        self._discarded: list[Match | int] = []
        self._tonight = Tonight()

    # People.

    @property
    def people(self) -> list[str]:
        return [seat.name for seat in self.config(self.game).seats if not seat.bot]

    @property
    def seat(self) -> Seat:
        return Seat(self._speaker or next(iter(self.people), own_name()))

    def speak_for(self, name: str | None) -> None:
        self._speaker = name

    def _person(self, name: str) -> Person:
        if name_key(name) not in self._people:
            self._people[name_key(name)] = self._store.players.at_keyboard(name)
        return self._people[name_key(name)]

    def owner_of(self, key: str) -> Person:
        return self._person(self.seat.name) if key in PERSONAL else self.player

    def person_in(self, seat: Seat) -> Person | None:
        return None if seat.bot else self._person(seat.name)

    @property
    def pupil(self) -> Seat:
        """Whoever was last named for it, or else a learner in the lobby's seats."""
        if isinstance(name := self.player.prefs.get("pupil"), str):
            return Seat(name)
        return next((Seat(seat.name) for seat in self.config(self.game).seats if seat.learner), self.seat)

    def notes(self, seat: Seat, key: str) -> Any:
        # Another window may have added to them.
        self._people.pop(seat.name_key, None)
        return super().notes(seat, key)

    @property
    def with_a_learner(self) -> bool:
        return self.config(self.game).has_learner

    def rename(self, text: str) -> None:
        old, players = self.seat, self._store.players
        with checked_by_the_rules():
            name = parse_name(text)
        if name_key(name) != old.name_key and players.known_at_keyboard(name):
            raise Refused(f"someone called {name} has played here already: seat them with s in the lobby")
        config = self.config(self.game).changing(old.player_id, name=name)
        players.give_name(self._person(old.name), name)
        for match in self._store.games.unsaved():
            match.rename(old.player_id, name)
        for game in self._store.games.unfinished():
            if game.config.has(old) and (match := self._store.games.load(game.id)).rename(old.player_id, name):
                self._store.games.save(match, played=False)
        if self.pupil.player_id == old.player_id and "pupil" in self.player.prefs:
            self.remember("pupil", name)
        self._people.clear()
        self._speaker = None
        self._keep_tonight(self._read_tonight().renaming(old.player_id, name))
        self._keep_seats(config)

    # Plans.

    def config(self, game: Game) -> TableConfig:
        """This game's rules as last set, with the people who last played if it has seats for them."""
        kept, latest = self._kept_plan(game.key), str(self.player.prefs.get("seats-of"))
        for other in (self._kept_plan(latest), kept, *map(self._kept_plan, GAMES)):
            config = other and (kept or TableConfig(game, ()))._replace(seats=other.seats)
            # Seats that were set up for this very game stand, though they may be too few as yet.
            if config and other and (other.game is game or len(config.seats) in config.capacity):
                return config
        return against_a_bot(game, Seat(own_name()))

    def keep(self, config: TableConfig) -> None:
        if config != self.config(config.game):
            self.remember("set-up-at", self.clock.date())
        self._keep_seats(config)

    def _keep_seats(self, config: TableConfig) -> None:
        super().keep(config)
        self.remember("seats-of", config.game.key)

    def _read_tonight(self) -> Tonight:
        """Another window may have added to it."""
        if not self._store.documents.is_waiting("evening", ""):
            self._tonight = Tonight.from_json(self._store.documents.every("evening").get(""))
        return self._tonight

    def _keep_tonight(self, tonight: Tonight) -> None:
        self._tonight = tonight
        self._store.documents.save("evening", "", lambda: self._tonight.to_json())

    def evening(self) -> Tonight:
        match = self._under_way()
        tonight = self._read_tonight().at(self.clock.date(), match)
        return tonight.counting(match) if match else tonight

    def _under_way(self) -> Match | None:
        """The game that Enter would carry on, whose scores count as they are made."""
        key = next((entry.key for entry in self.entries()[:1] if entry.suggested), None)
        with suppress(Refused):
            return self._match(key) if key else None
        return None

    def _match(self, key: str) -> Match:
        return self._unsaved().get(key) or self._store.games.load(int(key) if key.isdigit() else 0)

    def new_evening(self) -> None:
        self._keep_tonight(Tonight.afresh(self._under_way(), self.clock.date()))

    def record(self, table: Table) -> None:
        """The evening is the keyboard's, and the lobby follows whoever is playing."""
        if table.tonight != self._tonight:
            self._keep_tonight(table.tonight)
        config = table.config
        # A rematch moves the start on, and that need not reorder the lobby.
        if set(config.seats) != set(self.config(config.game).seats) or config.game is not self.game:
            self._keep_seats(self.config(config.game)._replace(seats=config.seats))
            self.remember("game", config.game.key)
        if table.stage == Stage.OVER or table.closed:
            self.remember("set-up-at", self.clock.date())
        if table.closed and table.match:
            self._discarded.append(table.match)

    # Tables.

    @property
    def offers(self) -> set[Offer]:
        return {Offer.SEATS, Offer.PRACTICE, Offer.DISCARD} | ({Offer.BRING_BACK} if self._discarded else set())

    def _unsaved(self) -> dict[str, Match]:
        return {str(match.id or f"unsaved {id(match)}"): match for match in self._store.games.unsaved()}

    def entries(self) -> list[Entry]:
        unsaved = self._unsaved()
        games = [(str(game.id), game.config, game.updated, game.scores) for game in self._store.games.unfinished()]
        games = [game for game in games if game[0] not in unsaved and int(game[0]) not in self._discarded] + [
            (key, match.config._replace(seats=match.seats), match.updated, list(match.state.scores))
            for key, match in unsaved.items()
            if not (match.finished or match.called_off)
        ]
        games.sort(key=lambda game: -game[2])
        # Enter must not open an old game when another has been set up or played since.
        since = self.player.prefs.get("set-up-at")
        return [
            Entry(
                key,
                config,
                "carry on",
                day(updated, self.clock.date()),
                True,
                not isinstance(since, float) or updated >= since,
                scores=scores,
            )
            for key, config, updated, scores in games
        ]

    def _at_home(self, table: Table) -> Chair:
        if (tonight := self._read_tonight()).tallies or not table.tonight.tallies:
            table.tonight = tonight
        table.settings_of = {key: self.config(game).settings for key, game in GAMES.items()}
        return self._own_chair(table)

    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        config = config._replace(seats=tuple(map(self.as_known, config.seats)))
        table = Table(config, self._store.games, self.clock, self)
        config.setup(seed)
        chair = self._at_home(table)
        self.record(table)
        table.pace = self.pref("pace")
        table.begin(seed)
        return chair

    async def open_entry(self, key: str, *, watch: bool = False) -> Chair:
        match = self._match(key)
        for at, seat in enumerate(match.seats):
            match.change_seat(at, learner=self.as_known(seat).learner)
        return self._at_home(carry_on(match, self._store.games, self.clock, self))

    def give_up(self, key: str) -> None:
        self._discarded.append(game := self._unsaved().get(key) or int(key))
        self._hide(game, True)

    def bring_back(self) -> None:
        self._hide(self._discarded.pop(), False)

    def _hide(self, game: Match | int, hidden: bool) -> None:
        if isinstance(game, Match) and game in self._store.games.unsaved():
            game.called_off = hidden
        else:
            self._store.games.discard((game.id or 0) if isinstance(game, Match) else game, hidden)

    def history(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset)

    def export(self, match: Match) -> str:
        return f"Written to {export(match, self._store.folder)}"
