"""Short-lived codes that make another device the same person. They are kept in memory only."""

from typing import NamedTuple

from tui.core.clock import Clock
from tui.players.codes import new_link_code
from tui.players.person import Person

LINK_SECONDS = 600


class _Link(NamedTuple):
    person_id: int | None
    expires: float


class LinkCodes:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._links: dict[str, _Link] = {}

    def make(self, player: Person) -> str:
        """It takes the place of any earlier one of theirs."""
        now = self._clock.now()
        self._links = {
            code: link for code, link in self._links.items() if link.person_id != player.id and link.expires > now
        }
        code = new_link_code()
        self._links[code] = _Link(player.id, expires=now + LINK_SECONDS)
        return code

    def owner_of(self, code: str) -> int | None:
        link = self._links.get(code)
        return link.person_id if link and self._clock.now() < link.expires else None

    def use_up(self, code: str) -> None:
        self._links.pop(code, None)

    def pass_on(self, source: Person, *, to: Person) -> None:
        for code, link in self._links.items():
            if link.person_id == source.id:
                self._links[code] = link._replace(person_id=to.id)
