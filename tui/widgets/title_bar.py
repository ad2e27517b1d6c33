"""The heading at the top of every screen."""

from tui.values import Heading
from tui.widgets.canvas import Canvas
from tui.widgets.line import DOT, Line, fit, join, styled, width
from tui.widgets.panel import Panel
from tui.words.phrases import warn

_LOGO_LEFT = (("♠", "black"), ("♥", "red"), (" ", "accent"))
_LOGO_RIGHT = ((" ", "accent"), ("♦", "red"), ("♣", "black"))


def _tabs(canvas: Canvas, heading: Heading) -> Line:
    tabs = []
    for index, tab in enumerate(heading.tabs):
        if index == heading.current_tab:
            tabs.append(styled(f" {canvas.string(tab)} ", "chosen"))
        elif not canvas.look.reader.compact:
            tabs.append(styled(f" {canvas.string(tab)} ", "dim"))
    return join(styled(" "), tabs)


def _without_minor_facts(line: Line, room: int) -> Line:
    """What follows the last dot matters least."""
    dots = [index for index, span in enumerate(line) if span == DOT[0]]
    while dots and width(line) > room:
        line = line[: dots.pop()]
    return line


class TitleBar(Panel[Heading]):
    def rows_wanted(self, columns: int) -> int:
        return 2 if self.value and self.value.warning else 1

    @classmethod
    def draw(cls, canvas: Canvas, value: Heading) -> None:
        left = canvas.line(value.title)
        if value.is_logo:
            left = _LOGO_LEFT + left + _LOGO_RIGHT
        right = _tabs(canvas, value) or canvas.line(value.aside)
        warning = canvas.line(warn(value.warning))

        right = fit(right, canvas.width * 3 // 5)
        room = canvas.width - width(right) - 3
        canvas.write(1, 0, fit(_without_minor_facts(left, room), room))
        canvas.write(canvas.width - width(right) - 1, 0, right)
        if canvas.height > 1:
            canvas.write(1, 1, fit(warning, canvas.width - 2))
