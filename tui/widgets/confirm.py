"""Asking first. It lies over the bottom of the screen, and the key bar shows its answers."""

from collections.abc import Callable
from inspect import isawaitable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tui.widgets.canvas import Canvas
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked, wrap
from tui.widgets.panel import Panel


class Confirm(Panel[str], can_focus=True):
    INK = "chosen"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,enter", "answer(True)", "Yes"),
        Binding("n,escape", "answer(False)", "No"),
        Binding("ctrl+c", "app.quit", show=False),
        Binding("ctrl+l", "app.repaint", show=False),
    ]

    def __init__(self, question: str, then: Callable[[], object]) -> None:
        super().__init__(question)
        self._then = then
        self._focus_before: Widget | None = None

    @property
    def is_modal(self) -> bool:
        return True

    def on_mount(self) -> None:
        self.styles.offset = (0, -sum(bar.outer_size.height for bar in self.screen.query(KeyBar)))
        self._focus_before = self.screen.focused
        self.screen.set_focus(self, scroll_visible=False)

    async def action_answer(self, yes: bool) -> None:
        then = self._then
        self.screen.set_focus(self._focus_before, scroll_visible=False)
        await self.remove()
        if yes and isawaitable(result := then()):
            await result

    @classmethod
    def draw(cls, canvas: Canvas, value: str) -> None:
        canvas.describe(inked(value))
        rows = wrap(inked(value, "chosen"), canvas.width - 2)
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(y, row)
