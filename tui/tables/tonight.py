"""One tally for a table, across its games and restarts."""

from typing import Any, NamedTuple

from tui.tables.config import Seat
from tui.tables.match import Match

IDLE_SECONDS = 6 * 3600


class Tally(NamedTuple):
    seat: Seat
    games: int = 0
    wins: int = 0
    # The total in each game that they have played, by its key.
    scores: tuple[tuple[str, int], ...] = ()
    # Games with a handicap to be had that they have lost in a row, since one was last changed.
    losing: int = 0

    def adding(self, game: str, games: int, wins: int, score: int) -> "Tally":
        scores = dict(self.scores)
        scores[game] = scores.get(game, 0) + score
        return self._replace(games=self.games + games, wins=self.wins + wins, scores=tuple(scores.items()))


class Tonight(NamedTuple):
    tallies: tuple[Tally, ...] = ()
    # When anyone last played.
    played_at: float = 0.0
    # Where it began in mid-game: that game's id, and its scores then.
    since: tuple[int | None, tuple[int, ...]] | None = None

    @staticmethod
    def afresh(match: Match | None, now: float) -> "Tonight":
        if match is None or match.finished:
            return Tonight(played_at=now)
        return Tonight(played_at=now, since=(match.id, match.state.scores))

    def at(self, now: float, match: Match | None = None) -> "Tonight":
        """The tally as it stands at this time: an empty one, if nobody has played for hours."""
        if now - self.played_at < IDLE_SECONDS:
            return self
        return Tonight.afresh(match, self.played_at)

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
        for index in match.game.ranking(match.state):
            result = results.get(index)
            if match.finished and result is None:
                continue
            seat = match.seats[index]
            tally = self.of(seat)._replace(seat=seat)
            if match.game.handicap and result == "W":
                tally = tally._replace(losing=0)
            elif match.game.handicap and result == "L":
                tally = tally._replace(losing=tally.losing + 1)
            games = 1 if match.finished else 0
            wins = 1 if result == "W" else 0
            score = match.state.scores[index] - scores_before.get(index, 0)
            changed.append(tally.adding(match.game.key, games=games, wins=wins, score=score))
        return self._updated(changed)

    def _scores_before(self, match: Match) -> dict[int, int]:
        """What each seat had scored in this game when the evening began."""
        if self.since is None:
            return {}
        game_id, scores = self.since
        return dict(enumerate(scores)) if game_id == match.id else {}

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
        tallies = [
            [tally.seat._asdict(), tally.games, tally.wins, tally.scores, tally.losing] for tally in self.tallies
        ]
        return {"played_at": self.played_at, "since": self.since, "tallies": tallies}

    @staticmethod
    def from_json(data: Any) -> "Tonight":
        """A garbled tally starts afresh."""
        try:
            tallies = tuple(_read_tally(*fields) for fields in data["tallies"])
            since = None
            if stored := data.get("since"):
                since = (stored[0], tuple(int(score) for score in stored[1]))
            return Tonight(tallies, played_at=float(data["played_at"]), since=since)
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            return Tonight()


def _read_tally(seat: Any, games: Any, wins: Any, scores: Any, losing: Any = 0) -> Tally:
    """Older versions stored no `losing`."""
    return Tally(
        Seat(**seat),
        games=int(games),
        wins=int(wins),
        scores=tuple((key, int(score)) for key, score in scores),
        losing=int(losing),
    )
