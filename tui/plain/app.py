"""The app, for someone who types lines and reads them. Its screens have no widgets."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, cast

from tui.app.card_table import CardTable
from tui.plain.interpreter import Interpreter
from tui.plain.lines import Lines
from tui.plain.teller import Teller
from tui.plain.waiting import is_for_their_turn, waits_for_people, waits_for_the_table
from tui.screens.base import CardScreen
from tui.terminal.driver import Link, LinkDriver
from tui.terminal.keyboard import Keyboard

# How long lines wait when they come faster than a link may send them.
_THROTTLE_SECONDS = 0.1


class Typist(Enum):
    # A file or a pipe. Each move waits for the player's turn.
    SCRIPT = auto()
    # Someone at a terminal that shows what they type; and at one that leaves it to us.
    NEAR = auto()
    FAR = auto()


class LineDriver(LinkDriver):
    TAKES_THE_SCREEN = False

    def __init__(self, link: Link, app: "PlainApp", **options: Any) -> None:
        super().__init__(link, app, **options)
        self.keyboard = cast(Keyboard, app.lines)

    def write(self, data: str) -> None:
        """Nothing that Textual draws is sent."""

    def resized(self) -> None:
        """Lines have no size."""

    def repaint(self) -> None:
        self.app.call_later(self.app.action_repaint)

    def end_input(self) -> None:
        cast(PlainApp, self.app).lines.end()


class PlainApp(CardTable):
    DRIVER = LineDriver
    draws_cells = False
    reads_lines = True

    def __init__(self, *arguments: Any, typist: Typist, write: Callable[[str], None], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._typist = typist
        self._write = write
        self.lines = Lines(on_change=self._look_for_a_line, echo=self._send if typist == Typist.FAR else None)
        self._teller = Teller(self, self._send)
        self._interpreter = Interpreter(self, self._teller)
        self._is_looking = False
        # A link that reads only when it is asked sets this.
        self.ask_for_a_line: Callable[[], None] = lambda: None

    def bell(self) -> None:
        """The words say that it is their turn."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "quit" and super().check_action(action, parameters)

    def _send(self, text: str) -> None:
        self._write(text.replace("\n", "\r\n") if self._typist == Typist.FAR else text)

    @property
    def _is_on_show(self) -> bool:
        return (
            not (self.is_leaving or self.navigator.is_returning)
            and bool(self.screen_stack)
            and isinstance(self.screen, CardScreen)
            and bool(self.top.values)
        )

    async def update_view(self) -> None:
        await super().update_view()
        if self._is_on_show:
            self._teller.tell_the_news()
            self.input.note_drawn()
            self._look_for_a_line()

    def action_repaint(self) -> None:
        self._teller.start_again()
        self.request_update()

    def _look_for_a_line(self) -> None:
        if not self._is_looking:
            self._is_looking = self.call_later(self._take_a_line)

    async def _take_a_line(self) -> None:
        await self.prepare_for_input()
        self._is_looking = False
        if not self._is_on_show:
            return
        waiting = self.lines.waiting
        if waiting and self._must_wait(waiting[0].strip()):
            return
        if waiting and self.link and not self.link.admit_key():
            self.session.clock.call_later(_THROTTLE_SECONDS, self._look_for_a_line)
        elif waiting:
            await self._interpreter.obey(waiting.popleft())
            self._look_for_a_line()
        elif not self.lines.has_ended:
            self._invite_a_line()
        elif self._typist != Typist.SCRIPT or not waits_for_the_table(self):
            await self.action_quit()

    def _must_wait(self, line: str) -> bool:
        # Someone who is there to type gets an answer at once.
        if self._typist != Typist.SCRIPT and not self.lines.has_ended:
            return False
        return waits_for_the_table(self) or (waits_for_people(self) and is_for_their_turn(self, line))

    def _invite_a_line(self) -> None:
        is_their_move = not (waits_for_the_table(self) or waits_for_people(self)) or self.top.is_modal
        if self._typist != Typist.SCRIPT and is_their_move:
            self._teller.show_prompt()
        self.ask_for_a_line()
