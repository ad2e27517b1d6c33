"""One tally for a table, across its games and restarts. Its tuples are stored by position."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tui.tables.config import Seat, TableConfig
from tui.tables.match import Match

if TYPE_CHECKING:
    from tui.tables.table import Table

IDLE_SECONDS = 6 * 3600
_BASELINES_KEPT = 50


class CallCount(NamedTuple):
    """Someone's side calls."""

    made: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0

    def adding(self, *, right: bool) -> CallCount:
        streak = self.streak + 1 if right else 0
        return CallCount(self.made + 1, self.right + right, streak, best_streak=max(streak, self.best_streak))


class Tally(NamedTuple):
    seat: Seat
    games: int = 0
    wins: int = 0
    # The total in each game that they have played, by its key.
    scores: tuple[tuple[str, int], ...] = ()
    # Games with a handicap to be had that they have lost in a row, since one was last changed.
    losing: int = 0
    # How many players they have finished ahead of, over all their games.
    beaten: int = 0
    # Their best mark in each kind of highlight.
    highlights: tuple[tuple[str, int], ...] = ()
    calls: CallCount = CallCount()

    def highlighting(self, kind: str, mark: int) -> Tally:
        marks = dict(self.highlights)
        marks[kind] = max(mark, marks.get(kind, 0))
        return self._replace(highlights=tuple(marks.items()))

    def adding(self, game: str, games: int, wins: int, score: int) -> Tally:
        scores = dict(self.scores)
        scores[game] = scores.get(game, 0) + score
        return self._replace(games=self.games + games, wins=self.wins + wins, scores=tuple(scores.items()))

    def plus(self, other: Tally) -> Tally:
        tally = self
        for game, score in other.scores:
            tally = tally.adding(game, games=0, wins=0, score=score)
        for kind, mark in other.highlights:
            tally = tally.highlighting(kind, mark)
        calls = CallCount(
            made=self.calls.made + other.calls.made,
            right=self.calls.right + other.calls.right,
            best_streak=max(self.calls.best_streak, other.calls.best_streak),
        )
        return tally._replace(
            games=self.games + other.games, wins=self.wins + other.wins, beaten=self.beaten + other.beaten, calls=calls
        )


class Baseline(NamedTuple):
    game: int | str
    scores: tuple[int, ...]


class Tonight(NamedTuple):
    tallies: tuple[Tally, ...] = ()
    # When anyone last played.
    played_at: float = 0.0
    began_at: float = 0.0
    # For unfinished games, the scores that are not to be added: they are in the tally, or are from an earlier evening.
    baselines: tuple[Baseline, ...] = ()

    @staticmethod
    def afresh(match: Match | None, now: float) -> Tonight:
        tonight = Tonight(played_at=now, began_at=now)
        if match is None or match.finished or not match.moves:
            return tonight
        return tonight._counting_on_from(match)

    def _is_over(self, now: float) -> bool:
        return now - self.played_at >= IDLE_SECONDS

    def at(self, now: float, match: Match | None = None) -> Tonight:
        """The tally as it stands at this time: an empty one, if nobody has played for hours."""
        return Tonight.afresh(match, self.played_at) if self._is_over(now) else self

    def with_play_at(self, now: float, match: Match) -> Tonight:
        """The tally once someone plays, which begins a new evening if the last is over."""
        return Tonight.afresh(match, now) if self._is_over(now) else self._replace(played_at=now)

    def of(self, seat: Seat) -> Tally:
        for tally in self.tallies:
            if tally.seat.player_id == seat.player_id:
                return tally
        return Tally(seat)

    def _updated(self, changed: list[Tally]) -> Tonight:
        by_player = {tally.seat.player_id: tally for tally in (*self.tallies, *changed)}
        return self._replace(tallies=tuple(by_player.values()))

    def counting(self, match: Match) -> Tonight:
        """The tally with this game's scores, and with its result if it is over."""
        results = match.results() if match.finished else {}
        scores_before = self._scores_before(match)
        changed = []
        ranking = match.game.ranking(match.state)
        scores = match.state.scores
        for place, index in enumerate(ranking):
            result = results.get(index)
            seat = match.seats[index]
            tally = self.of(seat)._replace(seat=seat)
            if match.game.handicap and result == "W":
                tally = tally._replace(losing=0)
            elif match.game.handicap and result == "L":
                tally = tally._replace(losing=tally.losing + 1)
            if result in ("W", "L"):
                behind = [other for other in ranking[place:] if scores[other] != scores[index]]
                tally = tally._replace(beaten=tally.beaten + len(behind))
            games = 0 if result is None else 1
            wins = 1 if result == "W" else 0
            # A take-back may have gone to before the evening began.
            score = max(0, scores[index] - scores_before.get(index, 0))
            changed.append(tally.adding(match.game.key, games=games, wins=wins, score=score))
        counted = self._updated([tally for tally in changed if tally.seat.player_id not in match.erased])
        return counted.with_highlights(match) if match.finished else counted

    def with_highlights(self, match: Match) -> Tonight:
        """It goes through the whole game, so it is not for after every move. To do it twice changes nothing."""
        best: dict[tuple[int, str], int] = {}
        for index, kind, mark in match.game.highlights(match.state, match.played):
            if match.seats[index].player_id not in match.erased:
                best[index, kind] = max(mark, best.get((index, kind), 0))
        tonight = self
        for (index, kind), mark in best.items():
            tonight = tonight._updated([tonight.of(match.seats[index]).highlighting(kind, mark)])
        return tonight

    def with_call(self, caller: Seat, *, right: bool) -> Tonight:
        tally = self.of(caller)
        return self._updated([tally._replace(calls=tally.calls.adding(right=right))])

    def keeping(self, match: Match, now: float) -> Tonight:
        """The tally with what was scored tonight in a game that is put aside. If it goes on, nothing counts twice."""
        if match.finished or self._is_over(now) or match.updated < self.began_at:
            return self
        return self.counting(match).with_highlights(match)._counting_on_from(match)

    def resuming(self, match: Match) -> Tonight:
        """The tally for carrying a game on. What was scored in it on an earlier evening does not count."""
        return self._counting_on_from(match) if match.updated < self.began_at else self

    def _counting_on_from(self, match: Match) -> Tonight:
        keys = _keys_of(match)
        others = [baseline for baseline in self.baselines if baseline.game not in keys]
        baselines = (*others, Baseline(keys[0], match.state.scores))
        return self._replace(baselines=baselines[-_BASELINES_KEPT:])

    def _scores_before(self, match: Match) -> dict[int, int]:
        if not self.baselines:
            return {}
        keys = _keys_of(match)
        for baseline in self.baselines:
            if baseline.game in keys:
                return dict(enumerate(baseline.scores))
        return {}

    def evened(self) -> Tonight:
        """The tally with every losing run forgotten, for when a handicap has changed."""
        return self._replace(tallies=tuple(tally._replace(losing=0) for tally in self.tallies))

    def relabelled(self, relabel: Callable[[Seat], Seat]) -> Tonight:
        """The tallies of two who have become one person are added up."""
        tallies: dict[str, Tally] = {}
        for tally in self.tallies:
            seat = relabel(tally.seat)
            other = tallies.get(seat.player_id)
            tallies[seat.player_id] = other.plus(tally) if other else tally._replace(seat=seat)
        return self._replace(tallies=tuple(tallies.values()))

    def without(self, player_id: str) -> Tonight:
        return self._replace(tallies=tuple(tally for tally in self.tallies if tally.seat.player_id != player_id))


