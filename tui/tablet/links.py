"""The secret links that open a child's Sums. Each child keeps theirs, so a tablet comes back after a restart."""

from rules.messages import msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.players.codes import new_seat_code
from tui.serve.server import Server
from tui.serve.web.admission import Admission, Admitted, Ask, same
from tui.serve.web.messages import Hello
from tui.store.documents import Documents

_KIND = "tablet-link"
# A page's token is the link's secret; and once another child has been chosen there, this and their name.
SEPARATOR = ":"


def secret_for(documents: Documents, name: str) -> str:
    known = documents.every(_KIND).get(name_key(name))
    if isinstance(known, str):
        return known
    secret = new_seat_code()
    documents.save(_KIND, name_key(name), contents=lambda: secret)
    return secret


class TabletAdmission(Admission):
    """Only this run's link gets in."""

    def __init__(self, server: Server, *, secret: str, name: str) -> None:
        super().__init__(server, b"")
        self._secret = secret
        self._name = name

    async def admit(self, hello: Hello, address: str, ask: Ask) -> Admitted:
        secret, _, name = hello.token.partition(SEPARATOR)
        is_right = await self._gate.guess(address, lambda: same(secret, self._secret)) if secret else False
        if not is_right:
            raise Refused(msg("scan the code on the computer's screen"))
        return Admitted(token=f"{secret}{SEPARATOR}{name or self._name}", ticket="", table="")
