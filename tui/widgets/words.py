"""Widgets that are made of text."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, cells, fit, say, width, wrap
from tui.widgets.panel import Panel


class HeaderValue(NamedTuple):
    left: Line
    right: Line = ()
    warning: str = ""
    # A keyless guest must be able to read this wherever they are.
    seat_code: str = ""


class Header(Panel[HeaderValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: HeaderValue) -> None:
        right, code = value.right, say(f"seat code {value.seat_code}", "dim") if value.seat_code else ()
        if canvas.height == 1:
            right = say("not being saved", "warn") if value.warning else code or right
        right = fit(right, max(canvas.width // 2, canvas.width - width(value.left) - 4))
        canvas.write(1, 0, fit(value.left, canvas.width - width(right) - 3))
        canvas.write(canvas.width - width(right) - 1, 0, right)
        canvas.write(1, 1, fit(say(value.warning, "warn"), canvas.width - width(code) - 2))
        canvas.write(canvas.width - width(code) - 1, 1, code)


class Message(Panel[tuple[Line, ...]]):
    """A few lines, wrapped and centred. Where they overflow, the last ones win: they are the news."""

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Line, ...]) -> None:
        rows = [row for line in value for row in wrap(line, canvas.width - 2)]
        if len(rows) > canvas.height:
            rows = [row for row in rows if row][-canvas.height :]
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(y, row)


class Log(Panel[tuple[Line, ...]]):
    """The newest lines that fit."""

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Line, ...]) -> None:
        rows = [row for line in value for row in wrap(line, canvas.width - 2, 1)]
        for y in range(canvas.height):
            canvas.put(0, y, "│", "dim")
        for y, row in enumerate(rows[-canvas.height :]):
            canvas.write(2, y, row)


class Bar(NamedTuple):
    # The key as shown, what it does, and its name to press.
    keys: tuple[tuple[str, str, str], ...]
    # While text is being typed: the question and the answer so far.
    entry: tuple[str, str] | None = None


class KeyBar(Panel[Bar]):
    INK = "bar"

    @classmethod
    def draw(cls, canvas: Canvas, value: Bar) -> None:
        if value.entry:
            cls._draw_entry(canvas, *value.entry)
            return
        keys = list(value.keys)
        # Help and the way out come last, and stay. Help lists whatever is left off here.
        while (places := cls._places(keys, canvas)) is None:
            del keys[max(0, len(keys) - 3)]
        for (shown, does, name), (x, y) in zip(keys, places, strict=True):
            end = canvas.put(canvas.put(x, y, shown, "key") + 1, y, does, "bar")
            canvas.spots.append((x, y, end - x, 1, name))

    @staticmethod
    def _places(keys: list[tuple[str, str, str]], canvas: Canvas) -> list[tuple[int, int]] | None:
        places, x, y = [], 1, 0
        for shown, does, _ in keys:
            size = len(shown) + 1 + len(does)
            if x + size > canvas.width:
                x, y = 1, y + 1
            places.append((x, y))
            x += size + 2
        return places if y < canvas.height else None

    @staticmethod
    def _draw_entry(canvas: Canvas, question: str, answer: str) -> None:
        x = canvas.put(1, 0, f"{question}:", "key") + 1
        tail = "".join(cells(answer)[-max(1, canvas.width - x - 3) :])
        x = canvas.put(canvas.put(x, 0, tail, "bar"), 0, "█", "key")
        keys = "enter Done  esc Cancel"
        if canvas.height > 1 or x + len(keys) + 3 < canvas.width:
            canvas.put(canvas.width - len(keys) - 1, canvas.height - 1, keys, "bar")
