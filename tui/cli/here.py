"""Running the app in the terminal that the program was started in."""

import asyncio
import gc
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

from tui.app.abilities import Abilities, local_abilities
from tui.app.card_table import CardTable
from tui.app.home import Home
from tui.app.navigator import Opening
from tui.app.renderer import Renderer
from tui.cli.shared import complain
from tui.render.cells.renderer import Cells
from tui.render.link import AppLink
from tui.session.session import Session
from tui.words.languages import ENGLISH, LANGUAGES

# The first frame makes no garbage that is worth the wait.
_SECONDS_WITHOUT_COLLECTION = 0.3


def _own_link(end: Callable[[], None], *, may_suspend: bool) -> AppLink | None:
    """It is None where there is no termios, as on Windows. Textual's own driver then runs the terminal."""
    try:
        from tui.render.cells.unix import LocalLink
    except ImportError:
        return None
    return LocalLink(end, may_suspend=may_suspend)


def _plain_lines(abilities: Abilities, *, is_a_hosts: bool) -> tuple[Renderer, AppLink]:
    # Few players need this code, and the others should not wait for it.
    from tui.render.lines.renderer import PlainLines, Typist
    from tui.render.lines.stdio import ReadlineLink, StdioLink

    link: StdioLink
    if os.isatty(0) and os.isatty(1):
        # Windows has no readline, and its console edits lines itself.
        with suppress(ImportError):
            link = ReadlineLink(is_a_hosts=is_a_hosts)
            return PlainLines(abilities, link, typist=Typist.AT_READLINE), link
    link = StdioLink(is_a_hosts=is_a_hosts)
    return PlainLines(abilities, link, typist=Typist.NEAR if os.isatty(0) else Typist.SCRIPT), link


async def run_here(
    session: Session,
    home: Home | None = None,
    *,
    in_plain_lines: bool,
    opening: Opening | None = None,
    started: Callable[[CardTable], None] = lambda app: None,
    is_hosting: bool = True,
) -> int:
    """Returns the exit status. `started` is given the app before it runs. To suspend a host would stop its guests."""
    crashes: list[Exception] = []
    abilities = local_abilities()
    if asked_for := session.preferences.flags.get("lang"):
        abilities = abilities._replace(language=asked_for if asked_for in LANGUAGES else ENGLISH)
    link: AppLink | None
    if in_plain_lines:
        renderer, link = _plain_lines(abilities, is_a_hosts=is_hosting)
    else:
        link = _own_link(lambda: app.leave(), may_suspend=not is_hosting)
        renderer = Cells(abilities, link)
    app: CardTable = CardTable(session, renderer, home, opening=opening, on_crash=crashes.append)
    started(app)
    # What has been imported lives to the end, so the collector need not go through it again.
    gc.freeze()
    asyncio.get_running_loop().call_later(_SECONDS_WITHOUT_COLLECTION, gc.enable)
    try:
        with session.store.database.sharing_syncs():
            await app.run_async(mouse=session.preferences.get("mouse") == "on")
    finally:
        if link:
            link.detach()
        sys.stdout = sys.__stdout__
        sys.stderr = sys.__stderr__
    if app.parting_words:
        # The terminal may have been closed.
        with suppress(OSError):
            print(app.parting_words, flush=True)
    for crash in crashes:
        traceback.print_exception(crash)
        if session.trouble:
            complain("that is a bug in Card Table.")
        else:
            complain("that is a bug in Card Table. Your game is saved.")
    return 1 if crashes else 0
