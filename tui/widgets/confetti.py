"""Confetti, for whatever celebrates."""

from random import Random

from tui.widgets.canvas import Canvas

# The kinds of moment in which it falls.
FALLS_IN = ("win", "solved", "celebration")
_PIECES = (("★", "accent"), ("♥", "good"), ("♦", "warn"), ("♠", "text"), ("·", "accent"), ("♣", "dim"))
_CELLS_FOR_EACH_PIECE = 22


def draw_confetti(canvas: Canvas) -> None:
    fallen = canvas.progress(*FALLS_IN) or 0.0
    # The same seed puts each piece in the same column in every frame.
    random = Random(1)
    for _ in range(canvas.size.area // _CELLS_FOR_EACH_PIECE):
        x = random.randrange(canvas.width)
        start = random.randrange(canvas.height)
        speed = random.choice((1, 1, 2))
        glyph, style = random.choice(_PIECES)
        canvas.put(x, (start + round(fallen * speed * canvas.height)) % canvas.height, glyph, style)
