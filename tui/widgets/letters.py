"""Large letters, to be read from across a room."""

import unicodedata
from functools import lru_cache
from itertools import zip_longest

from tui.widgets.canvas import Canvas
from tui.widgets.line import fit, inked, width

# Each is five rows of dots, and each row a number in base 32 whose bits are its dots. The first figure is the width.
# Digits are square and letters round, so that 5 is not S, 0 is not O, and 2 is not Z.
_SHAPES = {
    "0": "375557",
    "1": "326227",
    "2": "371747",
    "3": "371317",
    "4": "355711",
    "5": "374717",
    "6": "374757",
    "7": "371122",
    "8": "375757",
    "9": "375717",
    "A": "325755",
    "B": "365656",
    "C": "334443",
    "D": "365556",
    "E": "374647",
    "F": "374644",
    "G": "478b97",
    "H": "355755",
    "I": "372227",
    "J": "311152",
    "K": "49aca9",
    "L": "344447",
    "M": "5hrlhh",
    "N": "49db99",
    "O": "469996",
    "P": "365644",
    "Q": "4699a5",
    "R": "365655",
    "S": "334216",
    "T": "372222",
    "U": "499996",
    "V": "5hhaa4",
    "W": "5hhlrh",
    "X": "355255",
    "Y": "355222",
    "Z": "371247",
    " ": "100000",
    "!": "111101",
    "?": "361202",
    "'": "111000",
    ".": "100001",
    ",": "200012",
    ":": "101010",
    "%": "351245",
    "-": "300700",
    "_": "300007",
    "+": "302720",
    "=": "307070",
    "/": "311244",
    "(": "212221",
    ")": "221112",
    "‹": "312421",
    "›": "342124",
    "♥": "5avve4",
    "♦": "54eve4",
    "♠": "54ev4e",
    "♣": "5e4vl4",
}
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_LARGEST_SCALE = 4


@lru_cache(maxsize=512)
def large(text: str, scale: int, blocks: bool) -> tuple[str, ...]:
    """The rows of this text; none if it has a letter that cannot be drawn. Accents are left off."""
    letters = [each for each in unicodedata.normalize("NFKD", text).upper() if not unicodedata.combining(each)]
    if not letters or any(letter not in _SHAPES for letter in letters):
        return ()
    shapes = [_SHAPES[letter] for letter in letters]
    rows = ["0".join(f"{int(shape[row], 32):0{shape[0]}b}" for shape in shapes) for row in range(1, 6)]
    dots = [[bit == "1" for bit in row for _ in range(scale)] for row in rows]
    if not blocks:
        # A whole cell is twice as tall as half a block.
        return tuple("".join(" █"[dot] for dot in row) for row in dots for _ in range((scale + 1) // 2))
    return halves([row for row in dots for _ in range(scale)])


def halves(dots: list[list[bool]]) -> tuple[str, ...]:
    """Two rows of dots to each row of cells."""
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue=[False] * len(dots[0]))
    return tuple("".join(map(_HALVES.__getitem__, zip(upper, lower, strict=True))) for upper, lower in pairs)


def largest_rows(text: str, columns: int, rows: int, blocks: bool) -> tuple[str, ...]:
    fitting = (large(text, scale, blocks) for scale in range(min(_LARGEST_SCALE, (rows + 1) // 2), 0, -1))
    return next((each for each in fitting if each and len(each) <= rows and len(each[0]) <= columns), ())


def shortened(name: str, columns: int) -> str:
    """As much of a name as can be drawn large, if that is enough to know it by."""
    starts = (name[:length].strip() for length in range(len(name), min(len(name), 4) - 1, -1))
    return next((start for start in starts if (rows := large(start, 1, True)) and len(rows[0]) <= columns), name)


def draw_large(canvas: Canvas, x: int, y: int, columns: int, rows: int, text: str, ink: str, align: float = 0.5) -> int:
    """As large as fits this box, or else in plain letters. Returns the width that it took."""
    lines = largest_rows(text, columns, rows, canvas.blocks)
    if not lines:
        line = fit(inked(text, ink), columns)
        canvas.write(x + int((columns - width(line)) * align), y + (rows - 1) // 2, line)
        return width(line)
    for row, part in enumerate(lines, y + (rows - len(lines)) // 2):
        canvas.put(x + int((columns - len(part)) * align), row, part, ink)
    return len(lines[0])
