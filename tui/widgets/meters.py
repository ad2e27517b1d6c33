"""Meters: a row of stars to earn, and how near a player is to winning."""

from textual.geometry import Region

from tui.values import Meter, Meters, Player
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, half_blocks, shortened
from tui.widgets.line import Line, fit, join, styled, width
from tui.widgets.panel import Panel

_STAR_DOTS = ("   #   ", "  ###  ", "#######", " ##### ", " ## ## ", "#     #")
_LARGE_STAR = half_blocks([[dot == "#" for dot in row] for row in _STAR_DOTS])
_SIGNS = {"blacks": "♠", "reds": "♥", "stars": "★"}
# The columns that a score takes in large letters.
_LARGE_SCORE_WIDTH = 22


class Stars(Panel[Meters]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Meters) -> None:
        (meter,) = value.meters
        total = meter.total or meter.count
        is_large = canvas.has_blocks and canvas.height >= len(_LARGE_STAR) and canvas.width >= 8 * total
        step = 8 if is_large else 3
        for index in range(total):
            x = (canvas.width - step * total) // 2 + index * step
            if index >= meter.count:
                canvas.put(x + (step - 1) // 2, canvas.height // 2, "○", "dim")
            elif is_large:
                for y, row in enumerate(_LARGE_STAR):
                    canvas.put(x, y, row, "accent")
            else:
                canvas.put(x + 1, canvas.height // 2, "★", "accent")


def _meter_line(canvas: Canvas, meter: Meter) -> Line:
    """With a total, a pip for each step towards it. With none, a sign while any are left."""
    label = canvas.line(meter.label)
    style = "red" if meter.counts == "reds" else "black"
    if meter.total is not None:
        filled = min(meter.count, meter.total)
        pips = _SIGNS[meter.counts] * filled + "·" * (meter.total - filled)
        return styled(pips, style) + styled(" ") + label
    if meter.complete:
        return label
    return styled(f" {_SIGNS[meter.counts]} ", style) + styled(" ") + label


def _draw_in_a_line(canvas: Canvas, owner: Player, meters: tuple[Meter, ...]) -> None:
    compact = canvas.look.reader.compact
    counts = join(styled(" " if compact else "   "), (_meter_line(canvas, meter) for meter in meters))
    score = styled(owner.figure, "accent") if compact else canvas.line(owner.score)
    name = styled(f"▸{owner.name} ", "chosen") if owner.active else styled(f" {owner.name} ", "strong")
    if owner.reaction:
        score = canvas.line(owner.reaction)
    name = fit(name, canvas.width - width(counts) - width(score) - 3)
    player = join(styled(" "), (name, score))
    canvas.centre(canvas.height // 2, join(styled(" " if compact else "    "), (player, counts)))


def _draw_in_large_letters(canvas: Canvas, owner: Player, meters: tuple[Meter, ...]) -> None:
    box = Region(0, 0, canvas.width // 3, canvas.height)
    name = f"{shortened(owner.name, box.width - _LARGE_SCORE_WIDTH)} {owner.figure}".strip()
    draw_large(canvas, box, name, "accent" if owner.active else "strong")
    if owner.reaction:
        canvas.write(0, 0, canvas.line(owner.reaction))
    for meter in meters:
        box = box.translate((box.width, 0))
        text = canvas.string(meter.headline)
        if meter.total is not None or not meter.complete:
            text = f"{_SIGNS[meter.counts]} {text}"
        draw_large(canvas, box, text, "good" if meter.complete else "strong")


class OwnPlace(Panel[Meters]):
    """The player's own name and score, and a meter for each thing that they need."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Meters) -> None:
        assert value.owner
        if canvas.height >= 3 and canvas.has_blocks:
            _draw_in_large_letters(canvas, value.owner, value.meters)
        else:
            _draw_in_a_line(canvas, value.owner, value.meters)
