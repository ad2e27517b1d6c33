"""How one app is drawn: its colours, its symbols and its reader. Themes and ASCII are data."""

from functools import cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from tui.widgets.clusters import padded
from tui.words.wording import Reader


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


class Look(NamedTuple):
    theme: str = "felt"
    # 256, 16, or 0 for none.
    colours: int = 256
    ascii: bool = False
    underline: bool = True
    reader: Reader = Reader()

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme, self.colours or 256]

    @property
    def styles(self) -> dict[str, Style]:
        return _styles(self.theme, self.colours, may_underline=self.underline)

    def glyphs(self, text: str) -> str:
        """The text in symbols that this terminal has, ready for Textual. With no colour, red suits are hollow."""
        text = padded(text)
        if self.ascii:
            return text.translate(_ASCII)
        return text if self.colours else text.translate(_HOLLOW_REDS)


@cache
def _styles(theme: str, colours: int, *, may_underline: bool) -> dict[str, Style]:
    """Each style holds colours of one depth only, so apps of different depths can share Textual's caches."""
    palette = PALETTES[theme, colours or 256]
    black, white = _BLACK_AND_WHITE[colours or 256]
    picked_red = palette.red if colours == 256 else palette.black

    def style(fore: int, back: int, *, bold: bool = False, underline: bool = False, reverse: bool = False) -> Style:
        underline = underline and may_underline
        if not colours:
            return Style(bold=bold, underline=underline, reverse=reverse)
        # Many 16-colour terminals show bold as the bright colour.
        bold = bold and colours == 256
        return Style(color=Color.from_ansi(fore), bgcolor=Color.from_ansi(back), bold=bold, underline=underline)

    on_black = style(white, black)
    on_white = style(black, white)
    if not colours:
        # A code scans only dark on light, and we cannot know the terminal's own colours. So it alone names black and
        # white. Its light cells are reversed, so that it also shows on a dark terminal that ignores colours.
        plain_black, plain_white = _BLACK_AND_WHITE[16]
        on_black = Style(color=Color.from_ansi(plain_white), bgcolor=Color.from_ansi(plain_black))
        on_white = on_black + Style(reverse=True)

    return {
        "text": style(palette.text, palette.table),
        "strong": style(palette.text, palette.table, bold=True),
        "dim": style(palette.dim, palette.table),
        "accent": style(palette.accent, palette.table, bold=True),
        "good": style(palette.good, palette.table, bold=True),
        "warn": style(palette.warn, palette.table, bold=True),
        "chosen": style(palette.table, palette.accent, bold=True, reverse=True),
        "bar": style(palette.text, palette.bar),
        "key": style(palette.accent, palette.bar, bold=True),
        "back": style(palette.back_ink, palette.back),
        "black": style(palette.black, palette.face),
        "red": style(palette.red, palette.face),
        # For a code that is scanned, whatever the theme.
        "on-black": on_black,
        "on-white": on_white,
        # Besides hue, a red card's name is underlined and its frame is thin and round.
        "black-name": style(palette.black, palette.face, bold=True),
        "red-name": style(palette.red, palette.face, underline=True),
        "black-picked": style(palette.black, palette.picked, bold=True, reverse=True),
        "red-picked": style(picked_red, palette.picked, underline=True, reverse=True),
    }
