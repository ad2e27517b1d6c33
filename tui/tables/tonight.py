"""One tally for a table, across its games and restarts."""

from typing import Any, NamedTuple

from tui.tables.config import Seat
from tui.tables.match import Match

IDLE_SECONDS = 6 * 3600
_BASELINES_KEPT = 50


class CallCount(NamedTuple):
    """Someone's side calls."""

    made: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0

    def adding(self, *, right: bool) -> "CallCount":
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

    def highlighting(self, kind: str, mark: int) -> "Tally":
        marks = dict(self.highlights)
        marks[kind] = max(mark, marks.get(kind, 0))
        return self._replace(highlights=tuple(marks.items()))

    def adding(self, game: str, games: int, wins: int, score: int) -> "Tally":
        scores = dict(self.scores)
        scores[game] = scores.get(game, 0) + score
        return self._replace(games=self.games + games, wins=self.wins + wins, scores=tuple(scores.items()))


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
    def afresh(match: Match | None, now: float) -> "Tonight":
        tonight = Tonight(played_at=now, began_at=now)
        if match is None or match.finished or not match.moves:
            return tonight
        return tonight._counting_on_from(match)

    def _is_over(self, now: float) -> bool:
        return now - self.played_at >= IDLE_SECONDS

    def at(self, now: float, match: Match | None = None) -> "Tonight":
        """The tally as it stands at this time: an empty one, if nobody has played for hours."""
        return Tonight.afresh(match, self.played_at) if self._is_over(now) else self

    def with_play_at(self, now: float, match: Match) -> "Tonight":
        """The tally once someone plays, which begins a new evening if the last is over."""
        return Tonight.afresh(match, now) if self._is_over(now) else self._replace(played_at=now)

    def of(self, seat: Seat) -> Tally:
        for tally in self.tallies:
            if tally.seat.player_id == seat.player_id:
                return tally
        return Tally(seat)

    def _updated(self, changed: list[Tally]) -> "Tonight":
        by_player = {tally.seat.player_id: tally for tally in (*self.tallies, *changed)}
        return self._replace(tallies=tuple(by_player.values()))

    def counting(self, match: Match) -> "Tonight":
        """The tally with this game's scores, and with its result if it is over."""
        results = match.results() if match.finished else {}
        scores_before = self._scores_before(match)
        changed = []
        ranking = match.game.ranking(match.state)
        scores = match.state.scores
        for place, index in enumerate(ranking):
            result = results.get(index)
            if match.finished and result is None:
                continue
            seat = match.seats[index]
            tally = self.of(seat)._replace(seat=seat)
            if match.game.handicap and result == "W":
                tally = tally._replace(losing=0)
            elif match.game.handicap and result == "L":
                tally = tally._replace(losing=tally.losing + 1)
            if result in ("W", "L"):
                behind = [other for other in ranking[place:] if scores[other] != scores[index]]
                tally = tally._replace(beaten=tally.beaten + len(behind))
            games = 1 if match.finished else 0
            wins = 1 if result == "W" else 0
            # A take-back may have gone to before the evening began.
            score = max(0, scores[index] - scores_before.get(index, 0))
            changed.append(tally.adding(match.game.key, games=games, wins=wins, score=score))
        counted = self._updated(changed)
        return counted.with_highlights(match) if match.finished else counted

    def with_highlights(self, match: Match) -> "Tonight":
        """It goes through the whole game, so it is not for after every move. To do it twice changes nothing."""
        best: dict[tuple[int, str], int] = {}
        for index, kind, mark in match.game.highlights(match.state, match.played):
            best[index, kind] = max(mark, best.get((index, kind), 0))
        tonight = self
        for (index, kind), mark in best.items():
            tonight = tonight._updated([tonight.of(match.seats[index]).highlighting(kind, mark)])
        return tonight

    def with_call(self, caller: Seat, *, right: bool) -> "Tonight":
        tally = self.of(caller)
        return self._updated([tally._replace(calls=tally.calls.adding(right=right))])

    def keeping(self, match: Match, now: float) -> "Tonight":
        """The tally with what was scored tonight in a game that is put aside. If it goes on, nothing counts twice."""
        if match.finished or self._is_over(now) or match.updated < self.began_at:
            return self
        return self.counting(match).with_highlights(match)._counting_on_from(match)

    def resuming(self, match: Match) -> "Tonight":
        """The tally for carrying a game on. What was scored in it on an earlier evening does not count."""
        return self._counting_on_from(match) if match.updated < self.began_at else self

    def _counting_on_from(self, match: Match) -> "Tonight":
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

    def evened(self) -> "Tonight":
        """The tally with every losing run forgotten, for when a handicap has changed."""
        return self._replace(tallies=tuple(tally._replace(losing=0) for tally in self.tallies))

    def continuing(self, match: Match) -> "Tonight":
        """The tally with the rematches that led up to a game stored in format 1, which had no evenings."""
        changed = []
        for seat in match.seats:
            if totals := match.earlier.get(seat.name_key):
                changed.append(Tally(seat).adding(match.game.key, *totals))
        return self._updated(changed)

    def renaming(self, player_id: str, name: str) -> "Tonight":
        tallies = []
        for tally in self.tallies:
            if tally.seat.player_id == player_id:
                tally = tally._replace(seat=tally.seat._replace(name=name))
            tallies.append(tally)
        return self._replace(tallies=tuple(tallies))

    def to_json(self) -> dict[str, Any]:
        tallies = [[tally.seat._asdict(), *tally[1:]] for tally in self.tallies]
        return {"played_at": self.played_at, "began_at": self.began_at, "baselines": self.baselines, "tallies": tallies}

    @staticmethod
    def from_json(data: Any) -> "Tonight":
        """A garbled tally starts afresh."""
        try:
            tallies = tuple(_read_tally(*fields) for fields in data["tallies"])
            played_at = float(data["played_at"])
            # Older versions did not store when the evening began.
            began_at = float(data.get("began_at", played_at - IDLE_SECONDS))
            return Tonight(tallies, played_at=played_at, began_at=began_at, baselines=_read_baselines(data))
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            return Tonight()


def _keys_of(match: Match) -> list[int | str]:
    """What a tally may know a game by: its id, or a digest of its seed from before the store could give it one."""
    from hashlib import sha256  # Loading OpenSSL would slow every start.

    digest = sha256(repr((match.game.key, match.setup.seed)).encode()).hexdigest()
    return [digest] if match.id is None else [match.id, digest]


def _read_baselines(data: Any) -> tuple[Baseline, ...]:
    """Older versions stored at most one, as `since`."""
    stored = [data["since"]] if data.get("since") else data.get("baselines", [])
    return tuple(
        Baseline(game, tuple(int(score) for score in scores)) for game, scores in stored if isinstance(game, int | str)
    )


def _read_tally(
    seat: Any,
    games: Any,
    wins: Any,
    scores: Any,
    losing: Any = 0,
    beaten: Any = 0,
    highlights: Any = (),
    calls: Any = (),
) -> Tally:
    """Older versions stored only the first four, or five."""
    return Tally(
        Seat(**seat),
        games=int(games),
        wins=int(wins),
        scores=tuple((key, int(score)) for key, score in scores),
        losing=int(losing),
        beaten=int(beaten),
        highlights=tuple((str(kind), int(mark)) for kind, mark in highlights),
        calls=CallCount(*map(int, calls)),
    )
