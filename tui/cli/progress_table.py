"""`progress --all`: a row for everyone, as text, JSON or CSV."""

import csv
import json
import sys
from typing import Any, NamedTuple

from rich.cells import cell_len

_HEADINGS = ("player", "level", "hands", "right", "facts known", "to practise", "last day")
# A spreadsheet reads these as values, although they begin with a letter.
_SPREADSHEET_WORDS = ("true", "false")


class Row(NamedTuple):
    player: str
    level: str
    hands: int
    # Of the hands on the days that are kept, at the first try. It is None with no hands.
    share_right: float | None
    facts_known: int
    practise: list[str]
    last_day: str | None
    # It tells namesakes apart.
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


def _kept_as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    is_plainly_text = name[0].isalpha() and not any(character.isdigit() for character in name)
    return name if is_plainly_text and name.lower() not in _SPREADSHEET_WORDS else f"'{name}"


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
    for row in rows:
        share = "-" if row.share_right is None else f"{row.share_right:.0%}"
        practise = " ".join(row.practise) or "-"
        lines.append(
            (row.player, row.level, str(row.hands), share, str(row.facts_known), practise, row.last_day or "-")
        )
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        print("  ".join(cells).rstrip())
