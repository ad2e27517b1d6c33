"""What covers a screen whose window is too small to play in."""

from typing import Any

from textual.geometry import Size
from textual.screen import Screen

from rules.messages import Listed, msg
from tui.values import Passage
from tui.widgets.paragraph import Paragraph
from tui.widgets.sizes import SMALLEST, is_too_small
from tui.words.phrases import accent, dim, spaced


class TooSmall(Paragraph):
    DEFAULT_CSS = "TooSmall { layer: overlay; dock: top; width: 100%; height: 100%; }"


def _written(size: Size) -> str:
    return f"{size.width}x{size.height}"


async def cover_if_too_small(screen: Screen[Any], window: Size) -> None:
    """Put the cover up, or take it down. The screen's next update repaints it."""
    cover = next((child for child in screen.children if isinstance(child, TooSmall)), None)
    if not is_too_small(window):
        if cover is not None:
            await cover.remove()
        return
    if cover is None:
        cover = TooSmall()
        await screen.mount(cover)
    needed = Listed(tuple(map(_written, SMALLEST)), alternatives=True)
    advice = spaced(accent(msg("Too small.")), msg("Make the window larger, or the text smaller."))
    cover.value = Passage(
        (dim(msg("Needs {size}", size=needed)), dim(msg("Now {size}", size=_written(window))), advice)
    )
