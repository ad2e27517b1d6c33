"""`party`: one table, on this screen and on the phones in the room."""

import asyncio
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from rules.game import Game
from rules.games import GAMES, find_game
from tui.cli.here import run_here, run_in_plain_lines
from tui.cli.hosting import hosting, prepare, sole_server
from tui.cli.rule_flags import settings_asked_for
from tui.cli.shared import complain, data_folder, flags, is_plain, need_terminal
from tui.core.clock import Clock
from tui.core.limits import MAX_PLAYERS
from tui.core.refusal import Refused, checked_by_the_rules
from tui.party.address import AddressChoice
from tui.party.app import SharedScreen
from tui.party.guest import party_page
from tui.party.table import PartyDirectory
from tui.plain.app import PlainApp
from tui.serve.server import Server
from tui.serve.web.door import WebDoor
from tui.serve.web.session import Visit
from tui.serve.web.site import parse_url
from tui.serve.web.television import Television
from tui.serve.web.usual_ports import open_on_a_usual_port
from tui.session.gate import Gate
from tui.session.session import Session
from tui.store import Store
from tui.tables.config import TableConfig


class _PlainSharedScreen(PlainApp, SharedScreen):
    """For a host who reads plain lines."""


def _default_game() -> Game:
    """One with no hidden hands, so that those without a phone can play it on the shared screen."""
    return next(game for game in GAMES.values() if not game.hidden_hands)


def _rules_asked_for(game: Game, args: Namespace) -> TableConfig | None:
    if args.preset is None and not args.rule:
        return None
    config = TableConfig(game, seats=())
    for key, value in settings_asked_for(game, args).items():
        if "," in value:
            raise Refused(f"--rule {key} takes one value at a party: give each guest their own in Seats")
        config = config.choosing(game.setting(key), value)
    return config


def party(args: Namespace) -> int:
    args.host = getattr(args, "host", "0.0.0.0")
    with checked_by_the_rules():
        game = find_game(args.game) if args.game else None
        rules = _rules_asked_for(game or _default_game(), args)
    if args.url:
        # A bad one is refused before anything is opened.
        parse_url(args.url)
    need_terminal()
    prepare(MAX_PLAYERS)
    folder = data_folder(args)
    with closing(Store(folder, Clock())) as store, sole_server(folder):
        status = asyncio.run(_party(args, game, rules=rules, store=store, folder=folder))
    if store.trouble:
        complain(f"not everything could be saved: {store.trouble}")
    return status


async def _party(args: Namespace, game: Game | None, *, rules: TableConfig | None, store: Store, folder: Path) -> int:
    # The shared screen takes its theme, pace and other settings from those saved on this computer.
    keyboard = Session.at_keyboard(store, flags(args))
    preferences = keyboard.preferences
    own_flags = {setting.key: preferences.get(setting.key) for setting in preferences.settings}
    own_flags["lang"] = getattr(args, "lang", "")
    guests_flags = {"family": "on"} if own_flags["family"] == "on" else {}
    directory = PartyDirectory(store, pace=own_flags["pace"])
    room = directory.tonights_party(rules.game if rules else game, default=_default_game())
    if rules:
        room.set_rules_of(rules.game, rules.settings)
    # The table's code is the party's invitation.
    server = Server(directory, Gate(store.clock, invitation=lambda: room.code), flags=guests_flags)
    door = WebDoor(server, visits={"": Visit(party_page(room)), "screen": Visit(Television)})
    async with hosting(server, folder, log_on_screen=False) as doors:
        await open_on_a_usual_port(door, args.host, args.web_port, url=args.url, known_port=room.port)
        doors.append(door)
        room.port = door.port
        addresses = AddressChoice(door.sites, store.documents, on_change=room.announce)
        directory.invitation = addresses.table_url
        directory.save(room)
        server.venue.keep_following_store()
        session = server.venue.shared_screen(own_flags)
        if is_plain(args, preferences.get("plain")):
            return await run_in_plain_lines(session, kind=partial(_PlainSharedScreen, addresses=addresses))
        return await run_here(session, kind=partial(SharedScreen, addresses=addresses))
