"""The app: it turns input into actions, and goes wherever the visitor's table is."""

import io
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.console import Console
from textual import actions, events
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen

import tui.games  # noqa: F401
from tui.core.refusal import Refused, RefusedMove
from tui.core.text import clean, sentence
from tui.screens.base import CardScreen
from tui.screens.kit import KITS, Room
from tui.screens.lobby import LobbyScreen
from tui.screens.view_parts import clock_of, play_of, room_of
from tui.session.session import Session
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.view import Stage
from tui.terminal.abilities import Abilities
from tui.terminal.driver import Link, LinkDriver
from tui.terminal.internals.app import LeanApp
from tui.terminal.internals.keys import active_bindings, key_name
from tui.terminal.layouts import latin_key
from tui.widgets.line import Line, inked, with_chips
from tui.widgets.look import Look
from tui.widgets.sizes import is_too_small
from tui.widgets.theme import filters_for, theme_for, variables_for
from tui.widgets.too_small import fit_notice
from tui.words.wording import Reader, plain_text

if TYPE_CHECKING:
    from tui.widgets.question import Accept, Question

# Where to go in place of the lobby.
Opening = Callable[[Session], Awaitable[Chair | Room]]

_ALWAYS = ("q", "ctrl+c", "ctrl+l")


class Woken(Message):
    """Something that the visitor can see has changed."""


