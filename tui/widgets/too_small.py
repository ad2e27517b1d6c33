"""What covers a screen whose window is too small to play in."""

from typing import Any

from textual.geometry import Size
from textual.screen import Screen

from tui.widgets.line import inked
from tui.widgets.sizes import SMALLEST, is_too_small
from tui.widgets.words import Words


async def fit_notice(screen: Screen[Any], window: Size) -> None:
    """Put it up, or take it down."""
    notice = screen.children[-1] if screen.children and screen.children[-1].id == "too-small" else None
    if is_too_small(window):
        if not isinstance(notice, Words):
            await screen.mount(notice := Words(id="too-small"))
        *needed, now = (f"{size.width}x{size.height}" for size in (*SMALLEST, window))
        advice = inked("Too small. ", "accent") + inked("Turn the phone, or make the text smaller.")
        notice.value = (inked(f"Needs {' or '.join(needed)}", "dim"), inked(f"Now {now}", "dim"), advice)
    elif notice:
        await notice.remove()
