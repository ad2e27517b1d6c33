"""Catching a code that was typed where a name was asked for, before everyone is shown it."""

from rules.messages import msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.players import codes
from tui.serve.directory import TableDirectory


class NameDoubts:
    """One guest's. Text that only resembles a code is questioned once, and is a name if they type it again."""

    def __init__(self, directory: TableDirectory, *, table: str) -> None:
        """`table` is the code of the table that they came for, if any."""
        self._directory = directory
        self._table = table.upper()
        self._last_questioned = ""

    def check(self, text: str) -> None:
        """Raises Refused unless the text can be taken to mean a name."""
        if self._is_table_code(text.strip(" .").upper()):
            raise Refused(msg("that is the table's code: now type your own name"))
        if name_key(text) == self._last_questioned:
            return
        if codes.resembles_seat_code(text):
            self._last_questioned = name_key(text)
            raise Refused(msg("that looks like a mistyped seat code. If it is the name that you want, type it again"))
        if codes.link_code(text) and codes.has_separator(text):
            self._last_questioned = name_key(text)
            raise Refused(msg("that link code is wrong, or too old. If it is the name that you want, type it again"))

    def _is_table_code(self, code: str) -> bool:
        """Other unlisted tables are left out, or their codes could be guessed here, unslowed."""
        if code not in self._directory.rooms:
            return False
        return code == self._table or any(listing.code == code for listing in self._directory.listed())
