"""Large letters, to be read from across a room."""

import unicodedata
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from textual.geometry import Region, Size

from tui.widgets.canvas import Canvas
from tui.widgets.line import fit, styled, width

# Each letter's five rows of dots, top first. Digits are square and letters round, so that 5 is not S, nor 0 O.
_SHAPES = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "Œ": ".#### #.#.. #.### #.#.. .####",
    "Æ": ".#### #.#.. ##### #.#.. #.###",
    "¡": "# . # # #",
    "¿": ".#. ... .#. #.. .##",
    " ": ". . . . .",
    "!": "# # # . #",
    "?": "##. ..# .#. ... .#.",
    "'": "# # . . .",
    ".": ". . . . #",
    ",": ".. .. .. .# #.",
    ":": ". # . # .",
    "%": "#.# ..# .#. #.. #.#",
    "-": "... ... ### ... ...",
    "_": "... ... ... ... ###",
    "+": "... .#. ### .#. ...",
    "=": "... ### ... ### ...",
    "/": "..# ..# .#. #.. #..",
    "(": ".# #. #. #. .#",
    ")": "#. .# .# .# #.",
    "‹": "..# .#. #.. .#. ..#",
    "›": "#.. .#. ..# .#. #..",
    "♥": ".#.#. ##### ##### .###. ..#..",
    "♦": "..#.. .###. ##### .###. ..#..",
    "♠": "..#.. .###. ##### ..#.. .###.",
    "♣": ".###. ..#.. ##### #.#.# ..#..",
}
# Acute, grave, circumflex, diaeresis and tilde. They have one row, above the letter.
_ACCENTS = {"\u0301": "..#", "\u0300": "#..", "\u0302": ".#.", "\u0308": "#.#", "\u0303": "###"}
_DOT_ROWS = 5
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_LARGEST_SCALE = 4
_SHORTEST_NAME = 4


def _letters_and_accents(text: str) -> tuple[list[str], list[str]]:
    """Each letter, and the dots of its accent. One that is not listed, such as a cedilla, is left off."""
    letters: list[str] = []
    accents: list[str] = []
    for character in unicodedata.normalize("NFKD", text).upper():
        if not unicodedata.combining(character):
            letters.append(character)
            accents.append("")
        elif accents:
            accents[-1] = _ACCENTS.get(character, accents[-1])
    return letters, accents


@lru_cache(maxsize=512)
def large_letters(text: str, scale: int = 1, *, blocks: bool = True) -> tuple[str, ...]:
    """The rows of this text; none if it has a letter that cannot be drawn."""
    letters, accents = _letters_and_accents(text)
    if not letters or any(letter not in _SHAPES for letter in letters):
        return ()
    shapes = [_SHAPES[letter].split() for letter in letters]
    rows = [".".join(shape[row] for shape in shapes) for row in range(_DOT_ROWS)]
    if any(accents):
        rows.insert(
            0,
            ".".join(
                accent[: len(shape[0])].center(len(shape[0]), ".")
                for accent, shape in zip(accents, shapes, strict=True)
            ),
        )
    dots = [[dot == "#" for dot in row for _ in range(scale)] for row in rows]
    if blocks:
        return half_blocks([row for row in dots for _ in range(scale)])
    # A whole cell is twice as tall as half a block.
    repeats = (scale + 1) // 2
    return tuple("".join("█" if dot else " " for dot in row) for row in dots for _ in range(repeats))


def half_blocks(dots: list[list[bool]]) -> tuple[str, ...]:
    """Two rows of dots to each row of cells."""
    rows = []
    for upper, lower in zip_longest(dots[::2], dots[1::2], fillvalue=[False] * len(dots[0])):
        rows.append("".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True)))
    return tuple(rows)


def largest_letters(text: str, room: Size, *, blocks: bool) -> tuple[str, ...]:
    """The rows of this text at the largest scale that fits; none if none does."""
    for scale in range(min(_LARGEST_SCALE, (room.height + 1) // 2), 0, -1):
        rows = large_letters(text, scale, blocks=blocks)
        if rows and len(rows) <= room.height and len(rows[0]) <= room.width:
            return rows
    return ()


def shortened(name: str, columns: int) -> str:
    """As much of a name as can be drawn large, if that is enough to know it by."""
    for length in range(len(name), min(len(name), _SHORTEST_NAME) - 1, -1):
        start = name[:length].strip()
        rows = large_letters(start)
        if rows and len(rows[0]) <= columns:
            return start
    return name


def draw_large(
    canvas: Canvas, box: Region, text: str, style: str, *, align: Literal["left", "centre", "right"] = "centre"
) -> int:
    """Draw text as large as fits this box, or else in plain letters. Returns the width that it took."""
    lines = [styled(row, style) for row in largest_letters(text, box.size, blocks=canvas.has_blocks)]
    if not lines:
        lines = [fit(styled(text, style), box.width)]
    taken = width(lines[0])
    slack = box.width - taken
    indent = {"left": 0, "centre": slack // 2, "right": slack}[align]
    for y, line in enumerate(lines, box.y + (box.height - len(lines)) // 2):
        canvas.write(box.x + indent, y, line)
    return taken
