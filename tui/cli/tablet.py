"""`sums --web-port`: a child's Sums on a tablet, with this terminal showing the code to scan."""

import asyncio
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from tui.app.card_table import CardTable
from tui.cli.here import run_here, run_in_plain_lines
from tui.cli.hosting import hosting, prepare
from tui.cli.shared import complain, data_folder, flags, is_plain, need_terminal
from tui.core.clock import Clock
from tui.core.limits import MAX_PLAYERS
from tui.plain.app import PlainApp
from tui.serve.server import Server
from tui.serve.web.door import WebDoor
from tui.serve.web.session import Visit
from tui.serve.web.usual_ports import open_on_a_usual_port
from tui.session.directory import TableDirectory
from tui.session.door import TABLET_DOOR
from tui.session.gate import Gate
from tui.session.session import Session
from tui.store import Store
from tui.tablet.app import TabletHost


class _PlainTabletHost(PlainApp, TabletHost):
    """For a parent who reads plain lines."""


def tablet(args: Namespace, name: str | None) -> int:
    """With no name, it is whoever last did Sums."""
    args.host = getattr(args, "host", "0.0.0.0")
    need_terminal()
    prepare(MAX_PLAYERS)
    folder = data_folder(args)
    with closing(Store(folder, Clock())) as store:
        status = asyncio.run(_serve(args, name, store=store, folder=folder))
    if store.trouble:
        complain(f"not everything could be saved: {store.trouble}")
    return status


async def _serve(args: Namespace, name: str | None, *, store: Store, folder: Path) -> int:
    session = Session.at_keyboard(store, flags(args))
    # Suspending this terminal would stop the tablet.
    session.hosting = None
    child = session.household.child_called(name or session.pupil.name)
    session.choose_child(child)
    # The tablet looks and moves as the keyboard does for this child.
    session.speak_for(child)
    tablets_flags = {key: session.preferences.get(key) for key in ("pace", "theme")}
    chosen = session.preferences.get("language")
    asked_for = getattr(args, "lang", "auto")
    tablets_flags["language"] = asked_for if chosen == "auto" else chosen
    # There is no invitation: only a child's link lets anyone in.
    server = Server(TableDirectory(store, kind="tablet"), Gate(store.clock, invitation=lambda: ""), flags=tablets_flags)
    door = WebDoor(server, visits={"": Visit(door=TABLET_DOOR)})

    def show_changes(app: CardTable) -> None:
        server.directory.lobbies.watch(app.request_update, watching=True)

    async with hosting(server, folder, log_on_screen=False) as doors:
        await open_on_a_usual_port(door, args.host, args.web_port, url=None)
        doors.append(door)
        server.venue.keep_following_store()
        if is_plain(args, session.preferences.get("plain")):
            kind = partial(_PlainTabletHost, child=child, site=door.site)
            return await run_in_plain_lines(session, started=show_changes, kind=kind)
        return await run_here(session, started=show_changes, kind=partial(TabletHost, child=child, site=door.site))
