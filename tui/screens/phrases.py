"""Words that several screens share."""

from functools import lru_cache

from rules.game import Event, Verdict
from rules.messages import Message
from rules.seating import Joined, Left
from tui.screens.kit import KITS, Kit
from tui.screens.view_parts import room_of
from tui.tables.config import Seat, TableConfig
from tui.tables.view import TableView
from tui.widgets.line import DOT, Line, inked, join, with_chips
from tui.widgets.look import Look
from tui.widgets.words import Talk


def heading(title: str, subject: str = "") -> Line:
    return join(DOT, (inked(title, "accent"), *(inked(part) for part in subject.split(" · ") if part)))


def seat_kind(seat: Seat) -> str:
    return f"{seat.bot} bot" if seat.bot else "person"


def seat_tags(config: TableConfig, seat: Seat) -> list[str]:
    """`3 reds`, `learner`"""
    setting = config.game.handicap
    handicap = [f"{config.handicap_of(seat)} {setting.key}"] if setting and seat.handicap else []
    return handicap + ["learner"] * seat.learner


def verdict_lines(kit: Kit, verdict: Verdict) -> list[Line]:
    line = kit.verdict_line(verdict)
    if verdict.better:
        move, why = verdict.better
        line += inked("Better: ", "good") + kit.move_line(move) + with_chips(f", as {why}.", "text")
    return [line, *filter(None, [kit.verdict_aside(verdict)])]


@lru_cache(maxsize=4096)
def event_line(kit: Kit, event: Event, name: str) -> Line:
    if isinstance(event, Joined | Left):
        return inked(f"{name} {'joins' if isinstance(event, Joined) else 'leaves'} the game", "dim")
    return kit.log_line(event, name)


def chat_lines(view: TableView, count: int, look: Look) -> tuple[Line, ...]:
    return tuple(
        inked(f"{speaker}› ", "accent")
        + inked(text.encode("ascii", "replace").decode() if look.ascii else text, "strong")
        for text, speaker in room_of(view).chat[-count:]
    )


def table_talk(view: TableView, count: int, look: Look, *, moves: bool = True) -> Talk:
    kit, names = KITS[view.game.key], view.play.position.players if view.play else ()
    entries = view.log if names and moves else [entry for entry in view.log if isinstance(entry, Message)]
    news = tuple(
        inked(str(entry), "dim") if isinstance(entry, Message) else event_line(kit, entry, names[entry.seat])
        for entry in entries[-count:]
    )
    return Talk(news, chat_lines(view, count, look), moves)
