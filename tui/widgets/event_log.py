"""A table's log: the newest lines that fit, with the latest chat below them."""

from tui.values import Log
from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, fit, styled, wrap
from tui.widgets.panel import Panel
from tui.words.phrases import Text


def _newest_rows(canvas: Canvas, texts: tuple[Text, ...], room: int) -> list[Line]:
    if not (room and texts):
        return []
    columns = canvas.width - 2
    wrapped = [wrap(canvas.line(text), columns, indent=1) for text in texts[-room:]]
    if len(wrapped[-1]) > room:
        # Of one long line, the start says more than the end. The padding makes `fit` end it with an ellipsis.
        *start, last = wrapped[-1][:room]
        return [*start, fit(last + styled(" " * canvas.width), columns)]
    # The end of a line, without the name at its start, would seem to be someone else's.
    while sum(map(len, wrapped)) > room:
        del wrapped[0]
    return [row for rows in wrapped for row in rows]


class EventLog(Panel[Log]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Log) -> None:
        fifths_for_chat = 2 if value.in_play else 4
        chat = _newest_rows(canvas, value.chat, max(1, canvas.height * fifths_for_chat // 5))
        news = _newest_rows(canvas, value.news, canvas.height - len(chat))
        for y in range(canvas.height):
            canvas.put(0, y, "│", "dim")
        for y, row in enumerate(news + chat):
            canvas.write(2, y, row)
