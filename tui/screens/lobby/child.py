"""With a child: Sums, and a game that is fair to them."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.binding import BindingType

from rules.messages import msg
from rules.names import name_key, parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.presenters.game_ui import GAME_UIS
from tui.presenters.lobby import menus
from tui.screens.lobby.menu import SUMS, Submenu
from tui.tables.config import Seat
from tui.values import Choice, Values


class ChildScreen(Submenu):
    BINDINGS: ClassVar[list[BindingType]] = [SUMS]

    def __init__(self) -> None:
        super().__init__(next(ui for ui in GAME_UIS.values() if ui.childs_handicap))

    @property
    def _childs_name(self) -> str:
        """It is empty until someone other than the grown-up has been named."""
        session = self.app.session
        name = session.preferences.recall("pupil")
        if isinstance(name, str) and name_key(name) != session.identity.seat.name_key:
            return name
        return ""

    @property
    def choices(self) -> list[Choice]:
        return menus.with_a_child(self.next_game.ui, self._childs_name)

    def read_state(self) -> None:
        self.app.session.identity.speak_for(None)

    def present(self) -> Values:
        return menus.present(msg("With a child"), self.next_game.ui, self.choices, self.cursor)

    async def action_sums(self) -> None:
        if self.app.session.identity.people:
            await self._once_named(lambda: self.action_activity("sums"))
        else:
            # A guest's Sums are their own.
            await self.action_activity("sums")

    async def action_fair_game(self) -> None:
        await self._once_named(self._start_fair_game)

    async def action_name_child(self) -> None:
        await self._ask_for_the_name(then=None)

    async def _once_named(self, then: Callable[[], Awaitable[None]]) -> None:
        if self._childs_name:
            await then()
        else:
            await self._ask_for_the_name(then=then)

    async def _ask_for_the_name(self, *, then: Callable[[], Awaitable[None]] | None) -> None:
        async def accept(text: str) -> None:
            with checked_by_the_rules():
                name = parse_name(text)
            if name_key(name) == self.app.session.identity.seat.name_key:
                raise Refused(msg("that is your own name: type the child's"))
            self.app.session.preferences.remember("pupil", name)
            if question := self.app.questions.being_typed:
                await question.close()
            if then:
                await then()

        await self.app.questions.ask(msg("The child's name"), accept, suggestion=self._childs_name)

    async def _start_fair_game(self) -> None:
        session = self.app.session
        adult = session.identity.seat
        # On a server the child shares the grown-up's connection.
        child = session.notes.as_known(Seat(self._childs_name, person=adult.person, companion=adult.person is not None))
        child = child._replace(learner=True, handicap=child.handicap or self.next_game.ui.childs_handicap)
        session.notes.note_choices(child)
        await self.app.navigator.sit(self.lobby.play(self.next_game.kept.seating((adult, child))))
