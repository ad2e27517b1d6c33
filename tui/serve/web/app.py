"""The app, for a page: it sends what it paints and what can be done, and takes taps and whole lines."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from textual import events
from textual.message import Message

from tui.app import CardTable
from tui.screens.view_parts import room_of
from tui.serve.web import frames
from tui.serve.web.messages import Answer, Key, Swipe, Tap
from tui.tables.view import Permission
from tui.terminal.internals.keys import key_name
from tui.terminal.internals.painting import Patch, on_show
from tui.widgets.listing import Listing
from tui.widgets.pages import Pages


class FromPage(Message):
    def __init__(self, given: Answer | Key | Swipe | Tap) -> None:
        super().__init__()
        self.given = given


class PageApp(CardTable):
    CSS = """
    /* The page has real buttons, and a real input. */
    Screen KeyBar { display: none; }
    Screen Question { height: 0; }
    """

    def __init__(self, send: Callable[[str], None], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.on_painted = self._note_paint
        self._send = send
        self._patches: list[object] = []
        # What the page has been told, so that only changes are sent.
        self._told: dict[str, object] = {}
        self._untold = False
        self._rings = 0

    # To the page.

    def _note_paint(self, patches: Iterable[Patch]) -> None:
        self._patches += ((y, x, frames.spans(strip)) for y, x, strip in patches)

    async def _update_view(self) -> None:
        # Buttons can change with nothing to paint.
        self._untold = True
        await super()._update_view()
        if self.screen_stack and self._untold:
            self.screen.call_after_refresh(self._tell)

    def post_display_hook(self) -> None:
        super().post_display_hook()
        self._tell()

    def _tell(self) -> None:
        if not (self._patches or self._untold) or len(self.screen_stack) < 2 or not self.screen.is_mounted:
            return
        state = self._state()
        news = {key: value for key, value in state.items() if key not in self._told or self._told[key] != value}
        news |= {"patches": self._patches} if self._patches else {}
        self._told, self._patches, self._untold = state, [], False
        if news:
            self._send(json.dumps(news, ensure_ascii=False, separators=(",", ":")))

    def _state(self) -> dict[str, object]:
        screen, question, view = self.screen, self.question, self.chair and self.chair.view()
        return {
            "size": screen.size,
            "palette": frames.palette(self.look),
            "parts": [] if self._too_small else [part.told for part in frames.parts(screen)],
            "buttons": [button and button.told for button in frames.buttons(screen)],
            **frames.announcements(screen),
            "question": question
            and {
                "asks": question.asks,
                "text": question.text,
                "suggested": question.suggested,
                "limit": question.limit,
            },
            "problem": frames.spoken(self.notice) if question else "",
            "step": self._step,
            "turn": bool(view and room_of(view).code and view.my_turn),
            "rings": self._rings,
            # Until they have a name, the page's address must keep the code that they came with.
            "seat": self.session.identity.seat.name
            and ((room_of(view).code, Permission.SIT_DOWN in view.permissions) if view else ("", False)),
            "token": self.session.identity.seat_code,
        }

    def bell(self) -> None:
        self._rings += 1

    def action_repaint(self) -> None:
        self._told = {}
        super().action_repaint()

    # From the page.

    async def on_from_page(self, message: FromPage) -> None:
        if self._woken:
            await self._follow_table()
        match message.given:
            case Key(key):
                character = " " if key == "space" else key if len(key) == 1 else None
                event = events.Key(key_name(key) if len(key) == 1 else key, character)
                event.time = message.time
                await self.on_event(event)
            case Answer(asks, text) if self.question and self.question.asks == asks:
                self.question.text = text
                await self.perform("answer", self.question)
            case Tap(does, name, step) if does and not self._too_small:
                await self._tap(does, name, step)
            case Swipe(x, y, rows):
                for widget, region in on_show(self.screen):
                    if isinstance(widget, Listing | Pages) and region.contains(x, y):
                        widget.swipe(rows)
                await self._update_view()

    async def _tap(self, does: str, name: str, step: int) -> None:
        """Only what is on the screen now can be tapped: the page's words are matched, and never run."""
        for target in (*frames.buttons(self.screen), *frames.parts(self.screen)):
            if target and (target.does, target.name) == (does, name):
                self.key_came_early = step != self._step
                await self.perform(target.does, target.node)
                return
