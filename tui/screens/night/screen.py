"""The end of the night. Everyone at the table is brought here, until its host plays on."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.scrolling import ListScreen
from tui.screens.night import presenter
from tui.screens.night.presenter import prizes
from tui.screens.table.seated import TO_LOBBY, TONIGHT, SeatedScreen
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.podium import PodiumPanel
from tui.widgets.sizes import is_compact, is_large
from tui.words.phrases import Text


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
    BINDINGS = bindings(
        Command(
            "p",
            "play_on",
            msg("Play on"),
            help=msg("go back to the table, as it was"),
            needs=Permission.PLAY_ON,
            place=Place.SMALL,
        ),
        Command(
            "n",
            "new_night",
            msg("New night"),
            help=msg("go back to the table, and clear the tally"),
            needs=Permission.PLAY_ON,
        ),
        TONIGHT,
        TO_LOBBY,
    )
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
        self.listing.list_layout = ListLayout(room)
        self.listing.display = bool(self._awards)

    def present(self) -> Values:
        return presenter.present(self.view, self._awards, cursor=self.cursor if self.row_count else None)

    def parting_words(self) -> Text:
        return presenter.in_plain_words(self.view.tonight)

    def action_play_on(self) -> None:
        self.chair.play_on()

    async def action_new_night(self) -> None:
        def start_afresh() -> None:
            self.chair.play_on()
            self.chair.new_evening()

        await self.app.questions.confirm(msg("Clear tonight's tally?"), start_afresh)
