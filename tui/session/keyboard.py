"""What is kept for this machine's keyboard, whoever sits at it: its configs and its evening."""

from rules.game import Game
from rules.games import GAMES
from tui.core.clock import Clock
from tui.players.person import own_name
from tui.session.configs import ConfigCache, last_game_of
from tui.store import Store
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.tables.tonight import Tonight


class Keyboard:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        # The keyboard is stored as a person with no name, who also has the terminal's settings.
        self.player = store.players.at_keyboard("")
        self._configs = ConfigCache()
        self._tonight = Tonight()

    def remember(self, key: str, value: object) -> None:
        if self.player.prefs.get(key) != value:
            self._store.players.remember(self.player, key, value)

    @property
    def last_game(self) -> Game:
        return last_game_of(self.player)

    def config(self, game: Game) -> TableConfig:
        """This game's rules as last set, with the people who last played if it has seats for them."""
        rules = self._configs.read(self.player, game.key) or TableConfig(game, ())
        last_seated = str(self.player.prefs.get("seats-of"))
        for game_key in (last_seated, game.key, *GAMES):
            other = self._configs.read(self.player, game_key)
            if other is None:
                continue
            # Seats that were set up for this very game stand, though they may be too few as yet.
            if other.game is game or len(other.seats) in rules.capacity:
                return rules._replace(seats=other.seats)
        return against_a_bot(game, Seat(own_name()))

    def keep_config(self, config: TableConfig) -> None:
        self.remember(config.game.key, config.to_json())
        self.remember("seats-of", config.game.key)

    def note_moved_on(self) -> None:
        """Note that a game has been set up or ended, so that older unfinished ones are no longer suggested."""
        self.remember("set-up-at", self._clock.date())

    def has_moved_on_since(self, moment: float) -> bool:
        moved_on_at = self.player.prefs.get("set-up-at")
        return isinstance(moved_on_at, float) and moment < moved_on_at

    def read_tonight(self) -> Tonight:
        """It is read afresh, since another window may have added to it."""
        if not self._store.documents.is_waiting("evening", ""):
            self._tonight = Tonight.from_json(self._store.documents.every("evening").get(""))
        return self._tonight

    def keep_tonight(self, tonight: Tonight) -> None:
        self._tonight = tonight
        self._store.documents.save("evening", "", lambda: self._tonight.to_json())

    def keep_tonight_if_changed(self, tonight: Tonight) -> None:
        if tonight != self._tonight:
            self.keep_tonight(tonight)
