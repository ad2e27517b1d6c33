"""Which screen is shown: the app goes wherever its player's table is."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from tui.core.refusal import Refused
from tui.presenters.game_ui import Activity, activities
from tui.screens.base import CardScreen
from tui.session.bookmarks import Bookmark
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


def _screen_of(activity: Activity, state: object) -> CardScreen:
    """`state` is what the activity's screen gave for its bookmark."""
    screen = activity.screen()()
    screen.activity = activity.name
    if state is not None:
        screen.restore(state)
    return screen


class Navigator:
    def __init__(self, app: CardTable, opening: Opening | None) -> None:
        self._app = app
        self._opening = opening
        # None while the player is at no table.
        self.follower: Follower | None = None
        # Whether they begin there even with an unfinished table, because that is where they were a moment ago.
        self.stays_in_the_lobby = False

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
        room = self.chair.view().room if self.chair else None
        return not (room and room.must_stay)

    async def begin(self) -> None:
        """Take the player where they belong, once they have a name."""
        app = self._app
        self.stand_up()
        if app.session.identity.needs_name:
            from tui.screens.welcome import WelcomeScreen

            welcome = WelcomeScreen()
            await self.replace_all_screens(welcome)
            await welcome.ask_for_a_name()
            return
        if app.home_activity:
            await self._show_home_activity()
            return
        if greeting := app.session.identity.take_greeting():
            app.notice.tell(greeting)
        destination = await self._first_destination()
        if isinstance(destination, Refused):
            await app.leave_table(destination)
        elif isinstance(destination, Bookmark):
            await self._return_to(destination)
        elif destination is None:
            await self.go_to_lobby()
        elif isinstance(destination, Activity):
            await self.go_to_lobby()
            await self._start_or_explain(destination)
        else:
            await self.sit(destination)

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
            await self.sit(chair)
        else:
            await self._show_activity(activity)

    async def _show_activity(self, activity: Activity, state: object = None) -> None:
        await self._app.push_screen(_screen_of(activity, state))

    async def _show_home_activity(self) -> None:
        session = self._app.session
        name = self._app.home_activity
        bookmark = session.bookmarks.find(session.identity.seat.player_id)
        state = bookmark.state if bookmark and bookmark.activity == name else None
        await self.replace_all_screens(_screen_of(activities()[name], state))

    def update_bookmark(self) -> None:
        """Note where they are, if that would be lost with their connection. A shared table keeps their seat itself."""
        session = self._app.session
        screens = [each for each in self._app.screen_stack if isinstance(each, CardScreen) and each.activity]
        person = session.identity.player
        bookmark = None
        if screens:
            bookmark = Bookmark(person, activity=screens[0].activity, state=screens[0].state_to_restore())
        elif self.chair and self.chair.view().room is None:
            bookmark = Bookmark(person, chair=self.chair)
        session.bookmarks.keep(session.identity.seat.player_id, bookmark)

    async def _return_to(self, bookmark: Bookmark) -> None:
        # What was begun in the old session, such as a set of puzzles, must keep its notes where this one reads them.
        bookmark.person.prefs = self._app.session.identity.player.prefs
        if bookmark.chair:
            await self.sit(bookmark.chair.another(on_choices_changed=self._app.session.notes.note_choices))
        else:
            await self.go_to_lobby()
            await self._show_activity(activities()[bookmark.activity], bookmark.state)

    async def _first_destination(self) -> Chair | Activity | Bookmark | Refused | None:
        opening = self._opening
        self._opening = None
        stays_in_the_lobby = self.stays_in_the_lobby
        self.stays_in_the_lobby = False
        session = self._app.session
        try:
            if opening:
                return await opening(session)
            bookmark = session.bookmarks.find(session.identity.seat.player_id)
            if bookmark or stays_in_the_lobby:
                return bookmark
            return session.lobby.first_chair()
        except Refused as refusal:
            return refusal

    async def introduce(self, name_or_code: str) -> None:
        """Begin again as the person whom this names."""
        await self._app.session.identity.introduce(name_or_code)
        await self.begin()

    async def go_to_lobby(self) -> None:
        self.stand_up()
        self._app.session.lobby.watch_entries(self._app.request_update)
        await self.replace_all_screens(self._app.home_screen())

    async def sit(self, chair: Chair) -> None:
        # The code of tables is imported when first needed, so that the lobby is up sooner.
        from tui.app.follower import Follower

        self.stand_up()
        chair.arrive(self._app.request_update)
        self.follower = Follower(self._app, chair)
        if self._app.questions.being_typed:
            await self._app.questions.being_typed.close()
        await self._app.catch_up(by_own_action=True)

    def stand_up(self) -> None:
        chair = self.chair
        self.follower = None
        self._app.session.lobby.watch_entries(None)
        if chair:
            chair.leave()

    async def replay(self, match: Match, move_number: int = 0) -> None:
        """On top of the present screen, and without leaving the table."""
        from tui.app.follower import screen_for

        chair = await self._app.session.practice.replay(match)
        chair.arrive()
        chair.game.seek(move_number)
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
