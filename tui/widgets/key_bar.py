"""The keys that work now. Textual's Footer makes a widget of each, and took thirty times as long for a move."""

from textual.geometry import Offset, Region

from tui.values import Choice, Choices
from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, styled, unstyled, width
from tui.widgets.panel import Panel

# Help and the way out come last, and stay however little room there is.
_KEPT_AT_THE_END = 2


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
