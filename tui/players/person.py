"""One person: a name, preferences, and any number of ways in."""

import getpass
import os
from contextlib import suppress
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any, Literal, NamedTuple

from rules.names import parse_name

# Stands for a key when a server's owner plays from its own terminal.
OWNER_KEY = "host"


class Credential(NamedTuple):
    """A way for someone to show that they are this person."""

    kind: Literal["key", "code"]
    # A key's fingerprint, or a seat code's hash.
    secret: str
    # One key may serve several people, so it is paired with the login name that it came under.
    login: str = ""


@dataclass(eq=False)
class Person:
    """A server knows a person by their id. At one keyboard their name is enough, and no name is the keyboard itself."""

    name: str
    # Random, so that a person can have one while the store cannot be written.
    id: int | None = None
    prefs: dict[str, Any] = field(default_factory=dict)
    credentials: set[Credential] = field(default_factory=set)
    # False once someone else has taken it.
    holds_name: bool = True
    banned: bool = False

    @property
    def player_id(self) -> str:
        return f"#{self.id}"

    @property
    def keys(self) -> set[str]:
        return {way.secret for way in self.credentials if way.kind == "key"}


def new_guest(name: str) -> Person:
    return Person(name, 2**40 + SystemRandom().getrandbits(52))


def own_name() -> str:
    """A first name for whoever is at this keyboard."""
    with suppress(ValueError, KeyError, OSError):
        return parse_name((os.environ.get("SUDO_USER") or getpass.getuser()).title())
    return "Player"
