"""The app. After each input, and whenever anything else has changed, it has the screen present its values again."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from rich.console import Console
from textual import actions, events
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.theme import Theme

import tui.games  # noqa: F401
from rules.messages import N_
from tui.app.appearance import Appearance
from tui.app.input import InputRouter
from tui.app.navigator import Navigator, Opening
from tui.app.notice import Notice
from tui.app.questions import Questions
from tui.app.way_back import step_on
from tui.core.refusal import Refused
from tui.screens.base import Backdrop, CardScreen
from tui.screens.bindings import LEADING
from tui.screens.lobby.screen import LobbyScreen
from tui.session.session import Session
from tui.terminal.abilities import Abilities
from tui.terminal.driver import Link, LinkDriver
from tui.terminal.internals import SharedProcessApp
from tui.widgets.look import Look
from tui.widgets.theme import filters_for, theme_for, variables_for
from tui.widgets.too_small import cover_if_too_small
from tui.words.phrases import Text
from tui.words.wording import plain_text

if TYPE_CHECKING:
    from tui.tables.chair import Chair


class UpdateRequested(Message):
    """Something that the player can see has changed."""


class CardTable(SharedProcessApp, inherit_bindings=False, inherit_css=False):
    TITLE = "Card Table"
    # The palette can write a screenshot on the host, and its links open the host's browser.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", N_("Help"), tooltip=N_("this help")),
        Binding("q", "ask_to_quit", N_("Quit"), show=False, tooltip=N_("quit")),
        Binding("ctrl+c", "quit", show=False, key_display="ctrl+c", tooltip=N_("quit at once, from anywhere")),
        Binding("ctrl+l", "repaint", show=False),
        Binding("j", "let_in", N_("Let in"), tooltip=N_("give a guest their name back on another phone"), id=LEADING),
    ]
    DRIVER: ClassVar[type[LinkDriver]] = LinkDriver
    # Without cells, screens have no widgets, and another renderer draws their values.
    draws_cells = True
    reads_lines = False

    def __init__(
        self,
        session: Session,
        abilities: Abilities = Abilities(),  # noqa: B008
        link: Link | None = None,
        opening: Opening | None = None,
        on_crash: Callable[[Exception], None] = lambda error: None,
    ) -> None:
        self.session = session
        # A guest's connection, which may find that they are someone else. The navigator then changes the session.
        self.login = session.login
        self.link = link
        self.navigator = Navigator(self, opening)
        self.appearance = Appearance(self, abilities, link)
        self.input = InputRouter(self)
        self.notice = Notice(on_change=self.request_update)
        self.questions = Questions(self)
        # Textual only ever calls the class that it is given.
        driver = cast(type[Driver], partial(self.DRIVER, link)) if link else None
        super().__init__(on_crash, driver_class=driver)
        # The look picks colours that the terminal has. Rich must pass them on, whatever the host's terminal is.
        self.console = Console(file=io.StringIO(), color_system="truecolor", force_terminal=True, no_color=False)
        self.animation_level = "none"
        # Called at each update of a screen, so that garbage can be collected between them.
        self.note_activity: Callable[[], None] = lambda: None
        self.repaints = 0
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
    def imposed_language(self) -> str:
        """The language of a screen that has no reader of its own to ask."""
        return ""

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
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def on_mount(self) -> None:
        # Textual would draw a screen that is opened here, and then throw that frame away.
        self.call_later(self._begin_once)

    async def _begin_once(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            await self.begin()

    async def begin(self) -> None:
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

    def home_screen(self) -> CardScreen:
        """Where the player is when they are at no table."""
        return LobbyScreen()

    async def leave_table(self, why: Text | Refused = "") -> None:
        """Their table has gone, or will not have them."""
        await self.navigator.go_to_lobby()
        if isinstance(why, Refused):
            self.notice.show_refusal(why)
        else:
            self.notice.warn(why)

    def seats_screen(self, chair: Chair) -> CardScreen:
        from tui.screens.seats.screen import SeatsScreen

        return SeatsScreen(chair)

    # Keeping the screen up to date.

    async def perform(self, action: str, node: DOMNode) -> None:
        """Run an action, for a key or a click, and show what came of it."""
        self.notice.text = ""
        # It is done below, so whatever the action changes need post no message.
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
        for screen in dict.fromkeys((self.page, self.screen)):
            if self.draws_cells:
                await cover_if_too_small(screen, self.size)
            screen.update_view()
        self.navigator.way_back.keep_place()
        self._save_before_showing()
        if self.input.awaits_drawing and self.draws_cells:
            # The change may need no drawing.
            self.screen.call_after_refresh(self.input.note_drawn)

    def _save_before_showing(self) -> None:
        """What is shown must be on the disk. A guest's link holds frames back instead, so that syncs are shared."""
        if self.session.door.is_local:
            self.session.store.database.flush()

    def repaint(self) -> None:
        self.repaints += 1
        if self.screen_stack and isinstance(self.screen, CardScreen):
            self.screen.refresh()
            for widget in self.screen.slots.values():
                widget.refresh()

    # Actions.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "let_in":
            return self.navigator.follower is not None and self.navigator.follower.knock is not None
        return action not in ("lobby", "ask_to_quit") or self.navigator.may_leave_table

    def action_let_in(self) -> None:
        assert self.navigator.follower
        self.navigator.follower.let_in()

    async def action_click_key(self, key: str) -> None:
        await self.input.click_key(key)

    async def action_lobby(self) -> None:
        await self.navigator.go_to_lobby()

    async def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.page))

    def action_repaint(self) -> None:
        self.repaint()

    async def action_ask_to_quit(self) -> None:
        from tui.tables.view import Permission

        warning = self.session.quit_warning
        chair = self.navigator.chair
        if not warning:
            await self.action_quit()
        elif chair and Permission.END_NIGHT in chair.view().permissions:
            from tui.screens.questions import QuitScreen

            await self.push_screen(QuitScreen(warning, self.action_quit, end_night=chair.end_night))
        else:
            await self.questions.confirm(warning, self.action_quit)

    async def action_quit(self) -> None:
        # Whoever means to go comes back to the lobby.
        self.session.forget_place()
        self.leave()

    def leave(self) -> None:
        """Any input that is still queued is dropped."""
        self.is_leaving = True
        self._note_parting_words()
        self.navigator.stand_up()
        self.exit()

    def _note_parting_words(self) -> None:
        view = self.navigator.chair.view() if self.navigator.chair else None
        if view and (view.night_is_over or (view.shared and view.shared.is_shared_screen)):
            from tui.presenters.night.summary import in_plain_words

            self.parting_words = plain_text(in_plain_words(view.tonight), self.look.reader)
