"""A shared table before its game: friends sit down, and the host starts."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from rules.bots import LEVELS
from tui.refusal import Refused
from tui.screens.forms import RulesScreen, dial_bindings, turned
from tui.screens.phrases import heading, log_lines, seat_kind
from tui.screens.seated import CHAT, TO_LOBBY, SeatedScreen
from tui.tables.chair import Chair
from tui.tables.plan import CLOCK, HINTS, LISTED
from tui.tables.view import May, Place
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.listing import Listing
from tui.widgets.words import Log, Words

_RIGHTS = {
    "start": May.START,
    "sit_down": May.SIT_DOWN,
    "add_bot": May.SEAT_BOTS,
    "rules": May.CHANGE_RULES,
    "leave": May.GIVE_UP_SEAT,
    "chat": May.CHAT,
}


class WaitingRoomScreen(SeatedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Start", tooltip="start the game"),
        Binding("enter", "sit_down", "Sit down", tooltip="take a free seat"),
        Binding("b", "add_bot", "Add bot", tooltip="seat a bot"),
        Binding("o", "rules", "Rules", tooltip="set the rules"),
        Binding("x", "remove", "Remove", tooltip="remove the chosen player"),
        Binding("x", "leave", "Leave", tooltip="give up your seat"),
        CHAT,
        *dial_bindings("change a bot's level"),
        Binding("p", "points", "Points", tooltip="count points"),
        TO_LOBBY,
    ]

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._summary, self._list, self._log = Words(id="summary"), Listing(second_click="space"), Log()
        # Whether the player under the cursor has just gone, so that x would hit whoever slid into their place.
        self._slipped = False

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._summary
        yield Horizontal(self._list, self._log, id="room")
        yield self.prompt
        yield KeyBar()

    @property
    def _chosen(self) -> Place:
        return self.view.places[self._list.index]

    @property
    def _own(self) -> Place | None:
        return next((place for place in self.view.places if place.own), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "remove":
                return self._chosen.may_remove
            case "turn":
                return May.SEAT_BOTS in self.view.may and bool(self._chosen.seat.bot)
            case "points":
                return self._own is not None and self.kit.offers_points(self.app.look)
        return _RIGHTS[action] in self.view.may

    def _check_cursor(self) -> None:
        slipped, self._slipped = self._slipped, False
        if slipped:
            raise Refused("that player has gone")

    def action_start(self) -> None:
        self.chair.start()

    def action_sit_down(self) -> None:
        self.chair.sit_down()

    def action_add_bot(self) -> None:
        self.chair.add_bot()

    async def action_rules(self) -> None:
        await self.app.push_screen(RulesScreen(self.view.plan, self.view.options, self.chair.choose))

    def action_remove(self) -> None:
        self._check_cursor()
        self.chair.remove(self._chosen.seat.who)

    async def action_leave(self) -> None:
        self._check_cursor()
        self.chair.give_up_seat()
        await self.app.action_lobby()

    def action_turn(self, by: int) -> None:
        seat = self._chosen.seat
        self.chair.set_level(seat.who, turned(LEVELS, seat.bot or "", by))

    def action_points(self) -> None:
        assert self._own
        seat = self._own.seat
        self.chair.count_points(seat.who, not seat.points)
        self.app.visit.remember("points", not seat.points)

    def update_view(self) -> None:
        chosen, self.view = self._chosen.seat.who, self.chair.view()
        view, plan, hosting = self.view, self.view.plan, May.SEAT_BOTS in self.view.may
        seated = [seat.who for seat in view.seats]
        self.title_bar.show(heading(plan.game.title, view.label), seated=self._own is not None)
        extras = ["no clock" if plan.choice(CLOCK) == "off" else f"{plan.choice(CLOCK)} s a move"]
        extras += ["no hints"] * (plan.choice(HINTS) == "off") + ["unlisted"] * (plan.choice(LISTED) == "off")
        self._summary.value = (
            inked("Friends join with the code ") + inked(f" {view.code} ", "chosen"),
            inked(" · ".join(self.kit.summary(plan) + extras), "dim"),
        )
        self._list.show([self._row(place) for place in view.places])
        self._list.show_cursor = hosting
        self._list.index = seated.index(chosen) if chosen in seated else 0
        self._slipped = chosen not in seated or (self._slipped and not self._list.index)
        if not self.app.question:
            self.set_focus(self._list if hosting else None)
        self._log.value = log_lines(view, self.app.size.height, self.app.look)
        self.prompt.show(self._next_step())

    def _row(self, place: Place) -> Row:
        seat = place.seat
        state = seat_kind(seat) if seat.bot else "host" if place.hosts else "away" if place.away else "here"
        points = "points" * (seat.points and self.kit.offers_points(self.app.look))
        return inked(seat.name), inked(state, "dim"), inked(points, "dim")

    def _next_step(self) -> Line:
        view = self.view
        if May.SEAT_BOTS not in view.may:
            host = next((place.seat.name for place in view.places if place.hosts), "the host")
            return inked(f"Waiting for {host} to start." + " Or press enter to start now." * (May.START in view.may))
        if len(view.places) < view.plan.capacity[0]:
            return inked("Waiting for players. Press b to add a bot.", "strong")
        return inked("Press enter to start when everyone is here.", "strong")
