"""A look, as Textual's own widgets need it: a theme for the stylesheet, and a filter for what they draw."""

from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from tui.widgets.look import Look

_ANSI_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


def _css_colour(number: int) -> str:
    if number < len(_ANSI_NAMES):
        return f"ansi_{_ANSI_NAMES[number]}"
    return RichColor.from_ansi(number).get_truecolor().hex


@cache
def theme_for(theme: str, colours: int) -> Theme:
    """Our stylesheets use only the variables that are named here."""
    palette = Look(theme, colours).palette
    inks = {f"ink-{role.replace('_', '-')}": _css_colour(number) for role, number in palette._asdict().items()}
    # Many 16-colour terminals show bold as the bright colour.
    strong = "none" if colours == 16 else "bold"
    emphasis = {"strong-style": strong, "chosen-style": strong if colours else "bold reverse"}
    return Theme(
        f"{theme}-{colours}",
        primary=inks["ink-accent"],
        foreground=inks["ink-text"],
        background=inks["ink-table"],
        surface=inks["ink-table"],
        ansi=colours == 16,
        variables=BUILTIN_THEMES["ansi-dark"].variables | inks | emphasis,
    )


@cache
def variables_for(theme: str, colours: int) -> dict[str, str]:
    textual_theme = theme_for(theme, colours)
    return textual_theme.to_color_system().generate() | textual_theme.variables


@cache
def _numbered_colours() -> dict[ColorTriplet, RichColor]:
    """The 240 colours that no terminal redefines, by their red, green and blue."""
    colours = map(RichColor.from_ansi, range(16, 256))
    return {colour.get_truecolor(): colour for colour in colours}


def _at_depth(colour: RichColor | None, colours: int) -> RichColor | None:
    if colour is None or not colours:
        return None
    if colour.triplet is None:
        return colour
    if colours == 16:
        return colour.downgrade(ColorSystem.STANDARD)
    return _numbered_colours().get(colour.triplet) or colour.downgrade(ColorSystem.EIGHT_BIT)


@lru_cache(maxsize=1024)
def _style_at_depth(style: Style, colours: int) -> Style:
    """A new style, never a changed one: Textual keeps escape codes on styles, whatever the terminal's depth."""
    return Style(
        color=_at_depth(style.color, colours),
        bgcolor=_at_depth(style.bgcolor, colours),
        bold=style.bold,
        underline=style.underline,
        reverse=style.reverse,
        # A click on a scrollbar finds its action through the meta.
        meta=style.meta or None,
    )


class LookFilter(LineFilter):
    """Leaves only the colours and symbols that the terminal has."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        filtered = []
        for text, style, _ in segments:
            reduced = None if style is None else _style_at_depth(style, self._look.colours)
            filtered.append(Segment(self._look.glyphs(text), reduced))
        # A letter's marks can take a cell of their own in one count and not in another.
        return Segment.adjust_line_length(filtered, Segment.get_line_length(segments))


@cache
def filters_for(look: Look) -> tuple[LineFilter, ...]:
    return (LookFilter(look),)
