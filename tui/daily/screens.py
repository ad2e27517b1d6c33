"""The table of today's deal, and its result."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.commands import Command, Place, bindings
from tui.app.scrolling import ListScreen
from tui.core.refusal import Refused
from tui.daily import presenter
from tui.daily.table import todays_chair
from tui.daily.tries import tries_of
from tui.games.dump_the_black.screens import DUMP_COMMANDS, DumpReview, DumpTable
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.spotlight import Spotlight
from tui.words.phrases import Joined, Text


class DailyTable(DumpTable):
    BINDINGS = bindings(
        Command("enter", "scores", msg("Result"), needs=Permission.SEE_SCORES, priority=True), *DUMP_COMMANDS
    )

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
    BINDINGS = bindings(
        Command("enter", "app.lobby", msg("Done"), help=msg("go to the lobby")),
        Command(
            "y",
            "copy",
            msg("Copy"),
            help=msg("copy three lines for a friend; they give no card away"),
            place=Place.SMALL,
        ),
        Command("v", "review", msg("Review"), help=msg("the coach's review"), place=Place.SMALL),
        Command("escape", "app.lobby", msg("Lobby"), help=msg("go to the lobby")),
    )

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

    @classmethod
    async def chair_before(cls, app: CardTable) -> Chair | None:
        return todays_chair(app.session)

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
        self.listing.list_layout = ListLayout(Size(self.app.size.width, 0))

    def present(self) -> Values:
        return presenter.present(self._day, self._attempt, self._others, self.cursor)

    def text_to_copy(self) -> Text:
        return Joined(presenter.lines_to_share(self._day, self._attempt), separator="\n")

    async def action_review(self) -> None:
        match = self.app.session.store.games.load_try(self._player, self._attempt)
        await self.app.push_screen(DumpReview(match, lambda number: self.app.navigator.replay(match, number)))
