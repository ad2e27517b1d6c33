"""Charts: bands of chances, columns of figures, and a grid of marks."""

from textual.geometry import Region

from tui.values import Chart, Point
from tui.widgets.canvas import Canvas
from tui.widgets.glyphs import MARKS
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import width
from tui.widgets.panel import Panel
from tui.words.phrases import Mark, Percent, accent, dim, strong

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARK_STYLES = {Mark.EMPTY: "dim", Mark.HALF: "accent", Mark.FULL: "good"}


def _bars(shares: list[float], height: int) -> list[str]:
    """Rows of blocks, top first, with a column for each share of the full height."""
    eighths = [max(1, round(share * height * 8)) for share in shares]
    rows = []
    for row in reversed(range(height)):
        rows.append("".join(_EIGHTHS[max(0, min(8, column - 8 * row))] for column in eighths))
    return rows


class Bands(Panel[Chart]):
    """Each series in a band of its own, so that no colour is needed to tell them apart."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Chart) -> None:
        step = max(1, (canvas.height - 1) // len(value.series))
        band_height = step - 1 if step > 2 else step
        is_large = band_height >= 3 and canvas.width >= 120 and canvas.has_blocks
        if is_large:
            name_width = canvas.width // 7
            left = name_width + 22
        else:
            name_width = min(max(width(canvas.line(series.name)) for series in value.series), canvas.width // 4)
            left = name_width + 8
        label_height = 3 if is_large else 1
        length = canvas.width - left - 2
        last = len(value.series[0].points) - 1
        point_in_column = [round(x * last / max(1, length - 1)) for x in range(length)]

        for index, series in enumerate(value.series):
            top = index * step
            name = canvas.string(series.name)
            if is_large:
                name = shortened(name, name_width)
            figure = canvas.string(Percent(series.points[value.marked].number))
            y = top + (band_height - label_height + 1) // 2
            draw_large(canvas, Region(1, y, name_width, label_height), name, "strong", align="left")
            figure_box = Region(name_width + 2, y, left - name_width - 4, label_height)
            draw_large(canvas, figure_box, figure, "accent", align="right")
            shares = [series.points[point].number for point in point_in_column]
            for y, row in enumerate(_bars(shares, band_height), top):
                canvas.put(left - 1, y, "│", "dim")
                canvas.put(left, y, row, "accent" if index % 2 else "good")

        axis = Region(left, (len(value.series) - 1) * step + band_height, length, 1)
        cls._draw_axis(canvas, axis, left + round(value.marked * (length - 1) / max(1, last)), value)

    @staticmethod
    def _draw_axis(canvas: Canvas, axis: Region, mark_x: int, chart: Chart) -> None:
        """The caption goes after the mark, or else before it."""
        canvas.put(axis.x - 1, axis.y, "╰" + "─" * axis.width, "dim")
        canvas.put(mark_x, axis.y, "▲", "strong")
        caption = f" {canvas.string(chart.caption)} "
        if mark_x + len(caption) < axis.right:
            canvas.put(mark_x + 1, axis.y, caption, "dim")
        elif len(caption) <= mark_x:
            canvas.put(mark_x - len(caption), axis.y, caption, "dim")


class Columns(Panel[Chart]):
    """One series, as many of its latest points as fit. With none, only the title and the caption show."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Chart) -> None:
        canvas.centre(0, canvas.line(accent(value.title)))
        points = value.series[0].points[-((canvas.width - 2) // 4) :]
        if not points:
            canvas.centre(canvas.height // 2, canvas.line(dim(value.caption)))
            return
        step = min(12, (canvas.width - 2) // len(points))
        height = canvas.height - 4
        left = (canvas.width - step * len(points)) // 2
        greatest = max(0.1, *(point.number for point in points))
        for index, point in enumerate(points):
            x = left + index * step
            for y, row in enumerate(_bars([point.number / greatest] * (step - 1), height), 2):
                canvas.put(x, y, row, "dim" if point.muted else "good")
            canvas.centre(height + 2, canvas.line(strong(point.label)), left=x, room=step - 1)
        canvas.centre(height + 3, canvas.line(dim(value.caption)))


class Grid(Panel[Chart]):
    """A square table with a row for each series. The series' names head its rows and its columns alike."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Chart) -> None:
        headings = [Point(0, label=series.name) for series in value.series]
        rows = [[Point(0, label=value.title), *headings]]
        rows += [[heading, *series.points] for heading, series in zip(headings, value.series, strict=True)]
        cell_width = min(11, canvas.width // len(rows))
        cell_height = max(1, min(4, canvas.height // len(rows)))
        left = (canvas.width - len(rows) * cell_width) // 2 + 1
        top = max(0, (canvas.height - len(rows) * cell_height) // 2)
        for row, points in enumerate(rows):
            for column, point in enumerate(points):
                cell = Region(left + column * cell_width, top + row * cell_height, cell_width, cell_height)
                cls._draw_cell(canvas, cell, point)

    @staticmethod
    def _draw_cell(canvas: Canvas, cell: Region, point: Point) -> None:
        mark = MARKS[point.mark] if point.mark else ""
        style = _MARK_STYLES[point.mark] if point.mark else "strong"
        has_room_for_label = cell.width > 4 or not mark
        label = canvas.string(point.label) if has_room_for_label else ""
        y = cell.y + 1 if cell.height == 4 else cell.y
        if label and cell.width >= 10 and cell.height == 4:
            draw_large(canvas, Region(cell.x + 1, cell.y, cell.width - 3, 3), label, style, align="left")
            canvas.put(cell.x, y, mark, style)
        else:
            canvas.put(cell.x, y, mark + label, style)
