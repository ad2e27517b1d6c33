"""The review of Black or Red, under a table of luck and skill."""

from textual.app import ComposeResult
from textual.containers import Container

from rules.black_or_red.coach import GuessVerdict
from tui.games.black_or_red.words import shared_unit
from tui.screens.scores.review import ReviewScreen
from tui.widgets.columns import Row
from tui.widgets.line import Line, inked
from tui.widgets.listing import Listing

_NOTICEABLE = 0.05


class GuessReview(ReviewScreen[GuessVerdict]):
    DEFAULT_CSS = """
    GuessReview #luck { height: auto; align-horizontal: center; }
    GuessReview #moves { height: 1fr; }
    """
    LISTS_ALL = True

    def compose_picture(self) -> ComposeResult:
        self._luck = Listing(right=(1, 2, 3, 4), cursor=False)
        yield Container(self._luck, id="luck")

    def cells(self, verdict: GuessVerdict) -> tuple[Line, Line]:
        mark, risked = inked(" ✓", "good") if verdict.right else inked(" ✗", "warn"), verdict.loss >= _NOTICEABLE
        cost = f"{verdict.odds:.0%}" + f", risked {verdict.loss:.1f} more" * risked
        return inked(verdict.move.verb) + mark, inked(cost, "warn" if risked else "dim")

    def show_picture(self, verdicts: list[GuessVerdict], chosen: GuessVerdict | None) -> str:
        match = self.match
        if not self._luck.row_count:
            rows = [self._luck_row(seat, verdicts) for seat in match.game.ranking(match.state)]
            self._luck.show(rows, ("", shared_unit(match, self.app.look), "expected", "luck", "avoidable"))
        return "luck and skill"

    def _luck_row(self, seat: int, verdicts: list[GuessVerdict]) -> Row:
        own = [verdict for verdict in verdicts if verdict.seat == seat]
        expected, taken = sum((1 - verdict.odds) * verdict.cost for verdict in own), self.match.state.scores[seat]
        return (
            inked(self.match.seats[seat].name, "strong"),
            inked(str(taken)),
            inked(f"{expected:.1f}"),
            inked(f"{expected - taken:+.1f}", "good" if expected >= taken else "warn"),
            inked(f"{sum(verdict.loss for verdict in own):.1f}"),
        )