class CardTable(LeanApp, inherit_bindings=False, inherit_css=False):
    TITLE = "Card Table"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    # The palette can write a screenshot on the host, and its links open the host's browser.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", tooltip="this help"),
        Binding("q", "ask_to_quit", "Quit", show=False, tooltip="quit[, as does ctrl+c|]"),
        Binding("ctrl+c", "quit", show=False),
        Binding("ctrl+l", "repaint", show=False),
    ]

    def __init__(
        self,
        session: Session,
        abilities: Abilities = Abilities(),  # noqa: B008
        link: Link | None = None,
        opening: Opening | None = None,
        on_crash: Callable[[Exception], None] = lambda error: None,
    ) -> None:
        self.session, self._abilities, self._link, self._opening = session, abilities, link, opening
        self.chair: Chair | None = None
        self.look = self._preferred_look()
        driver = link and partial(LinkDriver, link, lambda: self.question is not None, self._keys_are_moves)
        super().__init__(on_crash, driver_class=cast(type[Driver] | None, driver))
        # The look picks colours that the terminal has. Rich must pass them on, whatever the host's terminal is.
        self.console = Console(file=io.StringIO(), color_system="truecolor", force_terminal=True, no_color=False)
        self.animation_level = "none"
        self.question: Question | None = None
        # Why the last key did nothing, or what it did. Each screen's `Prompt` shows it.
        self.notice: Line = ()
        # Whether the key being handled was pressed before the table's latest change had been drawn.
        self.key_came_early = False
        self._drawn_at = -inf
        self._scene: object = None
        self._step = -1
        self._config: object = None
        self._woken = False
        self._alerted = (False, False)

    # Looks.

    def _preferred_look(self) -> Look:
        pref = self.session.preferences.get
        plain = pref("symbols") == "ascii" or (pref("symbols") == "auto" and not self._abilities.unicode)
        colours = {"256": 256, "16": 16, "none": 0}.get(pref("colours"), self._abilities.colours)
        family = pref("family") == "on" or (
            self.chair.view().config.has_learner if self.chair else self.session.identity.with_a_learner
        )
        return Look(pref("theme"), colours, plain, family, self._abilities.underline, self._abilities.touch)

    def apply_preferences(self) -> None:
        before, self.look = self.look, self._preferred_look()
        if self._link:
            self._link.set_mouse(self.session.preferences.get("mouse") == "on")
        if self.look != before and self.screen_stack:
            self.refresh_css(animate=False)
            self.screen.refresh()

    def speak_for(self, name: str | None) -> None:
        """At one keyboard, the look is that of whoever is playing."""
        self.session.identity.speak_for(name)
        self.apply_preferences()

    def get_css_variables(self) -> dict[str, str]:
        return variables_for(self.look)

    @property
    def current_theme(self) -> Any:
        return theme_for(self.look)

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.look)

    # Input.

    def _keys_are_moves(self) -> bool:
        return self.chair is not None and self.question is None and len(self.screen_stack) == 2

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if self._woken:
            await self._follow_table()
        self.key_came_early = event.time < self._drawn_at
        if isinstance(event, events.Key):
            await self._press(event)
        elif self._too_small:
            return
        elif isinstance(event, events.Paste):
            # Pasted text is only ever text.
            if not self.question:
                self.notify("pasted text is not played", severity="warning")
            elif self.question.paste(event.text):
                await self.perform("answer", self.question)
            await self._update_view()
        elif not self.question:
            await super().on_event(event)

    async def _press(self, event: events.Key) -> None:
        """Run the key's binding here and now. By way of the queues, a key typed ahead could meet the wrong screen."""
        key = key_name(latin_key(event.character)) if event.is_printable and event.character else event.key
        if self._too_small and key not in _ALWAYS:
            return
        self.notice = ()
        if self.question and event.is_printable:
            self.question.write(event.character or "")
            await self._update_view()
        elif active := active_bindings(self.screen, key).get(key):
            await self.perform(active.binding.action, active.node)
        else:
            if (event.character or "").isalpha() and not event.key.isascii():
                self.notify("the keys here are Latin letters: switch your keyboard's layout", severity="warning")
            await super().on_event(event)
            await self._update_view()

    def on_key(self, event: events.Key) -> None:
        # Its binding has been looked for already.
        event.prevent_default()

    async def perform(self, action: str, node: DOMNode) -> None:
        """Run an action, for a key or a click, and show what came of it."""
        # The table is followed below, so whatever the action changes need post no message.
        self.notice, self._woken = (), True
        try:
            if not await self.run_action(action, node) and isinstance(node, CardScreen):
                node.unavailable(*actions.parse(action)[1:])
        except Refused as refusal:
            self._show_refusal(refusal)
        await self._follow_table(own_doing=True)

    def _show_refusal(self, refusal: Refused) -> None:
        words = sentence(clean(str(refusal)))
        self.notice = with_chips(words, "warn") if isinstance(refusal, RefusedMove) else inked(words, "warn")

    def notify(self, message: str, *, severity: str = "information", **_: Any) -> None:
        """In the screen's own prompt, and never as markup."""
        self.notice = inked(sentence(clean(message)), "good" if severity == "information" else "warn")
        self.wake()

    async def ask(self, asks: str, accept: "Accept", limit: int = 40, suggestion: str = "") -> None:
        from tui.widgets.question import Question

        await self.screen.mount(Question(asks, accept, limit, suggestion))

    async def confirm(self, question: str, then: Callable[[], object]) -> None:
        from tui.widgets.confirm import Confirm

        await self.screen.mount(Confirm(question, then))

    # Following the table.

    def wake(self) -> None:
        """Something changed. This may be called from another guest's app, so the work is queued for our own."""
        if not self._woken:
            self._woken = True
            self.post_message(Woken())

    async def on_woken(self) -> None:
        if self._woken:
            await self._follow_table()

    async def _follow_table(self, *, own_doing: bool = False) -> None:
        self._woken = False
        if self.chair:
            self.chair.set_window_too_small(self._too_small)
            view, typing = self.chair.view(), self.question
            if view.revision != self._step and not own_doing:
                self._drawn_at = inf
                self.notice = self.notice if typing else ()
            self._step = view.revision
            if view.config is not self._config:
                self._config = view.config
                self.apply_preferences()
            if view.stage == Stage.GONE:
                await self.action_lobby()
                self.notify(str(view.farewell), severity="warning")
            elif (scene := (view.stage == Stage.WAITING, view.game_number)) != self._scene:
                if self._scene and any(getattr(screen, "absorbing", False) for screen in self.screen_stack):
                    self.notice = inked(
                        self.look.worded("The next game has begun. [Esc goes back to it|Tap Back to join it]."), "warn"
                    )
                else:
                    self._scene = scene
                    await self._go_to(self._screen_for(self.chair))
            if view.my_turn and view.play and view.play.position.to_act is not None:
                self.speak_for(play_of(view).seats[view.play.position.to_act].seat.name)
            if typing and not self.question:
                await typing.carry_to(self.screen)
            alert = (bool(room_of(view).code) and view.my_turn, view.my_turn and clock_of(view).hurry)
            if alert > self._alerted and self.session.preferences.get("bell") == "on":
                self.bell()
            self._alerted = alert
        await self._update_view()

    def post_display_hook(self) -> None:
        if self._drawn_at == inf:
            self._drawn_at = Message().time

    async def _update_view(self) -> None:
        if not self.screen_stack:
            return
        screen = self.screen
        await fit_notice(screen, self.size)
        with self.one_frame():
            if isinstance(screen, CardScreen):
                screen.update_view()
            screen.refresh_bindings()
        if self._drawn_at == inf:
            # The change may need no drawing.
            screen.call_after_refresh(self.post_display_hook)

    @property
    def _too_small(self) -> bool:
        return is_too_small(self.size)

    def on_resize(self) -> None:
        self.wake()

    # Going places.

    async def on_mount(self) -> None:
        await self.begin_visit()

    async def begin_visit(self) -> None:
        """Take the visitor where they belong, once they have a name."""
        self.stand_up()
        self.apply_preferences()
        if self.session.identity.needs_name:
            from tui.screens.welcome import WelcomeScreen

            await self._go_to(WelcomeScreen())
            return
        opening, self._opening = self._opening, None
        greeting = plain_text(self.session.identity.take_greeting(), Reader(touch=self.look.touch))
        self.notice = inked(greeting, "good") if greeting else ()
        try:
            place = await opening(self.session) if opening else self.session.lobby.first_chair()
        except Refused as refusal:
            place = None
            self._show_refusal(refusal)
        await (self.sit(place) if isinstance(place, Chair) else self.action_lobby())
        if isinstance(place, Room):
            await self.push_screen(place.screen()())

    async def _go_to(self, screen: Screen[None]) -> None:
        """Show this in place of every other, so that a guest at a table holds no lobby."""
        self.question = None
        while len(self.screen_stack) > 2:
            self.pop_screen()
        await (self.switch_screen(screen) if len(self.screen_stack) == 2 else self.push_screen(screen))

    def people_screen(self, chair: Chair) -> Screen[None]:
        from tui.screens.people import PeopleScreen

        return PeopleScreen(chair)

    def _screen_for(self, chair: Chair) -> Screen[None]:
        if chair.view().stage == Stage.WAITING:
            return self.people_screen(chair)
        return KITS[chair.view().game.key].screens().table(chair)

    async def sit(self, chair: Chair) -> None:
        self.stand_up()
        chair.arrive(self.wake)
        self.chair, self.question = chair, None
        await self._follow_table(own_doing=True)

    def stand_up(self) -> None:
        chair, self.chair, self._scene = self.chair, None, None
        self.session.lobby.watch_entries(None)
        if chair:
            chair.leave()

    async def replay(self, match: Match, at: int = 0) -> None:
        """On top of the present screen, and without leaving the table."""
        chair = await self.session.practice.replay(match)
        chair.arrive()
        chair.game.seek(at)
        await self.push_screen(self._screen_for(chair))

    @property
    def may_wander(self) -> bool:
        """Whether they may go off to the lobby, or to a table of their own."""
        return not (self.chair and room_of(self.chair.view()).must_stay)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("lobby", "ask_to_quit") or self.may_wander

    async def action_lobby(self) -> None:
        self.stand_up()
        self.session.lobby.watch_entries(self.wake)
        await self._go_to(LobbyScreen())

    async def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        bindings = [active.binding for active in self.screen.active_bindings.values()]
        await self.push_screen(HelpScreen(getattr(self.screen, "topic", None), bindings))

    def action_repaint(self) -> None:
        self.screen.refresh()

    async def action_ask_to_quit(self) -> None:
        if warning := self.session.quit_warning:
            await self.confirm(str(warning), self.leave)
        else:
            self.leave()

    async def action_quit(self) -> None:
        self.leave()

    def leave(self) -> None:
        self.stand_up()
        self.exit()

    def on_unmount(self) -> None:
        self.stand_up()
