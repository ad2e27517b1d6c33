"""What a browser must show to pass the gate."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rules.messages import msg
from tui.players import codes
from tui.players.person import OWNER_KEY, Person
from tui.serve.server import Server
from tui.serve.web.messages import Hello
from tui.words.phrases import Text


class Asking(NamedTuple):
    """A question that the page shows at the gate."""

    asks: Text
    why: Text
    # Whether what is typed is hidden.
    secret: bool = False


class Admitted(NamedTuple):
    # Their seat code, if they are anyone yet.
    token: str
    # What lets them in next time, with no typing.
    ticket: str
    table: str


# Puts a question to the guest, and gives the answer. Raises Refused once they have had too many tries.
Ask = Callable[[Asking], Awaitable[str]]


def same(given: str, known: str) -> bool:
    """Compares secrets in constant time. Nothing is the same as an empty one."""
    return bool(known) and secrets.compare_digest(given.encode(), known.encode())


class Admission:
    def __init__(self, server: Server, secret: bytes) -> None:
        """`secret` is the server's own, and must outlast a restart."""
        self._names = server.names
        self._gate = server.gate
        self._ticket = server.gate.ticket(secret)

    async def admit(self, hello: Hello, address: str, ask: Ask) -> Admitted:
        """Lets a browser in on what it already holds, or else asks until it gives a right answer."""
        player = await self._holder(hello.token, address)
        token = hello.token if player else ""
        if self._gate.open or self._has_allowed_key(player, address):
            return Admitted(token, ticket="", table=hello.table)
        if same(hello.ticket, self._ticket):
            return Admitted(token, ticket=self._ticket, table=hello.table)

        question = self._question(after_wrong_answer=False)
        while True:
            answer = await ask(question)
            linked_token = await self._redeem_link_code(answer, address)
            if linked_token:
                return Admitted(linked_token, ticket="", table=hello.table)
            if self._gate.takes_passwords and await self._gate.allows_password(answer, address):
                return Admitted(token, ticket=self._ticket, table=hello.table)
            question = self._question(after_wrong_answer=True)

    def _question(self, *, after_wrong_answer: bool) -> Asking:
        if self._gate.takes_passwords:
            label = msg("Password or link code") if self._gate.takes_keys else msg("Password")
            why = msg("That is wrong.") if after_wrong_answer else msg("This server has a password.")
            return Asking(label, why=why, secret=True)
        if after_wrong_answer:
            why = msg("That link code is wrong, or too old.")
        else:
            why = msg("This server lets in only its own people. Where you already play, open Me, then Link.")
        return Asking(msg("Link code"), why=why, secret=False)

    async def _holder(self, token: str, address: str) -> Person | None:
        """Returns the person whose seat code this is."""
        if not token:
            return None
        return await self._gate.guess(address, partial(self._names.by_seat_code, token))

    def _has_allowed_key(self, player: Person | None, address: str) -> bool:
        """A browser has no key, so its person's stands for it: while that is on the list, and no longer."""
        if player is None or not self._gate.takes_keys:
            return False
        return any(key == OWNER_KEY or self._gate.allows_key(key, address) for key in player.keys)

    async def _redeem_link_code(self, answer: str, address: str) -> str:
        """Returns a seat code for this browser, if the answer is the link code of someone with a key."""
        code = codes.link_code(answer)
        if not code or not self._gate.takes_keys:
            return ""
        player = await self._gate.guess(address, partial(self._names.by_link_code, code))
        if player is None or not self._has_allowed_key(player, address):
            return ""
        return self._names.add_seat_code(player)
