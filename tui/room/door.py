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

_CODE = re.compile(f"([{CODE_LETTERS}]{{4}})[- ]?([{CODE_LETTERS}]{{4}})")

# Ends a guest's connection, with a reason.
Dismiss = Callable[[str], None]


def seat_code(text: str) -> str:
    """The seat code that was typed, in its plain form; empty if the text is no code."""
    found = _CODE.fullmatch(text.strip().upper())
    return "-".join(found.groups()) if found and any(map(str.isdigit, text)) else ""


def _new_code() -> str:
    while True:
        if code := seat_code("".join(secrets.choice(CODE_LETTERS) for _ in range(8))):
            return code


def _hashed(code: str) -> str:
    return sha256(seat_code(code).encode()).hexdigest()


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
        elif player.key in self._inside or self._has_seat(player.key):
            raise Refused(f"the name {player.name} is in use: if that is you, type your seat code")
        return player

    def _has_seat(self, who: str) -> bool:
        # A finished table counts while the others are still at it, since a rematch keeps the seats.
        between_games = any(listing.state == "finished" for listing in self._hall.seated(who))
        return between_games or bool(self._hall.unfinished(who))

    def enter(self, name: str, ssh_key: str | None, code: str, dismiss: Dismiss) -> tuple[Player, str]:
        """Let a guest in, ending any older connection of theirs. Gives the code to show, if they need one."""
        player = self.check(name, ssh_key, code)
        code = "" if ssh_key else seat_code(code) or _new_code()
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
