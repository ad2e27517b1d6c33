"""`players`: a server's people. These work while it runs, and it sees a change within a second."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rules.messages import plural
from rules.names import name_key, parse_name
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import OWNER_KEY, Credential, Person
from tui.store import FILE_NAME, Store
from tui.store.players import Players


@contextmanager
def _open_players(args: Namespace, *, read_only: bool = False) -> Iterator[Players]:
    """Raises Refused at the end if the store was in trouble. It never creates a store."""
    folder = data_folder(args)
    store = Store(folder, read_only=read_only or not (folder / FILE_NAME).exists())
    try:
        with closing(store):
            yield store.players
    finally:
        if store.trouble:
            raise Refused(store.trouble)


def _find(players: Players, name: str) -> Person:
    player = players.named(name)
    if player is None:
        raise Refused(f"nobody here is called {name[:24]!r}: `cardtable players` lists those who are")
    return player


def _seat_codes(player: Person) -> list[Credential]:
    return [credential for credential in player.credentials if credential.kind == "code"]


def _as_json(player: Person, games: int) -> str:
    return json.dumps(
        {
            "name": player.name,
            "games": games,
            "keys": sorted(player.keys),
            "code": bool(_seat_codes(player)),
            "banned": player.banned,
            "holds_name": player.holds_name,
        }
    )


def _as_text(player: Person, games: int) -> str:
    facts = [str(plural("{count} game", "{count} games", games))]
    if player.keys:
        facts.append(str(plural("{count} key", "{count} keys", len(player.keys))))
    if _seat_codes(player):
        facts.append("a seat code")
    if player.banned:
        facts.append("banned")
    if not player.holds_name:
        facts.append("someone else has this name now")
    return f"{player.name}: {', '.join(facts)}"


def show(args: Namespace) -> int:
    as_json = "json" in args
    describe = _as_json if as_json else _as_text
    lines = []
    with _open_players(args, read_only=True) as players:
        for player in players.guests():
            games = players.games_played(player)
            if player.holds_name or games:
                lines.append(describe(player, games))
    for line in lines:
        print(line)
    if not lines and not as_json:
        print("Nobody has played on this server yet.")
    return 0


def rename(args: Namespace) -> int:
    with checked_by_the_rules():
        name = parse_name(args.new)
    with _open_players(args) as players:
        player = _find(players, args.old)
        if not looks(name):
            raise Refused("that name would show as nothing")
        for other in players.names():
            if other != player.name and looks(other) & looks(name):
                raise Refused(f"{other} has that name, or one just like it: rename them first")
        players.give_name(player, name)
    print(f"{args.old} is now {name}.")
    return 0


def code(args: Namespace) -> int:
    new_code = codes.new_seat_code()
    with _open_players(args) as players:
        player = _find(players, args.name)
        # Someone who has lost their code has probably come without it, and left an empty namesake.
        if not players.games_played(player):
            namesakes = [guest for guest in players.guests() if name_key(guest.name) == name_key(player.name)]
            player = max([player, *namesakes], key=players.games_played)
        # Whoever found the lost one must not get in with it.
        players.change_credentials(player, add=[Credential("code", codes.hashed(new_code))], drop=_seat_codes(player))
    print(new_code)
    return 0


def ban(args: Namespace) -> int:
    with _open_players(args) as players:
        player = _find(players, args.name)
        if OWNER_KEY in player.keys:
            raise Refused(f"{player.name} is the owner, at the server's own terminal")
        players.ban(player, banned=True)
    print(f"{player.name} is banned.")
    return 0


def unban(args: Namespace) -> int:
    with _open_players(args) as players:
        player = _find(players, args.name)
        players.ban(player, banned=False)
    print(f"{player.name} is no longer banned.")
    return 0
