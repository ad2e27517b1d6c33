"""The app, for someone who types lines and reads them. Its screens have no widgets."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, partial
from typing import Any

from textual.driver import Driver

from tui.app.abilities import Abilities
from tui.app.card_table import CardTable
from tui.app.renderer import Renderer
from tui.core.slices import let_others_run
from tui.render.lines.interpreter import Interpreter
from tui.render.lines.lines import Lines, NewEditor
from tui.render.lines.teller import Teller
from tui.render.lines.vocabulary import has_company, waits_for_people, waits_for_the_table
from tui.render.link import AppLink, LinkDriver

# How long lines wait when they come faster than a link may send them.
_THROTTLE_SECONDS = 0.1


class Typist(Enum):
    # A file or a pipe. Each move waits for the player's turn.
    SCRIPT = auto()
    # Someone at a terminal that shows what they type; and at one that leaves it to us.
    NEAR = auto()
    FAR = auto()
    # Someone at this machine's terminal, where readline shows the prompt and edits the line.
    AT_READLINE = auto()


class LineDriver(LinkDriver):
    HOLDS_INPUT = True

    def __init__(self, renderer: "PlainLines", link: AppLink, app: CardTable, **options: Any) -> None:
        super().__init__(link, app, **options)
        self.renderer = renderer

    def feed(self, data: bytes) -> None:
        self.renderer.lines.feed(data)

    def resized(self) -> None:
        if editor := self.renderer.lines.editor:
            editor.set_width(self._link.size()[0])

    def repaint(self) -> None:
        self.app.call_later(self.renderer.repaint)

    def end_input(self) -> None:
        self.renderer.lines.end()

    def disable_input(self) -> None:
        self.renderer.lines.close()


class PlainLines(Renderer):
    reads_lines = True

    def __init__(
        self, abilities: Abilities, link: AppLink, *, typist: Typist, new_editor: NewEditor | None = None
    ) -> None:
        """A far terminal leaves it to an editor of ours to show what is typed."""
        super().__init__(abilities)
        self._link = link
        self._typist = typist
        self.lines = Lines(on_change=self._look_for_a_line, new_editor=new_editor)
        self._is_looking = False
        # None until the link has been told, since it may have paused itself before the app began.
        self._is_paused: bool | None = None
        # A link that reads only when it is asked sets this.
        self.ask_for_a_line: Callable[[], None] = lambda: None

    @property
    def driver(self) -> Callable[..., Driver]:
        return partial(LineDriver, self, self._link)

    @cached_property
    def _teller(self) -> Teller:
        return Teller(self.app, self._send)

    def show(self) -> None:
        if self.app.is_on_show:
            self._teller.tell_the_news()
            self.app.input.note_drawn()
            self._look_for_a_line()

    def repaint(self) -> None:
        self._teller.start_again()
        self.app.request_update()

    def copy(self, text: str) -> None:
        self._teller.quote(text)

    def _send(self, text: str) -> None:
        if self.lines.editor:
            self.lines.editor.write(text)
        else:
            self._link.send(text)

    def _look_for_a_line(self) -> None:
        should_pause = self._typist == Typist.SCRIPT and self.lines.is_full
        if should_pause != self._is_paused:
            self._is_paused = should_pause
            self._link.pause_input(paused=should_pause)
        if not self._is_looking:
            self._is_looking = self.app.call_later(self._take_a_line)

    async def _take_a_line(self) -> None:
        if self.lines.has_unread or len(self.lines.waiting) > 1:
            # Textual would go through a whole paste, and give no other guest a turn.
            await let_others_run()
        # The next line is meant for the screen as it will be once the coach is through.
        await asyncio.gather(*(worker.wait() for worker in self.app.workers), return_exceptions=True)
        await self.app.prepare_for_input()
        self._is_looking = False
        if not self.app.is_on_show:
            return
        waiting = self.lines.waiting
        if waiting and self._must_wait():
            return
        if waiting and not self._link.admit_key():
            self.app.session.clock.call_later(_THROTTLE_SECONDS, self._look_for_a_line)
        elif waiting:
            await Interpreter(self.app, self._teller).obey(self.lines.take())
            self._look_for_a_line()
        elif self.lines.has_unread:
            self.lines.read_on()
        elif not self.lines.has_ended:
            self._invite_a_line()
        elif self._typist != Typist.SCRIPT or not self._must_wait():
            await self.app.action_quit()

    def _must_wait(self) -> bool:
        """Only a script's lines wait, and only for bots. With other people, a move that waited could become another."""
        is_a_script = self._typist == Typist.SCRIPT or self.lines.has_ended
        return is_a_script and waits_for_the_table(self.app) and not has_company(self.app)

    def _invite_a_line(self) -> None:
        is_their_move = not (waits_for_the_table(self.app) or waits_for_people(self.app)) or self.app.top.is_modal
        if self._typist in (Typist.NEAR, Typist.FAR) and is_their_move:
            self._teller.show_prompt()
        if self._typist != Typist.AT_READLINE or not waits_for_the_table(self.app) or has_company(self.app):
            self.ask_for_a_line()
