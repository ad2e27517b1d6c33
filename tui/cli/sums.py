"""`sums` and `progress`."""

import csv
import json
import re
import sys
from argparse import Namespace
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from babel.dates import get_month_names
from rich.cells import cell_len

from rules.names import name_key, parse_name
from tui.cli.play import run_app
from tui.cli.players import is_listed, people_called
from tui.cli.records import reading
from tui.cli.shared import complain
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people.person import HANDLE_PREFIX, Person
from tui.session.session import Session
from tui.store import Store
from tui.sums.progress import progress_of
from tui.sums.tutor import report
from tui.words.languages import LANGUAGES

_HEADINGS = ("player", "level", "hands", "right", "facts known", "to practise", "last day")
# A spreadsheet reads these as values, although they begin with a letter.
_SPREADSHEET_WORDS = ("true", "false")


def sums(args: Namespace) -> int:
    with checked_by_the_rules():
        name = None if args.player is None else parse_name(args.player)

    if args.web_port is not None:
        # The server's code is loaded only for this.
        from tui.cli.hosting import host
        from tui.cli.tablet import TabletPlan

        return host(TabletPlan(name, args.web_port), args)

    async def opening(session: Session) -> str:
        if name:
            session.choose_child(session.household.child_called(name))
        return "sums"

    # The lobby is one key away from the child.
    args.family = "on"
    return run_app(args, opening)


def _report_of(store: Store, person: Person) -> dict[str, Any]:
    return {"player": person.name, **report(progress_of(store, person))}


def _find_pupil(store: Store, name: str) -> Person:
    """Of namesakes it takes the first who has done sums: the one at this keyboard, the name's holder, or another."""
    people = sorted(people_called(store, name), key=lambda person: person.id not in store.people.keyboard.household)
    if not people:
        raise Refused(f"nobody called {name} has played here")
    pupil = max(people, key=lambda person: (_report_of(store, person)["hands"] > 0, bool(store.sums.of(person))))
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
        rows = [row_of(_report_of(store, person), person.handle) for person in people]
    if args.json:
        print_json(rows)
    elif args.csv:
        print_csv(rows)
    else:
        print_text(rows)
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
        report = _report_of(store, _find_pupil(store, name))
    if args.json:
        print(json.dumps(report))
    else:
        _print_report(report)
    return 0


class Row(NamedTuple):
    player: str
    level: str
    hands: int
    # Of the hands on the days that are kept, at the first try. It is None with no hands.
    share_right: float | None
    facts_known: int
    practise: list[str]
    last_day: str | None
    # A handle tells namesakes apart.
    handle: str


def row_of(report: dict[str, Any], handle: str) -> Row:
    days = report["days"]
    hands = sum(day["hands"] for day in days.values())
    right = sum(day["right"] for day in days.values())
    return Row(
        report["player"],
        level=report["level"],
        hands=report["hands"],
        share_right=round(right / hands, 2) if hands else None,
        facts_known=sum(fact["status"] == "known" for fact in report["facts"].values()),
        practise=report["practise"],
        last_day=max(days, default=None),
        handle=handle,
    )


def print_json(rows: list[Row]) -> None:
    for row in rows:
        print(json.dumps(row._asdict()))


@cache
def _dates() -> re.Pattern[str]:
    """Such as `May 2` and `Sept-5`."""
    names = (get_month_names(width, locale=language) for language in LANGUAGES for width in ("wide", "abbreviated"))
    months = {"sept", *(month.rstrip(".") for each in names for month in each.values())}
    return re.compile(rf"({'|'.join(months)})[-. ']*\d[-. \d]*", re.IGNORECASE)


def _kept_as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    is_plainly_text = name[0].isalpha() and not _dates().fullmatch(name) and name.lower() not in _SPREADSHEET_WORDS
    return name if is_plainly_text else f"'{name}"


def print_csv(rows: list[Row]) -> None:
    # Without this mark, Excel does not read the file as UTF-8.
    sys.stdout.write("\ufeff")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        writer.writerow(
            (row._asdict() | {"player": _kept_as_text(row.player), "practise": " ".join(row.practise)}).values()
        )


def print_text(rows: list[Row]) -> None:
    if not rows:
        print("Nobody has played here yet.")
        return
    lines: list[tuple[str, ...]] = [_HEADINGS]
    names = Counter(name_key(row.player) for row in rows)
    for row in rows:
        player = row.player if names[name_key(row.player)] == 1 else f"{row.player} ({row.handle})"
        share = "-" if row.share_right is None else f"{row.share_right:.0%}"
        practise = " ".join(row.practise) or "-"
        lines.append((player, row.level, str(row.hands), share, str(row.facts_known), practise, row.last_day or "-"))
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        print("  ".join(cells).rstrip())
