"""Who may use which name on a server."""

import secrets
from collections.abc import Callable

from rules.names import parse_name
from tui.players.codes import hashed, new_seat_code
from tui.players.player import Player
from tui.refusal import Refused, checked_by_the_rules
from tui.serve.hall import Hall

# Stands for a key when the owner plays from the server's own terminal.
OWNER_KEY = "host"

# Ends a guest's connection, with a reason.
Dismiss = Callable[[str], None]


class Names:
    """A key owns its names for good. A keyless guest's code holds the name while they are here or have a seat."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._inside: dict[str, Dismiss] = {}

    def check(self, name: str, key: str | None, code: str = "") -> Player:
        """The player of this name. Raises Refused if this guest may not be them."""
        with checked_by_the_rules():
            name = parse_name(name)
        player = self._hall.store.players.find(name, served=True)
        if player.ssh_key:
            if player.ssh_key != key:
                raise Refused(f"the name {player.name} belongs to another key")
        elif code:
            if not secrets.compare_digest(hashed(code), player.code or ""):
                raise Refused(f"that is not the code for {player.name}")
        elif player.who in self._inside or self._has_seat(player.who):
            raise Refused(f"the name {player.name} is in use: if that is you, type your seat code")
        return player

    def _has_seat(self, who: str) -> bool:
        # A finished table counts while the others are still at it, since a rematch keeps the seats.
        return any(listing.unfinished or listing.state == "finished" for listing in self._hall.seated(who))

    def enter(self, name: str, key: str | None, code: str, dismiss: Dismiss) -> tuple[Player, str]:
        """Let a guest in, ending any older connection of theirs. Gives the code to show, if they need one."""
        player = self.check(name, key, code)
        code = "" if key else code or new_seat_code()
        owner = (key, hashed(code) if code else None)
        if (player.ssh_key, player.code) != owner:
            player.ssh_key, player.code = owner
            self._hall.store.players.save(player)
        older, self._inside[player.who] = self._inside.get(player.who), dismiss
        if older:
            older("You joined again from somewhere else, so this connection has ended.")
        return player, code

    def leave(self, who: str, dismiss: Dismiss) -> None:
        if self._inside.get(who) == dismiss:
            del self._inside[who]
