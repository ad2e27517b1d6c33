"""`party`: one table, on this screen and on the phones in the room."""

from argparse import Namespace
from dataclasses import dataclass
from functools import partial

from rules.game import Game
from rules.games import GAMES, find_game
from tui.cli.here import run_here
from tui.cli.hosting import Listener, Plan, host
from tui.cli.shared import settings_asked_for
from tui.core.refusal import Refused, checked_by_the_rules
from tui.party.guest import PartyGuest
from tui.party.shared_screen import AddressChoice, SharedScreen
from tui.party.table import PartyDirectory
from tui.screens.unattended import Television
from tui.serve.server import Server
from tui.serve.web.door import WebDoor, open_on_a_usual_port
from tui.serve.web.session import Visit
from tui.serve.web.site import parse_url
from tui.session.gate import Gate
from tui.session.session import Session
from tui.tables.config import TableConfig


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
    with checked_by_the_rules():
        game = find_game(args.game) if args.game else None
        rules = _rules_asked_for(game or _default_game(), args)
    if args.url:
        # A bad one is refused before anything is opened.
        parse_url(args.url)
    return host(PartyPlan(game, rules=rules, port=args.web_port, url=args.url), args)


@dataclass
class PartyPlan(Plan):
    game: Game | None = None
    rules: TableConfig | None = None
    port: int | None = None
    url: str | None = None

    def make_server(self, keyboard: Session) -> Server:
        preferences = keyboard.preferences
        directory = PartyDirectory(keyboard.store, pace=preferences.get("pace"))
        party = self._party = directory.tonights_party(self.rules.game if self.rules else self.game, _default_game())
        if self.rules:
            party.set_rules_of(self.rules.game, self.rules.settings)
        # The table's code is the party's invitation.
        gate = Gate(keyboard.clock, invitation=lambda: party.code)
        return Server(directory, gate, flags={"family": "on"} if preferences.get("family") == "on" else {})

    async def open_doors(self, server: Server, address: str, opened: list[Listener]) -> None:
        party = self._party
        directory = server.directory
        door = WebDoor(server, visits={"": Visit(partial(PartyGuest, party)), "screen": Visit(Television)})
        await open_on_a_usual_port(door, address, self.port, url=self.url, known_port=party.port)
        opened.append(door)
        party.port = door.port
        self._addresses = AddressChoice(door.sites, directory.store.documents, on_change=party.announce)
        directory.directions = self._addresses.directions
        directory.save(party)

    async def attend(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        """The shared screen takes its theme, pace and other settings from those saved on this computer."""
        preferences = keyboard.preferences
        own_flags = preferences.flags | {setting.key: preferences.get(setting.key) for setting in preferences.settings}
        session = server.venue.shared_screen(own_flags)
        return await run_here(session, SharedScreen(self._addresses), in_plain_lines=in_plain_lines)
