"""The table of today's deal, and its result."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.games.dump_the_black.daily import presenter
from tui.games.dump_the_black.daily.tries import tries_of
from tui.games.dump_the_black.review_screen import DumpReview
from tui.games.dump_the_black.table_screen import DumpTable
from tui.screens.list_screen import ListScreen
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.spotlight import Spotlight
from tui.widgets.title_bar import TitleBar
from tui.words.wording import plain_text


class DailyTable(DumpTable):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "scores", N_("Result")), *DumpTable.BINDINGS]

    async def action_scores(self) -> None:
        # Midnight may have passed since the deal.
        daily = self.chair.whole_game().daily
        assert daily
        await self.app.push_screen(DailyResultScreen(daily.day))


class DailyResultScreen(ListScreen):
    DEFAULT_CSS = """
    DailyResultScreen {
        Spotlight { height: 1fr; min-height: 2; }
        #summary { height: auto; }
        #share { height: auto; margin: 1 0; }
        #others { height: auto; max-height: 30%; align-horizontal: center; }
        Prompt { min-height: 2; }
        &.-short #share { margin: 0; }
        &.-short #others { max-height: 3; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "app.lobby()", N_("Done"), tooltip=N_("go to the lobby")),
        Binding("y", "copy", N_("Copy"), tooltip=N_("copy three lines for a friend; they give no card away")),
        Binding("v", "review", N_("Review"), tooltip=N_("the coach's review")),
        Binding("escape", "app.lobby", N_("Lobby"), tooltip=N_("go to the lobby")),
    ]
    buttons = ("y", "v")

    def __init__(self, day: str = "") -> None:
        super().__init__()
        session = self.app.session
        store = session.store
        self._day = day or store.today
        self._player = session.player
        tries = tries_of(store, self._player)
        if self._day not in tries:
            raise Refused(msg("your try at today's deal cannot be read"))
        self._attempt = tries[self._day]
        results = store.games.guests_results(self._day) if session.served else []
        others = [(name, attempt) for person_id, name, attempt in results if person_id != self._player.id]
        self._others = presenter.best_first(others)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Spotlight(id="banner")
        yield Paragraph(id="summary")
        yield Paragraph(id="share")
        yield Container(Listing(), id="others")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._others)

    def lay_out(self) -> None:
        self.listing.display = bool(self._others)
        self.listing.list_layout = ListLayout(Size(self.app.size.width, 0), right_aligned=(2, 3))

    def present(self) -> Values:
        return presenter.present(self._day, self._attempt, self._others, self.cursor)

    def action_copy(self) -> None:
        lines = presenter.lines_to_share(self._day, self._attempt)
        self.app.copy_to_clipboard("\n".join(plain_text(line, self.app.look.reader) for line in lines))
        self.app.notice.tell(msg("Copied. If nothing pastes, select the three lines by hand."))

    async def action_review(self) -> None:
        match = self.app.session.store.games.load_try(self._player, self._attempt)
        await self.app.push_screen(DumpReview(match, lambda number: self.app.navigator.replay(match, number)))
