"""The app in a terminal's cells, which Textual's widgets draw."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver

from rules.messages import msg
from tui.app.abilities import Abilities, clamped
from tui.app.card_table import CardTable
from tui.app.layouts import key_name
from tui.app.renderer import Renderer
from tui.app.screen import CardScreen
from tui.render.cells.keyboard import Keyboard
from tui.render.cells.presses import Click, Held, Input, Pasted, Press
from tui.render.cells.widths import anchored
from tui.render.link import AppLink, LinkDriver
from tui.widgets.too_small import cover_if_too_small

# The alternate screen, no cursor, marked pastes, no wrapping; and back.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h"
_BELL = "\a"


class Cells(Renderer):
    draws_cells = True

    def __init__(self, abilities: Abilities = Abilities(), link: AppLink | None = None) -> None:  # noqa: B008
        """With no link, Textual's own driver runs the terminal."""
        super().__init__(abilities)
        self._link = link
        self.repaints = 0

    @property
    def driver(self) -> Callable[..., Driver] | None:
        return partial(CellsDriver, self, self._link) if self._link else None

    async def prepare(self, screen: CardScreen) -> None:
        await cover_if_too_small(screen, self.app.size)

    def show(self) -> None:
        app = self.app
        if self._link:
            self._link.set_mouse(on=app.session.preferences.get("mouse") == "on")
        if app.input.awaits_drawing:
            # The change may need no drawing.
            app.screen.call_after_refresh(app.input.note_drawn)

    def repaint(self) -> None:
        self.repaints += 1
        screen = self.app.screen_stack[-1] if self.app.screen_stack else None
        if isinstance(screen, CardScreen):
            screen.refresh()
            for widget in screen.slots.values():
                widget.refresh()

    def ring(self) -> None:
        self.app.bell()

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        # A terminal does not say whether it obeyed.
        self.app.notice.tell(msg("Copied, if your terminal allows it. If nothing pastes, select the text by hand."))


class CellsDriver(LinkDriver):
    TAKES_THE_SCREEN = True

    def __init__(self, renderer: Cells, link: AppLink, app: CardTable, **options: Any) -> None:
        super().__init__(link, app, **options)
        self._renderer = renderer
        # The hash of the last frame, and how many repaints had been asked for by then.
        self._last_frame: tuple[int, int] | None = None
        self.keyboard = Keyboard(asyncio.get_running_loop(), self._deliver, app.input.is_typing, app.input.takes_moves)

    def feed(self, data: bytes) -> None:
        self.keyboard.feed(data)

    def resized(self) -> None:
        self._last_frame = None
        if clamped(*self._link.size()) == self.app.size:
            # The window may have been another size meanwhile, and lost what was on it.
            self.repaint()
        super().resized()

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

    def write(self, data: str) -> None:
        # Textual paints a new screen twice over. Once is enough for a slow link.
        frame = (hash(data), self._renderer.repaints)
        if frame == self._last_frame and data != _BELL:
            return
        self._last_frame = frame
        # Every row is placed by a cursor move. In a window that has just shrunk, line feeds would scroll.
        self._link.send(anchored(data.replace("\n", "")))

    def disable_input(self) -> None:
        self.keyboard.close()
