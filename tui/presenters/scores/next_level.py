"""When the scoreboard offers a harder bot."""

from rules.bots import LEVELS
from tui.store.games import Summary
from tui.tables.config import TableConfig

_WINS_IN_A_ROW = 2


def next_level(config: TableConfig, latest_games: list[Summary]) -> str | None:
    """The level above, for someone alone who has won their last games at this one. The newest game comes first."""
    if not config.is_solo or config.bot_level == LEVELS[-1]:
        return None
    person = next(seat for seat in config.seats if not seat.bot)
    at_this_level = [
        game
        for game in latest_games
        if game.config.game is config.game
        and game.config.is_solo
        and game.config.has(person)
        and game.config.bot_level == config.bot_level
    ]
    wins = [
        game for game in at_this_level[:_WINS_IN_A_ROW] if game.winners == [person.name] and not game.had_take_backs
    ]
    if len(wins) < _WINS_IN_A_ROW:
        return None
    return LEVELS[LEVELS.index(config.bot_level) + 1]
