"""`players`: the people in a store. These work while a server runs, and it sees a change within a second."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rules.messages import plural
from rules.names import name_key, parse_name
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people import codes
from tui.people.lookalikes import looks
from tui.people.person import BROWSER, HANDLE_PREFIX, KEYBOARD, OWNER_KEY, Credential, Person
from tui.store import FILE_NAME, Store
from tui.store.file import exists

_LONGEST_NAME_SHOWN = 24


@contextmanager
def open_store(args: Namespace, *, read_only: bool = False) -> Iterator[Store]:
    """Raises Refused at the end if the store was in trouble. It never creates a store."""
    folder = data_folder(args)
    store = Store(folder, read_only=read_only or not exists(folder / FILE_NAME))
    try:
        with closing(store):
            yield store
    finally:
        if store.trouble:
            raise Refused(store.trouble)


def is_listed(store: Store, person: Person) -> bool:
    """Those who left nothing but a name that they no longer hold are not."""
    people = store.people
    return person.holds_name or person.banned or bool(people.keepers_of(person)) or people.has_record(person)


def people_called(store: Store, name_or_handle: str) -> list[Person]:
    """Returns the person with this handle; or whoever holds this name on the server, and then any namesakes."""
    if name_or_handle.startswith(HANDLE_PREFIX):
        return [person for person in store.people.everyone() if person.handle == name_or_handle]
    return [person for person in store.people.called(name_or_handle) if is_listed(store, person)]


def find(store: Store, name: str, *, guests_first: bool = False) -> Person:
    """Raises Refused unless it means one person.

    With `guests_first`, which is for what only a server's own people have, whoever holds the name there is meant.
    """
    people = people_called(store, name)
    if not people:
        shown = name[:_LONGEST_NAME_SHOWN]
        raise Refused(f"nobody here is called {shown!r}: `cardtable players` lists those who are")
    if guests_first and people[0].holds_name:
        return people[0]
    if len(people) > 1:
        each = "; ".join(f"{person.handle} ({', '.join(_facts(store, person))})" for person in people)
        raise Refused(f"several people are called {people[0].name}, so give a handle: {each}")
    return people[0]


def _as_json(store: Store, person: Person) -> str:
    return json.dumps(
        {
            "name": person.name,
            "games": store.people.games_played(person),
            "keys": sorted(person.keys),
            "code": bool(person.credentials_of("code", "card")),
            "banned": person.banned,
            "holds_name": person.holds_name,
            "handle": person.handle,
            "progress": store.people.has_progress(person),
            "browser": person.has_browser or person.is_pupil,
            "pupil": person.is_pupil,
            "keyboard": person.id in store.people.keyboard.household,
        }
    )


def _facts(store: Store, person: Person) -> list[str]:
    facts = [str(plural("{count} game", "{count} games", store.people.games_played(person)))]
    if store.people.has_progress(person):
        facts.append("progress")
    if person.keys:
        facts.append(str(plural("{count} key", "{count} keys", len(person.keys))))
    if person.credentials_of("code"):
        facts.append("a seat code")
    if person.has_browser:
        facts.append("a browser")
    if person.is_pupil:
        facts.append("a pupil's card")
    if person.banned:
        facts.append("banned")
    for keeper in store.people.keepers_of(person):
        who = "plays" if keeper.household[person.id] is None else "a child who plays"
        facts.append(f"{who} at this keyboard" if keeper.id == KEYBOARD else f"{who} with {keeper.handle}")
    if person.is_guest and not person.holds_name:
        facts.append("no longer holds this name")
    return facts


def _as_text(store: Store, person: Person) -> str:
    return f"{person.name}: {', '.join(_facts(store, person))} ({person.handle})"


def show(args: Namespace) -> int:
    as_json = "json" in args
    describe = _as_json if as_json else _as_text
    with open_store(args, read_only=True) as store:
        lines = [describe(store, person) for person in store.people.everyone() if is_listed(store, person)]
    for line in lines:
        print(line)
    if not lines and not as_json:
        print("Nobody has played here yet.")
    return 0


def _check_name_is_free(store: Store, person: Person, name: str) -> None:
    """A guest's must be free on the server, and anyone's among those who share their keyboard or phone."""
    people = store.people
    if not looks(name):
        raise Refused("that name would show as nothing")
    for other in people.held_names() if person.is_guest else ():
        is_own = person.holds_name and other == person.name
        if not is_own and looks(other) & looks(name):
            raise Refused(f"{other} has that name, or one just like it: rename them, or free it, first")
    for keeper in (person, *people.keepers_of(person)):
        for member in (keeper, *filter(None, map(people.by_id, keeper.household))):
            if member is not person and name_key(member.name) == name_key(name):
                raise Refused(f"{member.name} ({member.handle}) plays at the same keyboard: rename them first")


def rename(args: Namespace) -> int:
    with checked_by_the_rules():
        name = parse_name(args.new)
    with open_store(args) as store:
        person = find(store, args.old)
        _check_name_is_free(store, person, name)
        if person.is_guest:
            store.people.give_name(person, name)
        else:
            store.people.rename(person, name)
    print(f"{args.old} is now {name}.")
    return 0


def _is_only_a_name(store: Store, person: Person) -> bool:
    return not (person.is_pupil or store.people.has_record(person))


def code(args: Namespace) -> int:
    new_code = codes.new_seat_code()
    with open_store(args) as store:
        people = store.people
        person = find(store, args.name, guests_first=True)
        # Someone who has lost their code has probably come without it, and left an empty namesake.
        if _is_only_a_name(store, person):
            namesakes = [each for each in people_called(store, args.name) if each.is_guest] or [person]
            person = max(namesakes, key=lambda guest: (people.has_record(guest), people.games_played(guest)))
        if not person.credentials_of("key", "code") and (person.is_pupil or _is_a_child(store, person)):
            credential = Credential("card", codes.hashed(new_code))
        else:
            # A browser's name stays held until the new code is typed.
            credential = Credential("code", codes.hashed(new_code), login=BROWSER if person.has_browser else "")
        # Whoever found the lost one, or the phone that had it, must not get in.
        person.credentials = person.credentials - set(person.credentials_of(credential.kind, "cookie")) | {credential}
        people.save_now([person], hand_out=lambda: print(new_code, flush=True))
    return 0


def _is_a_child(store: Store, person: Person) -> bool:
    return any(keeper.household[person.id] is not None for keeper in store.people.keepers_of(person))


def free(args: Namespace) -> int:
    with open_store(args) as store:
        person = find(store, args.name, guests_first=True)
        store.people.release_name(person)
    print(f"The name {person.name} is free, once nobody is connected under it. Its holder was {person.handle}.")
    return 0


def merge(args: Namespace) -> int:
    with open_store(args) as store:
        source = find(store, args.source)
        target = find(store, args.target)
        if source is target:
            raise Refused("those are one person: tell namesakes apart by the handles that `cardtable players` lists")
        if OWNER_KEY in source.keys:
            raise Refused(f"{source.name} is the owner, at the server's own terminal: merge the other into them")
        source_name = source.name
        store.merge(source, into=target)
    print(f"{source_name} is merged into {target.name} ({target.handle}).")
    return 0


def ban(args: Namespace) -> int:
    with open_store(args) as store:
        person = find(store, args.name, guests_first=True)
        if OWNER_KEY in person.keys:
            raise Refused(f"{person.name} is the owner, at the server's own terminal")
        if not (person.is_guest or person.credentials):
            raise Refused(f"{person.name} has no key or code of their own to shut out")
        store.people.ban(person, banned=True)
    print(f"{person.name} is banned.")
    return 0


def unban(args: Namespace) -> int:
    with open_store(args) as store:
        person = find(store, args.name, guests_first=True)
        store.people.ban(person, banned=False)
    print(f"{person.name} is no longer banned.")
    return 0


def _has_agreed() -> bool:
    print("Erase them for good? [y/N] ", end="", flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n") or not sys.stdin.isatty():
        print()
    return answer.strip().lower() in ("y", "yes")


def remove(args: Namespace) -> int:
    with open_store(args) as store:
        named = [find(store, name) for name in args.names]
        people = list(dict.fromkeys(each for person in named for each in (person, *store.goes_with(person))))
        print("This erases the name, keys, codes, progress and chat of:")
        for person in people:
            print(f"  {_as_text(store, person)}")
            if others := store.people.games_stored(person) - store.people.games_played(person):
                print("    and", plural("{count} game", "{count} games", others), "that the standings leave out")
        print("Games that they played alone go too, and so does any copy of the store from an upgrade that has them.")
        print("Other people's games stay, with a neutral name in that seat. Your own backups are not touched.")
        if not (args.yes or _has_agreed()):
            raise Refused("nobody was erased: answer y, or add --yes")
        store.erase(people)
        store.scrub()
    print("Erased.")
    return 0
