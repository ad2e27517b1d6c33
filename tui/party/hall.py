"""A party's tables, kept apart from a server's; and who is let in to them."""

from rules.game import Game
from tui.party.table import SCREEN, PartyTable
from tui.serve.hall import Hall
from tui.serve.server import Server
from tui.serve.web.admission import Admission, Admitted, Ask, Asking, same
from tui.serve.web.messages import Hello
from tui.tables.config import CLOCK, TableConfig
from tui.tables.shared import SharedTable
from tui.tables.tonight import IDLE_SECONDS
from tui.tables.view import Stage


class PartyHall(Hall):
    KIND = "party"
    party: PartyTable | None = None

    def _new_table(self, code: str, config: TableConfig, opener: str) -> SharedTable:
        if opener != SCREEN.player_id:
            return super()._new_table(code, config, opener)
        self.party = PartyTable(code, config, self.store.games, self.clock, self)
        self.party.opener = opener
        return self.party

    def tonights_table(self, game: Game | None, default: Game) -> PartyTable:
        """The one of the last run, if its evening is not over or it was paused for another day."""
        self.restore()
        table = self.party
        if (
            table
            and not table.paused
            and self.clock.date() - max(table.used_at, table.tonight.played_at) >= IDLE_SECONDS
        ):
            table.close()
        if table is None or table.closed:
            self.open_table(TableConfig(game or default, ()).choosing(CLOCK, "off"), opener=SCREEN.player_id)
        elif game and table.stage != Stage.PLAYING and len(table.config.seats) <= game.seats({})[-1]:
            table.change_game(game)
        assert self.party
        self.party.pace = self.pace
        return self.party


class PartyAdmission(Admission):
    """The table's code is the party's password."""

    def __init__(self, server: Server, table: PartyTable) -> None:
        super().__init__(server, b"")
        self._table, self._code = table, table.code

    async def _has_the_code(self, address: str, *given: str) -> bool:
        tried = [text.strip().upper() for text in given if text]
        return bool(tried and await self._gate.guess(address, lambda: any(same(text, self._code) for text in tried)))

    async def admit(self, hello: Hello, address: str, ask: Ask) -> Admitted:
        table, why = hello.table, "That is not this party's code. " * bool(hello.table)
        if not await self._has_the_code(address, hello.table, hello.ticket):
            table = self._code
            while not await self._has_the_code(
                address, await ask(Asking("Party code", f"{why}Scan the shared screen, or type its four letters."))
            ):
                why = "That is not this party's code. "
        player = await self._holder(hello.token, address)
        belongs = player is None or player.player_id in self._table.players
        return Admitted(hello.token if player else "", self._code, self._code if belongs else table)
