"""One tally for a table, across its games and restarts."""

from contextlib import suppress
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
        return Tonight((), now, (match.id, match.state.scores) if match and not match.finished else None)

    def at(self, now: float, match: Match | None = None) -> "Tonight":
        return self if now - self.played_at < IDLE_SECONDS else Tonight.afresh(match, self.played_at)

    def of(self, seat: Seat) -> Tally:
        return next((tally for tally in self.tallies if tally.seat.player_id == seat.player_id), Tally(seat))

    def _with(self, changed: list[Tally]) -> "Tonight":
        return self._replace(tallies=tuple({each.seat.player_id: each for each in (*self.tallies, *changed)}.values()))

    def counting(self, match: Match) -> "Tonight":
        """With this game's scores, and with its result if it is over."""
        state, results, changed = match.state, match.results() if match.finished else {}, []
        before = dict(enumerate(self.since[1])) if self.since and self.since[0] == match.id else {}
        for at in match.game.ranking(state):
            if at in results or not match.finished:
                tally = self.of(match.seats[at])._replace(seat=match.seats[at])
                if match.game.handicap and results.get(at) in ("W", "L"):
                    tally = tally._replace(losing=tally.losing + 1 if results[at] == "L" else 0)
                changed.append(
                    tally.adding(
                        match.game.key, at in results, results.get(at) == "W", state.scores[at] - before.get(at, 0)
                    )
                )
        return self._with(changed)

    def evened(self) -> "Tonight":
        return self._replace(tallies=tuple(tally._replace(losing=0) for tally in self.tallies))

    def continuing(self, match: Match) -> "Tonight":
        """With the rematches that led up to a game stored in format 1, which had no evenings."""
        earlier = ((seat, match.earlier.get(seat.name_key)) for seat in match.seats)
        return self._with([Tally(seat).adding(match.game.key, *total) for seat, total in earlier if total])

    def renaming(self, player_id: str, name: str) -> "Tonight":
        renamed = (
            each._replace(seat=each.seat._replace(name=name)) if each.seat.player_id == player_id else each
            for each in self.tallies
        )
        return self._replace(tallies=tuple(renamed))

    def to_json(self) -> dict[str, Any]:
        return {
            "played_at": self.played_at,
            "since": self.since,
            "tallies": [[each.seat._asdict(), *each[1:]] for each in self.tallies],
        }

    @staticmethod
    def from_json(data: Any) -> "Tonight":
        """A garbled tally starts afresh."""
        with suppress(KeyError, TypeError, ValueError, AttributeError, IndexError):
            since = data.get("since")
            tallies = (
                Tally(
                    Seat(**seat),
                    int(games),
                    int(wins),
                    tuple((key, int(score)) for key, score in scores),
                    *map(int, losing),
                )
                for seat, games, wins, scores, *losing in data["tallies"]
            )
            return Tonight(tuple(tallies), float(data["played_at"]), since and (since[0], tuple(map(int, since[1]))))
        return Tonight()
