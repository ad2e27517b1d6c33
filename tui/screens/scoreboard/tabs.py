"""What the scoreboard's tabs share, and three of them: History, Standings and Tonight."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.game_ui import GameUI, every_ui, ui_of
from tui.app.screen import cycled
from tui.app.screen_table import new_screen
from tui.app.scrolling import ListScreen
from tui.screens.scoreboard import tabs_presenter as presenter
from tui.screens.scoreboard.tabs_presenter import TAB_NAMES, Tab, Tabs
from tui.session.lobby import Offer
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.evening import Tonight
from tui.tables.match import Match
from tui.tables.view import Permission, Stage
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import FactsPrompt, Prompt
from tui.words.phrases import Text

REVIEW = Command("v", "review", msg("Review"), help=msg("the coach's review"), place=Place.SMALL)
EXPORT = Command("e", "export", msg("Export"), help=msg("write the game's record to a file"), place=Place.SMALL)
REPLAY_HELP = msg("step through the game with all hands open")
_TAB_HELP = msg("result, history, standings, skill or tonight")
TAB_COMMANDS = [
    # The key is named for the tab that it leads to.
    *(Command("tab", f"tab('{tab.value}')", name, help=_TAB_HELP) for tab, name in TAB_NAMES.items()),
    Command("shift+tab", "tab_back"),
    Command("escape", "back", msg("Back"), help=msg("go back to the table")),
    Command("escape", "app.lobby", msg("Lobby"), help=msg("leave for the lobby")),
]
_PAGE_LENGTH = 40


class ScoresTab(ListScreen):
    TAB: Tab
    # None where the scoreboard was opened from the lobby.
    table_chair: Chair | None = None

    def open_from(self, chair: Chair | None) -> None:
        self.table_chair = chair
        self.topic = ui_of(chair.view().game if chair else self.app.session.lobby.last_game)

    @property
    def tabs(self) -> Tabs:
        chair = self.table_chair
        available = [Tab.HISTORY, Tab.STANDINGS]
        if self.TAB == Tab.RESULT or (chair and Permission.SEE_SCORES in chair.view().permissions):
            available.insert(0, Tab.RESULT)
        # A party has no lobby, and so no puzzles to go on to.
        if self.TAB == Tab.TREND or (self.app.session.person and self.app.navigator.may_leave_table):
            available.append(Tab.TREND)
        if chair or Offer.EVENING in self.app.session.lobby.offers:
            available.append(Tab.TONIGHT)
        return Tabs(available, self.TAB)

    async def chosen_game(self) -> Match:
        raise NotImplementedError

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "back":
                view = self.table_chair.view() if self.table_chair else None
                return view is not None and (view.stage != Stage.OVER or view.night_is_over)
            case "tab":
                return parameters[0] == cycled(self.tabs.available, self.TAB, 1).value
        return super().allows(action, parameters)

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_tab(self, name: str) -> None:
        screen = new_screen(name, self.table_chair)
        # No steps lead back to a tab that was opened by name, so the next tab is come back to by its own.
        screen.activity = name if self.activity else ""
        await self.app.switch_screen(screen)

    async def action_show_tab(self, index: int) -> None:
        tab = self.tabs.available[index]
        if tab != self.TAB:
            await self.action_tab(tab.value)

    async def action_tab_back(self) -> None:
        await self.action_tab(cycled(self.tabs.available, self.TAB, -1).value)

    async def action_replay(self) -> None:
        await self.app.navigator.replay(await self.chosen_game())

    async def action_review(self) -> None:
        match = await self.chosen_game()
        await self.app.open(f"{match.game.key} review", match, partial(self.app.navigator.replay, match))

    async def action_export(self) -> None:
        self.app.notice.tell(self.app.session.history.export(await self.chosen_game()))


class HistoryScreen(ScoresTab):
    DEFAULT_CSS = """
    HistoryScreen {
        Prompt { min-height: 2; }
        &.-tall .middle { max-height: 40; }
    }
    """
    TAB = Tab.HISTORY
    BINDINGS = bindings(
        Command("enter,r", "replay", msg("Replay"), help=REPLAY_HELP),
        REVIEW,
        EXPORT,
        *TAB_COMMANDS,
    )

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        self._games: list[Summary] = []
        self._rows: list[tuple[Text, ...]] = []
        self._pages_read = 0
        self._has_more = True

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._games)

    def read_state(self) -> None:
        # History is read a page at a time, as the cursor nears the end of what is known.
        if self._has_more and self.cursor + _PAGE_LENGTH // 2 >= len(self._games):
            page = self.app.session.history.page(_PAGE_LENGTH, self._pages_read * _PAGE_LENGTH)
            self._games += page
            self._rows += [presenter.history_row(game, self.app.session.clock.timestamp()) for game in page]
            self._pages_read += 1
            self._has_more = bool(page)

    def lay_out(self) -> None:
        self.listing.list_layout = ListLayout(self.room_for_a_list(rows_taken=self.app.size.height))

    def present(self) -> Values:
        return presenter.present_history(
            self.tabs,
            self._rows,
            self.cursor,
            has_more=len(self._games) >= self._pages_read * _PAGE_LENGTH,
            scores_width=max(20, self.app.size.width - 52),
        )

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "replay" | "export":
                return bool(self._games)
            case "review":
                return bool(self._games and self._games[self.cursor].config.game.judge)
        return super().allows(action, parameters)

    async def chosen_game(self) -> Match:
        return await self.app.session.history.past_game(self._games[self.cursor].id)


class StandingsScreen(ScoresTab):
    DEFAULT_CSS = "StandingsScreen Prompt { min-height: 4; }"
    TAB = Tab.STANDINGS
    BINDINGS = bindings(
        Command(
            "right",
            "next_game(1)",
            msg("Game"),
            key_display="←→",
            help=msg("another game's standings"),
            place=Place.SMALL,
        ),
        Command("left", "next_game(-1)"),
        *TAB_COMMANDS,
    )

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        assert self.topic
        self._show_game(self.topic)

    def _show_game(self, ui: GameUI) -> None:
        self.topic = self._ui = ui
        self._standings = self.app.session.history.standings(ui.game)
        self.cursor = 0

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield FactsPrompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._standings)

    def lay_out(self) -> None:
        room = self.room_for_a_list(rows_taken=8)
        self.listing.list_layout = ListLayout(room)

    def present(self) -> Values:
        game = self._ui.game
        rivals = self.app.session.history.rivals(self._standings[self.cursor], game) if self._standings else []
        return presenter.present_standings(self.tabs, game, self._standings, self.cursor, rivals=rivals)

    @property
    def reached(self) -> tuple[int, ...]:
        return every_ui().index(self._ui), self.cursor

    def go_back_to(self, reached: tuple[int, ...]) -> None:
        self._show_game(every_ui()[reached[0]])
        super().go_back_to(reached)

    def action_next_game(self, step: int) -> None:
        self._show_game(cycled(every_ui(), self._ui, step))


class TonightScreen(ScoresTab):
    DEFAULT_CSS = "TonightScreen Prompt { min-height: 2; }"
    TAB = Tab.TONIGHT
    BINDINGS = bindings(
        Command("n", "start_afresh", msg("Start afresh"), help=msg("clear the tally"), place=Place.SMALL),
        *TAB_COMMANDS,
    )

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        self._tonight = chair.view().tonight if chair else self.app.session.lobby.evening()

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._tonight.tallies)

    def read_state(self) -> None:
        if self.table_chair:
            self._tonight = self.table_chair.view().tonight
        self.move_cursor_to(self.cursor)

    def lay_out(self) -> None:
        room = self.room_for_a_list(rows_taken=4)
        self.listing.list_layout = ListLayout(room)

    def present(self) -> Values:
        config = self.table_chair.view().config if self.table_chair else None
        return presenter.present_tonight(self.tabs, self._tonight, self.cursor, config=config)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "start_afresh":
            chair = self.table_chair
            is_allowed = chair is None or Permission.NEW_EVENING in chair.view().permissions
            return is_allowed and bool(self._tonight.tallies)
        return super().allows(action, parameters)

    async def action_start_afresh(self) -> None:
        await self.app.questions.confirm(msg("Clear tonight's tally?"), self._clear)

    def _clear(self) -> None:
        if self.table_chair:
            self.table_chair.new_evening()
        else:
            self.app.session.lobby.new_evening()
        self._tonight = Tonight()
