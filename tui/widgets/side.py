"""One side of a card that is being called, with those who stand on it."""

from textual.geometry import Region, Size

from tui.values import Backer, Side
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, largest_letters, shortened
from tui.widgets.line import Line, fit, join, styled, width
from tui.widgets.panel import Panel

_LARGE_ROWS = 3
_SHORTEST_NAME = 3


def _style(backer: Backer) -> str:
    if backer.right is None:
        return "strong"
    return "good" if backer.right else "dim"


def _mark(backer: Backer) -> str:
    if backer.right is None:
        return ""
    return "✓" if backer.right else "✗"


def _rows(backers: tuple[Backer, ...], room: Size) -> list[Line]:
    """A name to a row, or several if need be. Those who still do not fit are counted."""
    across = min(-(-len(backers) // room.height), max(1, room.width // (_SHORTEST_NAME + 2)))
    names = [fit(styled(_mark(each) + each.name, _style(each)), (room.width + 1) // across - 1) for each in backers]
    places = across * room.height
    if len(names) > places:
        names[places - 1 :] = [styled(f"+{len(names) - places + 1}", "dim")]
    return [join(styled(" "), names[first : first + across]) for first in range(0, len(names), across)]


class SidePanel(Panel[Side]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Side) -> None:
        name = canvas.string(value.name)
        style = f"{value.colour}-name"
        is_large = canvas.height >= 5 * _LARGE_ROWS and bool(
            largest_letters(name, Size(canvas.width - 2, _LARGE_ROWS), blocks=canvas.has_blocks)
        )
        if is_large:
            for y in range(_LARGE_ROWS + 1):
                canvas.put(0, y, " " * canvas.width, value.colour)
            draw_large(canvas, Region(0, 1, canvas.width, _LARGE_ROWS), name, value.colour)
            top = _LARGE_ROWS + 2
        else:
            label = styled(f" {name.upper()} ", style)
            canvas.centre(0, label if width(label) <= canvas.width else fit(styled(name, style), canvas.width))
            top = 1
        room = Size(canvas.width, canvas.height - top)
        if not value.backers or room.height < 1:
            return
        if is_large and len(value.backers) * _LARGE_ROWS <= room.height:
            for index, backer in enumerate(value.backers):
                y = top + index * _LARGE_ROWS
                canvas.put(0, y + 1, _mark(backer), _style(backer))
                box = Region(2, y, canvas.width - 2, _LARGE_ROWS)
                draw_large(canvas, box, shortened(backer.name, box.width), _style(backer))
        else:
            for y, row in enumerate(_rows(value.backers, room), top):
                canvas.centre(y, row)
