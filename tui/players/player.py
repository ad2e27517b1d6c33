"""One person, as the store knows them."""

import getpass
import os
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.names import name_key, parse_name


@dataclass
class Player:
    """A guest; or, with no name and not served, whoever is at this keyboard."""

    name: str
    served: bool
    ssh_key: str | None = None
    code: str | None = None
    prefs: dict[str, Any] = field(default_factory=dict)

    @property
    def who(self) -> str:
        return name_key(self.name)


def own_name() -> str:
    """A first name for whoever is at this keyboard."""
    with suppress(ValueError, KeyError, OSError):
        return parse_name((os.environ.get("SUDO_USER") or getpass.getuser()).title())
    return "Player"
