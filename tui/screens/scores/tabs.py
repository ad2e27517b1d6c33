"""What the scoreboard's tabs share: moving between them, and opening a game that has been played."""

from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.presenters.game_ui import ui_of
from tui.presenters.scores.tabs import TAB_NAMES, Tab, Tabs
from tui.screens.base import CardScreen, cycled
from tui.screens.list_screen import ListScreen
from tui.session.lobby import Offer
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.view import Permission, Stage

REVIEW = Binding("v", "review", N_("Review"), tooltip=N_("the coach's review"))
EXPORT = Binding("e", "export", N_("Export"), tooltip=N_("write the game's record to a file"))
REPLAY_TOOLTIP = N_("step through the game with all hands open")
_TAB_TOOLTIP = N_("result, history, standings or tonight")
TAB_BINDINGS: list[BindingType] = [
    # The key is named for the tab that it leads to.
    *(Binding("tab", f"tab('{tab.value}')", name, tooltip=_TAB_TOOLTIP) for tab, name in TAB_NAMES.items()),
    Binding("shift+tab", "tab_back", show=False),
    Binding("escape", "back", N_("Back"), tooltip=N_("go back to the table")),
    Binding("escape", "app.lobby", N_("Lobby"), tooltip=N_("leave for the lobby")),
]


def _screen_for(tab: Tab, chair: Chair | None) -> CardScreen:
    # Imported here, because each of them imports this module.
    from tui.screens.scores import history, result, standings, tonight

    match tab:
        case Tab.RESULT:
            assert chair
            return result.ResultScreen(chair)
        case Tab.HISTORY:
            return history.HistoryScreen(chair)
        case Tab.STANDINGS:
            return standings.StandingsScreen(chair)
        case Tab.TONIGHT:
            return tonight.TonightScreen(chair)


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
        if chair or Offer.EVENING in self.app.session.lobby.offers:
            available.append(Tab.TONIGHT)
        return Tabs(available, self.TAB)

    async def chosen_game(self) -> Match:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "back":
                view = self.table_chair.view() if self.table_chair else None
                return view is not None and (view.stage != Stage.OVER or view.night_is_over)
            case "tab":
                return parameters[0] == cycled(self.tabs.available, self.TAB, 1).value
        return super().check_action(action, parameters)

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_tab(self, name: str) -> None:
        await self.app.switch_screen(_screen_for(Tab(name), self.table_chair))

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
        if review_screen := ui_of(match.game).screens().review:
            await self.app.push_screen(review_screen(match, lambda number: self.app.navigator.replay(match, number)))

    async def action_export(self) -> None:
        self.app.notice.tell(self.app.session.history.export(await self.chosen_game()))
