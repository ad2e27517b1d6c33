"""Players' names: which are allowed, and when two are the same."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.messages import InvalidInput, msg, plural, quoted

LONGEST_NAME = 16
_PUNCTUATION = " -_.'"
# Phones and word processors curl them.
_APOSTROPHES = str.maketrans("’‘", "''")
# Persian and Indian keyboards type these. A record cannot keep them, and two names could differ by them unseen.
_WITHOUT_JOINERS = str.maketrans("", "", "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}")


def _tidy(text: str) -> str:
    composed = unicodedata.normalize("NFC", text.translate(_WITHOUT_JOINERS))
    return " ".join(composed.translate(_APOSTROPHES).split())


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", _tidy(name).casefold())


_cached_fold = lru_cache(maxsize=4096)(_fold)


def name_key(name: str) -> str:
    """What names are compared by."""
    # Anyone can send a long text, and the cache would keep it.
    return _cached_fold(name) if len(name) <= LONGEST_NAME else _fold(name)


def parse_name(text: str) -> str:
    name = _tidy(text)
    if not name:
        raise InvalidInput(msg("a name cannot be empty"))
    if len(name) > LONGEST_NAME:
        raise InvalidInput(
            plural(
                "a name has at most {count} character, and {name} has {length}",
                "a name has at most {count} characters, and {name} has {length}",
                LONGEST_NAME,
                name=quoted(name),
                length=len(name),
            )
        )
    _check_characters(name)
    return name


def _check_characters(name: str) -> None:
    in_letter = False
    for character in name:
        category = unicodedata.category(character)
        # A mark, such as an accent, counts as part of the letter before it.
        in_letter = category.startswith("L") or (category.startswith("M") and in_letter)
        if not (in_letter or character.isdecimal() or character in _PUNCTUATION):
            raise InvalidInput(
                msg("a name cannot hold {sign}: use letters, digits, spaces and - _ . '", sign=quoted(character))
            )


def parse_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Parses the names at one table, which must all differ."""
    names: dict[str, str] = {}
    for text in texts:
        name = parse_name(text)
        if name_key(name) in names:
            raise InvalidInput(
                msg("two players are called {name}: names must differ by more than letter case", name=name)
            )
        names[name_key(name)] = name
    return tuple(names.values())
