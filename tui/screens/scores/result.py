"""The game that has just been played: the ranking, and a chart of its rounds or turns."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.screens.kit import KITS, Chart
from tui.screens.phrases import log_lines
from tui.screens.scores.tabs import EXPORT, REPLAY, REVIEW, TAB_BINDINGS, ScoresTab
from tui.screens.seated import CHAT
from tui.screens.seats import SeatsScreen
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.view import CHAT_LENGTH, May
from tui.text import listed
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked, join
from tui.widgets.listing import Listing
from tui.widgets.words import Words

_SEATS = "change the seats first; the totals are kept"
_RIGHTS = {"rematch": May.REMATCH, "arrange": May.ARRANGE_SEATS, "open_seats": May.OPEN_SEATS, "chat": May.CHAT}


def _headline(match: Match, chart: Chart) -> str:
    names = [match.seats[seat].name for seat in match.state.winners]
    if len(names) != 1:
        return f"{listed(names)} share the win" if names else "Stopped: totals, and no winner"
    scores = "-".join(str(match.state.scores[seat]) for seat in match.game.ranking(match.state))
    return f"{names[0]} wins {chart.how or scores * (1 < len(match.seats) <= 4)}".strip()


def _marks(chart: Chart, seats: list[int], room: int) -> list[Line]:
    """The heading and each seat's marks. Of a long game, the latest that fit."""
    steps = max(map(len, chart.marks.values()), default=0)
    size = max([len(str(steps)), *(len(mark) for row in chart.marks.values() for mark in row[-room:])])
    first = max(0, steps - (room + 1) // (size + 1))
    heading = inked(" ".join(str(step + 1).rjust(size) for step in range(first, steps)), "dim")
    rows = (chart.marks.get(seat, ())[first:] for seat in seats)
    return [
        heading,
        *(join(inked(" "), (inked(m.rjust(size), "dim" if m == "·" else "accent") for m in row)) for row in rows),
    ]


class ResultScreen(ScoresTab):
    TAB = "Result"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "rematch", "Rematch", tooltip="play again; the next seat starts"),
        Binding("s", "arrange", "Seats", tooltip=_SEATS),
        Binding("s", "open_seats", "Seats", tooltip=_SEATS),
        REVIEW,
        *TAB_BINDINGS,
        CHAT,
        EXPORT,
        REPLAY,
    ]

    def __init__(self, chair: Chair) -> None:
        self._chair, self._match = chair, chair.whole_game()
        super().__init__(KITS[self._match.game.key], lambda: ResultScreen(chair))
        self._chart = self.kit.chart(self._match, self.app.look)
        self._banner = Words(id="banner")
        self._ranking, self._steps = Listing(right=(2, 4, 5, 6), cursor=False), Listing(cursor=False, id="steps")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._banner
        yield Container(self._ranking, classes="middle")
        yield Container(self._steps, classes="middle")
        yield self.prompt
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _RIGHTS:
            return _RIGHTS[action] in self._chair.view().may
        return self.kit.game.judge is not None if action == "review" else super().check_action(action, parameters)

    async def chosen_game(self) -> Match:
        return self._match

    def action_rematch(self) -> None:
        self._chair.rematch()

    def action_open_seats(self) -> None:
        self._chair.open_seats()

    async def action_arrange(self) -> None:
        await self.app.push_screen(
            SeatsScreen(self._chair.view().plan, lambda plan: self._chair.arrange_seats(plan.seats))
        )

    async def action_chat(self) -> None:
        await self.app.ask("Say", self._chair.chat, CHAT_LENGTH)

    def update_view(self) -> None:
        match, view = self._match, self._chair.view()
        self.show_title(match.game.title)
        self._banner.value = (inked(f"★ {_headline(match, self._chart)} ★", "accent"),)
        self._show_ranking()
        names = [seat.name for seat in view.plan.seats]
        again = inked(f"Enter plays again, with {(names[1:] + names)[0]} seated first.")
        self.prompt.show(*log_lines(view, 2, self.app.look) if May.CHAT in view.may else [again])

    def _show_ranking(self) -> None:
        """Where there is no room for the chart, its marks take the place of the bars."""
        match, chart, (columns, height) = self._match, self._chart, self.app.size
        state, ranking, totals = match.state, match.game.ranking(match.state), match.totals()
        apart, wide = height >= 2 * len(ranking) + 11, columns >= 80
        room, top = 16 if wide else 8, max(1, *state.scores)
        steps, *marks = _marks(chart, ranking, columns - 24 if apart else room + 4)
        rows: list[Row] = []
        for line, seat in zip(marks, ranking, strict=True):
            score, total, won = state.scores[seat], totals[match.seats[seat].who], seat in state.winners
            place = 1 + [state.scores[other] for other in ranking].index(score)
            bar = inked("█" * -(-score * room // top), "accent" if won else "dim")
            feat = str(chart.feats.get(seat, 0)) * (wide and bool(chart.feat))
            rows.append(
                (
                    inked(str(place) if state.winners else "", "dim"),
                    inked(match.seats[seat].name, "accent" if won else "text"),
                    inked(str(score), "strong"),
                    bar if apart or not chart.marks else line,
                    *map(inked, (feat, f"{total.wins} of {total.games}", str(total.score) * wide)),
                )
            )
        over = "" if apart else steps[0][0]
        self._ranking.show(rows, ("", "", chart.unit, over, chart.feat * wide, "games won", f"all {chart.unit}" * wide))
        self._steps.query_ancestor(Container).display = apart and bool(chart.marks)
        names = [inked(match.seats[seat].name) for seat in ranking]
        self._steps.show(list(zip(names, marks, strict=True)), (chart.step, steps[0][0]))
