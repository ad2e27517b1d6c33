"""One person: an id, a name that is only a label, their preferences, and their ways in."""

import getpass
import os
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any, Literal, NamedTuple, NewType

from rules.names import parse_name

PersonId = NewType("PersonId", int)

# This machine's keyboard is stored as a person with no name. It has the terminal's settings, and a household.
KEYBOARD = PersonId(0)
# New ids start far above those that SQLite counts out, and are random enough never to collide.
_LOWEST_NEW_ID = 2**40
_ID_BITS = 52
# No name has a colon, so a handle is never mistaken for one.
HANDLE_PREFIX = "id:"
# What someone who has been erased is called in other people's games.
NEUTRAL_NAME = "Someone"
# Stands for a key when a server's owner plays from its own terminal.
OWNER_KEY = "host"
# The login of a code that a browser keeps.
BROWSER = "browser"

CredentialKind = Literal["key", "code", "cookie", "card", "tablet"]


class Credential(NamedTuple):
    """A way for someone to show that they are this person. A card and a tablet's link open only their Sums."""

    kind: CredentialKind
    # A key's fingerprint; a tablet's link as it is, since that is shown again; or the hash of anything else.
    secret: str
    # One key may serve several people, so it is paired with the login name that it came under.
    # For a code this is BROWSER, or empty.
    login: str = ""


@dataclass(eq=False)
class Person:
    """A process has one object for each person, which the store keeps up to date."""

    id: PersonId
    name: str
    prefs: dict[str, Any] = field(default_factory=dict)
    credentials: set[Credential] = field(default_factory=set)
    # Those who share this person's keyboard or phone. Each child has the number of a picture, and the others None.
    household: dict[PersonId, int | None] = field(default_factory=dict)
    # Whether they come to a server or a party by a way in of their own.
    is_guest: bool = False
    # Whether the server keeps their name for them.
    holds_name: bool = False
    banned: bool = False
    # Someone who is merged or erased leaves an empty row, since games and tables still have their id.
    merged_into: PersonId | None = None
    erased: bool = False

    @property
    def player_id(self) -> str:
        return player_id_of(self.id)

    @property
    def handle(self) -> str:
        """What the owner's commands and the log know them by, whatever becomes of their name."""
        return f"{HANDLE_PREFIX}{self.id}"

    def credentials_of(self, *kinds: CredentialKind) -> list[Credential]:
        return [credential for credential in self.credentials if credential.kind in kinds]

    @property
    def keys(self) -> set[str]:
        return {credential.secret for credential in self.credentials_of("key")}

    @property
    def has_browser(self) -> bool:
        return any(credential.login == BROWSER for credential in self.credentials_of("code"))

    @property
    def is_pupil(self) -> bool:
        return bool(self.credentials_of("card"))

    @property
    def has_device(self) -> bool:
        """Whether a key, a browser or a card shows who they are, so that they need type no code."""
        return bool(self.keys) or self.has_browser or self.is_pupil


def player_id_of(person_id: PersonId) -> str:
    """What a table knows a person by."""
    return f"#{person_id}"


def new_person(name: str) -> Person:
    """The id is random, so that a person can have one while the store cannot be written."""
    return Person(PersonId(_LOWEST_NEW_ID + SystemRandom().getrandbits(_ID_BITS)), name)


def own_name() -> str:
    """Returns the name that whoever is at this keyboard starts with."""
    try:
        login = os.environ.get("SUDO_USER") or getpass.getuser()
        return parse_name(login.title())
    except (ValueError, KeyError, OSError):
        return "Player"
