"""Forms, whose rows are settings: a game's rules, and a person's preferences."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.game import Setting
from tui.screens.base import BACK, CardScreen
from tui.screens.kit import KITS
from tui.screens.phrases import heading
from tui.tables.config import TableConfig
from tui.widgets.hand import ORNAMENT, Hand, HandValue
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.listing import Columns, Listing
from tui.widgets.sizes import is_large

DONE = Binding("enter", "app.pop_screen()", "Done", tooltip="go back; changes are kept")


SEAT_CHOICES = (
    Binding("r", "handicap", "Handicap", tooltip="how much this player needs to win; it is remembered"),
    Binding("y", "learner", "Learner", tooltip="a young learner does their own sums, in family mode"),
)


def dial(value: str, room: int) -> Line:
    return inked("‹ ", "dim") + inked(value.center(room), "strong") + inked(" ›", "dim")


def turned(values: Sequence[str], value: str, by: int) -> str:
    return values[(values.index(value) + by) % len(values)] if value in values else values[0]


def dial_bindings(tooltip: str) -> list[Binding]:
    return [
        Binding("right,space", "turn(1)", "Change", key_display="←→", tooltip=tooltip),
        Binding("left", "turn(-1)", "Change back", show=False),
    ]


class FormScreen(CardScreen):
    DEFAULT_CSS = """
    FormScreen {
        #sample { height: 7; }
        Prompt { min-height: 2; }
        &.-short #sample, &.-touch #sample, &.-wide.-tall #sample { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        DONE,
        *dial_bindings("change the value[; a digit sets a number|]"),
        *(Binding(digit, f"set('{digit}')", show=False) for digit in "123456789"),
        BACK,
    ]
    buttons = ("left", "right")

    def __init__(self, title: Line, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._heading, self._settings = title, settings
        self._list = Listing(Columns(optional=(2,), large=(0, 1)), second_click="space")

    def read(self, setting: Setting) -> str:
        raise NotImplementedError

    def write(self, setting: Setting, value: str) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        # It shows what the theme, the colours and the symbols do; or which game these rules are for.
        yield Hand(HandValue(self.topic.cards) if self.topic and self.topic.cards else ORNAMENT, id="sample")
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    @property
    def _chosen(self) -> Setting:
        return self._settings[self._list.index]

    def action_turn(self, by: int) -> None:
        setting = self._chosen
        values = setting.values if setting.default in setting.values else (setting.default, *setting.values)
        self.write(setting, turned(values, self.read(setting), by))

    def action_set(self, value: str) -> None:
        if value in self._chosen.values:
            self.write(self._chosen, value)

    def note(self, setting: Setting) -> Line:
        return ()

    def aside(self, setting: Setting) -> Line:
        return inked(setting.range, "dim")

    def update_view(self) -> None:
        self.title_bar.show(self._heading)
        self._list.room = self.room(4 if is_large(self.app.size) else 11)
        self._list.show(
            [(inked(setting.label), dial(self.read(setting), 8), self.aside(setting)) for setting in self._settings]
        )
        self.prompt.show(inked(self._chosen.help), self.note(self._chosen))


class RulesScreen(FormScreen):
    def __init__(
        self, config: TableConfig, options: Sequence[Setting], choose: Callable[[Setting, str], TableConfig]
    ) -> None:
        """`choose` makes a change, and gives the plan as it then stands."""
        super().__init__(heading("Rules", config.game.title), (*config.game.settings, *options))
        self.topic = KITS[config.game.key]
        self._config, self._choose = config, choose

    def read(self, setting: Setting) -> str:
        return self._config.choice(setting)

    def write(self, setting: Setting, value: str) -> None:
        self._config = self._choose(setting, value)


class SettingsScreen(FormScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_person", "Next person", tooltip="each person has their own theme, pace and bell")
    ]

    def __init__(self) -> None:
        super().__init__(
            heading("Settings", self.app.session.identity.seat.name), self.app.session.preferences.settings
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_person" or len(self.app.session.identity.people) > 1

    def action_next_person(self) -> None:
        session = self.app.session
        session.identity.speak_for(turned(session.identity.people, session.identity.seat.name, 1))
        self._heading = heading("Settings", session.identity.seat.name)
        self.app.apply_preferences()

    def read(self, setting: Setting) -> str:
        return self.app.session.preferences.get(setting.key)

    def aside(self, setting: Setting) -> Line:
        return (
            inked("for this run", "warn")
            if setting.key in self.app.session.preferences.flags
            else super().aside(setting)
        )

    def note(self, setting: Setting) -> Line:
        return (
            inked("A flag has set this, for this run only.", "warn")
            if setting.key in self.app.session.preferences.flags
            else ()
        )

    def write(self, setting: Setting, value: str) -> None:
        self.app.session.preferences.remember(setting.key, value)
        self.app.apply_preferences()
