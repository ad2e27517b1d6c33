"""A screen with a list and a cursor; and a form, whose rows are settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.geometry import Region

from rules.game import Setting
from tui.room.plan import Plan
from tui.room.prefs import GAME_OPTIONS, PREFERENCES, SHARED_OPTIONS
from tui.screens.page import Areas, Key, Navigator, Page
from tui.screens.telling import DOT
from tui.widgets.line import Line, say
from tui.widgets.panel import Panel
from tui.widgets.sheet import Sheet, SheetValue


def dial(value: str, chosen: bool) -> Line:
    return say(f"‹ {value} ›", "accent") if chosen else say(f"  {value}  ")


def turned(values: Sequence[str], value: str, by: int) -> str:
    return values[(values.index(value) + by) % len(values)] if value in values else values[0]


def dial_keys(turn: Callable[[int], None], about: str, active: bool = True) -> list[Key]:
    return [
        Key("right space", "Change", partial(turn, 1), about, active, shown="←→"),
        Key("left", "", partial(turn, -1), active=active, in_bar=False),
    ]


class MenuPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self.sheet = Sheet()
        self.cursor = 0

    def length(self) -> int:
        raise NotImplementedError

    def catch_up(self) -> None:
        self.cursor = max(0, min(self.cursor, self.length() - 1))

    def move(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, self.length() - 1))

    def cursor_keys(self, does: str = "Choose") -> list[Key]:
        many = self.length() > 1
        jumps = {"up": -1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
        return [
            Key("down", does, partial(self.move, 1), "move up and down the list", many, shown="↑↓"),
            *(Key(name, "", partial(self.move, by), active=many, in_bar=False) for name, by in jumps.items()),
        ]

    def panels(self) -> list[Panel[Any]]:
        return [self.sheet]

    def plan(self, body: Region) -> Areas:
        sheet, message = body.split_horizontal(-3)
        return {self.sheet: sheet.shrink((int(not self.compact), 0, 0, 0)), self.message: message}

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        """A click chooses a row, and a second one acts on it."""
        if panel is self.sheet and isinstance(spot, int):
            self.click_row(spot, "space")

    def click_row(self, row: int, key: str) -> None:
        if row == self.cursor:
            self.press(key, None)
        elif 0 <= row < self.length():
            self.cursor = row


class FormPage(MenuPage):
    def __init__(
        self,
        nav: Navigator,
        heading: Line,
        settings: Sequence[Setting],
        read: Callable[[Setting], str],
        write: Callable[[Setting, str], None],
    ) -> None:
        super().__init__(nav)
        self._heading, self._settings, self._read, self._write = heading, settings, read, write

    def length(self) -> int:
        return len(self._settings)

    def _turn(self, by: int) -> None:
        setting = self._settings[self.cursor]
        values = setting.values if setting.default in setting.values else (setting.default, *setting.values)
        self._write(setting, turned(values, self._read(setting), by))

    def unbound(self, name: str) -> None:
        if name in (setting := self._settings[self.cursor]).values:
            self._write(setting, name)

    def keys(self) -> list[Key]:
        done = Key("enter", "Done", self.nav.back, "go back; changes are kept")
        return [done, *self.cursor_keys(), *dial_keys(self._turn, "change the value; a digit sets a number")]

    def fill(self) -> None:
        self.head(self._heading)
        roomy = self.sheet.area.height >= 2 * self.length()
        rows: list[tuple[Line, ...]] = []
        for at, setting in enumerate(self._settings):
            choices = () if self.compact else say(setting.range, "dim")
            rows.append((say(setting.label), dial(self._read(setting).center(8), at == self.cursor), choices))
            rows += [((),)] * roomy
        self._pitch = 1 + roomy
        self.sheet.value = SheetValue(tuple(rows), self.cursor * self._pitch, centred=True, gap=3)
        self.message.value = (self.notice or say(self._settings[self.cursor].help),)

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        super().clicked(panel, spot // self._pitch if isinstance(spot, int) else spot)


def rules_form(nav: Navigator, plan: Plan, changed: Callable[[], None]) -> FormPage:
    game = plan.game
    options = (*GAME_OPTIONS.get(game.key, ()), *(SHARED_OPTIONS if nav.visit.guest else ()))

    def chosen(setting: Setting) -> dict[str, str]:
        return plan.options if setting in options else plan.settings

    def write(setting: Setting, value: str) -> None:
        chosen(setting)[setting.key] = value
        if value == setting.default:
            del chosen(setting)[setting.key]
        changed()

    heading = say("Rules", "accent") + DOT + say(game.title)
    page = FormPage(nav, heading, (*game.settings, *options), lambda s: chosen(s).get(s.key, s.default), write)
    page.topic = game.key
    return page


def settings_form(nav: Navigator) -> FormPage:
    visit = nav.visit

    def write(setting: Setting, value: str) -> None:
        visit.remember(setting.key, value)
        nav.restyle()

    # On a server started for families, a guest cannot switch that off.
    shown = [each for each in PREFERENCES if not (visit.guest and each.key == "family" and "family" in visit.flags)]
    return FormPage(nav, say("Settings", "accent"), shown, lambda setting: visit.pref(setting.key), write)
