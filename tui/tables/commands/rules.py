"""Choosing the game, and how it is played."""

from rules.game import Game, Setting
from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import TableConfig
from tui.tables.guard import Guard
from tui.tables.view import Permission


class RulesCommands:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._table = guard.table

    def choose(self, setting: Setting, value: str) -> TableConfig:
        config = self._table.config
        if setting in config.game.options:
            self._guard.require(Permission.CHANGE_OPTIONS)
        else:
            self._guard.require(Permission.CHANGE_RULES)
        if setting not in (*config.game.settings, *self._table.policy.options()):
            raise Refused(msg("this table has no setting {key}", key=setting.key))
        self._table.reconfigure(config.choosing(setting, value))
        return self._table.config

    def change_game(self, game: Game) -> None:
        self._guard.require(Permission.CHANGE_RULES)
        self._table.policy.change_game(game)
