"""Large letters, to be read from across a room."""

from tui.widgets.canvas import Canvas

LETTER_ROWS = 5

# Each digit is one row of three dots, as bits.
_SHAPES = {
    **dict(zip("01234", ("75557", "26227", "71747", "71317", "55711"), strict=True)),
    **dict(zip("56789", ("74717", "74757", "71111", "75757", "75717"), strict=True)),
    **dict(zip("INOPST ", ("72227", "75555", "75557", "75744", "34216", "72222", "00000"), strict=True)),
}


def draw_letters(canvas: Canvas, y: int, text: str, ink: str) -> None:
    dot = 2 if len(text) * 8 <= canvas.width else 1
    for row in range(LETTER_ROWS):
        bits = "0".join(f"{int(_SHAPES[letter][row]):03b}" for letter in text.upper())
        canvas.centre(y + row, (("".join((" █"[int(bit)]) * dot for bit in bits), ink),))