def _keys_of(match: Match) -> list[int | str]:
    """What a tally may know a game by: its id, or a digest of its seed from before the store could give it one."""
    from hashlib import sha256  # Loading OpenSSL would slow every start.

    digest = sha256(repr((match.game.key, match.setup.seed)).encode()).hexdigest()
    return [digest] if match.id is None else [match.id, digest]


class HandicapOffer(NamedTuple):
    loser: Seat
    losses: int
    # Whose handicap would change, and to what.
    seat: Seat
    handicap: str


def handicap_offer(config: TableConfig, tonight: Tonight) -> HandicapOffer | None:
    """Offer one step easier to whoever has lost most. If it can be no easier, offer the leader one step harder."""
    people = [seat for seat in config.seats if not seat.bot]
    if config.game.handicap is None or not people:
        return None
    loser = max(people, key=lambda seat: tonight.of(seat).losing)
    losses = tonight.of(loser).losing
    # At a larger table everyone loses more often: this many in a row happens by chance about one time in eight.
    if losses < 2 * len(config.seats) - 1:
        return None

    others = [seat for seat in config.seats if seat != loser]
    leader = max(others, key=lambda seat: tonight.of(seat).wins, default=loser)
    values = config.game.handicap.values
    for seat, step in ((loser, -1), (leader, 1)):
        index = values.index(config.handicap_of(seat)) + step
        if 0 <= index < len(values):
            return HandicapOffer(loser, losses, seat=seat, handicap=values[index])
    return None


class Evening:
    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)
        # `tonight` leaves out the game under way.
        self.tonight = Tonight()
        # When the night was ended, unless someone has played on since.
        self.ended_at: float | None = None
        self._cached = self.tonight
        self._cache_key: object = None

    @property
    def has_begun(self) -> bool:
        match = self._table.match
        return bool(self.so_far().tallies) and (match is None or bool(match.moves or self.tonight.tallies))

    @property
    def is_over(self) -> bool:
        """Whether the night has been ended. That lapses with its tally."""
        return self.ended_at is not None and self._table.clock.timestamp() - self.ended_at < IDLE_SECONDS

    def end(self) -> None:
        """A game under way is left as it is."""
        table = self._table
        self.ended_at = table.clock.timestamp()
        self.tonight = self.tonight.at(self.ended_at, table.match)._replace(played_at=self.ended_at)
        if table.match and not table.match.finished:
            self.tonight = self.tonight.with_highlights(table.match)
        table.next_revision()
        table.commit()

    def play_on(self) -> None:
        self.ended_at = None
        self._table.restart_absences()
        self._table.next_revision()
        self._table.commit()

    def so_far(self) -> Tonight:
        """The tally with the scores of the game under way."""
        match = self._table.match
        tonight = self.tonight.at(self._table.clock.timestamp(), match)
        if match is None or match.finished:
            return tonight
        # Every seat asks after every move.
        key = (tonight, match.id, match.seats, match.state, len(match.erased))
        if key != self._cache_key:
            self._cache_key = key
            self._cached = tonight.counting(match)
        return self._cached

    def note_play(self) -> None:
        """Keep the evening alive, and count the game if it has just ended."""
        match = self._table.current_match
        self.tonight = self.tonight.with_play_at(self._table.clock.timestamp(), match)
        if match.finished:
            self.tonight = self.tonight.counting(match)

    def keep_scores(self) -> None:
        """Add what has been scored in a game that will have no result."""
        self.tonight = self.tonight.keeping(self._table.current_match, self._table.clock.timestamp())

    def forget_losing_runs(self) -> None:
        self.tonight = self.tonight.evened()

    def start_afresh(self) -> None:
        self.tonight = Tonight.afresh(self._table.match, self._table.clock.timestamp())
        self._table.commit()
