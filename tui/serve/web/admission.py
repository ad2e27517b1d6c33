"""What a browser must show to pass the gate."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from tui.players import codes
from tui.players.person import OWNER_KEY, Person
from tui.serve.server import Server
from tui.serve.web.messages import Hello


class Asking(NamedTuple):
    asks: str
    why: str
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
    return bool(known) and secrets.compare_digest(given.encode(), known.encode())


class Admission:
    def __init__(self, server: Server, secret: bytes) -> None:
        """`secret` is the server's own, and must outlast a restart."""
        self._names, self._gate, self._ticket = server.names, server.gate, server.gate.ticket(secret)

    async def _holder(self, token: str, address: str) -> Person | None:
        return await self._gate.guess(address, partial(self._names.by_seat_code, token)) if token else None

    def _has_a_key(self, player: Person | None, address: str) -> bool:
        """A browser has no key, so its person's stands for it: while that is on the list, and no longer."""
        keys = player.keys if player and self._gate.takes_keys else ()
        return any(key == OWNER_KEY or self._gate.allows_key(key, address) for key in keys)

    async def admit(self, hello: Hello, address: str, ask: Ask) -> Admitted:
        gate, player = self._gate, await self._holder(hello.token, address)
        token = hello.token if player else ""
        if gate.open or self._has_a_key(player, address):
            return Admitted(token, "", hello.table)
        if same(hello.ticket, self._ticket):
            return Admitted(token, self._ticket, hello.table)
        asking = Asking("Link code", "This server lets in only its own people. Log in with ssh, and press m, then l.")
        if gate.takes_passwords:
            asking = Asking("Password" + " or link code" * gate.takes_keys, "This server has a password.", True)
        while True:
            answer = await ask(asking)
            if linked := await self._link(answer, address):
                return Admitted(linked, "", hello.table)
            if gate.takes_passwords and await gate.allows_password(answer, address):
                return Admitted(token, self._ticket, hello.table)
            asking = asking._replace(why="That is wrong." if asking.secret else "That link code is wrong, or too old.")

    async def _link(self, answer: str, address: str) -> str:
        """A seat code for this browser, if the answer is the link code of someone with a key."""
        if not (self._gate.takes_keys and (code := codes.link_code(answer))):
            return ""
        player = await self._gate.guess(address, partial(self._names.by_link_code, code))
        return self._names.add_seat_code(player) if player and self._has_a_key(player, address) else ""
