"""The app, for a page: it sends its screens' values and buttons, and takes taps, keys and whole lines.

Its screens have no widgets, so nothing is laid out or painted on the server.
"""

import json
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from textual import events
from textual.message import Message

from tui.app.card_table import CardTable
from tui.app.input import POINTER
from tui.screens.base import CardScreen
from tui.screens.questions import LONGEST_ANSWER
from tui.serve.web.buttons import Button, Buttons, answers_of, buttons_of
from tui.serve.web.messages import Answer, Key, Tap
from tui.serve.web.page_words import page_words
from tui.serve.web.shown import Shown, View, for_the_page
from tui.tables.view import Permission
from tui.terminal.driver import LinkDriver
from tui.terminal.layouts import key_name
from tui.values import Question, Value
from tui.words.phrases import Text
from tui.words.wording import plain_text

# A page scrolls by these, unless the screen has a use for them.
_SCROLLING_KEYS = ("space", "left", "right", "up", "down", "home", "end", "pageup", "pagedown")


class FromPage(Message):
    def __init__(self, given: Answer | Key | Tap) -> None:
        super().__init__()
        self.given = given


class _PageDriver(LinkDriver):
    TAKES_THE_SCREEN = False

    def write(self, data: str) -> None:
        """There is no terminal."""


class PageApp(CardTable):
    DRIVER = _PageDriver
    draws_cells = False
    takes_input = True

    def __init__(self, send: Callable[[str], None], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._send = send
        # Ends the connection, with a reason. The connection sets it.
        self.switch_off: Callable[[Text], None] = lambda why: None
        self._shown = Shown()
        self._screen_numbers: WeakKeyDictionary[CardScreen, int] = WeakKeyDictionary()
        self._screens_seen = 0
        self._owes_an_answer = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ask_to_quit" and self.session.door.only_sums:
            # A child would have no way back.
            return False
        # In a browser, ctrl+c copies.
        return action != "quit" and super().check_action(action, parameters)

    # To the page.

    async def update_view(self) -> None:
        await super().update_view()
        self._send_changes()

    def buttons_for_the_page(self) -> Buttons:
        return buttons_of(self.page)

    def values_for_the_page(self) -> dict[str, Value]:
        return for_the_page(self.page.values)

    def _send_changes(self) -> None:
        is_on_show = self.screen_stack and isinstance(self.screen, CardScreen) and self.top.values
        if self.navigator.is_returning or self.is_leaving or not is_on_show:
            return
        buttons = self.buttons_for_the_page()
        answers = answers_of(self.top) if self.top.is_modal else ()
        table = self.navigator.chair.view() if self.navigator.chair else None
        facts = {
            "screen": self._number_of(self.page),
            "words": page_words(self.look.reader.language),
            "theme": self.look.theme,
            "buttons": buttons,
            "takes": [key for key in _SCROLLING_KEYS if key in self.top.keys],
            "question": self._question(answers),
            "problem": plain_text(self.notice.text, self.look.reader) if self.questions.being_typed else "",
            "turn": bool(table and table.shared and table.my_turn),
            "keepsake": self.page.is_keepsake,
            "seat": self._seat(),
            "token": self.login.page_token if self.login else "",
        }
        message = self._shown.message(
            self._view(answers if self.top.is_modal else tuple(buttons)),
            facts=facts,
            values=self.values_for_the_page(),
            reader=self.look.reader,
            always=self._owes_an_answer,
        )
        self._owes_an_answer = False
        if message:
            self._send(message)
        self.input.note_drawn()

    def _number_of(self, screen: CardScreen) -> int:
        if screen not in self._screen_numbers:
            self._screens_seen += 1
            self._screen_numbers[screen] = self._screens_seen
        return self._screen_numbers[screen]

    def _view(self, buttons: tuple[Button, ...]) -> View:
        # A question covers the screen below it, unless it cannot be put off.
        is_covered = self.top.is_modal and "escape" in self.top.keys
        return View(
            screen=self._number_of(self.top),
            revision=self.navigator.follower.revision if self.navigator.follower else -1,
            values={} if is_covered else dict(self.page.values),
            buttons=buttons,
        )

    def _question(self, answers: tuple[Button, ...]) -> dict[str, object] | None:
        question = self.top.values.get("question")
        if not isinstance(question, Question):
            return None
        asked: dict[str, object] = {"asks": plain_text(question.asks, self.look.reader), "buttons": answers}
        if question.limit is None:
            return asked
        return asked | {"text": question.text, "suggested": question.suggested, "limit": LONGEST_ANSWER}

    def _seat(self) -> tuple[str, bool] | None:
        """For the page's address: the table's code, and whether they only watch."""
        if self.login and not self.login.is_done:
            # Until then, the address must keep the code that they came with.
            return None
        view = self.navigator.chair.view() if self.navigator.chair else None
        if view is None or view.shared is None:
            return "", False
        return view.shared.code, Permission.SIT_DOWN in view.permissions

    def bell(self) -> None:
        self._send(json.dumps({"rings": True}))

    def copy_to_clipboard(self, text: str) -> None:
        self._send(json.dumps({"copy": text}))

    def action_repaint(self) -> None:
        self._shown.forget()

    # From the page.

    async def on_from_page(self, message: FromPage) -> None:
        if self.is_leaving or not self.takes_input:
            return
        await self.prepare_for_input()
        match message.given:
            case Key(key):
                await self._press(key, sent_at=message.time)
            case Answer(asks, text):
                await self._answer(asks, text)
            case Tap(action, view):
                self._owes_an_answer = True
                await self._tap(action, view)
                if self._owes_an_answer:
                    self._send_changes()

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

    async def _tap(self, action: str, view_number: int) -> None:
        """Only what was on show, and still means the same, can be tapped. The action is matched before it is run."""
        then = self._shown.view_numbered(view_number)
        if then is None:
            return
        now = self._shown.latest
        if then.screen != now.screen:
            return
        was = then.targets()
        is_now = was if then is now else now.targets()
        if action not in was or action not in is_now or was[action] != is_now[action]:
            return
        nodes = {each.binding.action: each.node for each in self.top.keys.values()}
        self.input.note_input(POINTER)
        self.input.came_early = then.revision != now.revision
        await self.perform(action, nodes.get(action, self.page))
