"""A person's progress in adding, for a parent to read."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.core.text import counted
from tui.games.dump_the_black.sums.hands import FACTS, LEVELS
from tui.games.dump_the_black.sums.progress import NOTES, progress_of, today
from tui.games.dump_the_black.sums.tutor import to_practise
from tui.screens.base import BACK, CardScreen
from tui.screens.forms import DONE, dial
from tui.screens.phrases import heading
from tui.tables.config import Seat
from tui.widgets.canvas import Canvas
from tui.widgets.key_bar import KeyBar
from tui.widgets.letters import draw_large
from tui.widgets.line import Line, inked, join
from tui.widgets.panel import Panel
from tui.widgets.words import Words

_MARKS = {"new": ("·", "dim"), "learning": ("○", "accent"), "known": ("●", "good")}


class FactGrid(Panel[tuple[str, ...]]):
    """Its value is the status of each fact."""

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[str, ...]) -> None:
        status, across, down = (
            dict(zip(FACTS, value, strict=True)),
            min(11, canvas.width // 11),
            min(4, canvas.height // 11) or 1,
        )
        left, top = (canvas.width - 11 * across) // 2, max(0, (canvas.height - 11 * down) // 2)
        for row in range(11):
            for column in range(11):
                if row and column:
                    text, ink = _MARKS[known := status[min(row, column), max(row, column)]]
                    text += str(row + column) * (across > 4 and known != "new")
                else:
                    text, ink = str(row + column or "+"), "strong"
                x, y = left + column * across + 1, top + row * down
                if across >= 10 and down == 4 and (number := text.lstrip("○●")) != "·":
                    draw_large(canvas, x + 1, y, across - 3, 3, number, ink, 0)
                    text = text.removesuffix(number)
                canvas.put(x, y + (down == 4), text, ink)
        learning = ", ".join(f"{low}+{high}" for (low, high), known in status.items() if known == "learning")
        canvas.describe(inked(f"Being learnt: {learning or 'none'}"))


class ProgressScreen(CardScreen):
    DEFAULT_CSS = """
    ProgressScreen {
        #page { height: 1fr; layout: horizontal; }
        FactGrid { width: 3fr; height: 100%; }
        #days { width: 2fr; height: 100%; }
        &.-narrow {
            #page { layout: vertical; }
            FactGrid { width: 100%; height: 11; }
            #days { width: 100%; height: 1fr; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        DONE,
        Binding("right,space", "turn(1)", "Level", key_display="←→", tooltip="set the level, which then stays"),
        Binding("a", "follow", "Auto", tooltip="let the level follow the child again"),
        Binding("left", "turn(-1)", "Level down", show=False),
        BACK,
    ]
    buttons = ("left", "right", "a")

    def __init__(self, pupil: Seat, level_changed: Callable[[], None]) -> None:
        super().__init__()
        self._pupil, self._level_changed = pupil, level_changed
        self._grid, self._days = FactGrid(), Words(id="days")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._grid, self._days, id="page")
        yield self.prompt
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "follow" or progress_of(self.app.session, self._pupil).pinned or None

    def action_turn(self, by: int) -> None:
        self._set_level(by, pinned=True)

    def action_follow(self) -> None:
        self._set_level(0, pinned=False)

    def _set_level(self, by: int, *, pinned: bool) -> None:
        progress = progress_of(self.app.session, self._pupil)
        progress.level += by * (progress.level + by in LEVELS)
        progress.pinned, progress.run = pinned, 0
        self.app.session.notes.keep(self._pupil, NOTES, progress.to_json())
        self._level_changed()

    def _day(self, day: str, done: int, good: int) -> Line:
        name = "today" if day == today(self.app.session) else f"{date.fromisoformat(day):%d %b}"
        return inked(f"{name:>6} ", "dim") + inked(f"{good:>3} of {done:<3} first try")

    def update_view(self) -> None:
        progress, window = progress_of(self.app.session, self._pupil), self.app.size
        self.title_bar.show(heading("Progress", self._pupil.name), inked(counted(progress.hands, "hand"), "dim"))
        self._grid.value = statuses = tuple(progress.of(fact).status for fact in FACTS)
        legend = join(
            inked(" "), (inked(f"{mark}{statuses.count(name)} {name}", ink) for name, (mark, ink) in _MARKS.items())
        )
        facts = "  ".join(f"{low}+{high}" for low, high in to_practise(progress)[:4])
        practise = inked("Next: ") + inked(facts or "all known here", "accent")
        room = max(1, min(7, window.height - 19)) if window.width < 80 else 7
        days = [self._day(day, *counts) for day, counts in list(progress.days.items())[-room:][::-1]]
        self._days.value = (legend, (), practise, (), *(days or [inked("No hands yet.", "dim")]))
        level = f"{progress.level if progress.pinned else 'auto'}: {LEVELS[progress.level]}"
        self.prompt.show(inked("Level " * (not self.compact)) + dial(level, 0))
