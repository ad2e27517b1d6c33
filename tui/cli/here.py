"""Running the app in the terminal that the program was started in."""

import asyncio
import gc
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tui.app.card_table import CardTable
from tui.app.navigator import Opening
from tui.cli.shared import complain
from tui.session.session import Session
from tui.terminal.abilities import local_abilities
from tui.terminal.driver import Link
from tui.words.languages import ENGLISH, LANGUAGES

# The first frame makes no garbage that is worth the wait.
_SECONDS_WITHOUT_COLLECTION = 0.3


def _own_link(end: Callable[[], None], *, may_suspend: bool) -> Link | None:
    """It is None where there is no termios, as on Windows. Textual's own driver then runs the terminal."""
    try:
        from tui.terminal.unix import LocalLink
    except ImportError:
        return None
    return LocalLink(end, may_suspend=may_suspend)


async def run_in_plain_lines(
    session: Session,
    opening: Opening | None = None,
    *,
    started: Callable[[CardTable], None] = lambda app: None,
    kind: Callable[..., CardTable] | None = None,
) -> int:
    """As `run_here`. `kind` makes a PlainApp."""
    from tui.plain.app import PlainApp, Typist
    from tui.plain.stdio import StdioLink

    link = StdioLink()
    typist = Typist.NEAR if os.isatty(0) else Typist.SCRIPT
    return await run_here(
        session, opening, started=started, kind=partial(kind or PlainApp, typist=typist, write=link.send), link=link
    )


async def run_here(
    session: Session,
    opening: Opening | None = None,
    *,
    started: Callable[[CardTable], None] = lambda app: None,
    kind: Callable[..., CardTable] = CardTable,
    link: Link | None = None,
) -> int:
    """Returns the exit status. `started` is given the app before it runs."""
    crashes: list[Exception] = []
    # Stopping a server's own terminal would stop all its guests.
    link = link or _own_link(lambda: app.leave(), may_suspend=session.hosting is not None)
    abilities = local_abilities()
    if asked_for := session.preferences.flags.get("lang"):
        abilities = abilities._replace(language=asked_for if asked_for in LANGUAGES else ENGLISH)
    app: CardTable = kind(session, abilities, link, opening, crashes.append)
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
