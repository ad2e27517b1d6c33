"""`sums` and `progress`."""

import json
from argparse import Namespace
from typing import Any

import tui.games  # noqa: F401
from rules.names import parse_name
from tui.cli.play import run_app
from tui.cli.players import guests_called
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

    async def opening(session: Session) -> Activity:
        if name:
            session.preferences.remember("pupil", name)
        return activities()[_SUMS]

    # The lobby is one key away from the child.
    args.family = True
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


def progress(args: Namespace) -> int:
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
