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

    def choose_next_preset(self) -> None:
        self._guard.require(Permission.CHANGE_RULES)
        config = self._table.config
        if not config.game.presets:
            raise Refused(msg("this game has only one way to play"))
        self._table.reconfigure(config.with_preset(config.next_preset))

    def change_game(self, game: Game) -> None:
        self._guard.require(Permission.CHANGE_RULES)
        self._table.change_game(game)

    def end_and_change_game(self, game: Game, game_number: int) -> None:
        """Stop an endless game or call off any other, and then change the game. Both happen, or neither does."""
        table = self._table
        self._guard.require(Permission.CALL_OFF)
        self._guard.require_game(game_number)
        # Any other table closes when its game is called off.
        if table.policy.room is None:
            raise Refused(msg("only a shared table can change its game before the end"))
        table.check_can_change_to(game)
        if table.stop_move:
            table.stop()
        else:
            table.policy.call_off()
        table.change_game(game)
