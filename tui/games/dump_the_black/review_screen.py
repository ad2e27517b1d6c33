"""The review of Dump the Black."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.dump_the_black.coach import TurnVerdict
from rules.messages import N_
from tui.games.dump_the_black import review as presenter
from tui.presenters.scores.review import Review
from tui.screens.scores.review import ReviewScreen
from tui.values import Values
from tui.widgets.charts import Bands


class DumpReview(ReviewScreen[TurnVerdict]):
    DEFAULT_CSS = """
    DumpReview {
        Bands { height: 1fr; }
        #list { height: 5; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "next_round(1)", N_("Round"), key_display="←→", tooltip=N_("the graph of another round")),
        Binding("left", "next_round(-1)", show=False),
    ]
    STYLE = presenter.STYLE

    _round_shown = 1
    _last_chosen: TurnVerdict | None = None

    def compose_picture(self) -> ComposeResult:
        yield Bands(id="graph")

    @property
    def _round_count(self) -> int:
        return self.review.verdicts[-1].round if self.review and self.review.verdicts else 0

    def read_state(self) -> None:
        """The graph goes to the round of each move that is chosen."""
        chosen = self.chosen
        if chosen and chosen is not self._last_chosen:
            self._last_chosen = chosen
            self._round_shown = chosen.round

    def present_review(self, review: Review[TurnVerdict]) -> Values:
        return presenter.present(review, self.cursor, round_number=self._round_shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_round":
            return self._round_count > 1
        return super().check_action(action, parameters)

    def action_next_round(self, step: int) -> None:
        self._round_shown = (self._round_shown - 1 + step) % self._round_count + 1
