"""`players`: a server's people. These work while it runs, and it sees a change within a second."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rules.names import name_key, parse_name
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.core.text import counted
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import OWNER_KEY, Credential, Person
from tui.store import FILE_NAME, Store
from tui.store.players import Players


@contextmanager
def _people(args: Namespace, *, read_only: bool = False) -> Iterator[Players]:
    folder = data_folder(args)
    store = Store(folder, read_only=read_only or not (folder / FILE_NAME).exists())
    try:
        with closing(store):
            yield store.players
    finally:
        if store.trouble:
            raise Refused(store.trouble)


def _named(players: Players, name: str) -> Person:
    if player := players.named(name):
        return player
    raise Refused(f"nobody here is called {name[:24]!r}: `cardtable players` lists those who are")


def show(args: Namespace) -> int:
    with _people(args, read_only=True) as players:
        people = [(player, players.games_played(player)) for player in players.guests()]
    people = [(player, games) for player, games in people if player.holds_name or games]
    for player, games in people:
        has_code = any(way.kind == "code" for way in player.credentials)
        if "json" in args:
            facts = {"games": games, "keys": sorted(player.keys), "code": has_code, "banned": player.banned}
            facts["holds_name"] = player.holds_name
            print(json.dumps({"name": player.name, **facts}))
        else:
            credentials = [counted(len(player.keys), "key")] * bool(player.keys) + ["a seat code"] * has_code
            marks = ["banned"] * player.banned + ["someone else has this name now"] * (not player.holds_name)
            print(f"{player.name}: {', '.join([counted(games, 'game'), *credentials, *marks])}")
    if not people and "json" not in args:
        print("Nobody has played on this server yet.")
    return 0


def rename(args: Namespace) -> int:
    with checked_by_the_rules():
        name = parse_name(args.new)
    with _people(args) as players:
        player = _named(players, args.old)
        if not looks(name):
            raise Refused("that name would show as nothing")
        for other in players.names():
            if other != player.name and looks(other) & looks(name):
                raise Refused(f"{other} has that name, or one just like it: rename them first")
        players.give_name(player, name)
    print(f"{args.old} is now {name}.")
    return 0


def code(args: Namespace) -> int:
    with _people(args) as players:
        player, new = _named(players, args.name), codes.new_seat_code()
        # Someone who has lost their code has probably come without it, and left an empty namesake.
        if not players.games_played(player):
            namesakes = (each for each in players.guests() if name_key(each.name) == name_key(player.name))
            player = max((player, *namesakes), key=players.games_played)
        # Whoever found the lost one must not get in with it.
        players.change_credentials(
            player, [Credential("code", codes.hashed(new))], [way for way in player.credentials if way.kind == "code"]
        )
    print(new)
    return 0


def ban(args: Namespace) -> int:
    with _people(args) as players:
        if OWNER_KEY in (player := _named(players, args.name)).keys and args.banned:
            raise Refused(f"{player.name} is the owner, at the server's own terminal")
        players.ban(player, args.banned)
    print(f"{player.name} is {'banned' if args.banned else 'no longer banned'}.")
    return 0
