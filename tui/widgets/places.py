"""The players' places round the table. The more room they get, the more each shows."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from tui.values import Players
from tui.widgets.canvas import Canvas
from tui.widgets.line import width
from tui.widgets.look import Look
from tui.widgets.one_place import WordedPlayer, draw_bare, framed, worded
from tui.widgets.panel import Panel, centre
from tui.widgets.sizes import is_large, is_short


class _Level(NamedTuple):
    """A level of detail: a place's height, the least width that it needs, and the most that it can use."""

    height: int
    least_width: int
    most_width: int
    # What it needs besides the width of an open hand.
    beside_a_hand: int = 4


_ONE_LINE = _Level(1, 11, 36, beside_a_hand=12)
_SMALL_FRAME = _Level(4, 15, 30)
_LEVELS = (
    _Level(13, 34, 64),
    _Level(9, 26, 50),
    _Level(8, 19, 50),
    _SMALL_FRAME,
    _Level(3, 12, 24),
    _Level(2, 16, 26, beside_a_hand=2),
    _ONE_LINE,
)
_LEAST_FRAMED_HEIGHT = 3


def _best_level(count: int, hand_width: int, room: Size) -> tuple[_Level, int]:
    """The most detailed level that fits, and its number of columns."""
    for level in _LEVELS:
        # Open hands are given the width to be read in, as far as it goes.
        needed = max(level.least_width, hand_width + level.beside_a_hand) if hand_width else level.least_width
        rows = ceil(count / max(1, room.width // min(room.width, needed)))
        if rows * level.height <= room.height:
            return level, ceil(count / rows)
    return _ONE_LINE, ceil(count / max(1, room.height))


@lru_cache(maxsize=256)
def _lay_out(count: int, hand_width: int, room: Size) -> list[Region]:
    level, columns = _best_level(count, hand_width, room)
    step = room.width // columns
    useful_width = max(level.most_width, hand_width + 14) if hand_width else level.most_width
    box_width = min(step, useful_width)
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        # A last row of frames that is not full is centred.
        is_framed = level.height >= _LEAST_FRAMED_HEIGHT
        in_this_row = min(columns, count - row * columns) if is_framed else columns
        left = (room.width - step * in_this_row) // 2 + (step - box_width) // 2
        boxes.append(Region(left + column * step, row * level.height, box_width, level.height))
    return boxes


def _boxes(players: list[WordedPlayer], room: Size) -> list[Region]:
    return _lay_out(len(players), max(width(player.hand) for player in players), room)


def _worded(value: Players, look: Look, columns: int) -> list[WordedPlayer]:
    return [worded(player, look, columns) for player in value.players]


class Places(Panel[Players]):
    def __init__(self, share: float = 0.2, *, most_of_a_large_window: float = 0.45) -> None:
        """With `height: auto`, it takes what it can use of this share of the window's height."""
        super().__init__(id="players")
        self._share = share
        self._most_of_a_large_window = most_of_a_large_window

    def rows_wanted(self, columns: int) -> int:
        if not (self.value and self.value.players) or columns < _SMALL_FRAME.least_width:
            return 0
        players = _worded(self.value, self.app.look, columns)
        least = ceil(len(players) / (columns // _ONE_LINE.least_width))
        room = Size(columns, max(least, self._rows_allowed(players, columns)))
        return max(box.bottom for box in _boxes(players, room))

    def _rows_allowed(self, players: list[WordedPlayer], columns: int) -> int:
        window = self.app.size
        if is_large(window):
            return int(window.height * min(self._most_of_a_large_window, self._share * 1.7))
        rows = int(window.height * self._share)
        if is_short(window) and self._share < 0.25:
            rows = min(rows, _LEAST_FRAMED_HEIGHT)
        if any(player.hand for player in players):
            return rows
        # Large letters come with large windows, and not with those that are merely tall.
        per_row = columns // _SMALL_FRAME.least_width
        return min(rows, _SMALL_FRAME.height * ceil(len(players) / per_row))

    def centre_of(self, index: int | None) -> Offset:
        if self.value is None or index is None or not self.outer_size:
            return super().centre_of(index)
        players = _worded(self.value, self.app.look, self.outer_size.width)
        return self.region.offset + centre(_boxes(players, self.outer_size)[index])

    @classmethod
    def draw(cls, canvas: Canvas, value: Players) -> None:
        players = _worded(value, canvas.look, canvas.width)
        if not players:
            return
        for box, player in zip(_boxes(players, canvas.size), players, strict=True):
            if box.height >= _LEAST_FRAMED_HEIGHT:
                canvas.paste(box.x, box.y, framed(player, box.size, canvas.look))
            else:
                draw_bare(canvas, box, player, others=players)
