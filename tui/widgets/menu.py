"""A few rows to choose from, each with what it is set to or leads to."""

from msgspec import Struct
from textual.geometry import Region

from rules.messages import msg
from tui.values import Choice, Choices
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, large_letters
from tui.widgets.line import Line, fit, styled, width
from tui.widgets.panel import Panel
from tui.words.phrases import dim

_LARGE_HEIGHT = 3
_TALLEST_ROW = _LARGE_HEIGHT + 1
# The cursor or the key, and a space.
_LEAD = 2
_GAP = 2
# Large labels must leave this much for what is beside them.
_LEAST_DETAIL_WIDTH = 24


class _Columns(Struct, frozen=True):
    left: int
    label_width: int
    is_large: bool

    @property
    def detail_x(self) -> int:
        return self.left + _LEAD + self.label_width + _GAP


def _large_width(label: str) -> int:
    """With a column to spare on each side."""
    rows = large_letters(label)
    return 2 + (len(rows[0]) if rows else len(label))


def _setting(canvas: Canvas, setting: Choice | None) -> Line:
    if setting is None:
        return ()
    value = styled(f"[{canvas.string(setting.label)}]", "accent")
    how = msg("press {key} to change", key=setting.key) if not canvas.look.reader.compact else setting.key
    return value + styled(" ") + canvas.line(dim(how))


def _detail(canvas: Canvas, choice: Choice) -> Line:
    detail = canvas.line(choice.picture or choice.detail)
    return detail + styled(" ") if detail and choice.setting else detail


def _columns(canvas: Canvas, value: Choices, *, row_height: int) -> _Columns:
    """The menu as a whole is centred."""
    labels = [canvas.string(choice.label) for choice in value.choices]
    large_width = max(map(_large_width, labels))
    has_room = row_height >= _LARGE_HEIGHT and large_width + _LEAST_DETAIL_WIDTH + _LEAD + _GAP <= canvas.width
    is_large = has_room and canvas.has_blocks and canvas.width > 80
    label_width = large_width if is_large else max(map(len, labels)) + 2
    detail_width = max(width(_detail(canvas, each) + _setting(canvas, each.setting)) for each in value.choices)
    slack = canvas.width - _LEAD - label_width - _GAP - detail_width
    return _Columns(max(0, slack // 2), label_width, is_large=is_large)


class Menu(Panel[Choices]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Choices) -> None:
        count = len(value.choices)
        row_height = max(1, min(_TALLEST_ROW, canvas.height // count))
        columns = _columns(canvas, value, row_height=row_height)
        if not columns.is_large:
            row_height = min(row_height, 2)
        top = (canvas.height - count * row_height + 1) // 2
        for index, choice in enumerate(value.choices):
            box = Region(0, top + index * row_height, canvas.width, row_height)
            _draw_row(canvas, box, choice, columns, is_current=index == value.current)


def _draw_row(canvas: Canvas, box: Region, choice: Choice, columns: _Columns, *, is_current: bool) -> None:
    y = box.y + (box.height - 1) // 2
    label = canvas.string(choice.label)
    label_x = columns.left + _LEAD
    canvas.put(columns.left, y, "▸" if is_current else choice.key, "accent")
    if columns.is_large:
        label_box = Region(label_x + 1, box.y, columns.label_width, _LARGE_HEIGHT)
        draw_large(canvas, label_box, label, "accent" if is_current else "strong", align="left")
    else:
        canvas.put(label_x - 1, y, f" {label} ", "chosen" if is_current else "strong")
    canvas.add_target(box, choice.action)

    setting = _setting(canvas, choice.setting)
    detail_x = columns.detail_x if columns.is_large else columns.detail_x - 2
    room = canvas.width - detail_x - width(setting)
    setting_x = canvas.write(detail_x, y, fit(_detail(canvas, choice), room))
    if choice.setting:
        canvas.write(setting_x, y, setting)
        canvas.add_target(Region(setting_x, y, width(setting), 1), choice.setting.action)
