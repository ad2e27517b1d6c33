"""Running the app in the terminal that the program was started in."""

import asyncio
import gc
import sys
import traceback
from collections.abc import Callable

from tui.app import CardTable, Opening
from tui.cli.shared import complain
from tui.terminal.abilities import local_abilities
from tui.terminal.driver import Link
from tui.visit import Visit


def _own_link(end: Callable[[], None], may_suspend: bool) -> Link | None:
    """None where there is no termios, as on Windows. Textual's own driver then runs the terminal."""
    try:
        from tui.terminal.unix import LocalLink
    except ImportError:
        return None
    return LocalLink(end, may_suspend=may_suspend)


async def run_here(
    visit: Visit,
    opening: Opening | None = None,
    started: Callable[[CardTable], None] = lambda app: None,
    kind: type[CardTable] = CardTable,
) -> int:
    crashes: list[Exception] = []
    # Stopping a server's own terminal would stop all its guests.
    link = _own_link(lambda: app.leave(), may_suspend=not visit.served)
    app: CardTable = kind(visit, local_abilities(), link, opening, crashes.append)
    started(app)
    # What has been imported lives to the end, so the collector need not go through it again.
    gc.freeze()
    # Nor does the first frame make garbage worth the wait.
    asyncio.get_running_loop().call_later(0.3, gc.enable)
    try:
        await app.run_async(mouse=visit.pref("mouse") == "on")
    finally:
        if link:
            link.detach()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for crash in crashes:
        traceback.print_exception(crash)
        complain("that is a bug in Card Table. " + ("" if visit.trouble else "Your game is saved."))
    return int(bool(crashes))
