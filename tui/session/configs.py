"""Reading the rules and seats that a person last used for each game."""

from rules.bots import LEVELS
from rules.game import Game
from rules.games import GAMES
from tui.players.person import Person
from tui.tables.config import TableConfig

# The preference that holds the level that someone last chose for their bots.
BOT_LEVEL = "bot-level"


def bot_level_of(player: Person) -> str:
    level = player.prefs.get(BOT_LEVEL)
    return str(level) if level in LEVELS else "normal"


def last_game_of(player: Person) -> Game:
    first_game = next(iter(GAMES.values()))
    return GAMES.get(str(player.prefs.get("game")), first_game)


class ConfigCache:
    """The lobby asks for its configs with every key, and parsing them is slow."""

    def __init__(self) -> None:
        # By game: the config as it is stored, and as it was parsed.
        self._parsed: dict[str, tuple[object, TableConfig | None]] = {}

    def read(self, player: Person, game_key: str) -> TableConfig | None:
        """It is None if nothing readable is kept."""
        data = player.prefs.get(game_key)
        if game_key in self._parsed:
            parsed_data, config = self._parsed[game_key]
            if parsed_data is data:
                return config
        try:
            config = TableConfig.from_json(data)
        except ValueError:
            config = None
        self._parsed[game_key] = (data, config)
        return config
