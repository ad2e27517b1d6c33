"""The review of Dump the Black, under a graph of each player's chances."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.dump_the_black.coach import BLAMELESS, TurnVerdict
from rules.dump_the_black.stats import round_winners
from tui.core.text import counted
from tui.games.dump_the_black.graph import Graph, GraphValue
from tui.games.dump_the_black.words import move_line
from tui.screens.scores.review import ReviewScreen
from tui.widgets.line import Line, inked


class DumpReview(ReviewScreen[TurnVerdict]):
    DEFAULT_CSS = (
        "DumpReview Graph { height: 1fr; } DumpReview #moves { height: 5; } DumpReview.-touch #moves { height: 9; }"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", "Round", key_display="←→", tooltip="the graph of another round"),
        Binding("left", "turn(-1)", show=False),
    ]

    _round = 1
    _followed: TurnVerdict | None = None

    def compose_picture(self) -> ComposeResult:
        self._graph = Graph()
        yield self._graph

    @property
    def _rounds(self) -> int:
        return self.verdicts[-1].round if self.verdicts else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._rounds > 1 if action == "turn" else super().check_action(action, parameters)

    def action_turn(self, by: int) -> None:
        self._round = (self._round - 1 + by) % self._rounds + 1

    def cells(self, verdict: TurnVerdict) -> tuple[Line, Line]:
        return move_line(verdict.move), inked(f"{verdict.loss:.0%} lost", "warn")

    def remark(self, seat: int, own: list[TurnVerdict]) -> str:
        match, name = self.match, self.match.seats[seat].name
        if match.seats[seat].learner:
            sums = [
                each for each in own if any(card.red for card in each.move.cards) and not match.stood_in(each.number)
            ]
            return (
                f"★ {name} made {counted(len(sums), 'right sum')}."
                if sums
                else f"{name} played with no sums this time."
            )
        if seat in match.state.winners or not own:
            return ""
        lost = {each.round for each in own} - {
            number for number, winner in enumerate(round_winners(match.events()), 1) if winner == seat
        }
        given = [sum(each.loss for each in own if each.round == number) for number in lost]
        lucky = sum(loss < BLAMELESS for loss in given)
        if len(given) == 1 and lucky:
            return f"{name} lost by luck, and gave away {f'only {given[0]:.0%}' if given[0] else 'nothing'}."
        return f"Of the {len(given)} rounds that {name} lost, {lucky} went by luck alone." * bool(lucky)

    def show_picture(self, verdicts: list[TurnVerdict], chosen: TurnVerdict | None) -> str:
        if chosen and chosen is not self._followed:
            self._followed, self._round = chosen, chosen.round
        turns = [verdict for verdict in verdicts if verdict.round == self._round and verdict.chances]
        here = chosen.number if chosen and chosen.round == self._round else None
        marked = max(0, sum(here is None or verdict.number <= here for verdict in turns) - 1)
        if turns:
            caption = "before the last turn" if here is None else "before that turn"
            chances = tuple(verdict.chances for verdict in turns)
            self._graph.value = GraphValue(self.match.state.players, chances, marked, caption)
        else:
            self._graph.value = None
        return f"chances in round {self._round}"
