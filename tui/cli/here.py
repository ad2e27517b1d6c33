"""Running the app in the terminal that the program was started in."""

import gc
import sys
import traceback
from collections.abc import Callable

from tui.app import CardTable
from tui.cli.shared import complain
from tui.room.visit import Visit
from tui.terminal.local import LocalLink, local_abilities


async def run_here(
    visit: Visit,
    opening: Callable[[CardTable], None] | None = None,
    started: Callable[[CardTable], None] = lambda app: None,
) -> int:
    crashes: list[Exception] = []
    link = LocalLink(lambda: app.leave())
    app: CardTable = CardTable(visit, local_abilities(), link, opening, crashes.append)
    started(app)
    # What has been imported lives to the end, so the collector need not go through it again.
    gc.freeze()
    gc.enable()
    try:
        await app.run_async()
    finally:
        link.detach()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for crash in crashes:
        traceback.print_exception(crash)
        complain("that is a bug in Card Table. " + ("" if visit.store.trouble else "Your game is saved."))
    return int(bool(crashes))
