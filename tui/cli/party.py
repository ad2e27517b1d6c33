"""`party`: one table, on this screen and on the phones in the room."""

import asyncio
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from rules.game import Game
from rules.games import GAMES, find_game
from tui.cli.here import run_here
from tui.cli.hosting import hosting, prepare, sole_server
from tui.cli.shared import complain, data_folder, flags, need_terminal
from tui.core.clock import Clock
from tui.core.refusal import checked_by_the_rules
from tui.home import HomeVisit
from tui.party.app import SharedScreen
from tui.party.hall import PartyAdmission, PartyHall
from tui.party.visit import ScreenVisit
from tui.serve.gate import Gate
from tui.serve.limits import MAX_PLAYERS
from tui.serve.ports import PortTaken
from tui.serve.server import Server
from tui.serve.web.door import WebDoor
from tui.serve.web.site import parse_url
from tui.store import Store

# With none given, these are tried in turn, and then any that is free.
PORTS = range(8080, 8090)


def party(args: Namespace) -> int:
    with checked_by_the_rules():
        game = args.game and find_game(args.game)
    args.url = args.url and parse_url(args.url)
    need_terminal()
    prepare(MAX_PLAYERS)
    with closing(Store(folder := data_folder(args), Clock())) as store, sole_server(folder):
        status = asyncio.run(_party(args, game, store, folder))
    if store.trouble:
        complain(f"not everything could be saved: {store.trouble}")
    return status


async def _open(door: WebDoor, args: Namespace, known: int) -> None:
    """Phones come back by themselves only to the port that they know."""
    for port in (*filter(None, [known]), *PORTS) if args.web_port is None else ():
        with suppress(PortTaken):
            return await door.open(args.host, port, args.url)
    return await door.open(args.host, args.web_port or 0, args.url)


async def _party(args: Namespace, game: Game | None, store: Store, folder: Path) -> int:
    # The shared screen looks as the lobby does at this keyboard.
    home = HomeVisit(store, store.clock, flags(args))
    chosen = {setting.key: home.pref(setting.key) for setting in home.preferences}
    hall = PartyHall(store, store.clock, chosen["pace"])
    server = Server(hall, Gate(store.clock), {"family": "on"} if chosen["family"] == "on" else {})
    for_everyone = min(GAMES.values(), key=lambda each: each.hidden_hands)
    table = hall.tonights_table(game, for_everyone)
    door = WebDoor(server, PartyAdmission(server, table))
    async with hosting(server, folder, log_on_screen=False) as doors:
        await _open(door, args, table.port)
        doors.append(door)
        table.port, hall.invitation = door.port, door.site.table_url
        hall.record(table)
        return await run_here(ScreenVisit(server, table, chosen), kind=SharedScreen)
