"""A tablet's session. Its children are the keyboard's own, so their progress is the same on both."""

from typing import Any

from tui.players.person import Person
from tui.serve.web.guest import BrowserIdentity, BrowserSession
from tui.session.children import Children, KeyboardChildren
from tui.store import Store
from tui.tables.config import Seat
from tui.tablet.links import SEPARATOR


class _TabletChildren(KeyboardChildren):
    """Whose turn it is belongs to the tablet, since there may be several."""

    def __init__(self, store: Store, chosen: str) -> None:
        super().__init__(store, store.players.at_keyboard(""))
        self._chosen = chosen

    @property
    def chosen(self) -> str:
        return self._chosen

    def choose(self, text: str) -> None:
        # Another tablet may have added a child.
        self._keyboard = self._store.players.at_keyboard("")
        super().choose(text)
        self._chosen = super().chosen


class TabletIdentity(BrowserIdentity):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._store = self._directory.store
        self._secret, _, name = self._caller.code.partition(SEPARATOR)
        self._tablets_children = _TabletChildren(self._store, name)

    async def arrive(self) -> None:
        """A child who has been renamed since has no picture here, and the keyboard's last takes the turn."""
        children = self._tablets_children
        if children.place_of(children.chosen) is None:
            children.choose(KeyboardChildren(self._store, self._store.players.at_keyboard("")).chosen)
        self.needs_name = False

    @property
    def children(self) -> Children:
        return self._tablets_children

    @property
    def seat(self) -> Seat:
        return Seat(self.children.chosen)

    @property
    def page_token(self) -> str:
        return f"{self._secret}{SEPARATOR}{self.children.chosen}"

    def person_in(self, seat: Seat) -> Person | None:
        # It is read each time, because the keyboard may be adding to it too.
        return self._store.players.at_keyboard(seat.name)


class TabletSession(BrowserSession):
    identity_type = TabletIdentity
