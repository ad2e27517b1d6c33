"""Who is let in to a party."""

from rules.messages import msg
from tui.party.table import Party
from tui.serve.server import Server
from tui.serve.web.admission import Admission, Admitted, Ask, Asking, same
from tui.serve.web.messages import Hello
from tui.words.phrases import spaced

_ASKS = msg("Party code")
_HOW = msg("Scan the shared screen, or type its four letters.")
_WRONG = spaced(msg("That is not this party's code."), _HOW)


class PartyAdmission(Admission):
    """The table's code is the party's password."""

    def __init__(self, server: Server, party: Party) -> None:
        super().__init__(server, b"")
        self._party = party

    async def admit(self, hello: Hello, address: str, ask: Ask) -> Admitted:
        code = self._party.code
        table = hello.table
        if not await self._has_the_code(address, hello.table, hello.ticket):
            await self._ask_for_the_code(address, ask, was_wrong=bool(hello.table))
            table = code
        player = await self._holder(hello.token, address)
        if player is None or player.player_id in self._party.players:
            table = code
        return Admitted(token=hello.token if player else "", ticket=code, table=table)

    async def _ask_for_the_code(self, address: str, ask: Ask, *, was_wrong: bool) -> None:
        """Returns once they have given it."""
        while True:
            answer = await ask(Asking(_ASKS, _WRONG if was_wrong else _HOW))
            if await self._has_the_code(address, answer):
                return
            was_wrong = True

    async def _has_the_code(self, address: str, *given: str) -> bool:
        tried = [text.strip().upper() for text in given if text]
        if not tried:
            return False
        return bool(await self._gate.guess(address, lambda: any(same(text, self._party.code) for text in tried)))
