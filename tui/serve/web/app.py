"""The app, for a page: it sends what it paints and what can be done, and takes taps and whole lines."""

import json
from collections.abc import Callable
from typing import Any

from textual import events
from textual.message import Message

from tui.app.card_table import CardTable
from tui.app.input import POINTER
from tui.screens.base import CardScreen
from tui.screens.list_screen import ListScreen
from tui.screens.questions import LONGEST_ANSWER
from tui.serve.web import controls, painting
from tui.serve.web.messages import Answer, Key, Swipe, Tap
from tui.tables.view import Permission
from tui.terminal.driver import LinkDriver
from tui.terminal.layouts import key_name
from tui.widgets.scroller import Scroller
from tui.widgets.sizes import is_too_small
from tui.words.wording import plain_text


class FromPage(Message):
    def __init__(self, given: Answer | Key | Swipe | Tap) -> None:
        super().__init__()
        self.given = given


class _PageDriver(LinkDriver):
    def send_frame(self, frame: str) -> None:
        assert isinstance(self.app, PageApp)
        self.app.unsent_patches += painting.patches(frame)


class PageApp(CardTable):
    CSS = """
    /* The page has real buttons, and a real input. */
    KeyBar { display: none; }
    TextQuestionScreen #line { height: 0; }
    """
    DRIVER = _PageDriver

    def __init__(self, send: Callable[[str], None], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.unsent_patches: list[painting.Patch] = []
        self._send = send
        # What the page has been sent, so that only changes are.
        self._sent: dict[str, object] = {}
        self._has_unsent_changes = False
        self._rings = 0

    # To the page.

    async def update_view(self) -> None:
        # Buttons can change with nothing to paint.
        self._has_unsent_changes = True
        await super().update_view()
        if self.screen_stack and self._has_unsent_changes:
            self.screen.call_after_refresh(self._send_changes)

    def post_display_hook(self) -> None:
        super().post_display_hook()
        self._send_changes()

    def _send_changes(self) -> None:
        top = self.screen_stack[-1] if self.screen_stack else None
        has_news = self.unsent_patches or self._has_unsent_changes
        if not (has_news and isinstance(top, CardScreen) and top.is_mounted):
            return
        state = self._state(top)
        changes = {key: value for key, value in state.items() if key not in self._sent or self._sent[key] != value}
        if self.unsent_patches:
            changes["patches"] = self.unsent_patches
        self._sent = state
        self.unsent_patches = []
        self._has_unsent_changes = False
        if changes:
            self._send(json.dumps(changes, ensure_ascii=False, separators=(",", ":")))

    def _state(self, top: CardScreen) -> dict[str, object]:
        view = self.navigator.chair.view() if self.navigator.chair else None
        return {
            "size": self.size,
            "palette": painting.palette(self.look),
            "parts": [part.for_the_page() for part in self._parts()],
            "buttons": [button.for_the_page() if button else None for button in controls.buttons(top)],
            **controls.announcements(self.page, top),
            "question": self._question_state(),
            "problem": controls.say(self.notice.text, self.look) if self.questions.being_typed else "",
            "step": self._revision,
            "turn": bool(view and view.room and view.my_turn),
            "rings": self._rings,
            "seat": self._seat_state(),
            "token": self.session.identity.seat_code,
        }

    @property
    def _revision(self) -> int:
        return self.navigator.follower.revision if self.navigator.follower else -1

    def _parts(self) -> list[controls.Control]:
        return [] if is_too_small(self.size) else list(controls.parts(self.page))

    def _question_state(self) -> dict[str, object] | None:
        if self.questions.being_typed is None:
            return None
        question = self.questions.being_typed.question
        asks = plain_text(question.asks, self.look.reader)
        return {"asks": asks, "text": question.text, "suggested": question.suggested, "limit": LONGEST_ANSWER}

    def _seat_state(self) -> tuple[str, bool] | None:
        """For the page's address: the table's code, and whether they only watch."""
        if self.session.identity.needs_name:
            # Until then, the address must keep the code that they came with.
            return None
        view = self.navigator.chair.view() if self.navigator.chair else None
        if view is None or view.room is None:
            return "", False
        return view.room.code, Permission.SIT_DOWN in view.permissions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # In a browser, ctrl+c copies.
        return action != "quit" and super().check_action(action, parameters)

    def bell(self) -> None:
        self._rings += 1

    def action_repaint(self) -> None:
        self._sent = {}
        super().action_repaint()

    # From the page.

    async def on_from_page(self, message: FromPage) -> None:
        if self.is_leaving:
            return
        await self.prepare_for_input()
        match message.given:
            case Key(key):
                await self._press(key, sent_at=message.time)
            case Answer(asks, text):
                await self._answer(asks, text)
            case Tap(action, name, revision) if action and not is_too_small(self.size):
                await self._tap(action, name, revision)
            case Swipe(x, y, rows):
                self._swipe(x, y, rows)
                await self.update_view()

    async def _press(self, key: str, *, sent_at: float) -> None:
        character = key if len(key) == 1 else None
        event = events.Key(key_name(key), " " if key == "space" else character)
        event.time = sent_at
        await self.on_event(event)

    async def _answer(self, asks: str, text: str) -> None:
        screen = self.questions.being_typed
        if screen and plain_text(screen.question.asks, self.look.reader) == asks:
            screen.replace_text(text)
            await self.perform("answer", screen)

    async def _tap(self, action: str, name: str, revision: int) -> None:
        """Only what is on the screen now can be tapped: the page's words are matched, and never run."""
        for control in (*controls.buttons(self.top), *self._parts()):
            if control and control.action == action and control.name == name:
                self.input.note_input(POINTER)
                self.input.came_early = revision != self._revision
                await self.perform(control.action, control.node)
                return

    def _swipe(self, x: int, y: int, rows: int) -> None:
        screen = self.page
        for widget in screen.slots.values():
            if isinstance(widget, Scroller) and widget.region.contains(x, y):
                widget.scroll_by(rows)
                if isinstance(screen, ListScreen) and widget is screen.listing:
                    screen.take_cursor_along()
