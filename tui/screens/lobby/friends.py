"""With friends: at this keyboard, on their phones or over SSH; or on a server, at a table."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.presenters.lobby import menus
from tui.screens.lobby.menu import JOIN, NEW_TABLE
from tui.screens.lobby.submenu import Submenu
from tui.screens.seats.screen import SeatsScreen
from tui.session.hosting import Gathering
from tui.values import Choice, Values


class FriendsSeatsScreen(SeatsScreen):
    """The lobby's seats, from which enter starts the game."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "play", N_("Start"), tooltip=N_("start the game"))]

    async def action_play(self) -> None:
        session = self.app.session
        session.preferences.remember("game", self.view.config.game.key)
        await self.app.navigator.sit(session.lobby.play(self.view.config))


class FriendsScreen(Submenu):
    BINDINGS: ClassVar[list[BindingType]] = [NEW_TABLE, JOIN]

    @property
    def choices(self) -> list[Choice]:
        return menus.with_friends(self.lobby.offers)

    def present(self) -> Values:
        return menus.present(msg("With friends"), self.next_game.ui, self.choices, self.cursor)

    async def action_at_this_keyboard(self) -> None:
        people = tuple(seat for seat in self.next_game.kept.seats if not seat.bot)
        if len(people) > 1:
            await self._show_seats()
            return

        async def seat_friend(name: str) -> None:
            self.next_game.seat((*people, self.app.session.seat_called(name)))
            await self._show_seats()

        await self.app.questions.ask(msg("Your friend's name"), seat_friend)

    async def _show_seats(self) -> None:
        if question := self.app.questions.being_typed:
            await question.close()
        chair = self.lobby.edit_seats(self.next_game.ui.game)
        chair.arrive()
        await self.app.push_screen(FriendsSeatsScreen(chair))

    async def action_host(self, name: str) -> None:
        await self.ask_to_host(Gathering[name])
