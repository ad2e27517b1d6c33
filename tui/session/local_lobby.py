"""The lobby at this machine's keyboard, whose entries are its unfinished games."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.game import Game
from rules.games import GAMES
from tui.core.refusal import Refused
from tui.people.person import own_name
from tui.session.lobby import Entry, EntryAction, Lobby, Offer
from tui.tables.chair import Chair
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.tables.evening import Tonight
from tui.tables.kinds import SetupTable
from tui.tables.match import Match
from tui.tables.relabelling import follow_people, relabelled_seats
from tui.tables.saved import from_saved, to_saved
from tui.tables.table import Table, carry_on
from tui.words.dates import day

if TYPE_CHECKING:
    from tui.session.session import Session
# The kind of the document that holds the keyboard's tally.
_EVENING = "evening"


class _UnfinishedGame(Struct, frozen=True):
    key: str
    config: TableConfig
    updated: float
    scores: Sequence[int]


class LocalLobby(Lobby):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = session.store
        self._games = session.store.games
        self._clock = session.clock
        self._tonight = Tonight()
        # Each is a match, or the id of a stored one.
        self._discarded: list[Match | int] = []

    # Configs.

    def config(self, game: Game) -> TableConfig:
        """This game's rules as last set, with the people who last played if it has seats for them."""
        rules = self._kept_config(game.key) or TableConfig(game, ())
        for game_key in (str(self._preferences.recall("seats-of")), game.key, *GAMES):
            other = self._kept_config(game_key) if game_key in GAMES else None
            seats = self._seated_now(other.seats) if other else ()
            # Seats that were set up for this very game stand, though they may be too few as yet.
            if seats and (game_key == game.key or len(seats) in rules.capacity):
                return rules._replace(seats=seats)
        return rules._replace(seats=against_a_bot(game, self._session.seat_called(own_name())).seats)

    def _seated_now(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """It is empty if all their people have been erased."""
        people = self._store.people
        left = tuple(seat for seat in seats if seat.bot or people.by_id(seat.person))
        if len(left) < len(seats) and all(seat.bot for seat in left):
            return ()
        return relabelled_seats(left, people.current)

    def keep(self, config: TableConfig) -> None:
        if config != self.config(config.game):
            self._put_suggested_game_aside()
            self._note_moved_on()
        self._keep_seats(config)

    def _keep_seats(self, config: TableConfig) -> None:
        self._keep_config(config)
        self._preferences.remember("seats-of", config.game.key)

    def _note_moved_on(self) -> None:
        """Note that a game has been set up or ended, so that older unfinished ones are no longer suggested."""
        self._preferences.remember("set-up-at", self._clock.timestamp())

    def _has_moved_on_since(self, moment: float) -> bool:
        moved_on_at = self._preferences.recall("set-up-at")
        return isinstance(moved_on_at, float) and moment < moved_on_at

    def edit_seats(self, game: Game) -> Chair:
        return self._chair_at(
            SetupTable(self.config(game), self._clock, on_change=lambda table: self.keep(table.config))
        )

    # Entries.

    @property
    def offers(self) -> set[Offer]:
        offers = {Offer.SEATS, Offer.DISCARD, Offer.EVENING}
        if self._discarded:
            offers.add(Offer.BRING_BACK)
        return offers

    def entries(self) -> list[Entry]:
        return [
            Entry(
                game.key,
                game.config,
                action=EntryAction.CARRY_ON,
                state=day(game.updated, self._clock.timestamp()),
                own=True,
                # Enter must not open an old game when another has been set up or played since.
                suggested=not self._has_moved_on_since(game.updated),
                scores=game.scores,
            )
            for game in self._unfinished_games()
        ]

    def _unfinished_games(self) -> list[_UnfinishedGame]:
        """The latest comes first."""
        unsaved = self._unsaved()
        games = []
        for summary in self._games.unfinished():
            key = str(summary.id)
            if key not in unsaved and summary.id not in self._discarded:
                games.append(_UnfinishedGame(key, summary.config, updated=summary.updated, scores=summary.scores))
        for key, match in unsaved.items():
            if not (match.finished or match.called_off or match.daily):
                config = match.config._replace(seats=match.seats)
                games.append(_UnfinishedGame(key, config, updated=match.updated, scores=list(match.state.scores)))
        return sorted(games, key=lambda game: game.updated, reverse=True)

    def _unsaved(self) -> dict[str, Match]:
        """The games that the store has not yet been able to write, by the keys of their entries."""
        return {str(match.id or f"unsaved {id(match)}"): match for match in self._games.unsaved()}

    def _match(self, key: str) -> Match:
        if match := self._unsaved().get(key):
            return match
        return self._games.load(int(key) if key.isdigit() else 0)

    def suggested_match(self) -> Match | None:
        """The game that Enter would carry on."""
        entries = self.entries()
        if not entries or not entries[0].suggested:
            return None
        try:
            return self._match(entries[0].key)
        except Refused:
            return None

    def give_up(self, key: str) -> None:
        if all(game.key != key for game in self._unfinished_games()):
            return
        # A game that cannot be read has no scores to keep, and can still be discarded.
        with suppress(Refused):
            self._keep_scores(self._match(key))
        game = self._unsaved().get(key) or int(key)
        self._discarded.append(game)
        self._set_hidden(game, hidden=True)

    def bring_back(self) -> None:
        self._set_hidden(self._discarded.pop(), hidden=False)

    def _set_hidden(self, game: Match | int, *, hidden: bool) -> None:
        if isinstance(game, int):
            self._games.discard(game, discarded=hidden)
        elif game in self._games.unsaved():
            game.called_off = hidden
        else:
            self._games.discard(game.id or 0, discarded=hidden)

    # The evening.

    def evening(self) -> Tonight:
        """The scores of the game under way count as they are made."""
        match = self.suggested_match()
        tonight = self._read_tonight().at(self._clock.timestamp(), match)
        return self._as_now(tonight.counting(match)) if match else tonight

    def new_evening(self) -> None:
        self._keep_tonight(Tonight.afresh(self.suggested_match(), self._clock.timestamp()))

    def _read_tonight(self) -> Tonight:
        """It is read afresh, since another window may have added to it. A garbled one starts afresh."""
        if not self._store.documents.is_waiting(_EVENING, ""):
            try:
                stored = self._store.documents.every(_EVENING).get("")
                self._tonight = from_saved(stored, Tonight, named=self._store.people.named)
            except ValueError:
                self._tonight = Tonight()
        return self._as_now(self._tonight)

    def _as_now(self, tonight: Tonight) -> Tonight:
        people = self._store.people
        living = tuple(tally for tally in tonight.tallies if not people.is_erased(tally.seat))
        return tonight._replace(tallies=living).relabelled(people.current)

    def _keep_tonight(self, tonight: Tonight) -> None:
        if tonight != self._tonight:
            self._tonight = tonight
            self._store.documents.save(_EVENING, "", lambda: to_saved(tonight))

    def _keep_scores(self, match: Match) -> None:
        tonight = self._read_tonight()
        self._keep_tonight(tonight.keeping(match, self._clock.timestamp()))

    def _put_suggested_game_aside(self, *, unless_key: str = "") -> None:
        """Tonight follows only the suggested game, so its scores must be kept before another takes its place."""
        entries = self.entries()
        if not entries or entries[0].key == unless_key or not any(entries[0].scores):
            return
        if match := self.suggested_match():
            self._keep_scores(match)

    def _join_evening(self, table: Table) -> None:
        tonight = self._read_tonight()
        if table.match:
            tonight = tonight.resuming(table.match)
            self._keep_tonight(tonight)
        if tonight.tallies or not table.evening.tonight.tallies:
            table.evening.tonight = tonight

    # Tables. Their code is imported when first needed, so that the lobby is up sooner.

    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        config = config._replace(seats=tuple(self._session.as_known(seat) for seat in config.seats))
        config.check_can_start(seed)
        self._put_suggested_game_aside()
        table = Table(config, self._clock, archive=self._games, on_change=self._follow_table)
        self._join_evening(table)
        chair = self._chair_at(table)
        self._follow_table(table)
        # The lobby now has this table's people, and the first of them may prefer another pace.
        table.pace = self._preferences.get("pace")
        table.begin(seed)
        return chair

    async def open_entry(self, key: str, *, watch: bool = False) -> Chair:
        match = self._match(key)
        self._put_suggested_game_aside(unless_key=key)
        for index, seat in enumerate(match.seats):
            match.change_seat(index, learner=self._session.as_known(seat).learner)
        table = carry_on(match, self._clock, archive=self._games, on_change=self._follow_table)
        self._join_evening(table)
        follow_people(table, self._store.people)
        return self._chair_at(table)

    def _chair_at(self, table: Table) -> Chair:
        table.settings_of = {key: self.config(game).settings for key, game in GAMES.items()}
        table.pace = self._preferences.get("pace")
        return self._session.chair_at(table)

    def _follow_table(self, table: Table) -> None:
        """The evening is the keyboard's, and the lobby's seats follow whoever is playing."""
        self._keep_tonight(table.evening.tonight)
        game = table.config.game
        kept = self.config(game)
        # A rematch moves the start on, and that need not reorder the lobby.
        if set(table.config.seats) != set(kept.seats) or game is not self.last_game:
            self._keep_seats(kept._replace(seats=table.config.seats))
            self._preferences.remember("game", game.key)
        if (table.match and table.match.finished) or table.closed:
            self._note_moved_on()
        if table.closed and table.match:
            self._discarded.append(table.match)
