"""Handing a seat to a bot during a game, and taking it back."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.screens.base import BACK
from tui.screens.forms import DONE
from tui.screens.phrases import heading, seat_kind
from tui.screens.seated import SeatedScreen
from tui.tables.chair import Chair
from tui.tables.view import Place
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked
from tui.widgets.listing import Listing

_SWAP = "let a bot play this seat, or give it back"


class StandInScreen(SeatedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        DONE,
        Binding("space,b,left,right", "hand_over(True)", "Hand to a bot", tooltip=_SWAP),
        Binding("space,b,left,right", "hand_over(False)", "Give back", tooltip=_SWAP),
        Binding("p", "points", "Points", tooltip="count points"),
        Binding("x", "remove", "Remove", tooltip="remove this player from the table"),
        BACK,
    ]

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._list = Listing(second_click="space")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    def on_mount(self) -> None:
        self.update_view()
        to_act = self.view.position and self.view.position.to_act
        self._list.index = to_act if to_act in self.view.held else next(iter(self.view.held), 0)

    @property
    def _chosen(self) -> Place:
        return self.view.places[self._list.index]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        place = self._chosen
        match action:
            case "hand_over":
                return not place.seat.bot and place.seat.stand_in != parameters[0]
            case "points":
                return place.own and self.kit.offers_points(self.app.look)
            case "remove":
                return place.may_remove
        return True

    def action_hand_over(self, stand_in: bool) -> None:
        self.chair.hand_over(self._chosen.seat.who, stand_in)

    def action_points(self) -> None:
        seat = self._chosen.seat
        self.chair.count_points(seat.who, not seat.points)
        self.app.visit.remember("points", not seat.points)

    def action_remove(self) -> None:
        self.chair.remove(self._chosen.seat.who)

    def update_view(self) -> None:
        self.view, look = self.chair.view(), self.app.look
        self.title_bar.show(heading("Seats", self.kit.game.title))
        self._list.show(
            [
                (
                    inked(seat.name),
                    inked("a bot stands in", "warn") if seat.stand_in else inked(seat_kind(seat).ljust(15)),
                    inked(f"counts {self.kit.unit(look, seat)}s" * self.kit.offers_points(look), "dim"),
                )
                for seat in self.view.seats
            ]
        )
        self.prompt.show(inked("Someone has to go? A bot can play their seat until they are back."))
