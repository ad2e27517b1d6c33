"""The app, for a page: it sends its screens' values and buttons, and takes taps, keys and whole lines.

Its screens have no widgets, so nothing is laid out or painted on the server.
"""

import json
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from textual import events
from textual.driver import Driver
from textual.message import Message

from tui.app.abilities import Abilities
from tui.app.input import POINTER
from tui.app.layouts import key_name
from tui.app.renderer import Renderer
from tui.app.screen import CardScreen
from tui.core.limits import LONGEST_ANSWER
from tui.render.link import AppLink, LinkDriver
from tui.render.page.buttons import Button, Buttons, answers_of, buttons_of
from tui.render.page.messages import Answer, Key, Tap
from tui.render.page.shown import Offered, Shown, for_the_page
from tui.render.page.words import page_words
from tui.tables.view import Role
from tui.values import Question
from tui.values.targets import targets_in
from tui.words.phrases import Text
from tui.words.wording import plain_text

# A page scrolls by these, unless the screen has a use for them.
_SCROLLING_KEYS = ("space", "left", "right", "up", "down", "home", "end", "pageup", "pagedown")


class PageRenderer(Renderer):
    def __init__(
        self,
        abilities: Abilities,
        link: AppLink | None,
        *,
        send: Callable[[str], None],
        switch_off: Callable[[Text], None] = lambda why: None,
    ) -> None:
        """`switch_off` ends the connection, with a reason."""
        super().__init__(abilities)
        self._link = link
        self._send = send
        self._switch_off = switch_off
        self._shown = Shown()
        self._screen_numbers: WeakKeyDictionary[CardScreen, int] = WeakKeyDictionary()
        self._screens_seen = 0
        self._owes_an_answer = False

    @property
    def driver(self) -> Callable[..., Driver] | None:
        return partial(LinkDriver, self._link) if self._link else None

    # To the page.

    def show(self) -> None:
        if not self.app.is_on_show:
            return
        buttons = buttons_of(self.app.page) if self.app.home.takes_input else Buttons()
        answers = answers_of(self.app.top) if self.app.top.is_modal else ()
        table = self.app.navigator.chair.view() if self.app.navigator.chair else None
        facts = {
            "screen": self._number_of(self.app.page),
            "words": page_words(self.app.look.reader.language),
            "theme": self.app.look.theme,
            "buttons": buttons,
            "takes": [key for key in _SCROLLING_KEYS if key in self.app.top.keys],
            "question": self._question(answers),
            "problem": plain_text(self.app.notice.text, self.app.look.reader) if self.app.questions.being_typed else "",
            "turn": bool(table and table.shared and table.my_turn),
            "keepsake": self.app.page.is_keepsake,
            # Whether the last keepsake still stands, although another screen is open over it.
            "keeps": bool(table and table.night_is_over),
            "awake": table is not None or self.app.page.keeps_awake,
            # Safari copies only within the tap, so the page has the text beforehand.
            "to_copy": plain_text(self.app.top.text_to_copy(), self.app.look.reader),
            "refusals": self.app.notice.refusals,
            "seat": self._seat(),
            "token": self.app.login.page_token if self.app.login else "",
        }
        message = self._shown.message(
            self._view(answers if self.app.top.is_modal else tuple(buttons)),
            facts=facts,
            values=self.app.home.on_a_page(for_the_page(self.app.page.values)),
            reader=self.app.look.reader,
            always=self._owes_an_answer,
        )
        self._owes_an_answer = False
        if message:
            self._send(message)
        self.app.input.note_drawn()

    def _number_of(self, screen: CardScreen) -> int:
        if screen not in self._screen_numbers:
            self._screens_seen += 1
            self._screen_numbers[screen] = self._screens_seen
        return self._screen_numbers[screen]

    def _view(self, buttons: tuple[Button, ...]) -> Offered:
        # A question covers the screen below it, unless it cannot be put off.
        is_covered = self.app.top.is_modal and "escape" in self.app.top.keys
        in_the_content = {} if is_covered else targets_in(self.app.page.values)
        return Offered(
            screen=self._number_of(self.app.top),
            revision=self.app.navigator.follower.revision if self.app.navigator.follower else -1,
            targets=in_the_content | {button.action: button.name for button in buttons if button.action},
        )

    def _question(self, answers: tuple[Button, ...]) -> dict[str, object] | None:
        question = self.app.top.values.get("question")
        if not isinstance(question, Question):
            return None
        asked: dict[str, object] = {"asks": plain_text(question.asks, self.app.look.reader), "buttons": answers}
        if question.limit is None:
            return asked
        return asked | {"text": question.text, "suggested": question.suggested, "limit": LONGEST_ANSWER}

    def _seat(self) -> tuple[str, bool] | None:
        """For the page's address: the table's code, and whether they only watch."""
        if self.app.login and not self.app.login.is_done:
            # Until then, the address must keep the code that they came with.
            return None
        view = self.app.navigator.chair.view() if self.app.navigator.chair else None
        if view is None or view.shared is None:
            return "", False
        return view.shared.code, view.me is not None and view.me.role == Role.WATCHER

    def ring(self) -> None:
        self._send(json.dumps({"rings": True}))

    def copy(self, text: str) -> None:
        self._send(json.dumps({"copy": text}))

    def repaint(self) -> None:
        self._shown.forget()

    def hang_up(self, why: Text) -> None:
        self._switch_off(why)
        super().hang_up(why)

    # From the page.

    def give(self, given: Answer | Key | Tap) -> None:
        # A new message has the time by the clock that stamps the events.
        self.app.call_later(self._take, given, Message().time)

    async def _take(self, given: Answer | Key | Tap, sent_at: float) -> None:
        if self.app.is_leaving or not self.app.home.takes_input:
            return
        await self.app.prepare_for_input()
        match given:
            case Key(key):
                await self._press(key, sent_at=sent_at)
            case Answer(asks, text):
                await self._answer(asks, text)
            case Tap(action, view):
                self._owes_an_answer = True
                await self._tap(action, view)
                if self._owes_an_answer:
                    self.show()

    async def _press(self, key: str, *, sent_at: float) -> None:
        character = key if len(key) == 1 else None
        event = events.Key(key_name(key), " " if key == "space" else character)
        event.time = sent_at
        await self.app.on_event(event)

    async def _answer(self, asks: str, text: str) -> None:
        screen = self.app.questions.being_typed
        if screen and plain_text(screen.question.asks, self.app.look.reader) == asks:
            screen.replace_text(text)
            await self.app.perform("answer", screen)

    async def _tap(self, action: str, view_number: int) -> None:
        """Only what was on show, and still means the same, can be tapped. The action is matched before it is run."""
        then = self._shown.view_numbered(view_number)
        if then is None:
            return
        now = self._shown.latest
        if then.screen != now.screen:
            return
        if action not in then.targets or action not in now.targets or then.targets[action] != now.targets[action]:
            return
        nodes = {each.binding.action: each.node for each in self.app.top.keys.values()}
        self.app.input.note_input(POINTER)
        self.app.input.came_early = then.revision != now.revision
        await self.app.perform(action, nodes.get(action, self.app.page))
