"""A look, as Textual's own widgets need it: a theme for the stylesheet, and a filter for what they draw."""

from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from tui.widgets.look import Look

_ANSI_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


def _css(number: int) -> str:
    if number < 8:
        return f"ansi_{_ANSI_NAMES[number]}"
    return RichColor.from_ansi(number).get_truecolor().hex


@cache
def theme_for(look: Look) -> Theme:
    """app.tcss uses only the variables named here."""
    colours = {f"ink-{role.replace('_', '-')}": _css(number) for role, number in look.palette._asdict().items()}
    # Many 16-colour terminals show bold as the bright colour.
    strong = "none" if look.colours == 16 else "bold"
    emphasis = {"strong-style": strong, "chosen-style": strong if look.colours else "bold reverse"}
    return Theme(
        f"{look.theme}-{look.colours}",
        primary=colours["ink-accent"],
        foreground=colours["ink-text"],
        background=colours["ink-table"],
        surface=colours["ink-table"],
        ansi=look.colours == 16,
        variables=BUILTIN_THEMES["ansi-dark"].variables | colours | emphasis,
    )


@cache
def variables_for(look: Look) -> dict[str, str]:
    theme = theme_for(look)
    return theme.to_color_system().generate() | theme.variables


@cache
def _numbered() -> dict[object, RichColor]:
    return {(colour := RichColor.from_ansi(number)).get_truecolor(): colour for number in range(16, 256)}


def _at_depth(colour: RichColor | None, colours: int) -> RichColor | None:
    if colour is None or colour.triplet is None:
        return colour
    if colours == 16:
        return colour.downgrade(ColorSystem.STANDARD)
    return _numbered().get(colour.triplet) or colour.downgrade(ColorSystem.EIGHT_BIT)


@lru_cache(maxsize=1024)
def _style_at_depth(style: Style, colours: int) -> Style:
    """A new style, never a changed one: Textual keeps escape codes on styles, whatever the terminal's depth."""
    fore, back = (_at_depth(colour, colours) if colours else None for colour in (style.color, style.bgcolor))
    marks = {"bold": style.bold, "underline": style.underline, "reverse": style.reverse}
    # A click finds its row through the meta.
    return Style(color=fore, bgcolor=back, meta=style.meta or None, **marks)  # type: ignore[arg-type]


class LookFilter(LineFilter):
    """Leaves only the colours and symbols that the terminal has."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self._look
        return [
            Segment(look.glyphs(text), style and _style_at_depth(style, look.colours)) for text, style, _ in segments
        ]


@cache
def filters_for(look: Look) -> tuple[LineFilter, ...]:
    return (LookFilter(look),)


def scrollbar_css(widget: str) -> str:
    """For the DEFAULT_CSS of a widget that scrolls."""
    return f"""
    {widget} {{
        scrollbar-size: 1 1;
        scrollbar-color: $ink-dim;
        scrollbar-color-hover: $ink-dim;
        scrollbar-color-active: $ink-accent;
        scrollbar-background: $ink-table;
        scrollbar-background-hover: $ink-table;
        scrollbar-background-active: $ink-table;
    }}
    """
