"""The players' places round the table. The more room they get, the more each shows."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from tui.widgets.canvas import Canvas
from tui.widgets.cards import CardSize, draw_back
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import Line, fit, inked, join, width, wrap
from tui.widgets.panel import Panel
from tui.widgets.sizes import is_large


class Spot(NamedTuple):
    name: str
    # Whose turn it is, or who has won.
    lit: bool = False
    own: bool = False
    # Such as `away`.
    tag: str = ""
    # The score as a bare figure, and in full.
    figure: str = ""
    score: Line = ()
    # Their cards: how many lie face down, or the faces.
    backs: int | None = None
    faces: Line = ()
    last_move: Line = ()


# The height of a place at each level of detail, with the least width that it needs and the most that it can use.
_LEVELS = {13: (34, 64), 9: (26, 50), 8: (19, 50), 4: (15, 30), 3: (12, 24), 2: (16, 26), 1: (11, 36)}
_MINI = CardSize(5, 3)


def _arrange(count: int, faces: int, room: Size) -> tuple[int, int]:
    """The number of columns, and a place's height. `faces` is the width of the widest open hand."""
    for height, (least, _) in _LEVELS.items():
        # Open hands are given the width to be read in, as far as it goes.
        need = min(room.width, max(least, faces + (4 if height > 2 else 12 if height == 1 else 2) if faces else 0))
        rows = ceil(count / max(1, room.width // need))
        if rows * height <= room.height or height == 1:
            return ceil(count / min(rows, max(1, room.height // height))), height
    raise AssertionError


def _boxes(spots: tuple[Spot, ...], room: Size) -> list[Region]:
    return _lay_out(len(spots), max([width(spot.faces) for spot in spots if spot.faces], default=0), room)


@lru_cache(maxsize=256)
def _lay_out(count: int, faces: int, room: Size) -> list[Region]:
    columns, height = _arrange(count, faces, room)
    pitch, boxes = room.width // columns, []
    span = min(pitch, max(_LEVELS[height][1], faces + 14 if faces else 0))
    for index in range(count):
        row, column = divmod(index, columns)
        # A last row of frames that is not full is centred.
        left = (room.width - pitch * min(columns, count - row * columns * (height > 2))) // 2
        boxes.append(Region(left + column * pitch + (pitch - span) // 2, row * height, span, height))
    return boxes


def _cards_line(spot: Spot, room: int) -> Line:
    if spot.backs is None:
        return spot.faces
    count = inked(f" {spot.backs}", "dim")
    edges = min(spot.backs, room - width(count))
    return inked("▏" * (edges - 1) + "░" * (edges > 0), "back") + count


def _name_line(spot: Spot, room: int) -> Line:
    """The tag is kept, however long the name."""
    tag = inked(f" {spot.tag}", "warn") if spot.tag and room > len(spot.tag) + 4 else ()
    name = inked(f"▸{spot.name} ", "chosen") if spot.lit else inked(f" {spot.name}", "strong" if spot.own else "text")
    return fit(name, room - width(tag)) + tag


def _ends(canvas: Canvas, x: int, y: int, room: int, left: Line, right: Line) -> None:
    canvas.write(x, y, fit(left, room - width(right) - bool(right)))
    canvas.write(x + room - width(right), y, right)


def _score(spot: Spot, room: int) -> Line:
    return spot.score if width(spot.score) <= room else inked(spot.figure, "accent")


def _draw_bare(canvas: Canvas, box: Region, spot: Spot, longest: int) -> None:
    """With no frame, what is theirs stays close to their name."""
    room, score = box.width - 1, inked(spot.figure, "accent") if spot.backs is not None or spot.faces else spot.score
    score = score if width(score) <= room - longest - 3 else inked(spot.figure, "accent") if spot.figure else spot.score
    cards = _cards_line(spot, 3 if width(spot.last_move) > room - 12 or box.height == 1 else 9)
    facts = score if box.height == 2 else join(inked(" "), (score, cards) if spot.faces else (cards, score))
    facts = score if width(facts) > room - 5 and not spot.faces else fit(facts, room - 5)
    column = min(longest + 2, room - width(facts))
    canvas.write(box.x, box.y, _name_line(spot, column - (not spot.lit)))
    canvas.write(box.x + column, box.y, facts)
    if box.height == 2:
        canvas.write(box.x + 1, box.y + 1, fit(join(inked(" "), (cards, spot.last_move)), room - 1))


@lru_cache(maxsize=512)
def _framed(spot: Spot, size: Size, blocks: bool) -> Canvas:
    """A move changes one place or two, and every seat sees most of them alike."""
    canvas, box = Canvas(*size, blocks=blocks), size.region
    x, y, room = box.x + 2, box.y + 1, box.width - 4
    canvas.frame(*box, "accent" if spot.lit else "dim", heavy=spot.lit)
    name = _name_line(spot, box.width - 3)
    canvas.write(box.x + 1, box.y, name + inked(" " * (not spot.lit or bool(spot.tag))))
    if box.height >= 8:
        _draw_large(canvas, Region(x, y, room, box.height - 2), spot)
    elif spot.backs is None and not spot.faces:
        canvas.write(x, y, fit(_score(spot, room), room))
    else:
        score = _score(spot, room - (width(spot.faces) + 1 if spot.faces else 7))
        _ends(canvas, x, y, room, _cards_line(spot, room - width(score) - 1), score)
    if box.height > 3 and spot.last_move:
        # In the largest places it lies on the frame, as the name does.
        on_frame = box.height == 8
        line = fit(spot.last_move, room)
        canvas.write(x, box.bottom - (1 if on_frame else 2), line)
    return canvas


def _draw_large(canvas: Canvas, inside: Region, spot: Spot) -> None:
    x, y, room, height = inside
    tall = 5 if height >= 11 else 3
    ink = "accent" if spot.lit else "strong"
    draw_large(canvas, x, y, room, tall, shortened(spot.name, room), ink, 0)
    has_cards = spot.backs is not None or bool(spot.faces)
    taken = draw_large(canvas, x, y + tall, room, tall, spot.figure, "accent", 1) if spot.figure else 0
    if not has_cards:
        unit = spot.score[1:] if spot.figure else spot.score
        unit = fit(unit, room - taken - 1)
        canvas.write(x + room - taken - 1 - width(unit), y + tall + tall // 2, unit)
    elif spot.faces:
        for row, line in enumerate(wrap(spot.faces, room - taken - 1)[:tall], y + tall):
            canvas.write(x, row, line)
    elif spot.backs is not None:
        size = CardSize(7, 5) if tall == 5 else _MINI
        space = room - taken - 4 - size.width
        step = max(1, min(3, space // max(1, spot.backs - 1)))
        shown = max(0, min(spot.backs, space // step + 1))
        for card in range(shown):
            draw_back(canvas, x + card * step, y + tall, size)
        canvas.put(
            x + ((shown - 1) * step + size.width + 1 if shown else 0), y + tall + tall // 2, str(spot.backs), "dim"
        )


class Places(Panel[tuple[Spot, ...]]):
    """With `height: auto`, it takes what it can use of a share of the window."""

    def __init__(self, share: float = 0.2) -> None:
        super().__init__()
        self._share = share

    def rows_wanted(self, columns: int) -> int:
        window = self.app.size
        if not self.value or columns < _LEVELS[4][0]:
            return 0
        rows = int(window.height * min(0.45, self._share * (1.7 if is_large(window) else 1)))
        rows = min(rows, 3) if window.height < 24 and self._share < 0.25 else rows
        # Large letters come with large windows, and not with those that are merely tall.
        if not is_large(window):
            rows = min(rows, 4 * ceil(len(self.value) / (columns // 15))) if not self._open_hands else rows
        return max(
            box.bottom for box in _boxes(self.value, Size(columns, max(rows, ceil(len(self.value) / (columns // 11)))))
        )

    @property
    def _open_hands(self) -> bool:
        return any(spot.faces for spot in self.value or ())

    def centre_of(self, index: int) -> Offset:
        assert self.value
        return self.region.offset + Offset(*map(int, _boxes(self.value, self.outer_size)[index].center))

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Spot, ...]) -> None:
        for box, spot in zip(_boxes(value, Size(canvas.width, canvas.height)), value, strict=True) if value else ():
            cards = spot.faces if spot.backs is None else inked(f"{spot.backs} cards")
            facts = (inked(f"{spot.name} {spot.tag}"), inked(spot.figure), cards, spot.last_move)
            canvas.spot(*box, "", join(inked(", "), facts))
            if box.height > 2:
                canvas.paste(box.x, box.y, _framed(spot, box.size, canvas.blocks))
            else:
                _draw_bare(canvas, box, spot, max(width(_name_line(each._replace(lit=False), 99)) for each in value))
