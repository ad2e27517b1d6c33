"""Which of this machine's addresses the party's QR code holds."""

from collections.abc import Callable, Sequence

from tui.serve.web.site import Site
from tui.store.documents import Documents

_KIND = "party-address"
_KEY = "chosen"


class AddressChoice:
    """It starts at the address that the host last chose, if the machine still has it, and otherwise at the first."""

    def __init__(self, sites: Sequence[Site], documents: Documents, *, on_change: Callable[[], None]) -> None:
        self._sites = sites
        self._documents = documents
        self._on_change = on_change
        hosts = [site.host for site in sites]
        remembered = documents.every(_KIND).get(_KEY)
        self._index = hosts.index(remembered) if remembered in hosts else 0

    @property
    def site(self) -> Site:
        return self._sites[self._index]

    @property
    def count(self) -> int:
        return len(self._sites)

    @property
    def number(self) -> int:
        """The chosen address's place in the list, counted from 1."""
        return self._index + 1

    def table_url(self, code: str) -> str:
        return self.site.table_url(code)

    def choose_next(self) -> None:
        self._index = (self._index + 1) % self.count
        self._documents.save(_KIND, _KEY, contents=lambda: self.site.host)
        self._on_change()
