"""The trend of a person's play, and the way in to their puzzles."""

from statistics import mean
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.core.text import counted
from tui.games.dump_the_black.graph import bars
from tui.games.dump_the_black.study.games import Studied, catch_up, studied
from tui.games.dump_the_black.study.puzzles import SET, puzzles_for
from tui.screens.base import CardScreen
from tui.screens.forms import turned
from tui.screens.phrases import heading
from tui.widgets.canvas import Canvas
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.panel import Panel

_RECENT = 5


class Trend(Panel[tuple[tuple[float, bool], ...]]):
    """For each game, the chance given away in a round, and whether it was aided."""

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[tuple[float, bool], ...]) -> None:
        canvas.centre(0, inked("Points of chance lost, a round", "accent"))
        if not value:
            canvas.centre(canvas.height // 2, inked("Finish a game, and it shows here.", "dim"))
            return
        value = value[-((canvas.width - 2) // 4) :]
        pitch, height = min(12, (canvas.width - 2) // len(value)), canvas.height - 4
        left, most = (canvas.width - pitch * len(value)) // 2, max(0.1, *(lost for lost, _ in value))
        for at, (lost, aided) in enumerate(value):
            for y, row in enumerate(bars([lost / most] * (pitch - 1), height), 2):
                canvas.put(left + at * pitch, y, row, "dim" if aided else "good")
            canvas.centre(
                height + 2, inked(f"{round(lost * 100)}{'*' * aided}", "strong"), left + at * pitch, pitch - 1
            )
        canvas.centre(height + 3, inked("newest last; * had hints or undo", "dim"))
        canvas.describe(inked(", ".join(f"{lost * 100:.0f}{' with help' * aided}" for lost, aided in value)))


def _direction(games: list[Studied]) -> Line:
    own = [100 * game.given_away for game in games if not game.aided]
    if len(own) <= _RECENT:
        return inked(f"Unaided, you give away {mean(own):.0f} a round.") if own else ()
    return inked(
        f"Unaided: {mean(own[-_RECENT:]):.0f} in your last {_RECENT} games, and {mean(own[:-_RECENT]):.0f} before."
    )


class StudyScreen(CardScreen):
    DEFAULT_CSS = "StudyScreen { Trend { height: 1fr; } Prompt { min-height: 4; } }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "puzzles", "Puzzles", tooltip="five positions to solve: your own mistakes first"),
        Binding("tab", "next_person", "Next person", tooltip="someone else at this keyboard"),
        Binding("escape", "app.pop_screen", "Lobby", tooltip="go back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._trend, self._thinking = Trend(), True

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._trend, self.prompt, KeyBar())

    def on_mount(self) -> None:
        self._thinking = True
        self.run_worker(self._think(), exclusive=True)

    async def _think(self) -> None:
        await catch_up(self.app.session, self.app.session.identity.seat)
        self._thinking = False
        self.app.wake()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_person" or len(self.app.session.identity.people) > 1

    def action_next_person(self) -> None:
        self.app.speak_for(turned(self.app.session.identity.people, self.app.session.identity.seat.name, 1))
        self.on_mount()

    async def action_puzzles(self) -> None:
        session = self.app.session
        self.workers.cancel_node(self)
        await catch_up(session, session.identity.seat)
        await self.app.sit(session.practice.puzzle(await puzzles_for(session, session.identity.seat)))

    def update_view(self) -> None:
        session = self.app.session
        games = studied(session, session.identity.seat)
        self.title_bar.show(heading("Getting good", session.identity.seat.name))
        self._trend.value = tuple((game.given_away, game.aided) for game in games)
        waiting = sum(len(game.mistakes) for game in games)
        what = f"{counted(waiting, 'mistake')} of yours can be put right. " * bool(waiting)
        self.prompt.show(
            inked("The coach is going through your games…") if self._thinking else _direction(games),
            self.worded(f"{what}[Press enter|Tap Puzzles] for {SET} puzzles.", "strong"),
        )
