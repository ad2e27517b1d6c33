"""A person's progress in adding, for a parent to read."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.messages import N_
from tui.games.dump_the_black.sums.hands import LEVELS
from tui.games.dump_the_black.sums.progress import Progress, progress_of
from tui.games.dump_the_black.sums.progress_presenter import present_progress
from tui.people.person import Person
from tui.screens.base import CardScreen
from tui.screens.bindings import BACK, DONE
from tui.store.progress import SumsRow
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

    def __init__(self, pupil: Person, on_level_change: Callable[[], None]) -> None:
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

    @property
    def _progress(self) -> Progress:
        return progress_of(self.app.session.store, self._pupil)

    def present(self) -> Values:
        return present_progress(self._pupil.name, self._progress, today=self.app.session.store.today)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "follow" and not self._progress.pinned:
            return None
        return True

    def action_turn(self, step: int) -> None:
        self._change_level(step, pinned=True)

    def action_follow(self) -> None:
        self._change_level(0, pinned=False)

    def _change_level(self, step: int, *, pinned: bool) -> None:
        store = self.app.session.store
        level = self._progress.level
        if level + step in LEVELS:
            level += step
        store.sums.add(self._pupil, SumsRow(store.today, level=level, pinned=pinned))
        self._on_level_change()
