"""`sums` and `progress`."""

import json
from argparse import Namespace
from typing import Any

import tui.games  # noqa: F401
from rules.names import name_key, parse_name
from tui.cli import progress_table
from tui.cli.play import run_app
from tui.cli.players import guests_called, is_listed
from tui.cli.records import reading
from tui.cli.shared import complain
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players.person import HANDLE_PREFIX, Person
from tui.presenters.game_ui import Activity, activities
from tui.session.session import Session

_SUMS = "sums"


def sums(args: Namespace) -> int:
    with checked_by_the_rules():
        name = None if args.player is None else parse_name(args.player)

    if args.web_port is not None:
        from tui.cli.tablet import tablet

        return tablet(args, name)

    async def opening(session: Session) -> Activity:
        if name:
            session.identity.children.choose(name)
        return activities()[_SUMS]

    # The lobby is one key away from the child.
    args.family = "on"
    return run_app(args, opening)


def _report(person: Person) -> dict[str, Any]:
    return {"player": person.name, **activities()[_SUMS].report(person.prefs.get(_SUMS))}


def _find_pupil(args: Namespace, name: str) -> Person:
    """Of namesakes it takes the first who has done sums: the one at this keyboard, the name's holder, or another."""
    people = []
    with reading(args) as store:
        if store.players.known_at_keyboard(name):
            people.append(store.players.at_keyboard(name))
        people += guests_called(store.players, name)
    if not people:
        raise Refused(f"nobody called {name} has played here")
    pupil = max(people, key=lambda person: (_report(person)["hands"] > 0, _SUMS in person.prefs))
    for other in people:
        if other is not pupil and other.id and _SUMS in other.prefs:
            complain(f"another {other.name} has progress too: `cardtable progress {other.handle}` shows it")
    return pupil


def _print_report(report: dict[str, Any]) -> None:
    hands = "1 hand" if report["hands"] == 1 else f"{report['hands']} hands"
    print(f"{report['player']}: {hands} of Sums, now at the level '{report['level']}'")
    for status in ("known", "learning"):
        facts = [fact for fact, details in report["facts"].items() if details["status"] == status]
        print(f"{status}:", " ".join(facts) or "none")
    print("to practise:", " ".join(report["practise"]) or "none")


def _progress_of_all(args: Namespace) -> int:
    with reading(args) as store:
        players = store.players
        guests = [guest for guest in players.guests() if is_listed(players, guest)]
        people = [*players.everyone_at_keyboard(), *guests]
    people.sort(key=lambda person: name_key(person.name))
    rows = [
        progress_table.row_of(_report(person), person.handle if person.id else None) for person in people if person.name
    ]
    if args.json:
        progress_table.print_json(rows)
    elif args.csv:
        progress_table.print_csv(rows)
    else:
        progress_table.print_text(rows)
    return 0


def progress(args: Namespace) -> int:
    if args.all:
        return _progress_of_all(args)
    if args.csv:
        raise Refused("--csv is for the table that --all prints")
    name = args.name
    if not name.startswith(HANDLE_PREFIX):
        with checked_by_the_rules():
            name = parse_name(name)
    report = _report(_find_pupil(args, name))
    if args.json:
        print(json.dumps(report))
    else:
        _print_report(report)
    return 0
