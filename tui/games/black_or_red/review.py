"""The review of Black or Red, under a table of luck and skill."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.black_or_red.coach import GuessVerdict
from tui.games.black_or_red.words import shared_unit
from tui.screens.scores.review import ReviewScreen
from tui.widgets.columns import Row
from tui.widgets.line import Line, inked
from tui.widgets.listing import Columns, Listing
from tui.widgets.sizes import is_large

_NOTICEABLE = 0.05


class GuessReview(ReviewScreen[GuessVerdict]):
    DEFAULT_CSS = """
    GuessReview #luck { height: auto; max-height: 45%; align-horizontal: center; }
    GuessReview #moves { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "players(1)", "Players", key_display="←→", tooltip="scroll the players"),
        Binding("left", "players(-1)", "Players back", show=False),
    ]
    LISTS_ALL = True

    _rows: tuple[Row, ...] = ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "players":
            return len(self._rows) + 1 > self.app.size.height * 0.4
        return super().check_action(action, parameters)

    def action_players(self, by: int) -> None:
        self._luck.scroll_relative(y=3 * by, animate=False, immediate=True)

    def compose_picture(self) -> ComposeResult:
        self._luck = Listing(Columns(right=(1, 2, 3, 4), optional=(2,), large=(0, 1, 3)), cursor=False)
        yield Container(self._luck, id="luck")

    def cells(self, verdict: GuessVerdict) -> tuple[Line, Line]:
        mark, risked = inked(" ✓", "good") if verdict.right else inked(" ✗", "warn"), verdict.loss >= _NOTICEABLE
        cost = (
            f"{verdict.odds:.0%}"
            + (f", +{verdict.loss:.1f}" if self.compact else f", risked {verdict.loss:.1f} more") * risked
        )
        return inked(verdict.move.verb) + mark, inked(cost, "warn" if risked else "dim")

    def show_picture(self, verdicts: list[GuessVerdict], chosen: GuessVerdict | None) -> str:
        match = self.match
        self._rows = self._rows or tuple(self._luck_row(seat, verdicts) for seat in match.game.ranking(match.state))
        self._luck.room = Size(self.app.size.width, self.app.size.height * 2 // 5 * is_large(self.app.size))
        self._luck.show(self._rows, ("", shared_unit(match, self.app.look), "expected", "luck", "avoidable"))
        return "luck and skill"

    def remark(self, seat: int, own: list[GuessVerdict]) -> str:
        state = self.match.state
        if not (own and state.winners) or seat in state.winners or seat not in self.match.game.contenders(state):
            return ""
        margin, avoidable = state.scores[seat] - state.scores[state.winners[0]], sum(verdict.loss for verdict in own)
        name = self.match.seats[seat].name
        return f"{name} lost by luck: {margin} behind, and {avoidable:.1f} was avoidable." * (3 * avoidable < margin)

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
