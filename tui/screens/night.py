"""The end of the night. Everyone at the table is brought here, until its host plays on."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.messages import N_, msg
from tui.presenters.night import summary
from tui.presenters.night.awards import prizes
from tui.screens.list_screen import ListScreen
from tui.screens.seated import TO_LOBBY, TONIGHT, SeatedScreen
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.podium import PodiumPanel
from tui.widgets.sizes import is_compact, is_large
from tui.widgets.title_bar import TitleBar


class NightScreen(ListScreen, SeatedScreen):
    DEFAULT_CSS = """
    NightScreen {
        #yours { height: auto; }
        PodiumPanel { height: 1fr; margin: 1 0; }
        #awards { height: auto; max-height: 55%; align-horizontal: center; }
        &.-narrow #awards, &.-short #awards { max-height: 30%; }
        &.-narrow PodiumPanel, &.-short PodiumPanel { margin: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play_on", N_("Play on"), tooltip=N_("go back to the table, as it was")),
        Binding("n", "new_night", N_("New night"), tooltip=N_("go back to the table, and clear the tally")),
        TONIGHT,
        TO_LOBBY,
    ]
    buttons = ("p", "tab")
    is_keepsake = True

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._awards = prizes(self.view.tonight.tallies)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Paragraph(id="yours")
        yield PodiumPanel(id="podium")
        yield Container(Listing(), id="awards")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        """The awards are walked through only where they may not fit."""
        return len(self._awards) if is_compact(self.app.size) else 0

    def lay_out(self) -> None:
        window = self.app.size
        room = Size(window.width, window.height * 11 // 20 if is_large(window) else 0)
        self.listing.list_layout = ListLayout(room, large=(0, 1))
        self.listing.display = bool(self._awards)

    def present(self) -> Values:
        return summary.present(self.view, self._awards, cursor=self.cursor if self.row_count else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("play_on", "new_night"):
            return self.may(Permission.PLAY_ON)
        return super().check_action(action, parameters)

    def action_play_on(self) -> None:
        self.chair.play_on()

    async def action_new_night(self) -> None:
        def start_afresh() -> None:
            self.chair.play_on()
            self.chair.new_evening()

        await self.app.questions.confirm(msg("Clear tonight's tally?"), start_afresh)
