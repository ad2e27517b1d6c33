"""Widgets that are made of text."""

from typing import NamedTuple

from tui.core.text import clean
from tui.widgets.canvas import Canvas
from tui.widgets.line import DOT, Line, fit, inked, width, wrap
from tui.widgets.panel import Panel


class Title(NamedTuple):
    left: Line
    right: Line = ()
    warning: str = ""
    # A keyless guest must be able to read this wherever they sit.
    seat_code: str = ""


class TitleBar(Panel[Title]):
    def show(self, left: Line, right: Line = (), *, seated: bool = False) -> None:
        session = self.app.session
        warning = f"Not being saved: {clean(str(session.trouble))}" if session.trouble else ""
        self.value = Title(left, right, warning, session.identity.code_to_note if seated else "")

    def rows_wanted(self, columns: int) -> int:
        return 1 + bool(self.value and (self.value.warning or (self.value.seat_code and self.app.size.height >= 24)))

    @classmethod
    def draw(cls, canvas: Canvas, value: Title) -> None:
        left, right = value.left, value.right
        canvas.describe(left, right, inked(value.warning))
        code = inked(f"{'seat ' * (canvas.width >= 50)}code {value.seat_code}", "dim") if value.seat_code else ()
        if canvas.height == 1:
            right = code or right
        right = fit(right, canvas.width * 3 // 5)
        # What follows the last dot matters least.
        while width(left) + width(right) + 3 > canvas.width and DOT[0] in left:
            left = left[: len(left) - 1 - left[::-1].index(DOT[0])]
        canvas.write(1, 0, fit(left, canvas.width - width(right) - 3))
        canvas.write(canvas.width - width(right) - 1, 0, right)
        if canvas.height > 1:
            canvas.write(1, 1, fit(inked(value.warning, "warn"), canvas.width - width(code) - 2))
            canvas.write(canvas.width - width(code) - 1, 1, code)


class Words(Panel[tuple[Line, ...]]):
    """A few lines, wrapped and centred. Where they overflow, the last ones win: they are the news."""

    def rows_wanted(self, columns: int) -> int:
        return sum(len(wrap(line, columns - 2)) for line in self.value or () if line)

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Line, ...]) -> None:
        canvas.describe(*value)
        rows = [row for line in value for row in wrap(line, canvas.width - 2)]
        if len(rows) > canvas.height:
            rows = [row for row in rows if row]
            canvas.clipped, rows = len(rows) > canvas.height, rows[-canvas.height :]
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(y, row)


class Prompt(Words):
    """Where a screen speaks. The app's notice, while there is one, replaces all but the first `keep` lines."""

    def show(self, *lines: Line, keep: int = 0) -> None:
        notice = self.app.notice
        self.value = (*lines[:keep], notice) if notice else lines


class Talk(NamedTuple):
    news: tuple[Line, ...]
    chat: tuple[Line, ...] = ()
    # Whether the news is of moves, which chat must not bury.
    in_play: bool = True


class Log(Panel[Talk]):
    """The newest lines that fit, with the latest chat below them."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Talk) -> None:
        def rows(lines: tuple[Line, ...], room: int) -> list[Line]:
            wrapped = [wrap(line, canvas.width - 2, 1) for line in lines[-room:]] if room else []
            if wrapped and len(wrapped[-1]) > room:
                # Of one long line, the start says more than the end.
                *start, last = wrapped[-1][:room]
                return [*start, fit(last + inked(" " * canvas.width), canvas.width - 2)]
            return [row for line in wrapped for row in line][-room:] if room else []

        chat = rows(value.chat, canvas.height * (2 if value.in_play else 4) // 5 or 1)
        for y in range(canvas.height):
            canvas.put(0, y, "│", "dim")
        for y, row in enumerate(rows(value.news, canvas.height - len(chat)) + chat):
            canvas.write(2, y, row)
