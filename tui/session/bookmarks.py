"""Where each person was, so that a connection that drops comes back to the same activity."""

from typing import TYPE_CHECKING

from msgspec import Struct

from tui.core.clock import Clock
from tui.players.person import Person

if TYPE_CHECKING:
    from tui.tables.chair import Chair

# Counted from the last thing that they did there. A phone may sleep through a meal.
_KEPT_SECONDS = 3600
_MOST_KEPT = 500


class Bookmark(Struct, frozen=True):
    """A table of their own, such as a lesson; or an activity, with the state that its screen gave."""

    person: Person
    chair: "Chair | None" = None
    activity: str = ""
    state: object = None


class Bookmarks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Each with the time at which it was kept, the oldest first.
        self._kept: dict[str, tuple[Bookmark, float]] = {}

    def keep(self, player_id: str, bookmark: Bookmark | None) -> None:
        self._kept.pop(player_id, None)
        if bookmark:
            self._kept[player_id] = (bookmark, self._clock.now())
        self._forget_the_old()

    def find(self, player_id: str) -> Bookmark | None:
        self._forget_the_old()
        if player_id not in self._kept:
            return None
        bookmark, _ = self._kept[player_id]
        return bookmark

    def _forget_the_old(self) -> None:
        while self._kept:
            player_id, (_, kept_at) = next(iter(self._kept.items()))
            if len(self._kept) <= _MOST_KEPT and self._clock.now() - kept_at < _KEPT_SECONDS:
                return
            del self._kept[player_id]
