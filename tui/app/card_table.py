"""The app. After each input, and whenever anything else has changed, it has the screen present its values again."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import Any, cast

from rich.console import Console
from textual import actions, events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.theme import Theme

from rules.messages import msg
from tui.app.appearance import Appearance
from tui.app.commands import Command, Place, bindings
from tui.app.dialogue import Notice, Questions
from tui.app.home import Home
from tui.app.input import InputRouter
from tui.app.navigator import Navigator, Opening, step_on
from tui.app.renderer import Renderer
from tui.app.screen import Backdrop, CardScreen
from tui.app.screen_table import new_screen
from tui.core.collector import Collector
from tui.core.refusal import Refused
from tui.session.session import Session
from tui.tables.view import Permission
from tui.widgets.look import Look
from tui.widgets.panel import DrawnApp
from tui.widgets.theme import filters_for, theme_for, variables_for
from tui.words.phrases import spaced, warn
from tui.words.spoken import key_in_words
from tui.words.wording import plain_text


class UpdateRequested(Message):
    """Something that the player can see has changed."""


class CardTable(DrawnApp, inherit_bindings=False, inherit_css=False):
    TITLE = "Card Table"
    # The palette can write a screenshot on the host, and its links open the host's browser.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = bindings(
        Command("question_mark", "help", msg("Help"), help=msg("this help")),
        Command("q", "ask_to_quit", msg("Quit"), help=msg("quit"), in_bar=False),
        Command("ctrl+c", "quit", key_display="ctrl+c", help=msg("quit at once, from anywhere")),
        Command("ctrl+l", "repaint"),
        Command(
            "j", "let_in", msg("Let in"), help=msg("give a guest their name back on another phone"), place=Place.LEADING
        ),
    )

    def __init__(
        self,
        session: Session,
        renderer: Renderer,
        home: Home | None = None,
        *,
        opening: Opening | None = None,
        on_crash: Callable[[Exception], None] = lambda error: None,
    ) -> None:
        """`opening` leads somewhere else than to the home's first screen, as a command line may."""
        self.session = session
        # A guest's connection, which may find that they are someone else. The navigator then changes the session.
        self.login = session.login
        self.renderer = renderer
        renderer.app = self
        self.home = home or Home()
        self.home.owner = self
        self.navigator = Navigator(self, opening)
        self.appearance = Appearance(self)
        self.input = InputRouter(self)
        self.notice = Notice(on_change=self.request_update)
        self.questions = Questions(self)
        # Textual only ever calls the class that it is given.
        super().__init__(on_crash, driver_class=cast(type[Driver] | None, renderer.driver))
        # The look picks colours that the terminal has. Rich must pass them on, whatever the host's terminal is.
        self.console = Console(file=io.StringIO(), color_system="truecolor", force_terminal=True, no_color=False)
        self.animation_level = "none"
        # It is told of each screen that is updated or closed.
        self.collector: Collector | None = None
        self.is_leaving = False
        # What is left on the terminal once the app has gone.
        self.parting_words = ""
        # After how many inputs the player was shown their seat code, if they have been.
        self.seat_code_shown_at: int | None = None
        self._has_begun = False
        self._update_is_due = False

    @property
    def code_to_note(self) -> str:
        """The player's seat code, if it is they who must keep it."""
        return self.login.code_to_note if self.login else ""

    # Textual's hooks.

    @property
    def look(self) -> Look:
        return self.appearance.look

    @property
    def current_theme(self) -> Theme:
        return theme_for(self.look.theme, self.look.colours)

    def get_default_screen(self) -> Backdrop:
        return Backdrop()

    def get_css_variables(self) -> dict[str, str]:
        return variables_for(self.look.theme, self.look.colours)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.look)

    def get_key_display(self, binding: Binding) -> str:
        key = "enter" if binding.key == "enter" else super().get_key_display(binding)
        return key_in_words(key, self.look.reader)

    def on_mount(self) -> None:
        # Textual would draw a screen that is opened here, and then throw that frame away.
        self.call_later(self._begin_once)

    async def _begin_once(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            await self.navigator.begin()

    def on_unmount(self) -> None:
        self.navigator.stand_up()

    def on_resize(self) -> None:
        self.request_update()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.prepare_for_input()
            if self.is_leaving or await self.input.handle(event):
                return
        await super().on_event(event)

    def post_display_hook(self) -> None:
        self.input.note_drawn()

    # Screens.

    @property
    def page(self) -> CardScreen:
        """The screen that fills the window, under any question."""
        return next(each for each in reversed(self.screen_stack) if isinstance(each, CardScreen) and not each.is_modal)

    @property
    def top(self) -> CardScreen:
        """The screen that takes the keys: a question, or else the page."""
        return cast(CardScreen, self.screen)

    async def open(self, name: str, *arguments: Any, **options: Any) -> None:
        """Show one of `SCREENS`, over the present one."""
        screen = new_screen(name, *arguments, **options)
        await self.push_screen(screen)
        await screen.ask_first_question()

    # Keeping the screen up to date.

    async def perform(self, action: str, node: DOMNode) -> None:
        """Run an action, for a key or a click, and show what came of it."""
        self.notice.text = ""
        if self.home.holds_back(action):
            return
        # `update_is_due` is done below, so whatever the action changes need post no message.
        self._update_is_due = True
        given_on = self.top
        step = step_on(given_on, action)
        try:
            has_run = await self.run_action(action, node)
            if not has_run and isinstance(node, CardScreen):
                _, name, parameters = actions.parse(action)
                node.explain_unavailable(name, parameters)
        except Refused as refusal:
            self.notice.show_refusal(refusal)
        if not self.is_leaving:
            self.navigator.way_back.note(step, given_on=given_on)
        await self.catch_up(by_own_action=True)

    def request_update(self) -> None:
        """This may be called from another guest's app, so the work is queued for our own.

        The screen then reads a fresh view, so changes that come together cost one repaint.
        """
        if not self._update_is_due:
            self._update_is_due = True
            self.post_message(UpdateRequested())

    async def on_update_requested(self) -> None:
        if self._update_is_due:
            await self.catch_up(by_own_action=False)

    async def prepare_for_input(self) -> None:
        """An input may be ahead, in the queue, of the work that brings up the screen that it is meant for."""
        if self.is_leaving:
            return
        await self._begin_once()
        self.session.follow_store()
        await self.on_update_requested()

    async def catch_up(self, *, by_own_action: bool) -> None:
        """Follow the table, if there is one, and then update the screen."""
        self._update_is_due = False
        if self.is_leaving:
            return
        self._save_before_showing()
        self.notice.drop_outdated_refusal()
        if self.navigator.follower:
            await self.navigator.follower.follow(by_own_action=by_own_action)
        await self.update_view()

    async def update_view(self) -> None:
        if self.is_leaving or not (self.screen_stack and isinstance(self.screen, CardScreen)):
            return
        await self.home.before_update()
        session = self.session
        if session.venue and session.person and (word := session.venue.directory.take_word(session.person)):
            self.notice.text = spaced(warn(word), self.notice.text)
        for screen in dict.fromkeys((self.page, self.top)):
            await self.renderer.prepare(screen)
            screen.update_view()
        self.navigator.way_back.keep_place()
        self._save_before_showing()
        self.renderer.show()

    @property
    def is_on_show(self) -> bool:
        """Whether there is a screen that the player is meant to see."""
        has_screen = bool(self.screen_stack) and isinstance(self.screen, CardScreen) and bool(self.top.values)
        return has_screen and not (self.is_leaving or self.navigator.is_returning)

    def _save_before_showing(self) -> None:
        """What is shown must be on the disk. A guest's link holds frames back instead, so that syncs are shared."""
        if self.session.door.is_local:
            self.session.store.database.flush()

    # Actions.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        door = self.session.door
        match action:
            case "let_in":
                return self.navigator.follower is not None and self.navigator.follower.knock is not None
            case "lobby":
                return self.navigator.may_leave_table
            case "quit":
                # In a browser ctrl+c copies, and a line is no key.
                return self.renderer.draws_cells
            case "ask_to_quit" if door.is_page and door.only_sums:
                # A child would have no way back.
                return False
            case "ask_to_quit":
                return door.is_local or self.navigator.may_leave_table
        return True

    def action_let_in(self) -> None:
        assert self.navigator.follower
        self.navigator.follower.let_in()

    async def action_click_key(self, key: str) -> None:
        await self.input.click_key(key)

    async def action_lobby(self) -> None:
        await self.navigator.go_to_lobby()

    async def action_help(self) -> None:
        await self.open("help", self.page)

    def action_repaint(self) -> None:
        self.renderer.repaint()

    async def action_ask_to_quit(self) -> None:
        warning = self.session.quit_warning
        chair = self.navigator.chair
        if not warning:
            await self.action_quit()
        elif chair and Permission.END_NIGHT in chair.view().permissions:
            await self.open("quit", warning, self.action_quit, end_night=chair.end_night)
        else:
            await self.questions.confirm(warning, self.action_quit)

    async def action_quit(self) -> None:
        # Whoever means to go comes back to the lobby.
        self.session.forget_place()
        self.leave()

    def leave(self) -> None:
        """Any input that is still queued is dropped."""
        self.is_leaving = True
        self.parting_words = plain_text(self.home.parting_words(), self.look.reader)
        self.navigator.stand_up()
        self.exit()
