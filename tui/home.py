"""A visit at this machine's own keyboard."""

from rules.game import Game
from rules.games import GAMES
from tui.clock import Clock
from tui.players.player import own_name
from tui.store import Store
from tui.store.export import export
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.plan import Plan, Seat, against_a_bot
from tui.tables.table import Table, carry_on
from tui.text import day
from tui.visit import Entry, Offer, Visit


class HomeVisit(Visit):
    def __init__(self, store: Store, clock: Clock, flags: dict[str, str] | None = None) -> None:
        super().__init__(store, clock, store.players.find("", served=False), flags)
        self._discarded: list[int] = []

    @property
    def seat(self) -> Seat:
        return next((seat for seat in self.plan(self.game).seats if not seat.bot), Seat(own_name()))

    def plan(self, game: Game) -> Plan:
        """The seats and rules last used for this game; or another game's seats; or the visitor and a bot."""
        if kept := self._kept_plan(game.key):
            return kept
        for other in filter(None, map(self._kept_plan, GAMES)):
            if len(other.seats) in game.seats({}):
                return Plan(game, other.seats)
        return against_a_bot(game, Seat(own_name()))

    @property
    def offers(self) -> set[Offer]:
        return {Offer.SEATS, Offer.PRACTICE, Offer.DISCARD} | ({Offer.BRING_BACK} if self._discarded else set())

    def entries(self) -> list[Entry]:
        return [
            Entry(str(game.id), game.plan, "carry on", day(game.updated, self.clock.date()), True, scores=game.scores)
            for game in self._store.games.unfinished()
        ]

    def play(self, plan: Plan, seed: str | None = None) -> Chair:
        table = Table(plan, self._store.games, self.clock)
        table.begin(seed)
        return self._own_chair(table)

    async def open_entry(self, key: str) -> Chair:
        games = self._store.games
        return self._own_chair(carry_on(games.load(int(key)), games, self.clock))

    def give_up(self, key: str) -> None:
        self._store.games.discard(int(key))
        self._discarded.append(int(key))

    def bring_back(self) -> None:
        self._store.games.discard(self._discarded.pop(), False)

    def history(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset)

    def export(self, match: Match) -> str:
        return f"Written to {export(match, self._store.folder)}"
