"""With a child: Sums, and games that are fair to them."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters.game_ui import GAME_UIS
from tui.presenters.lobby import menus
from tui.screens.base import cycled
from tui.screens.children import ChildrenScreen
from tui.screens.lobby.menu import SUMS
from tui.screens.lobby.submenu import Submenu
from tui.session.hosting import Gathering
from tui.tables.config import HANDS, Seat, against_a_bot
from tui.values import Choice, Values

# The key under which the choice of open or hidden hands is remembered.
_HANDS = "hands-with-a-child"


class ChildScreen(Submenu):
    DEFAULT_CSS = "ChildScreen Hand { max-height: 30%; } ChildScreen Menu { min-height: 6; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        SUMS,
        Binding("o", "switch_hands", N_("Hands"), tooltip=N_("play together with open hands, or hidden ones")),
    ]

    def __init__(self) -> None:
        super().__init__(next(ui for ui in GAME_UIS.values() if ui.childs_handicap))
        self._household = self.app.session.household

    async def ask_for_the_name(self) -> None:
        """It is asked only the first time."""
        if not self._household.chosen:
            await self.app.questions.ask(msg("The child's name"), self._choose_by_name)

    def _choose_by_name(self, name: str) -> None:
        self._household.choose(self._household.child_called(name))

    @property
    def _hands(self) -> str:
        return "hidden" if self.app.session.preferences.recall(_HANDS) == "hidden" else "open"

    @property
    def choices(self) -> list[Choice]:
        session = self.app.session
        child = self._household.chosen
        return menus.with_a_child(
            self.next_game.ui,
            child.name if child else "",
            open_hands=self._hands == "open",
            can_host=session.hosting is not None,
        )

    def read_state(self) -> None:
        self.app.session.speak_for(None)
        self.move_cursor_to(self.cursor)

    def present(self) -> Values:
        return menus.present(msg("With a child"), self.next_game.ui, self.choices, self.cursor)

    def action_switch_hands(self) -> None:
        self.app.session.preferences.remember(_HANDS, cycled(HANDS.values, self._hands, 1))

    async def action_name_child(self) -> None:
        if self._household.children or self._household.chosen:
            await self.app.push_screen(ChildrenScreen())
        else:
            await self.ask_for_the_name()

    @property
    def _childs_seat(self) -> Seat:
        child = self._household.chosen
        assert child
        return self.app.session.seat_of(child)

    def _as_a_learner(self, seat: Seat) -> Seat:
        """With the handicap that is remembered for them, or else a child's."""
        seat = seat._replace(learner=True, handicap=seat.handicap or self.next_game.ui.childs_handicap)
        self.app.session.remember_choices(seat, seat.choices)
        return seat

    async def action_together(self) -> None:
        adult = self.app.session.seat
        if self._childs_seat.person == adult.person:
            raise Refused(msg("that is your own name: choose another child first"))
        child = self._as_a_learner(self._childs_seat)
        config = self.next_game.kept.seating((adult, child)).choosing(HANDS, self._hands)
        await self.app.navigator.sit(self.lobby.play(config))

    async def action_against_a_bot(self) -> None:
        game = self.next_game.ui.game
        config = against_a_bot(game, self._as_a_learner(self._childs_seat)._replace(via=None), level="easy")
        await self.app.navigator.sit(self.app.session.practice.play_unrated(config))

    async def action_childs_lesson(self) -> None:
        ui = self.next_game.ui
        assert ui.lesson
        pupil = self._childs_seat._replace(via=None, learner=True)
        await self.app.navigator.sit(self.app.session.practice.learn(ui.game, ui.lesson, pupil=pupil))

    async def action_on_a_tablet(self) -> None:
        await self.ask_to_host(Gathering.TABLET)
