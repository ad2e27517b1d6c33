"""Turning keys, pastes and clicks into actions."""

from math import inf
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from rules.messages import msg
from tui.app.layouts import key_name, latin_key
from tui.widgets.sizes import is_too_small

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

# These work even in a window that is too small to play in.
_ALWAYS_ALLOWED = ("q", "ctrl+c", "ctrl+l")
# The same input again within this time may be a bounce, or a child's second try at the first press.
_REPEAT_SECONDS = 1.2
# Buttons change places under a finger, so all taps and clicks count as the same input.
POINTER = "pointer"


class InputRouter:
    """It runs each key's binding at once. By way of Textual's queues, a key typed ahead could meet the wrong screen."""

    def __init__(self, app: "CardTable") -> None:
        self._app = app
        # Whether the input being handled was given before the table's latest change had been drawn.
        self.came_early = False
        # When that change was drawn; infinity until it has been.
        self._drawn_at = -inf
        # Whether the input being handled repeats the one before it.
        self.is_repeat = False
        # How many inputs there have been.
        self.count = 0
        self._last_input = ""
        self._last_input_at = -inf

    @property
    def idle_seconds(self) -> float:
        return self._app.session.clock.now() - self._last_input_at

    @property
    def is_by_pointer(self) -> bool:
        """Whether the input being handled is a tap or a click."""
        return self._last_input == POINTER

    def is_typing(self) -> bool:
        return self._app.questions.being_typed is not None

    def takes_moves(self) -> bool:
        """Whether a key could now be a move."""
        return self._app.navigator.chair is not None and self._app.navigator.is_on_first_screen

    def note_input(self, key: str) -> None:
        self.is_repeat = key == self._last_input and self.idle_seconds < _REPEAT_SECONDS
        self.count += 1
        self._last_input = key
        self._last_input_at = self._app.session.clock.now()

    @property
    def awaits_drawing(self) -> bool:
        return self._drawn_at == inf

    def note_change(self) -> None:
        """Someone else has changed the table."""
        self._drawn_at = inf

    def note_drawn(self) -> None:
        if self.awaits_drawing:
            # A new message has the time by the clock that stamps the events.
            self._drawn_at = Message().time

    async def handle(self, event: events.InputEvent | events.Paste) -> bool:
        """False for a click or a key that is left for Textual to pass to a widget."""
        app = self._app
        self.came_early = event.time < self._drawn_at
        if isinstance(event, events.Key):
            await self._press(event)
            return True
        if is_too_small(app.size):
            return True
        if isinstance(event, events.Paste):
            await self._paste(event.text)
            return True
        if isinstance(event, events.MouseDown):
            self.note_input(POINTER)
        # A click must not take the focus from the line that is being typed.
        return app.questions.being_typed is not None

    async def _press(self, event: events.Key) -> None:
        app = self._app
        character = event.character if event.is_printable else None
        key = key_name(latin_key(character)) if character else event.key
        if is_too_small(app.size) and key not in _ALWAYS_ALLOWED:
            return
        self.note_input(key)
        app.notice.text = ""
        if app.questions.being_typed and character:
            app.questions.being_typed.type_text(character)
        elif active := app.top.keys.get(key):
            await app.perform(active.binding.action, active.node)
            return
        elif character and character.isalpha() and not character.isascii():
            app.notice.warn(msg("the keys here are Latin letters: switch your keyboard's layout"))
        await app.update_view()

    async def click_key(self, key: str) -> None:
        """Do what a key does, for a click that stands for it."""
        if active := self._app.top.keys.get(key):
            await self._app.perform(active.binding.action, active.node)

    async def _paste(self, text: str) -> None:
        """Pasted text is only ever text. One whole line also answers the question that it is pasted into."""
        question = self._app.questions.being_typed
        if question is None:
            self._app.notice.warn(msg("pasted text is not played"))
            return
        question.type_text(text.rstrip("\r\n"))
        if text.endswith(("\r", "\n")) and len(text.splitlines()) == 1:
            await self._app.perform("answer", question)
        else:
            await self._app.update_view()
