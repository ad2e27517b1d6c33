"""Who may use which name on a server."""

import re
import secrets
from collections.abc import Callable
from hashlib import sha256

from rules.names import parse_name
from tui.room.hall import CODE_LETTERS, Hall
from tui.room.plan import Refused
from tui.room.store.players import Player

# Stands for a key when the host plays from the server's own terminal.
HOST_KEY = "host"

_CODE = re.compile(r"[A-Z0-9]{4}-[A-Z0-9]{4}")

# Ends a guest's connection, with a reason.
Dismiss = Callable[[str], None]


def is_code(text: str) -> bool:
    text = text.strip().upper()
    return bool(_CODE.fullmatch(text)) and any(character.isdigit() for character in text)


def _new_code() -> str:
    while True:
        letters = "".join(secrets.choice(CODE_LETTERS) for _ in range(8))
        if is_code(code := f"{letters[:4]}-{letters[4:]}"):
            return code


def _hashed(code: str) -> str:
    return sha256(code.strip().upper().encode()).hexdigest()


class Door:
    """A key owns its names for good. A keyless guest's code holds the name while they are here or have a seat."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._inside: dict[str, Dismiss] = {}

    def check(self, name: str, ssh_key: str | None, code: str = "") -> Player:
        """The player of this name. Raises ValueError, with the reason, if this guest may not be them."""
        player = self._hall.store.players.find(parse_name(name), served=True)
        if player.ssh_key:
            if player.ssh_key != ssh_key:
                raise Refused(f"the name {player.name} belongs to another key")
        elif code:
            if not secrets.compare_digest(_hashed(code), player.code or ""):
                raise Refused(f"that is not the code for {player.name}")
        elif player.key in self._inside or self._hall.unfinished(player.key):
            raise Refused(f"the name {player.name} is in use: if that is you, type your seat code")
        return player

    def enter(self, name: str, ssh_key: str | None, code: str, dismiss: Dismiss) -> tuple[Player, str]:
        """Let a guest in, ending any older connection of theirs. Gives the code to show, if they need one."""
        player = self.check(name, ssh_key, code)
        code = "" if ssh_key else code.strip().upper() or _new_code()
        owner = (ssh_key, _hashed(code) if code else None)
        if (player.ssh_key, player.code) != owner:
            player.ssh_key, player.code = owner
            self._hall.store.players.save(player)
        older, self._inside[player.key] = self._inside.get(player.key), dismiss
        if older:
            older("You joined again from somewhere else, so this connection has ended.")
        return player, code

    def leave(self, who: str, dismiss: Dismiss) -> None:
        if self._inside.get(who) == dismiss:
            del self._inside[who]
