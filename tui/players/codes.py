"""Codes that people read out and type."""

import re
import secrets
from hashlib import sha256

# No look-alikes, and no vowels, so that a code never spells a word.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_SEAT_CODE = re.compile(f"([{_LETTERS}]{{4}})[- ]?([{_LETTERS}]{{4}})")
TABLE_CODE_LENGTH = 4


def _random(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_table_code() -> str:
    return _random(TABLE_CODE_LENGTH)


def seat_code(text: str) -> str:
    """The seat code that was typed, in its plain form; empty if the text is no code."""
    found = _SEAT_CODE.fullmatch(text.strip().upper())
    return "-".join(found.groups()) if found and any(map(str.isdigit, text)) else ""


def new_seat_code() -> str:
    while not (code := seat_code(_random(8))):
        pass
    return code


def hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
