"""What the scoreboard's tabs share: moving between them, and opening a game that has been played."""

from collections.abc import Callable

from textual.binding import Binding, BindingType

from tui.screens.base import CardScreen
from tui.screens.forms import turned
from tui.screens.kit import KITS, Kit
from tui.screens.phrases import heading
from tui.tables.match import Match
from tui.widgets.line import inked, join

REVIEW = Binding("v", "review", "Review", tooltip="the coach's review")
EXPORT = Binding("e", "export", "Export", tooltip="write the game's record to a file")
REPLAY = Binding("r", "replay", "Replay", tooltip="step through the game with all hands open")
TAB_BINDINGS: list[BindingType] = [
    *(
        Binding("tab", f"tab('{name}')", name, tooltip="result, history or standings")
        for name in ("Result", "History", "Standings")
    ),
    Binding("shift+tab", "tab_back", show=False),
    Binding("escape", "app.lobby", "Lobby", tooltip="leave for the lobby"),
]


class ScoresTab(CardScreen):
    TAB = ""

    def __init__(self, kit: Kit, result: Callable[[], CardScreen] | None = None) -> None:
        """`result` makes the first tab, where a game has just been played."""
        super().__init__(kit)
        self.kit, self._result = kit, result
        self._tabs = ["Result"] * bool(result) + ["History", "Standings"]

    async def chosen_game(self) -> Match:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "tab" or parameters[0] == turned(self._tabs, self.TAB, 1)

    async def action_tab(self, name: str) -> None:
        from tui.screens.scores.history import HistoryScreen
        from tui.screens.scores.standings import StandingsScreen

        tab = {"History": HistoryScreen, "Standings": StandingsScreen}.get(name)
        if tab:
            await self.app.switch_screen(tab(self.kit, self._result))
        elif self._result:
            await self.app.switch_screen(self._result())

    async def action_tab_back(self) -> None:
        await self.action_tab(turned(self._tabs, self.TAB, -1))

    async def action_replay(self) -> None:
        await self.app.replay(await self.chosen_game())

    async def action_review(self) -> None:
        match = await self.chosen_game()
        if review := KITS[match.game.key].screens().review:
            await self.app.push_screen(review(match, lambda number: self.app.replay(match, number)))

    async def action_export(self) -> None:
        self.notify(self.app.visit.export(await self.chosen_game()))

    def show_title(self, subject: str = "") -> None:
        if self.compact:
            self.title_bar.show(inked(subject) if subject else heading("Scoreboard"), inked(self.TAB, "chosen"))
        else:
            tabs = (inked(f" {tab} ", "chosen" if tab == self.TAB else "dim") for tab in self._tabs)
            self.title_bar.show(heading("Scoreboard", subject), join(inked(" "), tabs))
