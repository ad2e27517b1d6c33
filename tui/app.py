"""The app: it passes input to the screen on top, and goes wherever the visitor's table is."""

import io
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, cast

from rich.console import Console
from textual import events
from textual.driver import Driver

from tui.room.match import Match
from tui.room.shared import SharedTable
from tui.room.study import ReplayTable
from tui.room.table import Table
from tui.room.visit import Visit
from tui.screens.lobby import LobbyPage
from tui.screens.page import Page
from tui.terminal.abilities import Abilities
from tui.terminal.driver import Link, LinkDriver
from tui.terminal.internals import LeanApp
from tui.widgets.look import Look
from tui.widgets.panel import Change, to_ansi

# Each game's table, by module and class. Screens are imported when first shown, so that the lobby is up sooner.
_TABLES = {
    "dump-the-black": ("tui.screens.dump_the_black", "DumpTheBlackPage"),
    "black-or-red": ("tui.screens.black_or_red", "BlackOrRedPage"),
}


class CardTable(LeanApp, inherit_bindings=False):
    TITLE = "Card Table"
    # The palette can write a screenshot on the host, and its links open the host's browser.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        visit: Visit,
        abilities: Abilities = Abilities(),  # noqa: B008
        link: Link | None = None,
        opening: Callable[["CardTable"], None] | None = None,
        on_crash: Callable[[Exception], None] = lambda error: None,
    ) -> None:
        driver = link and partial(LinkDriver, link, lambda: bool(self.screen_stack and self.page.entry))
        super().__init__(on_crash, driver_class=cast(type[Driver] | None, driver))
        # The look picks colours that the terminal has. Rich must pass them on, whatever the host's terminal is.
        self.console = Console(file=io.StringIO(), color_system="truecolor", force_terminal=True, no_color=False)
        self._link = link
        self.visit = visit
        self.abilities = abilities
        self.look = Look()
        self.table: Table | None = None
        self._opening = opening
        self._following: object = None
        self._waking = False
        self._alerted: tuple[bool, bool] = (False, False)
        self.restyle()

    def get_default_screen(self) -> Page:
        self.lobby = LobbyPage(self)
        self.lobby.reopen()
        self.lobby.sync(self.size)
        return self.lobby

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    def on_mount(self) -> None:
        guest = self.visit.guest
        try:
            if guest and not self.visit.who:
                self.visit.enter(guest.user, guest.code)
        except ValueError as refusal:
            from tui.screens.welcome import WelcomePage

            self.show(WelcomePage(self, str(refusal)))
        else:
            self.welcome()
        self._sync()

    def welcome(self) -> None:
        """Begin the visit, now that the visitor has a name."""
        self.restyle()
        self.to_lobby()
        try:
            if self._opening:
                self._opening(self)
            elif self.visit.guest and (tables := self.visit.guest.hall.unfinished(self.visit.who)):
                self.sit(tables[0])
        except ValueError as refusal:
            self.lobby.refused(refusal)

    def on_unmount(self) -> None:
        self.stand_up()

    async def on_event(self, event: events.Event) -> None:
        # Input is handled here and at once, so a key typed ahead always meets the screen that the last one left.
        if isinstance(event, events.Key):
            self._press(event)
        elif isinstance(event, events.Paste):
            self.page.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self.page.click(event.x, event.y)
        else:
            await super().on_event(event)
            if not (isinstance(event, events.Resize) and self.screen_stack):
                return
        self._sync()

    def _press(self, event: events.Key) -> None:
        if event.key == "ctrl+c":
            self.leave()
        elif event.key == "ctrl+l":
            self.page.refresh()
        else:
            self.page.press(event.key, event.character)

    def wake(self) -> None:
        """Something changed. This may be called from another guest's app, so the work is queued for our own."""
        if not self._waking:
            self._waking = True
            self.call_later(self._sync)

    def paint(self, changes: list[Change]) -> bool:
        """Send rows straight to the terminal, if there is one. Widgets never overlap, so there is nothing to
        composite, and Textual's compositor and frame timer would be a third of the cost of a move."""
        if self._link:
            self._link.send("".join([f"\x1b[{y + 1};{x + 1}H{to_ansi(line, self.look)}" for x, y, line in changes]))
        return self._link is not None

    def _sync(self) -> None:
        self._waking = False
        if not self.screen_stack:
            return
        if self.table:
            page = self.page
            self._follow(self.table)
            # Chat that is being typed comes along, or its next letters would be moves.
            if self.page is not page and page.entry:
                self.page.entry, page.entry = page.entry, None
        if self.visit.guest:
            self.visit.guest.hall.watch(self.wake, self.page is self.lobby)
        self.page.sync(self.size)

    def _follow(self, table: Table) -> None:
        if isinstance(table, SharedTable):
            if table.closed or self.visit.who in table.barred:
                self.to_lobby(
                    f"Table {table.code} has closed." if table.closed else "The host removed you from the table."
                )
                return
            self._ring(table)
        gathering = isinstance(table, SharedTable) and table.gathering
        stage = (gathering, table.match and table.match.setup)
        if stage != self._following:
            self._following = stage
            self._clear()
            if gathering and isinstance(table, SharedTable):
                from tui.screens.gathering import GatheringPage

                self.show(GatheringPage(self, table))
            else:
                self.show(self._table_page(table))

    def _ring(self, table: SharedTable) -> None:
        mine = table.match is not None and table.match.state.to_act in table.held_by(self.visit.who)
        alert = (mine, mine and table.hurry)
        if alert > self._alerted and self.visit.pref("bell") == "on":
            self.bell()
        self._alerted = alert

    def _table_page(self, table: Table) -> Page:
        module, name = _TABLES[table.plan.game.key]
        page: Any = getattr(import_module(module), name)
        return cast(Page, page(self, table))

    def restyle(self) -> None:
        pref = self.visit.pref
        plain = pref("symbols") == "ascii" or (pref("symbols") == "auto" and not self.abilities.unicode)
        self.look = Look(pref("theme"), self.abilities.colours, plain, pref("family") == "on")

    def show(self, page: Page) -> None:
        page.sync(self.size)
        self.push_screen(page)

    def back(self) -> None:
        self.pop_screen()

    def _clear(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def sit(self, table: Table) -> None:
        self.stand_up()
        self.table = table
        if not table.served:
            table.pace = self.visit.pref("pace")
        table.arrive(self.visit.who, self.wake)
        self._follow(table)

    def stand_up(self) -> None:
        table, self.table, self._following = self.table, None, None
        if table:
            table.depart(self.visit.who, self.wake)
        if self.visit.guest:
            self.visit.guest.hall.watch(self.wake, False)

    def to_lobby(self, notice: str = "") -> None:
        self.stand_up()
        self._clear()
        self.lobby.reopen()
        if notice:
            self.lobby.tell(notice)

    def show_scores(self) -> None:
        from tui.screens.scoreboard import ScoreboardPage

        self.show(ScoreboardPage(self, self.table))

    def show_help(self) -> None:
        from tui.screens.help import HelpPage

        self.show(HelpPage(self, self.page))

    def replay(self, match: Match, at: int = 0) -> None:
        table = ReplayTable(match, self.visit.clock)
        table.wind(at)
        self.show(self._table_page(table))

    def leave(self) -> None:
        self.stand_up()
        self.exit()
