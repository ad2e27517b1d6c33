"""Turning keys, pastes and clicks into actions."""

from math import inf
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from rules.messages import msg
from tui.terminal.layouts import key_name, latin_key
from tui.widgets.sizes import is_too_small

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

# These work even in a window that is too small to play in.
_ALWAYS_ALLOWED = ("q", "ctrl+c", "ctrl+l")


class InputRouter:
    """It runs each key's binding at once. By way of Textual's queues, a key typed ahead could meet the wrong screen."""

    def __init__(self, app: "CardTable") -> None:
        self._app = app
        # Whether the input being handled was given before the table's latest change had been drawn.
        self.came_early = False
        # When that change was drawn; infinity until it has been.
        self._drawn_at = -inf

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
            return await self._press(event)
        if is_too_small(app.size):
            return True
        if isinstance(event, events.Paste):
            await self._paste(event.text)
            return True
        # A click must not take the focus from the line that is being typed.
        return app.question is not None

    async def _press(self, event: events.Key) -> bool:
        app = self._app
        character = event.character if event.is_printable else None
        key = key_name(latin_key(character)) if character else event.key
        if is_too_small(app.size) and key not in _ALWAYS_ALLOWED:
            return True
        app.notice = ""
        if app.question and character:
            app.question.type_text(character)
        elif active := app.top.keys.get(key):
            await app.perform(active.binding.action, active.node)
            return True
        elif character and character.isalpha() and not character.isascii():
            app.warn(msg("the keys here are Latin letters: switch your keyboard's layout"))
        await app.update_view()
        return True

    async def _paste(self, text: str) -> None:
        """Pasted text is only ever text. One whole line also answers the question that it is pasted into."""
        question = self._app.question
        if question is None:
            self._app.warn(msg("pasted text is not played"))
            return
        question.type_text(text.rstrip("\r\n"))
        if text.endswith(("\r", "\n")) and len(text.splitlines()) == 1:
            await self._app.perform("answer", question)
        else:
            await self._app.update_view()
