"""Choosing who sits where at one keyboard, before a game."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.bots import LEVELS
from tui.screens.base import BACK, CardScreen
from tui.screens.forms import DONE, SEAT_CHOICES, dial, dial_bindings, turned
from tui.screens.kit import KITS
from tui.screens.phrases import heading, seat_kind, seat_tags
from tui.tables.config import Seat, TableConfig
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked
from tui.widgets.listing import Columns, Listing
from tui.widgets.places import Places, Spot
from tui.widgets.sizes import is_large

_LEVEL_HELP = {
    None: "A person at this keyboard.",
    "easy": "An easy bot does the first thing that works: good for beginners.",
    "normal": "A normal bot plays sensibly.",
    "hard": "A hard bot plays to win.",
}
_LEARNER = "A learner does their own sums, in family mode."


class SeatsScreen(CardScreen):
    DEFAULT_CSS = "SeatsScreen Prompt { min-height: 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        DONE,
        Binding("a", "add_person", "Add person", tooltip="seat a person, by name"),
        Binding("b", "add_bot", "Add bot", tooltip="seat a bot"),
        Binding("n", "rename", "Name", tooltip="rename this seat"),
        Binding("x,delete,backspace", "remove", "Remove", tooltip="remove this seat"),
        Binding("p", "points", "Points", tooltip="count points"),
        *SEAT_CHOICES,
        *dial_bindings("a person, or a bot of each level"),
        Binding("m", "move_up", "Move up", tooltip="move this seat earlier; the first seat starts"),
        BACK,
    ]

    def __init__(self, config: TableConfig, keep: Callable[[TableConfig], None]) -> None:
        self._config, self._keep, self._kit = config, keep, KITS[config.game.key]
        super().__init__(self._kit)
        self._places = Places()
        self._list = Listing(Columns(optional=(2,), large=(0, 1)), second_click="space")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._places
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    @property
    def _chosen(self) -> Seat:
        return self._config.seats[self._list.index]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "add_person" | "add_bot":
                return self._config.has_room or None
            case "remove":
                return len(self._config.seats) > 1 or None
            case "points":
                return self._kit.offers_points(self.app.look)
            case "handicap":
                return self._config.game.handicap is not None
            case "learner":
                return not self._chosen.bot or None
            case "move_up":
                return self._list.index > 0 or None
        return True

    def unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action in ("add_person", "add_bot"):
            self.action_add_bot()

    def _change(self, config: TableConfig, cursor: int | None = None) -> None:
        self._keep(config)
        self._config = config
        self.app.apply_preferences()
        if cursor is not None:
            self.update_view()
            self._list.index = cursor

    async def action_add_person(self) -> None:
        await self.app.ask(
            "Name",
            lambda name: self._change(
                self._config.adding(self.app.session.notes.as_known(Seat(name))), len(self._config.seats)
            ),
        )

    def action_add_bot(self) -> None:
        self._change(self._config.adding_a_bot(), len(self._config.seats))

    async def action_rename(self) -> None:
        seat = self._chosen

        def seat_instead(name: str) -> None:
            self._change(
                self._config.changing(seat.player_id, name=name, **self.app.session.notes.as_known(Seat(name)).choices)
            )

        await self.app.ask("Name", seat_instead, 40, seat.name)

    def action_remove(self) -> None:
        self._change(self._config.without(self._chosen.player_id))

    def action_points(self) -> None:
        self._choose(points=not self._chosen.points)

    def action_handicap(self) -> None:
        self._choose(handicap=self._config.turning_handicap(self._chosen))

    def action_learner(self) -> None:
        self._choose(learner=not self._chosen.learner)

    def _choose(self, **choices: object) -> None:
        self._change(self._config.changing(self._chosen.player_id, **choices))
        self.app.session.notes.note_choices(self._chosen)

    def action_turn(self, by: int) -> None:
        seat = self._chosen
        self._change(
            self._config.changing(seat.player_id, bot=turned(("", *LEVELS), seat.bot or "", by) or None, learner=False)
        )

    def action_move_up(self) -> None:
        seats, at = list(self._config.seats), self._list.index
        seats.insert(at - 1, seats.pop(at))
        self._change(self._config.seating(seats), at - 1)

    def update_view(self) -> None:
        config, look = self._config, self.app.look
        points = self._kit.offers_points(look)
        taken = f"{len(config.seats)} of {config.capacity[-1]} seats"
        self.title_bar.show(heading("Seats", config.game.title), inked(taken, "dim"))
        # The table as it will be laid, where the list leaves room for it.
        window = self.app.size
        shown = not is_large(window) and window.height >= 24 and len(config.seats) <= window.width // 15
        self._list.room = self.room(4 + 4 * shown)
        self._list.show(
            [
                (
                    inked(seat.name),
                    dial(seat_kind(seat), 10),
                    inked(
                        ", ".join([f"counts {self._kit.unit(look, seat)}s"] * points + seat_tags(config, seat)), "dim"
                    ),
                )
                for seat in config.seats
            ]
        )
        self._places.value = tuple(
            Spot(
                seat.name,
                seat == self._chosen,
                score=inked(seat_kind(seat), "dim"),
                last_move=inked("starts" * (at == 0), "good"),
            )
            for at, seat in enumerate(config.seats if shown else ())
        )
        tips = "←→ person or bot" + " · p points" * points
        tips += f" · r {config.game.handicap.label.lower()}" if config.game.handicap else ""
        said = _LEARNER if self._chosen.learner else _LEVEL_HELP[self._chosen.bot]
        tags = inked(
            ", ".join(seat_tags(config, self._chosen)) + ". " if self.compact and self._chosen.handicap else "",
            "accent",
        )
        self.prompt.show(tags + inked(said), inked(tips * (not look.touch), "dim"))
