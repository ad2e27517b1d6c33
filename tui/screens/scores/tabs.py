"""What the scoreboard's tabs share: moving between them, and opening a game that has been played."""

from importlib import import_module

from textual.binding import Binding, BindingType

from tui.screens.base import CardScreen
from tui.screens.forms import turned
from tui.screens.kit import KITS
from tui.screens.phrases import heading
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.view import Permission, Stage
from tui.widgets.line import inked, join

_TABS = ("Result", "History", "Standings", "Tonight")

REVIEW = Binding("v", "review", "Review", tooltip="the coach's review")
EXPORT = Binding("e", "export", "Export", tooltip="write the game's record to a file")
REPLAY = Binding("r", "replay", "Replay", tooltip="step through the game with all hands open")
TAB_BINDINGS: list[BindingType] = [
    *(Binding("tab", f"tab('{name}')", name, tooltip="result, history, standings or tonight") for name in _TABS),
    Binding("shift+tab", "tab_back", show=False),
    Binding("escape", "back", "Back", tooltip="go back to the table"),
    Binding("escape", "app.lobby", "Lobby", tooltip="leave for the lobby"),
]


class ScoresTab(CardScreen):
    """Each tab is a module here, with a screen of its own name."""

    TAB = ""

    def __init__(self, chair: Chair | None = None) -> None:
        """With no chair, it was opened from the lobby."""
        CardScreen.__init__(self, KITS[(chair.view().game if chair else self.app.session.lobby.last_game).key])
        self._seat = chair

    @property
    def _tabs(self) -> list[str]:
        has = {
            "Result": self._seat is not None and Permission.SEE_SCORES in self._seat.view().permissions,
            "Tonight": self._seat is not None or self.app.session.history.has_evening,
        }
        return [tab for tab in _TABS if has.get(tab, True)]

    async def chosen_game(self) -> Match:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back":
            return self._seat is not None and self._seat.view().stage != Stage.OVER
        if action == "tab":
            return parameters[0] == turned(self._tabs, self.TAB, 1)
        return super().check_action(action, parameters)

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_tab(self, name: str) -> None:
        screen = getattr(import_module(f"tui.screens.scores.{name.lower()}"), f"{name}Screen")
        await self.app.switch_screen(screen(self._seat))

    async def action_tab_back(self) -> None:
        await self.action_tab(turned(self._tabs, self.TAB, -1))

    async def action_replay(self) -> None:
        await self.app.replay(await self.chosen_game())

    async def action_review(self) -> None:
        match = await self.chosen_game()
        if review := KITS[match.game.key].screens().review:
            await self.app.push_screen(review(match, lambda number: self.app.replay(match, number)))

    async def action_export(self) -> None:
        self.notify(str(self.app.session.history.export(await self.chosen_game())))

    def show_title(self, subject: str = "") -> None:
        if self.compact:
            self.title_bar.show(inked(subject) if subject else heading("Scoreboard"), inked(f" {self.TAB} ", "chosen"))
        else:
            tabs = (inked(f" {tab} ", "chosen" if tab == self.TAB else "dim") for tab in self._tabs)
            self.title_bar.show(heading(subject or "Scoreboard"), join(inked(" "), tabs))
