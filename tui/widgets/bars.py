"""The title bar and the key bar."""

from textual.geometry import Offset, Region

from tui.values import Choice, Choices, Heading
from tui.widgets.canvas import Canvas
from tui.widgets.line import DOT, Line, fit, join, styled, unstyled, width
from tui.widgets.panel import Panel
from tui.words.phrases import warn

_LOGO_LEFT = (("♠", "black"), ("♥", "red"), (" ", "accent"))
_LOGO_RIGHT = ((" ", "accent"), ("♦", "red"), ("♣", "black"))
# Help and the way out come last, and stay however little room there is.
_KEPT_AT_THE_END = 2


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


def _label(canvas: Canvas, key: Choice) -> Line:
    picture = canvas.line(key.picture) if key.picture and not canvas.look.reader.compact else ()
    return canvas.line(key.label) + (styled(" ") + picture if width(picture) else ())


def _offsets(canvas: Canvas, keys: list[Choice]) -> list[Offset]:
    """Where each key starts, in as many rows as it takes."""
    offsets = []
    x, y = 1, 0
    for key in keys:
        length = len(key.key) + 1 + width(_label(canvas, key))
        if x + length > canvas.width:
            x, y = 1, y + 1
        offsets.append(Offset(x, y))
        x += length + 2
    return offsets


class KeyBar(Panel[Choices]):
    BACKGROUND = "bar"

    def __init__(self) -> None:
        super().__init__(id="keys")

    @classmethod
    def draw(cls, canvas: Canvas, value: Choices) -> None:
        keys = list(value.choices)
        # Help lists whatever is left off here.
        while keys and _offsets(canvas, keys)[-1].y >= canvas.height:
            del keys[max(0, len(keys) - _KEPT_AT_THE_END - 1)]
        for key, (x, y) in zip(keys, _offsets(canvas, keys), strict=True):
            label = unstyled(_label(canvas, key))
            if value.current is not None and key is value.choices[value.current]:
                end = canvas.put(x - 1, y, f"▸{key.key} {label}", "chosen")
            else:
                end = canvas.put(canvas.put(x, y, key.key, "key") + 1, y, label, "bar")
            canvas.add_target(Region(x, y, end - x, 1), key.action)
