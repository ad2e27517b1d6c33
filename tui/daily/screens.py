"""The table of today's deal, and its result."""

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.dump_the_black.coach import TurnVerdict
from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.commands import BACK, Command, Place, bindings
from tui.app.scrolling import ListScreen
from tui.core.refusal import Refused
from tui.daily import presenter
from tui.daily.table import todays_chair
from tui.daily.tries import earlier_days, tries_of
from tui.games.dump_the_black.screens import DUMP_COMMANDS, DumpReview, DumpTable
from tui.games.dump_the_black.skill import verdicts_of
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
            help=msg("copy these lines for a friend; they give no card away"),
            place=Place.SMALL,
        ),
        Command("v", "review", msg("Review"), help=msg("the coach's review"), place=Place.SMALL),
        Command("e", "earlier", msg("Earlier deals"), help=msg("the last 30 days")),
        Command("escape", "app.lobby", msg("Lobby"), help=msg("go to the lobby")),
    )

    def __init__(self, day: str = "") -> None:
        super().__init__()
        session = self.app.session
        store = session.store
        self._day = day or session.today
        self._player = session.player
        tries = tries_of(store, self._player, until=self._day)
        if self._day not in tries:
            raise Refused(msg("your try at today's deal cannot be read"))
        self._attempt = tries[self._day]
        results = store.games.guests_results(self._day) if session.served else []
        others = [(name, attempt) for person_id, name, attempt in results if person_id != self._player.id]
        # The deal can be worked out from its seed, so the results are not ranked.
        self._others = sorted(others, key=lambda result: result[0].casefold())
        self._verdicts: list[TurnVerdict] = []

    @classmethod
    async def chair_before(cls, app: CardTable, *details: str) -> Chair | None:
        return todays_chair(app.session, *details)

    @on(events.Mount)
    async def _judge_their_choices(self) -> None:
        match = self.app.session.store.games.load_try(self._player, self._attempt)
        self._verdicts = await verdicts_of(match, 0)

    @property
    def _lines_to_share(self) -> tuple[Text, ...]:
        look = self.app.look
        has_colour = not (look.ascii or look.reader.lines or look.colours < 16)
        return presenter.lines_to_share(self._attempt, self._verdicts, has_colour=has_colour)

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
        session = self.app.session
        now = session.now
        # A guest whose zone is not known may be far from the server's midnight.
        is_elsewhere = not session.door.is_local and session.zone is None
        minutes_left = 24 * 60 - now.hour * 60 - now.minute if is_elsewhere else None
        return presenter.present(
            self._player.name, self._attempt, self._lines_to_share, self._others, self.cursor, minutes_left=minutes_left
        )

    def text_to_copy(self) -> Text:
        return Joined(self._lines_to_share, separator="\n")

    async def action_earlier(self) -> None:
        await self.app.open("earlier deals")

    async def action_review(self) -> None:
        match = self.app.session.store.games.load_try(self._player, self._attempt)
        await self.app.push_screen(DumpReview(match, lambda number: self.app.navigator.replay(match, number)))


class EarlierDealsScreen(ListScreen):
    BINDINGS = bindings(Command("enter", "open_day", msg("Open"), help=msg("play that deal, or see its result")), BACK)

    def __init__(self) -> None:
        super().__init__()
        session = self.app.session
        self._days = earlier_days(session.today)
        self._tries = tries_of(session.store, session.player)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._days)

    def lay_out(self) -> None:
        self.listing.list_layout = ListLayout(self.room_for_a_list(rows_taken=self.app.size.height))

    def present(self) -> Values:
        return presenter.present_earlier(self._days, self._tries, self.cursor, today=self.app.session.today)

    async def action_open_day(self) -> None:
        await self.app.navigator.start_activity(f"daily {self._days[self.cursor]}")
