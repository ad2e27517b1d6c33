"""`players`: a server's people. These work while it runs, and it sees a change within a second."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rules.messages import plural
from rules.names import parse_name
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import BROWSER, GUARDIAN, HANDLE_PREFIX, OWNER_KEY, Credential, Person
from tui.store import FILE_NAME, Store
from tui.store.players import Players

_LONGEST_NAME_SHOWN = 24


@contextmanager
def _open_store(args: Namespace, *, read_only: bool = False) -> Iterator[Store]:
    """Raises Refused at the end if the store was in trouble. It never creates a store."""
    folder = data_folder(args)
    store = Store(folder, read_only=read_only or not (folder / FILE_NAME).exists())
    try:
        with closing(store):
            yield store
    finally:
        if store.trouble:
            raise Refused(store.trouble)


def is_listed(players: Players, player: Person) -> bool:
    return player.holds_name or player.banned or players.has_record(player)


def guests_called(players: Players, name_or_handle: str) -> list[Person]:
    """Returns the guest with this handle; or the one who holds this name, and then those who have lost it."""
    if not name_or_handle.startswith(HANDLE_PREFIX):
        return players.namesakes(name_or_handle)
    return [player for player in players.guests() if player.handle == name_or_handle and is_listed(players, player)]


def _find(players: Players, name: str) -> Person:
    people = guests_called(players, name)
    if not people:
        shown = name[:_LONGEST_NAME_SHOWN]
        raise Refused(f"nobody here is called {shown!r}: `cardtable players` lists those who are")
    if len(people) > 1 and not people[0].holds_name:
        handles = ", ".join(player.handle for player in people)
        raise Refused(f"several people have been called {name}: give one of the handles {handles}")
    return people[0]


def _as_json(player: Person, games: int) -> str:
    return json.dumps(
        {
            "name": player.name,
            "games": games,
            "keys": sorted(player.keys),
            "code": bool(player.seat_codes),
            "banned": player.banned,
            "holds_name": player.holds_name,
            "handle": player.handle,
            "progress": player.has_progress,
            "browser": player.has_browser,
        }
    )


def _as_text(player: Person, games: int) -> str:
    facts = [str(plural("{count} game", "{count} games", games))]
    if player.has_progress:
        facts.append("progress")
    if player.keys:
        facts.append(str(plural("{count} key", "{count} keys", len(player.keys))))
    if player.seat_codes:
        facts.append("a seat code")
    if player.has_browser:
        facts.append("a browser")
    if player.banned:
        facts.append("banned")
    if GUARDIAN in player.prefs and not player.holds_name:
        facts.append(f"a child who plays with {HANDLE_PREFIX}{player.prefs[GUARDIAN]}")
    elif not player.holds_name:
        facts.append("no longer holds this name")
    return f"{player.name}: {', '.join(facts)} ({player.handle})"


def show(args: Namespace) -> int:
    as_json = "json" in args
    describe = _as_json if as_json else _as_text
    lines = []
    with _open_store(args, read_only=True) as store:
        for player in store.players.guests():
            if is_listed(store.players, player):
                lines.append(describe(player, store.players.games_played(player)))
    for line in lines:
        print(line)
    if not lines and not as_json:
        print("Nobody has played on this server yet.")
    return 0


def rename(args: Namespace) -> int:
    with checked_by_the_rules():
        name = parse_name(args.new)
    with _open_store(args) as store:
        players = store.players
        player = _find(players, args.old)
        if not looks(name):
            raise Refused("that name would show as nothing")
        for other in players.names():
            is_own = player.holds_name and other == player.name
            if not is_own and looks(other) & looks(name):
                raise Refused(f"{other} has that name, or one just like it: rename them, or free it, first")
        players.give_name(player, name)
    print(f"{args.old} is now {name}.")
    return 0


def code(args: Namespace) -> int:
    new_code = codes.new_seat_code()
    with _open_store(args) as store:
        players = store.players
        player = _find(players, args.name)
        # Someone who has lost their code has probably come without it, and left an empty namesake.
        if not players.has_record(player):
            namesakes = guests_called(players, args.name)
            player = max(namesakes, key=lambda guest: (players.has_record(guest), players.games_played(guest)))
        # A browser's name stays held until the new code is typed.
        credential = Credential("code", codes.hashed(new_code), login=BROWSER if player.has_browser else "")
        # Whoever found the lost one must not get in with it.
        players.change_credentials(player, add=[credential], drop=player.seat_codes)
    print(new_code)
    return 0


def free(args: Namespace) -> int:
    with _open_store(args) as store:
        player = _find(store.players, args.name)
        store.players.release_name(player)
    print(f"The name {player.name} is free, once nobody is connected under it. Its holder was {player.handle}.")
    return 0


def merge(args: Namespace) -> int:
    # The other commands need not wait for the games to be imported.
    from tui.serve.merging import merge_people

    with _open_store(args) as store:
        source = _find(store.players, args.source)
        target = _find(store.players, args.target)
        if source.id == target.id:
            raise Refused("those are one person: tell namesakes apart by the handles that `cardtable players` lists")
        if OWNER_KEY in source.keys:
            raise Refused(f"{source.name} is the owner, at the server's own terminal: merge the other into them")
        merged = merge_people(store, source, into=target)
    print(f"{source.name} is merged into {merged.name} ({merged.handle}).")
    return 0


def ban(args: Namespace) -> int:
    with _open_store(args) as store:
        player = _find(store.players, args.name)
        if OWNER_KEY in player.keys:
            raise Refused(f"{player.name} is the owner, at the server's own terminal")
        store.players.ban(player, banned=True)
    print(f"{player.name} is banned.")
    return 0


def unban(args: Namespace) -> int:
    with _open_store(args) as store:
        player = _find(store.players, args.name)
        store.players.ban(player, banned=False)
    print(f"{player.name} is no longer banned.")
    return 0
