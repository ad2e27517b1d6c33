"""`sums` and `progress`."""

import json
from argparse import Namespace
from typing import Any

import tui.games  # noqa: F401
from rules.names import name_key, parse_name
from tui.cli import progress_table
from tui.cli.play import run_app
from tui.cli.players import is_listed, people_called
from tui.cli.records import reading
from tui.cli.shared import complain
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people.person import HANDLE_PREFIX, Person
from tui.presenters.game_ui import Activity, activities
from tui.session.session import Session
from tui.store import Store

_SUMS = "sums"


def sums(args: Namespace) -> int:
    with checked_by_the_rules():
        name = None if args.player is None else parse_name(args.player)

    if args.web_port is not None:
        from tui.cli.tablet import tablet

        return tablet(args, name)

    async def opening(session: Session) -> Activity:
        if name:
            session.choose_child(session.household.child_called(name))
        return activities()[_SUMS]

    # The lobby is one key away from the child.
    args.family = "on"
    return run_app(args, opening)


def _report(store: Store, person: Person) -> dict[str, Any]:
    return {"player": person.name, **activities()[_SUMS].report(store, person)}


def _find_pupil(store: Store, name: str) -> Person:
    """Of namesakes it takes the first who has done sums: the one at this keyboard, the name's holder, or another."""
    people = sorted(people_called(store, name), key=lambda person: person.id not in store.people.keyboard.household)
    if not people:
        raise Refused(f"nobody called {name} has played here")
    pupil = max(people, key=lambda person: (_report(store, person)["hands"] > 0, bool(store.sums.of(person))))
    for other in people:
        if other is not pupil and store.sums.of(other):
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
        people = [person for person in store.people.everyone() if is_listed(store, person)]
        people.sort(key=lambda person: (name_key(person.name), person.is_guest))
        rows = [progress_table.row_of(_report(store, person), person.handle) for person in people]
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
    with reading(args) as store:
        report = _report(store, _find_pupil(store, name))
    if args.json:
        print(json.dumps(report))
    else:
        _print_report(report)
    return 0
