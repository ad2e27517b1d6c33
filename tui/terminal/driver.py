"""One Textual driver for every terminal, near or far. A `Link` carries its bytes."""

import asyncio
from typing import TYPE_CHECKING, Any, Protocol

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from rules.messages import msg
from tui.terminal.abilities import clamped
from tui.terminal.keyboard import Keyboard
from tui.terminal.layouts import key_name
from tui.terminal.presses import Click, Held, Input, Pasted, Press
from tui.terminal.widths import anchored

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

# The alternate screen, no cursor, marked pastes, no wrapping; and back.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h"
_BELL = "\a"


class Link(Protocol):
    def size(self) -> tuple[int, int]: ...

    def attach(self, driver: "LinkDriver") -> None:
        """Take over the terminal, and pass its input to the driver."""

    def detach(self) -> None:
        """Put the terminal back as it was. It may be called twice."""

    def send(self, text: str) -> None: ...

    def set_mouse(self, *, on: bool) -> None:
        """Whether the terminal reports clicks, or keeps them for selecting text."""

    def suspend(self) -> None:
        """Give the terminal back to the shell until `fg`, where there is one."""

    def admit_key(self) -> bool:
        """False while keys come faster than this link may send them."""


class LinkDriver(Driver):
    # Whether it draws on a terminal's whole screen.
    TAKES_THE_SCREEN = True

    def __init__(self, link: Link, app: "CardTable", **options: Any) -> None:
        super().__init__(app, debug=False, mouse=False, size=clamped(*link.size()))
        self._link = link
        self.app = app
        # The hash of the last frame, and how many repaints had been asked for by then.
        self._last_frame: tuple[int, int] | None = None
        self.keyboard = Keyboard(asyncio.get_running_loop(), self._deliver, self._is_typing, self._keys_are_moves)

    def _is_typing(self) -> bool:
        return self.app.questions.being_typed is not None

    def _keys_are_moves(self) -> bool:
        return self.app.navigator.chair is not None and self.app.navigator.is_on_first_screen

    def _deliver(self, given: Input) -> None:
        if not self._link.admit_key() and given != Press("ctrl+c"):
            return
        match given:
            case Press("ctrl+z"):
                self._link.suspend()
            case Press(key, character):
                self.app.post_message(events.Key(key_name(key), character))
            case Pasted(text):
                self.app.post_message(events.Paste(text))
            case Held():
                self.app.call_later(self.app.notice.warn, msg("a held key counts once: pause between presses"))
            case Click(x, y):
                for kind in (events.MouseDown, events.MouseUp):
                    click = kind(None, x, y, delta_x=0, delta_y=0, button=1, shift=False, meta=False, ctrl=False)
                    self.app.post_message(click)

    def resized(self) -> None:
        self._last_frame = None
        size = Size(*clamped(*self._link.size()))
        if size == self.app.size:
            # It may have been another size meanwhile, and lost what was on it.
            self.repaint()
        self.app.post_message(events.Resize(size, size))

    def end_input(self) -> None:
        """Nothing more will be typed."""
        self.app.leave()

    def repaint(self) -> None:
        self.app.post_message(events.Key("ctrl+l", None))

    def write(self, data: str) -> None:
        # Textual paints a new screen twice over. Once is enough for a slow link.
        frame = (hash(data), self.app.repaints)
        if frame == self._last_frame and data != _BELL:
            return
        self._last_frame = frame
        # Every row is placed by a cursor move. In a window that has just shrunk, line feeds would scroll.
        self._link.send(anchored(data.replace("\n", "")))

    def start_application_mode(self) -> None:
        self._link.attach(self)

    def disable_input(self) -> None:
        self.keyboard.close()

    def stop_application_mode(self) -> None:
        self._link.detach()
