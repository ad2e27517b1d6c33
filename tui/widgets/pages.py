"""Text that scrolls."""

from textual.geometry import Size

from tui.values import Passage
from tui.widgets.glyphs import line_of
from tui.widgets.line import Line, styled, unstyled, wrap
from tui.widgets.scroller import Scroller

_WIDEST = 100
_TERM_WIDTH = 8


class Pages(Scroller[Passage]):
    DEFAULT_CSS = "Pages { height: 1fr; scrollbar-gutter: stable; }"

    def __init__(self, *, id: str, indent: int = 0) -> None:
        super().__init__(id=id)
        self._indent = indent
        self._rows: list[Line] = []
        self._is_at_the_end = True

    @property
    def _page_width(self) -> int:
        """With a margin on each side, and without the scrollbar."""
        return min(self.app.size.width, _WIDEST) - 1

    def watch_value(self) -> None:
        self._wrap()

    def on_resize(self) -> None:
        self._wrap()
        # The keys that scroll are offered only while there is more to see.
        self.app.request_update()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._is_at_the_end = new_value >= self.max_scroll_y

    def _wrap(self) -> None:
        if self.value is None:
            return
        look = self.app.look
        room = self._page_width - 2
        rows = [row for text in self.value.lines for row in wrap(line_of(text, look), room, indent=self._indent)]
        for term in self.value.terms:
            name = term.key or f"{unstyled(line_of(term.button, look))}: "
            rows += wrap(
                styled(name.ljust(_TERM_WIDTH), "accent") + line_of(term.meaning, look), room, indent=_TERM_WIDTH
            )
        self._rows = rows
        stays_at_the_end = self.value.follows_the_end and self._is_at_the_end
        self.virtual_size = Size(self._page_width, len(rows))
        if stays_at_the_end and self.size:
            self.scroll_by(len(rows))
        self.refresh()

    def line_at(self, y: int) -> Line:
        index = y + round(self.scroll_y)
        if index >= len(self._rows):
            return ()
        margin = (self.scrollable_content_region.width - self._page_width) // 2 + 1
        return styled(" " * margin) + self._rows[index]
