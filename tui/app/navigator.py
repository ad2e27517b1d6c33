"""Which screen is shown: the app goes wherever its player's table is."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from tui.app.way_back import WayBack
from tui.core.refusal import Refused
from tui.presenters.game_ui import Activity, activities
from tui.screens.base import CardScreen
from tui.session.place import Place
from tui.session.session import Session
from tui.tables.match import Match

if TYPE_CHECKING:
    from tui.app.card_table import CardTable
    from tui.app.follower import Follower
    from tui.tables.chair import Chair

# Where to go first, in place of the lobby.
Opening = Callable[[Session], Awaitable["Chair | Activity"]]

# An empty backdrop lies at the bottom of the stack, under our first one.
_STACK_OF_ONE = 2


def _screen_of(activity: Activity) -> CardScreen:
    screen = activity.screen()()
    screen.activity = activity.name
    return screen


class Navigator:
    def __init__(self, app: CardTable, opening: Opening | None) -> None:
        self._app = app
        self._opening = opening
        # None while the player is at no table.
        self.follower: Follower | None = None
        self.way_back = WayBack(app)
        # While it is, the screens that they pass on their way back are not shown.
        self.is_returning = False

    @property
    def chair(self) -> Chair | None:
        return self.follower.chair if self.follower else None

    @property
    def is_on_first_screen(self) -> bool:
        """Whether nothing has been opened over the lobby or the table."""
        return len(self._app.screen_stack) == _STACK_OF_ONE

    @property
    def may_leave_table(self) -> bool:
        """Whether they may go off to the lobby, or to a table of their own."""
        shared = self.chair.view().shared if self.chair else None
        return not (shared and shared.must_stay)

    async def begin(self) -> None:
        """Take the player where they belong, once it is known who they are."""
        app = self._app
        self.stand_up()
        login = app.login
        if login:
            app.session = login.session
        if login and not login.is_done:
            from tui.screens.welcome import WelcomeScreen

            welcome = WelcomeScreen(login)
            await self.replace_all_screens(welcome)
            await welcome.ask()
            await app.update_view()
            return
        place = app.session.place
        if login and (greeting := login.take_greeting()):
            app.notice.tell(greeting)
        self.is_returning = bool(place and place.steps)
        try:
            await self._go_to_the_start(place)
            if place:
                await self.way_back.walk(place)
        finally:
            self.is_returning = False
        await app.update_view()

    async def _go_to_the_start(self, place: Place | None) -> None:
        app = self._app
        opening, self._opening = self._opening, None
        if app.session.door.only_sums:
            await self.replace_all_screens(_screen_of(activities()["sums"]))
            return
        try:
            destination = await opening(app.session) if opening else await self._where_they_were(place)
        except Refused as refusal:
            await app.leave_table(refusal)
            return
        if destination is None:
            await self.go_to_lobby()
        elif isinstance(destination, Activity):
            await self.go_to_lobby()
            await self._start_or_explain(destination)
        else:
            await self.sit(destination, place.activity if place and not opening else "")

    async def _where_they_were(self, place: Place | None) -> Chair | Activity | None:
        """Or else at a table where they are missed. None is the lobby."""
        session = self._app.session
        if place is None:
            return session.lobby.first_chair()
        if session.own_chair:
            return session.own_chair.another()
        if place.activity in activities():
            return activities()[place.activity]
        if place.table:
            with suppress(Refused):
                return await session.lobby.open_entry(place.table, watch=True)
        # A page comes back by itself, and must not move. Someone who types ssh again has come to play.
        stays_in_the_lobby = not place.table and (session.door.is_page or place.steps)
        return None if stays_in_the_lobby else session.lobby.first_chair()

    async def _start_or_explain(self, activity: Activity) -> None:
        try:
            await self.start_activity(activity)
        except Refused as refusal:
            self._app.notice.show_refusal(refusal)

    async def start_activity(self, activity: Activity) -> None:
        app = self._app
        if activity.meanwhile:
            app.notice.text = activity.meanwhile
            await app.update_view()
            app.notice.text = ""
        chair = await activity.table(app.session) if activity.table else None
        if chair:
            await self.sit(chair, activity.name)
        else:
            await app.push_screen(_screen_of(activity))

    async def introduce(self, answer: str) -> None:
        """Begin again, having given an invitation, a name or a code."""
        assert self._app.login
        await self._app.login.answer(answer)
        await self.begin()

    async def go_to_lobby(self) -> None:
        self.stand_up()
        self._app.session.lobby.watch_entries(self._app.request_update, watching=True)
        await self.replace_all_screens(self._app.home_screen())

    async def sit(self, chair: Chair, activity: str = "") -> None:
        # The code of tables is imported when first needed, so that the lobby is up sooner.
        from tui.app.follower import Follower

        self.stand_up()
        chair.arrive(self._app.request_update)
        self.follower = Follower(self._app, chair, activity)
        if self._app.questions.being_typed:
            await self._app.questions.being_typed.close()
        await self._app.catch_up(by_own_action=True)

    def stand_up(self) -> None:
        chair = self.chair
        self.follower = None
        self._app.session.lobby.watch_entries(self._app.request_update, watching=False)
        if chair:
            chair.leave()

    async def replay(self, match: Match, move_number: int = 0) -> None:
        """On top of the present screen, and without leaving the table."""
        from tui.app.follower import screen_for

        chair = await self._app.session.practice.replay(match)
        chair.arrive()
        chair.seek(move_number)
        await self._app.push_screen(screen_for(self._app, chair))

    async def replace_all_screens(self, screen: CardScreen) -> None:
        """So that a guest at a table holds no lobby in memory."""
        app = self._app
        while len(app.screen_stack) > _STACK_OF_ONE:
            app.pop_screen()
        if self.is_on_first_screen:
            await app.switch_screen(screen)
        else:
            await app.push_screen(screen)
