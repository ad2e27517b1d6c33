"""What a guest is told when the name that they give may be their own already, or may be a code."""

from rules.messages import Message, msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.people import codes
from tui.people.person import Person
from tui.session.directory import TableDirectory
from tui.session.door import Door


def name_is_taken(name: str, holder: Person, door: Door, *, at_a_party: bool) -> Message:
    if at_a_party:
        return msg(
            "the name {name} is in use: choose another or, if that is you, tap it below or ask the host to press v",
            name=name,
        )
    if holder.keys and not door.is_page:
        return msg("the name {name} belongs to another key: if that is you, type a link code", name=name)
    if holder.has_device:
        return msg(
            "the name {name} is in use: choose another or, if that is you, type a link code from your other device, "
            "or ask the server's owner for a code (cardtable players code)",
            name=name,
        )
    return msg("the name {name} is in use: choose another or, if that is you, type your seat code", name=name)


def name_has_a_record(name: str, *, at_a_party: bool) -> Message:
    if at_a_party:
        return msg(
            "{name} has played here before. If that is you, ask the host to press v for your code. "
            "To be a new {name}, type the name again",
            name=name,
        )
    return msg(
        "{name} has played here before. If that is you, type your seat code; the server's owner can replace a lost "
        "one. To be a new {name}, type the name again",
        name=name,
    )


class NameDoubts:
    """It catches a code that was typed as a name, before everyone is shown it.

    Text that only resembles a code is questioned once, and is a name if they type it again.
    """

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
        if code not in self._directory.tables:
            return False
        return code == self._table or any(listing.code == code for listing in self._directory.listed())
