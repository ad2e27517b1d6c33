"""Colours and glyphs: one style object for each app, so that themes and ASCII are data."""

import re
from functools import cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style


class Palette(NamedTuple):
    """Numbers in the terminal's own palette, which look the same in 256 colours and in true colour."""

    table: int
    text: int
    dim: int
    accent: int
    good: int
    warn: int
    bar: int
    face: int
    black: int
    red: int
    back: int
    back_ink: int
    picked: int


PALETTES = {
    ("felt", 256): Palette(22, 231, 151, 221, 157, 223, 234, 231, 16, 160, 18, 153, 229),
    ("light", 256): Palette(254, 16, 239, 19, 22, 124, 252, 231, 16, 160, 25, 195, 229),
    ("contrast", 256): Palette(16, 231, 253, 226, 123, 219, 235, 231, 16, 124, 19, 231, 226),
    # Only the first eight. Some palettes, Solarized for one, make greys of the bright ones.
    ("felt", 16): Palette(0, 7, 6, 3, 2, 3, 0, 7, 0, 1, 0, 6, 3),
    ("light", 16): Palette(7, 0, 0, 4, 4, 1, 7, 7, 0, 1, 0, 6, 3),
    ("contrast", 16): Palette(0, 7, 7, 3, 7, 3, 0, 7, 0, 1, 0, 7, 3),
}

_BLACK_AND_WHITE = {256: (16, 231), 16: (0, 7)}

# One cell for one cell, so that no layout depends on the symbols.
_ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯─│┏┓┗┛━┃░█▀▲▸●○·…✓✗←→↑↓‹›▁▂▃▄▅▆▇★▏",
    "CDHS..''-|++++=|:#^^>*o-~+x<>^v<>__..==#*|",
)
_HOLLOW_REDS = str.maketrans("♥♦", "♡♢")
_EITHER_WAY = re.compile(r"\[(.*?)\|(.*?)]")


class Look(NamedTuple):
    theme: str = "felt"
    # 256, 16, or 0 for none.
    colours: int = 256
    ascii: bool = False
    family: bool = False
    underline: bool = True
    # Played by finger: things to tap are larger, and words speak of taps.
    touch: bool = False

    def worded(self, text: str) -> str:
        """Our own words, with one half of each `[press d|tap Draw]` left. A name can hold no bracket."""
        return _EITHER_WAY.sub(r"\2" if self.touch else r"\1", text) if "[" in text else text

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme, self.colours or 256]

    @property
    def styles(self) -> dict[str, Style]:
        return _styles(self.theme, self.colours, self.underline)

    def glyphs(self, text: str) -> str:
        if self.ascii:
            return text.translate(_ASCII)
        return text if self.colours else text.translate(_HOLLOW_REDS)


@cache
def _styles(theme: str, colours: int, may_underline: bool) -> dict[str, Style]:
    """Each style holds colours of one depth only, so apps of different depths can share Textual's caches."""
    p = PALETTES[theme, colours or 256]

    def ink(fore: int, back: int, *, bold: bool = False, underline: bool = False, reverse: bool = False) -> Style:
        underline = underline and may_underline
        if not colours:
            return Style(bold=bold, underline=underline, reverse=reverse)
        # Many 16-colour terminals show bold as the bright colour.
        bold = bold and colours == 256
        return Style(color=Color.from_ansi(fore), bgcolor=Color.from_ansi(back), bold=bold, underline=underline)

    return {
        "text": ink(p.text, p.table),
        "strong": ink(p.text, p.table, bold=True),
        "dim": ink(p.dim, p.table),
        "accent": ink(p.accent, p.table, bold=True),
        "good": ink(p.good, p.table, bold=True),
        "warn": ink(p.warn, p.table, bold=True),
        "chosen": ink(p.table, p.accent, bold=True, reverse=True),
        "bar": ink(p.text, p.bar),
        "key": ink(p.accent, p.bar, bold=True),
        "back": ink(p.back_ink, p.back),
        "black": ink(p.black, p.face),
        "red": ink(p.red, p.face),
        # For a code that is scanned, whatever the theme.
        "on-black": ink(*reversed(_BLACK_AND_WHITE[colours or 256])),
        "on-white": ink(*_BLACK_AND_WHITE[colours or 256], reverse=True),
        # Besides hue, a red card's name is underlined and its frame is thin and round.
        "black-name": ink(p.black, p.face, bold=True),
        "red-name": ink(p.red, p.face, underline=True),
        "black-picked": ink(p.black, p.picked, bold=True, reverse=True),
        "red-picked": ink(p.red if colours == 256 else p.black, p.picked, underline=True, reverse=True),
    }
