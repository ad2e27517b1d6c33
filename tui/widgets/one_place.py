"""Drawing one player's place: in a line or two, in a frame, or in a frame with large letters."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.values import Player
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_back
from tui.widgets.glyphs import chips, line_of
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import Line, fit, join, styled, unstyled, width, wrap
from tui.widgets.look import Look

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


@lru_cache(maxsize=1024)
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


@lru_cache(maxsize=512)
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
