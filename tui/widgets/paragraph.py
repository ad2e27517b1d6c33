"""A few lines of text, wrapped and centred."""

from tui.values import Passage
from tui.widgets.canvas import Canvas
from tui.widgets.glyphs import line_of
from tui.widgets.line import DOT, Line, width, wrap
from tui.widgets.panel import Panel


class Paragraph(Panel[Passage]):
    """Where the lines overflow, the last ones win: they are the news."""

    @classmethod
    def rows_of(cls, line: Line, room: int) -> tuple[Line, ...]:
        return wrap(line, room)

    def rows_wanted(self, columns: int) -> int:
        if self.value is None:
            return 0
        lines = [line_of(text, self.app.look) for text in self.value.lines]
        return sum(len(self.rows_of(line, columns - 2)) for line in lines if line)

    @classmethod
    def draw(cls, canvas: Canvas, value: Passage) -> None:
        lines = [canvas.line(text) for text in value.lines]
        rows = [row for line in lines for row in cls.rows_of(line, canvas.width - 2)]
        if len(rows) > canvas.height:
            rows = [row for row in rows if row]
            canvas.clipped = len(rows) > canvas.height
            rows = rows[-canvas.height :]
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(y, row)


class Prompt(Paragraph):
    """Where a screen says what to do next, and the app says why a key did nothing."""

    def __init__(self, *, id: str = "prompt") -> None:
        super().__init__(id=id)


class FactsPrompt(Prompt):
    """A prompt that breaks its lines between facts, so that none is split that need not be."""

    MOST_ROWS_A_LINE = 5

    @classmethod
    def rows_of(cls, line: Line, room: int) -> tuple[Line, ...]:
        rows: list[Line] = []
        for fact in _split_at_dots(line):
            if rows and width(rows[-1] + DOT + fact) <= room:
                rows[-1] += DOT + fact
            else:
                rows += wrap(fact, room)
        return tuple(rows[: cls.MOST_ROWS_A_LINE])


def _split_at_dots(line: Line) -> list[Line]:
    facts: list[Line] = [()]
    for span in line:
        if (span,) == DOT:
            facts.append(())
        else:
            facts[-1] += (span,)
    return facts
