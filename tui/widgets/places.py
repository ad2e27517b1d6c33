"""The players' places round the table. The more room they get, the more each shows."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from tui.values import Player, Players
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_back
from tui.widgets.glyphs import chips, line_of
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import Line, fit, join, styled, unstyled, width, wrap
from tui.widgets.look import Look
from tui.widgets.panel import Panel, centre
from tui.widgets.sizes import is_large, is_short

_LEAST_NAME_WIDTH = 5


class WordedPlayer(NamedTuple):
    """A `Player`, with its texts turned into lines."""

    name: str
    active: bool
    own: bool
    tag: str
    figure: str
    score: Line
    face_down: int | None
    hand: Line
    last_move: Line

    @property
    def has_cards(self) -> bool:
        return self.face_down is not None or bool(self.hand)


@lru_cache(maxsize=256)
def worded(player: Player, look: Look, columns: int) -> WordedPlayer:
    has_room_for_gaps = len(player.cards) * 4 < columns - 20
    return WordedPlayer(
        player.name,
        active=player.active,
        own=player.own,
        # For its few seconds, a reaction takes the tag's place.
        tag=unstyled(line_of(player.reaction or player.tag, look)),
        figure=player.figure,
        score=line_of(player.score, look),
        face_down=player.face_down,
        hand=chips(player.cards, look, separator=" " if has_room_for_gaps else ""),
        last_move=line_of(player.last_move, look),
    )


def _cards_line(player: WordedPlayer, room: int) -> Line:
    """An open hand; or the edges of as many backs as fit, and their number."""
    if player.face_down is None:
        return player.hand
    number = styled(f" {player.face_down}", "dim")
    edges = min(player.face_down, room - width(number))
    backs = "▏" * (edges - 1) + "░" if edges > 0 else ""
    return styled(backs, "back") + number


def _name_line(player: WordedPlayer, room: int) -> Line:
    """The tag is kept, however long the name."""
    has_room_for_tag = room >= width(styled(player.tag)) + _LEAST_NAME_WIDTH
    tag = styled(f" {player.tag}", "warn") if player.tag and has_room_for_tag else ()
    if player.active:
        name = styled(f"▸{player.name} ", "chosen")
    else:
        name = styled(f" {player.name}", "strong" if player.own else "text")
    return fit(name, room - width(tag)) + tag


def _score(player: WordedPlayer, room: int) -> Line:
    """In full if that fits, or if there is no bare figure."""
    if width(player.score) <= room or not player.figure:
        return player.score
    return styled(player.figure, "accent")


def draw_bare(canvas: Canvas, box: Region, player: WordedPlayer, *, others: list[WordedPlayer]) -> None:
    """With no frame, what is theirs stays close to their name, in a column after the longest of the names."""
    room = box.width - 1
    longest_name = max(width(_name_line(other._replace(active=False), canvas.width)) for other in others)
    score = styled(player.figure, "accent") if player.has_cards else _score(player, room - longest_name - 3)
    is_crowded = box.height == 1 or width(player.last_move) > room - 12
    cards = _cards_line(player, 3 if is_crowded else 9)

    facts_room = room - _LEAST_NAME_WIDTH
    if box.height == 2:
        facts = score
    elif player.hand:
        facts = join(styled(" "), (score, cards))
    else:
        facts = join(styled(" "), (cards, score))
    facts = score if width(facts) > facts_room and not player.hand else fit(facts, facts_room)

    column = min(longest_name + 2, room - width(facts))
    canvas.write(box.x, box.y, _name_line(player, column if player.active else column - 1))
    canvas.write(box.x + column, box.y, facts)
    if box.height == 2:
        canvas.write(box.x + 1, box.y + 1, fit(join(styled(" "), (cards, player.last_move)), room - 1))


@lru_cache(maxsize=128)
def framed(player: WordedPlayer, size: Size, look: Look) -> Canvas:
    """Cached, because a move changes one place or two, and every seat sees most of them alike."""
    canvas = Canvas(size, look)
    inside = size.region.shrink((1, 2, 1, 2))
    canvas.frame(size.region, "accent" if player.active else "dim", heavy=player.active)
    name = _name_line(player, size.width - 3)
    if player.tag or not player.active:
        name += styled(" ")
    canvas.write(1, 0, name)

    if size.height >= 8:
        _draw_in_large_letters(canvas, inside, player)
    elif player.has_cards:
        cards_width = width(player.hand) + 1 if player.hand else 7
        score = _score(player, inside.width - cards_width)
        cards = _cards_line(player, inside.width - width(score) - 1)
        canvas.write(inside.x, inside.y, fit(cards, inside.width - width(score) - (1 if score else 0)))
        canvas.write(inside.right - width(score), inside.y, score)
    else:
        canvas.write(inside.x, inside.y, fit(_score(player, inside.width), inside.width))

    if size.height > 3:
        # Where large letters fill the inside, it lies on the frame, as the name does.
        y = inside.bottom if size.height == 8 else inside.bottom - 1
        canvas.write(inside.x, y, fit(player.last_move, inside.width))
    return canvas


def _draw_in_large_letters(canvas: Canvas, inside: Region, player: WordedPlayer) -> None:
    """The name above; and below it the score on the right, with the cards or the score's unit on its left."""
    height = 5 if inside.height >= 11 else 3
    upper = Region(inside.x, inside.y, inside.width, height)
    lower = upper.translate((0, height))
    style = "accent" if player.active else "strong"
    draw_large(canvas, upper, shortened(player.name, inside.width), style, align="left")
    figure_width = draw_large(canvas, lower, player.figure, "accent", align="right")
    rest = Region(lower.x, lower.y, lower.width - figure_width - 1, height)
    if player.hand:
        for y, line in enumerate(wrap(player.hand, rest.width)[:height], rest.y):
            canvas.write(rest.x, y, line)
    elif player.face_down is not None:
        _draw_backs(canvas, rest, player.face_down)
    else:
        unit = fit(tuple(span for span in player.score if span[0] != player.figure), rest.width)
        canvas.write(rest.right - width(unit), rest.y + height // 2, unit)


def _draw_backs(canvas: Canvas, box: Region, count: int) -> None:
    """As many overlapping backs as fit, and then their number."""
    size = Size(box.height + 2, box.height)
    spread = box.width - 3 - size.width
    step = max(1, min(3, spread // max(1, count - 1)))
    shown = max(0, min(count, spread // step + 1))
    for index in range(shown):
        draw_back(canvas, Region(box.x + index * step, box.y, *size))
    number_x = box.x + (shown - 1) * step + size.width + 1 if shown else box.x
    canvas.put(number_x, box.y + box.height // 2, str(count), "dim")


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
