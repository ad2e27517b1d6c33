"""A person's progress in adding, for a parent to read."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.messages import N_
from tui.games.dump_the_black.sums.hands import LEVELS
from tui.games.dump_the_black.sums.progress import keep_progress, progress_of
from tui.games.dump_the_black.sums.progress_presenter import present_progress
from tui.screens.base import CardScreen
from tui.screens.bindings import BACK, DONE
from tui.tables.config import Seat
from tui.values import Values
from tui.widgets.charts import Grid
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.title_bar import TitleBar


class ProgressScreen(CardScreen):
    DEFAULT_CSS = """
    ProgressScreen {
        #page { height: 1fr; layout: horizontal; }
        #grid { width: 3fr; height: 100%; }
        #beside { width: 2fr; height: 100%; align-vertical: middle; }
        #summary { height: auto; min-height: 4; }
        #under { height: auto; max-height: 7; align-horizontal: center; }
        &.-narrow {
            #page { layout: vertical; }
            #grid { width: 100%; height: 11; }
            #beside { width: 100%; height: 1fr; }
            #under { height: 1fr; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        DONE,
        Binding(
            "right,space", "turn(1)", N_("Level up"), key_display="←→", tooltip=N_("set the level, which then stays")
        ),
        Binding("a", "follow", N_("Auto"), tooltip=N_("let the level follow the child again")),
        Binding("left", "turn(-1)", N_("Level down"), show=False),
        BACK,
    ]
    buttons = ("left", "right", "a")

    def __init__(self, pupil: Seat, on_level_change: Callable[[], None]) -> None:
        super().__init__()
        self._pupil = pupil
        self._on_level_change = on_level_change
        self._days = Listing(id="days")

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        with Container(id="page"):
            yield Grid(id="grid")
            yield Container(Paragraph(id="summary"), Container(self._days, id="under"), id="beside")
        yield Prompt()
        yield KeyBar()

    def lay_out(self) -> None:
        self._days.list_layout = ListLayout(Size(self.app.size.width, 0), right_aligned=(0,))

    def present(self) -> Values:
        session = self.app.session
        return present_progress(self._pupil.name, progress_of(session, self._pupil), today=session.today)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "follow" and not progress_of(self.app.session, self._pupil).pinned:
            return None
        return True

    def action_turn(self, step: int) -> None:
        self._change_level(step, pinned=True)

    def action_follow(self) -> None:
        self._change_level(0, pinned=False)

    def _change_level(self, step: int, *, pinned: bool) -> None:
        progress = progress_of(self.app.session, self._pupil)
        if progress.level + step in LEVELS:
            progress.level += step
        progress.pinned = pinned
        progress.run = 0
        keep_progress(self.app.session, self._pupil, progress)
        self._on_level_change()
