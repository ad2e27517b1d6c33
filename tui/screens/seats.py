"""Choosing who sits where before a game, and handing a seat to a bot during one."""

from collections.abc import Callable
from typing import Any

from rules.bots import LEVELS
from rules.names import parse_name, parse_names
from tui.room.plan import Plan, Refused, Seat, bot_seat
from tui.room.shared import SharedTable
from tui.room.table import Table
from tui.screens.menu import MenuPage, dial, dial_keys, turned
from tui.screens.page import Key, Navigator
from tui.screens.telling import DOT, seat_kind
from tui.widgets.line import Line, say
from tui.widgets.look import Look
from tui.widgets.sheet import SheetValue

LEVEL_HELP = {
    None: "A person at this keyboard.",
    "easy": "An easy bot does the first thing that works: good for beginners.",
    "normal": "A normal bot plays sensibly.",
    "hard": "A hard bot plays to win.",
}


def counts_penalties(plan: Plan, look: Look) -> bool:
    """Whether there is a choice of what to count."""
    return "cap" in (setting.key for setting in plan.game.settings) and not look.family


def unit_cell(seat: Seat, plan: Plan, look: Look) -> Line:
    return say(f"counts {look.unit(seat.points)}s", "dim") if counts_penalties(plan, look) else ()


class SeatsPage(MenuPage):
    def __init__(self, nav: Navigator, plan: Plan, changed: Callable[[], None]) -> None:
        super().__init__(nav)
        self._plan, self._changed = plan, changed
        self.topic = plan.game.key

    def length(self) -> int:
        return len(self._plan.seats)

    def keys(self) -> list[Key]:
        plan, look = self._plan, self.nav.look
        room, seat = len(plan.seats) < plan.capacity[-1], plan.seats[self.cursor]
        return [
            Key("enter", "Done", self.nav.back, "go back; changes are kept"),
            Key(
                "a",
                "Add person",
                lambda: self.ask("Name", self._add_person),
                "seat a person, by name",
                True,
                room,
            ),
            Key("b", "Add bot", lambda: self._add(bot_seat("normal", plan.seats)), "seat a bot", True, room),
            Key("n", "Name", lambda: self.ask("Name", self._rename, suggestion=seat.name), "rename this seat"),
            Key("x delete backspace", "Remove", self._remove, "remove this seat", self.length() > 1),
            Key(
                "p",
                "Points",
                lambda: self._set(points=not seat.points),
                "count points",
                counts_penalties(plan, look),
            ),
            *dial_keys(self._turn, "a person, or a bot of each level"),
            Key(
                "m",
                "Move up",
                self._move_up,
                "move this seat earlier; the first seat starts",
                self.cursor > 0,
            ),
            *self.cursor_keys(),
        ]

    def _set(self, **changes: Any) -> None:
        self._plan.seats[self.cursor] = self._plan.seats[self.cursor]._replace(**changes)
        self._changed()

    def _turn(self, by: int) -> None:
        kind = turned(("", *LEVELS), self._plan.seats[self.cursor].bot or "", by)
        self._set(bot=kind or None)

    def _rename(self, text: str) -> None:
        others = [seat.name for at, seat in enumerate(self._plan.seats) if at != self.cursor]
        self._set(name=parse_names([*others, text])[-1])

    def _add_person(self, text: str) -> None:
        self._add(Seat(parse_name(text)))

    def _add(self, seat: Seat) -> None:
        self._plan.add(seat)
        self.cursor = self.length() - 1
        self._changed()

    def _remove(self) -> None:
        del self._plan.seats[self.cursor]
        self._changed()

    def _move_up(self) -> None:
        self._plan.seats.insert(self.cursor - 1, self._plan.seats.pop(self.cursor))
        self.cursor -= 1
        self._changed()

    def fill(self) -> None:
        plan, look = self._plan, self.nav.look
        taken = f"{len(plan.seats)} of {plan.capacity[-1]} seats"
        self.head(say("Seats", "accent") + DOT + say(plan.game.title), say(taken, "dim"))
        rows = tuple(
            (say(seat.name), dial(seat_kind(seat).center(10), at == self.cursor), unit_cell(seat, plan, look))
            for at, seat in enumerate(plan.seats)
        )
        self.sheet.value = SheetValue(rows, self.cursor, centred=True)
        tips = "↑↓ chooses a seat · ←→ person or bot" + " · p counts points" * counts_penalties(plan, look)
        self.message.value = (self.notice or say(LEVEL_HELP[plan.seats[self.cursor].bot]), say(tips, "dim"))


class StandInPage(MenuPage):
    def __init__(self, nav: Navigator, table: Table) -> None:
        super().__init__(nav)
        self._table = table
        self.topic = table.plan.game.key
        held = table.held_by(self.visit.who)
        to_act = table.match.state.to_act if table.match else None
        self.cursor = to_act if to_act is not None and to_act in held else next(iter(held), 0)

    @property
    def _seats(self) -> list[Seat]:
        return self._table.match.seats if self._table.match else []

    def length(self) -> int:
        return len(self._seats)

    def keys(self) -> list[Key]:
        table, seat, who = self._table, self._seats[self.cursor], self.visit.who
        own = not table.served or seat.key == who
        other = isinstance(table, SharedTable) and table.runs(who) and not own and seat.key in table.people
        swap = "Give back" if seat.stand_in else "Hand to a bot"
        return [
            Key("enter", "Done", self.nav.back, "go back to the table"),
            Key(
                "space b left right",
                swap,
                self._swap,
                "let a bot play this seat, or give it back",
                not seat.bot,
            ),
            Key(
                "p",
                "Points",
                self._points,
                "count points",
                own and counts_penalties(table.plan, self.nav.look),
            ),
            Key("x", "Remove", self._remove, "remove this player from the table", other),
            *self.cursor_keys(),
        ]

    def _swap(self) -> None:
        if not self._table.may_hand_over(self.visit.who, self.cursor):
            raise Refused("only the table's host can do that for someone else")
        self._table.hand_over(self.cursor, not self._seats[self.cursor].stand_in)

    def _points(self) -> None:
        seat = self._seats[self.cursor]
        self._table.count_points(seat.key, not seat.points)
        if self._table.served:
            self.visit.remember("points", not seat.points)

    def _remove(self) -> None:
        assert isinstance(self._table, SharedTable)
        self._table.unseat(self._seats[self.cursor].key, barred=True)

    def fill(self) -> None:
        plan = self._table.plan
        self.head(say("Seats", "accent") + DOT + say(plan.game.title))
        rows = tuple(
            (
                say(seat.name),
                say("a bot stands in", "warn") if seat.stand_in else say(seat_kind(seat).ljust(15)),
                unit_cell(seat, plan, self.nav.look),
            )
            for seat in self._seats
        )
        self.sheet.value = SheetValue(rows, self.cursor, centred=True)
        self.message.value = (self.notice or say("Someone has to go? A bot can play their seat until they are back."),)
