"""A party's tables, kept apart from a server's."""

from rules.game import Game
from tui.party.table import Party
from tui.session.directory import TableDirectory
from tui.store import Store
from tui.tables.config import SHARED_SCREEN, TableConfig
from tui.tables.room.room import Room
from tui.tables.tonight import IDLE_SECONDS
from tui.tables.view import Stage


class PartyDirectory(TableDirectory):
    def __init__(self, store: Store, pace: str = "normal") -> None:
        super().__init__(store, pace, kind="party")

    def _new_room(self, code: str, config: TableConfig, *, opener: str) -> Room:
        if opener != SHARED_SCREEN.player_id:
            return super()._new_room(code, config, opener=opener)
        self.party = Party(code, config, archive=self.store.games, hosting=self, on_change=self.save)
        self.party.opener = opener
        return self.party

    def save(self, room: Room) -> None:
        super().save(room)
        # Those who are outside are shown their night, and not only whether they may come in.
        self.lobbies.notify_all()

    def tonights_party(self, game: Game | None, default: Game) -> Room:
        """The party of the last run, if its evening is not over or it was paused for another day. Else a new one."""
        self.restore()
        if self.party and self._is_over(self.party):
            self.party.close()
        if self.party is None or self.party.table.closed:
            self.open_room(TableConfig(game or default, ()), opener=SHARED_SCREEN.player_id)
        elif game and self._can_change_to(self.party, game):
            self.party.table.change_game(game)
        assert self.party
        self.party.table.pace = self.pace
        return self.party

    def _is_over(self, party: Room) -> bool:
        last_used = max(party.used_at, party.table.evening.tonight.played_at)
        return not party.table.paused and self.clock.date() - last_used >= IDLE_SECONDS

    @staticmethod
    def _can_change_to(party: Room, game: Game) -> bool:
        most_seats = game.seats({})[-1]
        return party.table.stage != Stage.PLAYING and len(party.table.config.seats) <= most_seats
