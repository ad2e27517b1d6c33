"""The way to the screen that is on show. The page keeps it, and after a reload or a restart the app walks it again."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from tui.screens.base import CardScreen
from tui.screens.list_screen import ListScreen
from tui.serve.web.targets import targets_in

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

_MOST_STEPS = 12
_LOBBY = "lobby"


class Step(Struct, frozen=True, array_like=True):
    """An action that opened another screen, with the kind of screen that it was given on and that screen's cursor."""

    screen: str
    action: str
    cursor: int


class Trail(Struct, frozen=True, array_like=True):
    # Where it starts: the lobby, or the code of a table. It is empty at a table of their own.
    start: str = ""
    steps: tuple[Step, ...] = ()

    @property
    def starts_in_the_lobby(self) -> bool:
        return self.start == _LOBBY


def parse_trail(text: str) -> Trail:
    """A garbled one leads nowhere."""
    try:
        return msgspec.json.decode(text, type=Trail)
    except msgspec.DecodeError:
        return Trail()


def step_on(screen: CardScreen, action: str) -> Step:
    return Step(type(screen).__name__, action, cursor=screen.cursor if isinstance(screen, ListScreen) else 0)


class Tracker:
    def __init__(self, app: "CardTable") -> None:
        self._app = app
        self._steps: WeakKeyDictionary[CardScreen, tuple[Step, ...]] = WeakKeyDictionary()

    @property
    def _start(self) -> str:
        chair = self._app.navigator.chair
        if chair is None:
            return "" if self._app.session.identity.needs_name else _LOBBY
        room = chair.view().room
        return room.code if room else ""

    @property
    def text(self) -> str:
        trail = Trail(self._start, self._steps.get(self._app.top, ()))
        return msgspec.json.encode(trail).decode()

    def note(self, step: Step, *, given_on: CardScreen) -> None:
        """Call it after each action."""
        top = self._app.top
        if top is given_on or top in self._steps or self._app.navigator.is_on_first_screen:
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

    async def walk(self, trail: Trail) -> None:
        """Only what the player could do now is done. An activity comes back by itself, so its steps are passed by."""
        app = self._app
        if trail.start != self._start:
            return
        for step in trail.steps[:_MOST_STEPS]:
            screen = app.top
            if type(screen).__name__ != step.screen:
                continue
            if isinstance(screen, ListScreen):
                screen.move_cursor_to(step.cursor)
                screen.update_view()
            nodes = {each.binding.action: each.node for each in screen.keys.values() if each.enabled}
            if step.action in nodes or step.action in targets_in(screen.values):
                await app.perform(step.action, nodes.get(step.action, screen))
