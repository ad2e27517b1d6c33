"""One person's stay, from start to quit: who they are, what they prefer and where they sit."""

import getpass
from contextlib import suppress
from dataclasses import dataclass, field

from rules.games import GAMES
from rules.names import parse_name
from tui.room import limits
from tui.room.clock import Clock
from tui.room.door import Dismiss, Door
from tui.room.hall import Hall
from tui.room.plan import Plan, Seat, against_a_bot
from tui.room.prefs import CLOCK, PREFERENCES
from tui.room.store import Store
from tui.room.store.players import Player
from tui.room.table import Table

_DEFAULTS = {setting.key: setting for setting in PREFERENCES}


def own_name() -> str:
    """A first name for whoever is at this keyboard."""
    with suppress(ValueError, KeyError, OSError):
        if (user := getpass.getuser()) != "root":
            return parse_name(user.title())
    return "Player"


@dataclass
class Guest:
    """How a visitor came to a server."""

    hall: Hall
    door: Door
    user: str
    ssh_key: str | None
    dismiss: Dismiss
    # The seat code of a guest with no key.
    code: str = ""
    # The line that the host passes on to friends; only the host has it.
    invitation: str = ""
    chat: limits.Bucket = field(default_factory=limits.chat_bucket)


class Visit:
    def __init__(
        self, store: Store, clock: Clock, flags: dict[str, str] | None = None, guest: Guest | None = None
    ) -> None:
        self.store = store
        self.clock = clock
        self.guest = guest
        # Preferences from the command line, which hold for this visit only.
        self.flags = dict(flags or {})
        # A guest is nobody until `enter` has let them in.
        self.player = Player("", True) if guest else store.players.find("", served=False)

    @property
    def who(self) -> str:
        return self.player.key

    @property
    def name(self) -> str:
        if self.guest:
            return self.player.name
        return next((seat.name for seat in self.plan(self.game).seats if not seat.bot), own_name())

    @property
    def seat(self) -> Seat:
        return Seat(self.name, points=self.player.prefs.get("points") is True)

    def enter(self, name: str, code: str = "") -> None:
        """Raises ValueError, with the reason, if the guest may not have this name."""
        assert self.guest
        self.player, self.guest.code = self.guest.door.enter(name, self.guest.ssh_key, code, self.guest.dismiss)

    def pref(self, key: str) -> str:
        value = self.flags.get(key) or self.player.prefs.get(key)
        return str(value) if value in _DEFAULTS[key].values else _DEFAULTS[key].default

    def remember(self, key: str, value: object) -> None:
        self.flags.pop(key, None)
        if self.player.prefs.get(key) != value:
            self.player.prefs[key] = value
            self.store.players.save(self.player)

    @property
    def game(self) -> str:
        """The game that was last played."""
        game = self.player.prefs.get("game")
        return game if isinstance(game, str) and game in GAMES else next(iter(GAMES))

    def plan(self, game: str) -> Plan:
        """The seats and rules last used for this game; or the other game's seats; or the visitor and a bot."""
        for other in (game, *GAMES):
            with suppress(ValueError):
                plan = Plan.from_json(self.player.prefs.get(other))
                if self.guest:
                    plan.seats = against_a_bot(game, self.seat).seats
                if other == game:
                    return plan
                if len(plan.seats) in GAMES[game].seats({}):
                    return Plan(GAMES[game], plan.seats)
        return against_a_bot(game, self.seat if self.guest else Seat(own_name()))

    def keep(self, plan: Plan) -> None:
        self.remember(plan.game.key, plan.copy().to_json())

    def open_table(self, plan: Plan) -> Table:
        """A table for this plan, not yet dealt. Raises Refused at a server's limit."""
        if self.guest:
            return self.guest.hall.open_table(plan.copy(), self.pref("pace") if "pace" in self.player.prefs else None)
        return Table(plan.copy(), self.store, self.clock)

    def play(self, plan: Plan, seed: str | None = None) -> Table:
        """Deal at once. Raises ValueError with the reason."""
        plan = plan.copy()
        plan.setup(seed)
        if self.guest:
            # Nobody is kept waiting at a table of one.
            plan.options[CLOCK.key] = "off"
        table = self.open_table(plan)
        table.begin(seed)
        return table
