"""Each player's record in one game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.core.text import counted
from tui.screens.forms import turned
from tui.screens.kit import KITS
from tui.screens.scores.tabs import TAB_BINDINGS, ScoresTab
from tui.store.standings import Standing
from tui.tables.chair import Chair
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import DOT, Line, inked, width
from tui.widgets.listing import Columns, Listing

_FORM = {"W": ("█", "accent"), "L": ("▁", "dim"), "-": ("·", "dim")}


def _packed(heading: str, items: list[str], room: int) -> list[Line]:
    """As many items to a line as fit, none of them split."""
    first, *rest = map(inked, items or ["none yet"])
    lines = [inked(heading, "accent")]
    for between, item in (((), first), *((DOT, item) for item in rest)):
        if width(lines[-1] + between + item) <= room:
            lines[-1] += between + item
        else:
            lines.append(item)
    return lines


def _row(standing: Standing) -> Row:
    name = inked(standing.name) + inked(f" ({standing.bot})" if standing.bot else "", "dim")
    counts = (standing.played, standing.won, standing.streak, standing.best_streak)
    return name, *(inked(str(count)) for count in counts), tuple(_FORM.get(mark, _FORM["-"]) for mark in standing.form)


class StandingsScreen(ScoresTab):
    DEFAULT_CSS = "StandingsScreen Prompt { min-height: 4; }"
    TAB = "Standings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", "Game", key_display="←→", tooltip="another game's standings"),
        Binding("left", "turn(-1)", show=False),
        *TAB_BINDINGS,
    ]
    buttons = ("right", "", "", "tab")

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__(chair)
        self._list = Listing(Columns(right=(1, 2, 3, 4), optional=(4, 5, 3), large=(0, 1, 2)))
        self.kit = self.topic or next(iter(KITS.values()))
        self._standings = self.app.session.history.standings(self.kit.game)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    def action_turn(self, by: int) -> None:
        self.topic = self.kit = KITS[turned(list(KITS), self.kit.game.key, by)]
        self._standings, self._list.index = self.app.session.history.standings(self.kit.game), 0

    def update_view(self) -> None:
        self.show_title(self.kit.game.title)
        headings = ("player", "played", "won", "streak", "best", "form") if self._standings else ()
        self._list.room = self.room(8)
        self._list.show(list(map(_row, self._standings)), headings)
        self.prompt.show(*self._particulars() if self._standings else [inked("No finished games of this kind yet.")])

    def _particulars(self) -> list[Line]:
        chosen, game, room = self._standings[self._list.index], self.kit.game, self.app.size.width - 2
        marks = [(best, chosen.bests[best.key]) for best in game.bests if best.key in chosen.bests]
        bests = [f"{best.label} {counted(mark, best.unit)}" for best, mark in marks]
        against = [
            f"{each.ahead}-{each.behind} against {each.name}" for each in self.app.session.history.rivals(chosen, game)
        ]
        return [*_packed(f"{chosen.name}'s bests: ", bests, room), *_packed("Head to head: ", against, room)][
            : self.app.size.height // 2
        ]
