"""Which screen is shown: the app goes wherever its player's table is, and back to where they were."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tui.app.follower import Follower, screen_for
from tui.app.screen import CardScreen
from tui.app.screen_table import SCREENS, new_screen, screen_class
from tui.app.scrolling import ListScreen
from tui.core.refusal import Refused
from tui.session.session import Bookmark, Session, Step
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.values.targets import targets_in

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

_MOST_STEPS = 12
# Where to go first, in place of the lobby: to a table, or to the activity of that name.
Opening = Callable[[Session], Awaitable[Chair | str]]

# An empty backdrop lies at the bottom of the stack, under our first one.
_STACK_OF_ONE = 2


def step_on(screen: CardScreen, action: str) -> Step:
    return Step(type(screen).__name__, action, cursor=screen.cursor if isinstance(screen, ListScreen) else 0)


class WayBack:
    def __init__(self, app: CardTable) -> None:
        self._app = app
        self._steps: WeakKeyDictionary[CardScreen, tuple[Step, ...]] = WeakKeyDictionary()

    @property
    def _place(self) -> Bookmark:
        app = self._app
        follower = app.navigator.follower
        shared = follower.chair.view().shared if follower else None
        opened_as = (screen.activity for screen in app.screen_stack if isinstance(screen, CardScreen))
        activity = follower.activity if follower else next(filter(None, opened_as), "")
        return Bookmark(
            shared.code if shared else "",
            activity,
            self._steps.get(app.top, ()),
            screen=type(app.top).__name__,
            reached=app.top.reached if self._steps.get(app.top) else (),
        )

    def keep_place(self) -> None:
        """Call it after each update."""
        app = self._app
        if app.session.person and not app.navigator.is_returning:
            place = self._place
            app.session.own_chair = None if place.table else app.navigator.chair
            app.session.keep_place(place)

    def note(self, step: Step, *, given_on: CardScreen) -> None:
        """Call it after each action. An activity comes back by itself, so the steps start again from there."""
        top = self._app.top
        if top is given_on or top in self._steps or top.activity or self._app.navigator.is_on_first_screen:
            return
        steps = self._steps.get(given_on, ())
        if given_on.is_modal:
            # An answer is never given again.
            self._steps[top] = steps[:-1]
        elif top.is_modal and not top.takes_text:
            # Nor is anyone asked again to confirm what may since have changed.
            self._steps[top] = steps
        else:
            self._steps[top] = (*steps, step)[:_MOST_STEPS]
            if self._app.page is not given_on:
                # It may have opened with a question, and is still there once that is answered.
                self._steps[self._app.page] = self._steps[top]

    async def walk(self, place: Bookmark) -> None:
        """Only what the player could do now is done, and only if they have come back to where it starts."""
        app = self._app
        if app.is_leaving or place.start != self._place.start:
            return
        for step in place.steps:
            screen = app.top
            if type(screen).__name__ != step.screen:
                continue
            if isinstance(screen, ListScreen):
                screen.move_cursor_to(step.cursor)
                screen.update_view()
            nodes = {each.binding.action: each.node for each in screen.keys.values() if each.enabled}
            if step.action in nodes or step.action in targets_in(screen.values):
                await app.perform(step.action, nodes.get(step.action, screen))
        if app.top.is_modal and place.screen == type(app.page).__name__:
            # The screen has asked its first question again, which they had put off.
            await app.pop_screen()
        if place.reached and type(app.top).__name__ == place.screen:
            app.top.go_back_to(place.reached)


def _screen_of(activity: str) -> CardScreen:
    screen = new_screen(*activity.split())
    screen.activity = activity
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
            await self.replace_all_screens(welcome := new_screen("welcome", login))
            await welcome.ask_first_question()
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

    async def _go_to_the_start(self, place: Bookmark | None) -> None:
        app = self._app
        opening, self._opening = self._opening, None
        if app.session.door.only_sums:
            await self.replace_all_screens(_screen_of("sums"))
            return
        try:
            destination = await opening(app.session) if opening else await self._where_they_were(place)
        except Refused as refusal:
            await app.home.leave_table(refusal)
            return
        if destination is None:
            await self.go_to_lobby()
        elif isinstance(destination, str):
            await self.go_to_lobby()
            await self._start_or_explain(destination)
        else:
            await self.sit(destination, place.activity if place and not opening else "")

    async def _where_they_were(self, place: Bookmark | None) -> Chair | str | None:
        """Or else at a table where they are missed. None is the lobby."""
        session = self._app.session
        if place is None:
            return session.lobby.first_chair()
        if session.own_chair:
            return session.own_chair.another()
        if place.activity.partition(" ")[0] in SCREENS:
            return place.activity
        if place.table:
            with suppress(Refused):
                return await session.lobby.open_entry(place.table, watch=True)
        # A page comes back by itself, and must not move. Someone who types ssh again has come to play.
        stays_in_the_lobby = not place.table and (session.door.is_page or place.steps)
        return None if stays_in_the_lobby else session.lobby.first_chair()

    async def _start_or_explain(self, activity: str) -> None:
        try:
            await self.start_activity(activity)
        except Refused as refusal:
            self._app.notice.show_refusal(refusal)

    async def start_activity(self, activity: str) -> None:
        """Its name may have a word after it, such as a date."""
        name, *details = activity.split()
        if chair := await screen_class(name).chair_before(self._app, *details):
            await self.sit(chair, activity)
        else:
            await self._app.push_screen(_screen_of(activity))

    async def introduce(self, answer: str) -> None:
        """Begin again, having given an invitation, a name or a code."""
        assert self._app.login
        await self._app.login.answer(answer)
        await self.begin()

    async def go_to_lobby(self) -> None:
        self.stand_up()
        self._app.session.lobby.watch_entries(self._app.request_update, watching=True)
        await self.replace_all_screens(self._app.home.first_screen())

    async def sit(self, chair: Chair, activity: str = "") -> None:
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
