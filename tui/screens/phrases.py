"""Words that several screens share."""

from functools import lru_cache

from rules.game import Event, Verdict
from tui.screens.kit import KITS, Kit
from tui.tables.plan import Seat
from tui.tables.view import Remark, TableView
from tui.widgets.line import Line, inked
from tui.widgets.look import Look

DOT = inked(" · ", "dim")


def heading(title: str, subject: str = "") -> Line:
    return inked(title, "accent") + (DOT + inked(subject) if subject else ())


def seat_kind(seat: Seat) -> str:
    return f"{seat.bot} bot" if seat.bot else "person"


def verdict_line(kit: Kit, verdict: Verdict) -> Line:
    line = kit.verdict_line(verdict)
    if verdict.better:
        move, reason = verdict.better
        line += inked("Better: ", "good") + kit.move_line(move) + inked(f", as {reason.partition(': ')[2]}.")
    return line


@lru_cache(maxsize=4096)
def _event_line(kit: Kit, event: Event, name: str) -> Line:
    return kit.log_line(event, name)


def _remark_line(remark: Remark, look: Look) -> Line:
    if remark.speaker is None:
        return inked(remark.text, "dim")
    text = remark.text.encode("ascii", "replace").decode() if look.ascii else remark.text
    return inked(f"{remark.speaker}› ", "accent") + inked(text, "strong")


def log_lines(view: TableView, count: int, look: Look) -> tuple[Line, ...]:
    kit, names = KITS[view.plan.game.key], view.position.players if view.position else ()
    entries = [entry for entry in view.log if names or isinstance(entry, Remark)][-count:]
    return tuple(
        _remark_line(entry, look) if isinstance(entry, Remark) else _event_line(kit, entry, names[entry.seat])
        for entry in entries
    )
