"""A visit to a server from a browser."""

from collections.abc import Callable

from rules.record import write_record
from tui.serve.guest import GuestVisit
from tui.tables.match import Match


class BrowserVisit(GuestVisit):
    FIXED = ("mouse", "symbols", "colours")
    # Takes a file's name and its text.
    download: Callable[[str, str], None]

    def pref(self, key: str) -> str:
        # What they chose for a terminal does not hold here.
        return "auto" if key in ("symbols", "colours") else super().pref(key)

    @property
    def code_to_note(self) -> str:
        """The page keeps it."""
        return ""

    def _hand_over_record(self, match: Match) -> str:
        self.download(name := f"{match.game.key}-{match.id}.txt", write_record(match.record()))
        return f"Sent to your browser as {name}"
