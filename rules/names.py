"""Players' names: which are allowed, and when two are the same."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST_NAME = 16
# Phones and word processors curl them.
_APOSTROPHES = str.maketrans("’‘", "''")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_APOSTROPHES).split())


def name_key(name: str) -> str:
    """What names are compared by."""
    return _folded(name) if len(name) <= LONGEST_NAME else _folded.__wrapped__(name)


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", _tidy(name).casefold())


def parse_name(text: str) -> str:
    name = _tidy(text)
    if not name:
        raise ValueError("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name has at most {LONGEST_NAME} characters, and {name[:24]!r} has {len(name)}")
    after_letter = False
    for character in name:
        category = unicodedata.category(character)
        after_letter = category[0] == "L" or (category[0] == "M" and after_letter)
        if not (after_letter or category == "Nd" or character in " -_.'"):
            raise ValueError(f"a name cannot hold {character!r}: use letters, digits, spaces and - _ . '")
    return name


def parse_names(texts: Iterable[str]) -> tuple[str, ...]:
    """The names at one table."""
    names: dict[str, str] = {}
    for name in map(parse_name, texts):
        if name_key(name) in names:
            raise ValueError(f"two players are called {name}: names must differ by more than letter case")
        names[name_key(name)] = name
    return tuple(names.values())
