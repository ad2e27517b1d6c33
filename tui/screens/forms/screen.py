"""Forms, whose rows are settings: a game's rules, and a person's preferences."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Container

from rules.game import Setting
from rules.messages import msg
from tui.app.commands import BACK, DONE, Command, bindings, dial_commands
from tui.app.game_ui import ui_of
from tui.app.screen import cycled
from tui.app.scrolling import ListScreen
from tui.people.preferences import MATTER_BY_EAR
from tui.screens.forms.presenter import Field, present_rules, present_settings
from tui.screens.table.seated import PRESET
from tui.tables.config import TableConfig
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.hand import Hand
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.sizes import is_large
from tui.words.phrases import by_input


class FormScreen(ListScreen):
    DEFAULT_CSS = """
    FormScreen {
        #sample { height: 7; }
        Prompt { min-height: 2; }
        &.-short #sample, &.-wide.-tall #sample { display: none; }
    }
    """
    BINDINGS = bindings(
        DONE,
        *dial_commands(by_input(keys=msg("change the value; a digit sets a number"), touch=msg("change the value"))),
        *(Command(digit, f"set('{digit}')") for digit in "123456789"),
        BACK,
    )
    ROW_KEY = "space"

    def __init__(self, settings: Sequence[Setting]) -> None:
        super().__init__()
        self.settings = settings

    def value_of(self, setting: Setting) -> str:
        raise NotImplementedError

    def change(self, setting: Setting, value: str) -> None:
        raise NotImplementedError

    def compose_above_the_list(self) -> ComposeResult:
        yield Hand(id="sample")

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield from self.compose_above_the_list()
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self.settings)

    def lay_out(self) -> None:
        room = self.room_for_a_list(rows_taken=4 if is_large(self.app.size) else 11)
        self.listing.list_layout = ListLayout(room, dial_width=8)

    def action_turn(self, step: int) -> None:
        setting = self.settings[self.cursor]
        values = setting.values if setting.default in setting.values else (setting.default, *setting.values)
        self.change(setting, cycled(values, self.value_of(setting), step))

    def action_set(self, value: str) -> None:
        setting = self.settings[self.cursor]
        if value in setting.values:
            self.change(setting, value)


class RulesScreen(FormScreen):
    DEFAULT_CSS = """
    RulesScreen #presets { height: auto; margin-top: 1; }
    RulesScreen.-short #presets { margin-top: 0; }
    RulesScreen.-presets #sample { display: none; }
    """
    BINDINGS = bindings(PRESET)

    def __init__(
        self, config: TableConfig, options: Sequence[Setting], choose: Callable[[Setting, str], TableConfig]
    ) -> None:
        """`choose` makes a change, and gives the table's config as it then stands."""
        super().__init__((*config.game.settings, *options))
        self.topic = ui_of(config.game)
        self._config = config
        self._choose = choose
        self.set_class(bool(config.game.presets), "-presets")

    def compose_above_the_list(self) -> ComposeResult:
        yield Hand(id="sample")
        yield Paragraph(id="presets")

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_preset":
            return bool(self._config.game.presets)
        return super().allows(action, parameters)

    def action_next_preset(self) -> None:
        wanted = self._config.with_preset(self._config.next_preset)
        for setting in wanted.game.settings:
            self.change(setting, wanted.choice(setting))

    def present(self) -> Values:
        return present_rules(self._config, self.settings, self.cursor)

    def value_of(self, setting: Setting) -> str:
        return self._config.choice(setting)

    def change(self, setting: Setting, value: str) -> None:
        self._config = self._choose(setting, value)


class SettingsScreen(FormScreen):
    BINDINGS = bindings(
        Command("tab", "next_person", msg("Next person"), help=msg("each person has their own theme, pace and bell"))
    )

    def __init__(self) -> None:
        settings = self.app.session.preferences.settings
        is_heard = self.app.renderer.reads_lines
        super().__init__(tuple(each for each in settings if not is_heard or each.key in MATTER_BY_EAR))

    def present(self) -> Values:
        session = self.app.session
        flags = session.preferences.flags
        fields = [Field(each, self.value_of(each), set_by_flag=each.key in flags) for each in self.settings]
        return present_settings(session.player.name, fields, self.cursor)

    def value_of(self, setting: Setting) -> str:
        return self.app.session.preferences.get(setting.key)

    def change(self, setting: Setting, value: str) -> None:
        self.app.session.preferences.remember(setting.key, value)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_person":
            return len(self.app.session.players) > 1
        return super().allows(action, parameters)

    def action_next_person(self) -> None:
        session = self.app.session
        session.speak_for(cycled(session.players, session.player, 1))
