"""Codes that people read out and type."""

import re
import secrets
from hashlib import sha256
from itertools import count

# No look-alikes, and no vowels, so that a code never spells a word.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_SEAT_CODE = re.compile(f"([{_LETTERS}]{{4}})[- ]?([{_LETTERS}]{{4}})")
_LINK_CODE = re.compile(f"([{_LETTERS}]{{3}})[- ]?([{_LETTERS}]{{3}})")
TABLE_CODE_LENGTH = 4


def _random(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_table_code() -> str:
    return _random(TABLE_CODE_LENGTH)


def _plain(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.fullmatch(text.strip().upper())
    # With no digit it could be a name.
    return "-".join(found.groups()) if found and any(map(str.isdigit, text)) else ""


def seat_code(text: str) -> str:
    """The seat code that was typed, in its plain form; empty if the text is no code."""
    return _plain(_SEAT_CODE, text)


def link_code(text: str) -> str:
    return _plain(_LINK_CODE, text)


def any_code(text: str) -> str:
    return seat_code(text) or link_code(text)


def new_seat_code() -> str:
    return next(filter(None, (seat_code(_random(8)) for _ in count())))


def new_link_code() -> str:
    return next(filter(None, (link_code(_random(6)) for _ in count())))


def hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
