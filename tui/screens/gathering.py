"""A shared table before its game: friends sit down, and the host starts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.geometry import Region

from rules.bots import LEVELS
from tui.room.plan import Refused, bot_seat
from tui.room.prefs import CLOCK, HINTS, LISTED
from tui.room.shared import SharedTable
from tui.screens.menu import MenuPage, dial_keys, rules_form, turned
from tui.screens.page import Areas, Key, Navigator
from tui.screens.seats import counts_penalties
from tui.screens.table import chat_key, log_lines
from tui.screens.telling import DOT, rules_summary, seat_kind
from tui.widgets.line import Line, say
from tui.widgets.panel import Panel
from tui.widgets.sheet import Row, SheetValue
from tui.widgets.words import Log, Message


class GatheringPage(MenuPage):
    def __init__(self, nav: Navigator, table: SharedTable) -> None:
        super().__init__(nav)
        self.table = table
        self.topic = table.plan.game.key
        self.summary, self.event_log = Message(), Log()
        self._seated: list[str] = []
        self._slipped = False

    def length(self) -> int:
        return len(self.table.plan.seats)

    def catch_up(self) -> None:
        # The cursor follows its player. If they have gone, the next x must not hit whoever slid into their place.
        keys = [seat.key for seat in self.table.plan.seats]
        if keys != self._seated:
            chosen = self._seated[self.cursor] if self._seated else None
            self._slipped = chosen is not None and chosen not in keys
            self.cursor, self._seated = keys.index(chosen) if chosen in keys else 0, keys

    def move(self, by: int) -> None:
        self._slipped = False
        super().move(by)

    def _unless_slipped(self, action: Callable[[], None]) -> None:
        if self._slipped:
            self._slipped = False
            raise Refused("that player has gone")
        action()

    def keys(self) -> list[Key]:
        table, plan, who = self.table, self.table.plan, self.visit.who
        host, seated = table.runs(who), who in table.people
        room, seat = (
            len(plan.seats) < plan.capacity[-1],
            plan.seats[self.cursor] if plan.seats else self.visit.seat,
        )
        removing, remove = host and seat.key != who, partial(table.unseat, seat.key, barred=True)
        return [
            Key("enter", "Start", table.begin, "start the game (the host), or take a free seat", table.may_start(who)),
            Key("enter", "Sit down", self._sit, active=room and not seated),
            Key("b", "Add bot", self._add_bot, "seat a bot", host, room),
            Key(
                "o",
                "Rules",
                lambda: self.nav.show(rules_form(self.nav, plan, table.amended)),
                "set the rules",
                host,
            ),
            Key("x", "Remove", lambda: self._unless_slipped(remove), active=removing),
            Key(
                "x",
                "Leave",
                lambda: self._unless_slipped(self._leave),
                "remove the chosen player (the host), or give up your seat",
                seated and not removing,
            ),
            *chat_key(self, table),
            *dial_keys(self._turn, "change a bot's level", host and bool(seat.bot)),
            Key("p", "Points", self._points, "count points", seated and counts_penalties(plan, self.nav.look)),
            *(self.cursor_keys() if host else []),
        ]

    def way_out(self) -> Key:
        return Key("escape", "Lobby", self.nav.to_lobby, "leave for the lobby, keeping your seat")

    def _sit(self) -> None:
        assert self.visit.guest
        self.visit.guest.hall.join(self.table.code, self.visit.seat)

    def _leave(self) -> None:
        self.table.unseat(self.visit.who)
        self.nav.to_lobby()

    def _add_bot(self) -> None:
        self.table.sit(bot_seat("normal", self.table.plan.seats))

    def _turn(self, by: int) -> None:
        seats = self.table.plan.seats
        seats[self.cursor] = seats[self.cursor]._replace(bot=turned(LEVELS, seats[self.cursor].bot or "", by))
        self.table.amended()

    def _points(self) -> None:
        self.visit.remember("points", not self.visit.seat.points)
        self.table.count_points(self.visit.who, self.visit.seat.points)

    def panels(self) -> list[Panel[Any]]:
        return [self.sheet, self.summary, self.event_log]

    def plan(self, body: Region) -> Areas:
        summary, rest = body.split_horizontal(3 if self.compact else 4)
        rest, message = rest.split_horizontal(-2 if self.compact else -3)
        sheet, log = rest.split_vertical(rest.width * 11 // 20)
        return {self.summary: summary, self.sheet: sheet, self.event_log: log, self.message: message}

    def fill(self) -> None:
        table, plan = self.table, self.table.plan
        self.head(
            say(plan.game.title, "accent") + DOT + say(f"table {table.code}"), seated=self.visit.who in table.people
        )
        clock = "no clock" if plan.option(CLOCK) == "off" else f"{plan.option(CLOCK)} s a move"
        extras = [
            clock,
            *["no hints"] * (plan.option(HINTS) == "off"),
            *["unlisted"] * (plan.option(LISTED) == "off"),
        ]
        self.summary.value = (
            say("Friends join with the code ") + say(f" {table.code} ", "chosen"),
            say(" · ".join([rules_summary(plan), *extras]), "dim"),
            (),
        )
        rows = tuple(map(self._row, range(self.length())))
        self.sheet.value = SheetValue(rows, self.cursor if table.runs(self.visit.who) else None)
        self.event_log.value = log_lines(table, self.event_log.area.height, self)
        self.message.value = (self.notice or self._prompt(),)

    def _row(self, at: int) -> Row:
        table, seat = self.table, self.table.plan.seats[at]
        state = "host" if seat.key == table.host else "here" if table.is_here(seat.key) else "away"
        points = say("points", "dim") if seat.points and counts_penalties(table.plan, self.nav.look) else ()
        return say(seat.name), say(seat_kind(seat) if seat.bot else state, "dim"), points

    def _prompt(self) -> Line:
        table, plan = self.table, self.table.plan
        if not table.runs(self.visit.who):
            host = next((seat.name for seat in plan.seats if seat.key == table.host), "the host")
            return say(
                f"Waiting for {host} to start." + " Or press enter to start now." * table.may_start(self.visit.who)
            )
        if len(plan.seats) < plan.capacity[0]:
            return say("Waiting for players. Press b to add a bot.", "strong")
        return say("Press enter to start when everyone is here.", "strong")
