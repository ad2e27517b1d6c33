"""One person: a name, preferences, and any number of credentials."""

import getpass
import os
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any, Literal, NamedTuple

from rules.names import parse_name

# Stands for a key when a server's owner plays from its own terminal.
OWNER_KEY = "host"
# Guests' ids start far above those that SQLite counts out, and are random enough never to collide.
_LOWEST_GUEST_ID = 2**40
_GUEST_ID_BITS = 52
# The login of a seat code that a browser keeps.
BROWSER = "browser"
# The keys of the notes that hold what someone has learnt.
_PROGRESS_NOTES = ("sums", "study", "daily")
# The key of the note that says whose child a guest is.
GUARDIAN = "guardian"
# No name has a colon, so a handle is never mistaken for one.
HANDLE_PREFIX = "id:"


class Credential(NamedTuple):
    """A way for someone to show that they are this person."""

    kind: Literal["key", "code"]
    # A key's fingerprint, or a seat code's hash.
    secret: str
    # One key may serve several people, so it is paired with the login name that it came under.
    # For a seat code this is BROWSER, or empty.
    login: str = ""


@dataclass(eq=False)
class Person:
    """A server knows a person by their id. At one keyboard their name is enough, and no name is the keyboard itself."""

    name: str
    # Random, so that a person can have one while the store cannot be written.
    id: int | None = None
    prefs: dict[str, Any] = field(default_factory=dict)
    credentials: set[Credential] = field(default_factory=set)
    # False once someone else has taken it, or the owner has freed it.
    holds_name: bool = True
    banned: bool = False

    @property
    def player_id(self) -> str:
        return f"#{self.id}"

    @property
    def keys(self) -> set[str]:
        return {credential.secret for credential in self.credentials if credential.kind == "key"}

    @property
    def seat_codes(self) -> list[Credential]:
        return [credential for credential in self.credentials if credential.kind == "code"]

    @property
    def has_browser(self) -> bool:
        return any(credential.login == BROWSER for credential in self.seat_codes)

    @property
    def has_device(self) -> bool:
        """Whether a key or a browser shows who they are, so that they need type no code."""
        return bool(self.keys) or self.has_browser

    @property
    def has_progress(self) -> bool:
        return any(self.prefs.get(key) for key in _PROGRESS_NOTES)

    @property
    def handle(self) -> str:
        """What the owner's commands know them by, whatever becomes of their name."""
        return f"{HANDLE_PREFIX}{self.id}"


def new_guest(name: str) -> Person:
    return Person(name, id=_LOWEST_GUEST_ID + SystemRandom().getrandbits(_GUEST_ID_BITS))


def own_name() -> str:
    """Returns the name that whoever is at this keyboard starts with."""
    try:
        login = os.environ.get("SUDO_USER") or getpass.getuser()
        return parse_name(login.title())
    except (ValueError, KeyError, OSError):
        return "Player"
