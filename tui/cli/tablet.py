"""`sums --web-port`: a child's Sums on a tablet, with this terminal showing the code to scan."""

import asyncio
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from tui.cli.here import run_here, run_in_plain_lines
from tui.cli.hosting import hosting, prepare
from tui.cli.shared import complain, data_folder, flags, is_plain, need_terminal
from tui.core.clock import Clock
from tui.plain.app import PlainApp
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate
from tui.serve.limits import MAX_PLAYERS
from tui.serve.server import Server
from tui.serve.web.door import WebDoor
from tui.serve.web.sums_page import SumsPage
from tui.serve.web.usual_ports import open_on_a_usual_port
from tui.serve.web.visits import Visit
from tui.session.local import LocalSession
from tui.store import Store
from tui.tablet.app import TabletHost
from tui.tablet.links import TabletAdmission, secret_for
from tui.tablet.session import TabletSession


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
    session = LocalSession(store, store.clock, flags=flags(args))
    session.identity.children.choose(name or session.identity.pupil.name)
    name = session.identity.children.chosen
    secret = secret_for(store.documents, name)
    # The tablet looks and moves as the keyboard does for this child.
    session.identity.speak_for(name)
    tablets_flags = {key: session.preferences.get(key) for key in ("pace", "theme")}
    chosen = session.preferences.get("language")
    asked_for = getattr(args, "lang", "auto")
    tablets_flags["language"] = asked_for if chosen == "auto" else chosen
    server = Server(TableDirectory(store, store.clock), Gate(store.clock), flags=tablets_flags)
    door = WebDoor(
        server, TabletAdmission(server, secret=secret, name=name), visits={"": Visit(SumsPage, TabletSession)}
    )
    async with hosting(server, folder, log_on_screen=False) as doors:
        await open_on_a_usual_port(door, args.host, args.web_port, url=None)
        doors.append(door)
        # Stopping this terminal would stop the tablet.
        session.served = True
        link: dict[str, Any] = {"name": name, "url": door.site.sums_url(secret), "is_loopback": door.site.is_local}
        if is_plain(args, session.preferences.get("plain")):
            return await run_in_plain_lines(session, kind=partial(_PlainTabletHost, **link))
        return await run_here(session, kind=partial(TabletHost, **link))
