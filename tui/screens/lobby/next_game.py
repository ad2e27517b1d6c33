"""The game that the lobby would start: its seats, its rules, and how well its bots play."""

from rules.game import Setting
from tui.presenters.game_ui import GameUI
from tui.session.preferences import BOT_LEVEL
from tui.session.session import Session
from tui.tables.config import Seat, TableConfig, against_a_bot


class NextGame:
    def __init__(self, session: Session, ui: GameUI) -> None:
        self.ui = ui
        self._session = session
        self._lobby = session.lobby

    @property
    def kept(self) -> TableConfig:
        """With only the rules that the player has chosen."""
        return self._lobby.config(self.ui.game)

    @property
    def as_seated(self) -> TableConfig:
        return self._with_usual_length(self.kept)

    @property
    def solo(self) -> TableConfig:
        """The player against bots: those that are seated, or else one."""
        config = self.kept
        if not config.is_solo:
            pair = against_a_bot(config.game, self._session.seat, level=self._session.preferences.bot_level)
            config = config._replace(seats=pair.seats)
        return self._with_usual_length(config)

    def _with_usual_length(self, config: TableConfig) -> TableConfig:
        length = self.ui.solo_game
        if length is None or not config.is_solo or length.setting.key in dict(config.settings):
            return config
        return config.choosing(length.setting, length.value)

    @property
    def options(self) -> tuple[Setting, ...]:
        return (*self.ui.game.options, *self._lobby.options)

    @property
    def has_rules(self) -> bool:
        return bool(self.ui.game.settings or self.options)

    def choose(self, setting: Setting, value: str) -> TableConfig:
        config = self.kept.choosing(setting, value)
        length = self.ui.solo_game
        if length and setting == length.setting and value == setting.default:
            # Left out, as defaults are, it would give way to the usual length against a bot.
            config = config._replace(settings=tuple(sorted((*config.settings, (setting.key, value)))))
        self._lobby.keep(config)
        return self.as_seated

    def switch_length(self) -> None:
        """To the long game, or from it to the usual one."""
        assert self.ui.long_game
        setting = self.ui.long_game.setting
        long = self.ui.long_game.value
        is_long = self.kept.choice(setting) == long
        self._lobby.keep(self.kept.choosing(setting, setting.default if is_long else long))

    def set_level(self, level: str) -> None:
        self._session.preferences.remember(BOT_LEVEL, level)
        if self.kept.is_solo:
            self._lobby.keep(self.kept.with_bots_at(level))

    def seat(self, seats: tuple[Seat, ...]) -> None:
        self._lobby.keep(self.kept.seating(seats))

    def remember(self) -> None:
        """The lobby opens on this game next time."""
        self._lobby.keep(self.kept)
        self._session.preferences.remember("game", self.ui.game.key)
