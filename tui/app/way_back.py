"""The way to the screen that is on show. The session keeps it, and the next connection walks it again."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tui.screens.base import CardScreen
from tui.screens.list_screen import ListScreen
from tui.session.place import Place, Step
from tui.values.targets import targets_in

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

_MOST_STEPS = 12


def step_on(screen: CardScreen, action: str) -> Step:
    return Step(type(screen).__name__, action, cursor=screen.cursor if isinstance(screen, ListScreen) else 0)


class WayBack:
    def __init__(self, app: "CardTable") -> None:
        self._app = app
        self._steps: WeakKeyDictionary[CardScreen, tuple[Step, ...]] = WeakKeyDictionary()

    @property
    def _place(self) -> Place:
        app = self._app
        follower = app.navigator.follower
        shared = follower.chair.view().shared if follower else None
        opened_as = (screen.activity for screen in app.screen_stack if isinstance(screen, CardScreen))
        activity = follower.activity if follower else next(filter(None, opened_as), "")
        return Place(shared.code if shared else "", activity, self._steps.get(app.top, ()))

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

    async def walk(self, place: Place) -> None:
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
