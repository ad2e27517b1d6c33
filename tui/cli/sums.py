"""`sums` and `progress`."""

import json
from argparse import Namespace

import tui.games  # noqa: F401
from rules.names import parse_name
from tui.cli.play import run_app
from tui.cli.records import reading
from tui.core.refusal import Refused, checked_by_the_rules
from tui.core.text import counted
from tui.screens.kit import Room, rooms
from tui.visit import Visit

_ROOM = "sums"


def sums(args: Namespace) -> int:
    with checked_by_the_rules():
        name = None if args.player is None else parse_name(args.player)

    async def opening(visit: Visit) -> Room:
        if name:
            visit.remember("pupil", name)
        return rooms()[_ROOM]

    # The lobby is one key away from the child.
    args.family = True
    return run_app(args, opening)


def progress(args: Namespace) -> int:
    with checked_by_the_rules():
        name = parse_name(args.name)
    with reading(args) as store:
        players = store.players
        people = [players.at_keyboard(name)] * players.known_at_keyboard(name)
        people += filter(None, [players.named(name)])
    if not people:
        raise Refused(f"nobody called {name} has played here")
    # Someone at this keyboard comes before a server's guest of the same name, unless only the guest has done sums.
    person = min(people, key=lambda each: _ROOM not in each.prefs)
    report = {"player": person.name, **rooms()[_ROOM].report(person.prefs.get(_ROOM))}
    if args.json:
        print(json.dumps(report))
        return 0
    print(f"{person.name}: {counted(report['hands'], 'hand')} of Sums, now at the level '{report['level']}'")
    for status in ("known", "learning"):
        print(
            f"{status}:", " ".join(fact for fact, each in report["facts"].items() if each["status"] == status) or "none"
        )
    print("to practise:", " ".join(report["practise"]) or "none")
    return 0
