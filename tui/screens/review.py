"""The coach's review of a game."""

import time
from heapq import nlargest
from typing import Any

from textual.geometry import Region

from rules.review import Verdict, review
from tui.room.match import Match
from tui.room.study import ReplayTable
from tui.screens.menu import MenuPage
from tui.screens.page import Areas, Key, Navigator
from tui.screens.telling import DOT, move_line, shared_unit
from tui.widgets.graph import Graph, GraphValue
from tui.widgets.line import Line, say
from tui.widgets.panel import Panel
from tui.widgets.sheet import Row, Sheet, SheetValue

_MOMENTS = 5
_MARKS = {True: say(" ✓", "good"), False: say(" ✗", "warn")}
# The review is worked out a little at a time, because other guests share the loop.
_SLICE_SECONDS = 0.008


def verdict_line(verdict: Verdict) -> Line:
    odds = () if verdict.odds is None else say(f"A {verdict.odds:.0%} chance. ")
    if verdict.better is None:
        return odds
    move, reason = verdict.better
    return odds + say("Better: ", "good") + move_line(move) + say(f", as {reason.partition(': ')[2]}.")


class ReviewPage(MenuPage):
    def __init__(self, nav: Navigator, match: Match, replay: ReplayTable | None = None) -> None:
        super().__init__(nav)
        self.graph, self.luck = Graph(), Sheet()
        self.topic = match.game.key
        self._match, self._replay = match, replay
        self._work = review(match.record())
        self._verdicts: list[Verdict] = []
        # The moves listed: those that mattered most, and then every guess.
        self._listed: list[Verdict] = []
        self._moments = 0
        self._round = 1
        self._done = False
        self._guesses = False

    def catch_up(self) -> None:
        if not self._done:
            self._think()
        super().catch_up()

    def _think(self) -> None:
        until = time.process_time() + _SLICE_SECONDS
        for verdict in self._work:
            self._verdicts.append(verdict)
            if time.process_time() > until:
                self.visit.clock.later(0, self.nav.wake)
                return
        self._done = True
        seats, stood_in = self._match.seats, self._match.stood_in
        bots_only = all(seat.bot for seat in seats)
        faults = [
            v for v in self._verdicts if v.better and (bots_only or not (seats[v.seat].bot or stood_in[v.number]))
        ]
        moments = nlargest(_MOMENTS, faults, key=lambda verdict: verdict.loss)
        guesses = [verdict for verdict in self._verdicts if verdict.odds is not None]
        self._listed, self._moments, self._guesses = moments + guesses, len(moments), bool(guesses)
        self._luck = self._luck_rows(guesses)
        self.move(0)

    def length(self) -> int:
        return len(self._listed)

    def move(self, by: int) -> None:
        super().move(by)
        if self._listed:
            self._round = self._listed[self.cursor].round

    def keys(self) -> list[Key]:
        rounds = max((verdict.round for verdict in self._verdicts[-2:]), default=0)

        def turn(by: int) -> None:
            self._round = (self._round - 1 + by) % rounds + 1

        return [
            Key("enter", "See it", self._open, "open the replay at this move", self._done),
            *self.cursor_keys("Move"),
            Key("right", "Round", lambda: turn(1), "the graph of another round", rounds > 1, shown="←→"),
            Key("left", "", lambda: turn(-1), active=rounds > 1, in_bar=False),
        ]

    def _open(self) -> None:
        at = self._listed[self.cursor].number if self._listed else 0
        if self._replay:
            self._replay.wind(at)
            self.nav.back()
        else:
            self.nav.replay(self._match, at)

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        if panel is self.sheet and isinstance(spot, int):
            self.click_row(spot - 1 - (spot > max(1, self._moments)) - (spot > 1 and not self._moments), "enter")

    def panels(self) -> list[Panel[Any]]:
        return [self.sheet, self.graph, self.luck]

    def shape(self) -> object:
        return self._guesses

    def plan(self, body: Region) -> Areas:
        count = len(self._match.seats)
        rest, message = body.split_horizontal(-3 if self.compact else -2)
        if self._guesses:
            top, sheet = rest.split_horizontal(min(count + 2, rest.height - 2))
            return {self.luck: top, self.sheet: sheet, self.message: message}
        top, sheet = rest.split_horizontal(max(count + 1, rest.height - _MOMENTS - 2))
        return {self.graph: top, self.sheet: sheet, self.message: message}

    def fill(self) -> None:
        aside = say("luck and skill" if self._guesses else f"chances in round {self._round}", "dim")
        self.head(say("Review", "accent") + DOT + say(self._match.game.title), aside)
        if not self._done:
            self.message.value = (say("The coach is going through the game…"),)
            return
        chosen = self._listed[self.cursor] if self._listed else None
        self.graph.value = None if self._guesses else self._graph(chosen)
        self.luck.value = SheetValue(self._luck, right=(1, 2, 3, 4, 5), centred=True, gap=1 if self.compact else 3)
        rows: list[Row] = [(say("The moves that mattered most", "accent"),)]
        rows += map(self._row, self._listed[: self._moments])
        if not self._moments:
            rows.append((say("None: the coach would have played just as well.", "good"),))
        if self._guesses:
            rows += [(say("Every guess", "accent"),), *map(self._row, self._listed[self._moments :])]
        offset = 1 if self.cursor < self._moments else 2 + (not self._moments)
        self.sheet.value = SheetValue(tuple(rows), self.cursor + offset if chosen else -1)
        self.message.value = (verdict_line(chosen) if chosen else (),)

    def _row(self, verdict: Verdict) -> Row:
        seat = self._match.seats[verdict.seat]
        if verdict.odds is None:
            cost = f"{verdict.loss:.0%} lost"
        else:
            cost = f"{verdict.odds:.0%}" + (f", risked {verdict.loss:.1f} more" if verdict.loss >= 0.05 else "")
        return (
            say(f"move {verdict.number + 1}"),
            say(seat.name),
            move_line(verdict.move) + (() if verdict.odds is None else _MARKS[verdict.right]),
            say(cost, "warn" if verdict.loss >= (0 if verdict.odds is None else 0.05) else "dim"),
        )

    def _graph(self, chosen: Verdict | None) -> GraphValue | None:
        turns = [verdict for verdict in self._verdicts if verdict.round == self._round and verdict.chances]
        if not turns:
            return None
        here = chosen.number if chosen and chosen.round == self._round else turns[-1].number
        marked = max(0, sum(verdict.number <= here for verdict in turns) - 1)
        caption = (
            f"before move {turns[marked].number + 1}" if chosen and here == chosen.number else "before the last turn"
        )
        return GraphValue(self._match.setup.players, tuple(verdict.chances for verdict in turns), marked, caption)

    def _luck_rows(self, guesses: list[Verdict]) -> tuple[Row, ...]:
        match = self._match
        unit = shared_unit(match.seats, self.nav.look)
        rows: list[Row] = [tuple(say(text, "dim") for text in ("", unit, "expected", "luck", "avoidable"))]
        for at in match.game.ranking(match.state):
            own = [verdict for verdict in guesses if verdict.seat == at]
            expected, taken = sum((1 - (v.odds or 0)) * v.cost for v in own), match.state.scores[at]
            luck = say(f"{expected - taken:+.1f}", "good" if expected >= taken else "warn")
            avoidable = say(f"{sum(verdict.loss for verdict in own):.1f}")
            rows.append(
                (
                    say(match.seats[at].name, "strong"),
                    say(str(taken)),
                    say(f"{expected:.1f}"),
                    luck,
                    avoidable,
                )
            )
        return tuple(rows)
