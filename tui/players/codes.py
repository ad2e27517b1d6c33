"""Codes that people read out and type."""

import re
import secrets
from hashlib import sha256

# No look-alikes, and no vowels, so that a code never spells a word.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_SEAT_CODE = re.compile(f"([{_LETTERS}]{{4}})[- ]?([{_LETTERS}]{{4}})")
_LINK_CODE = re.compile(f"([{_LETTERS}]{{3}})[- ]?([{_LETTERS}]{{3}})")
TABLE_CODE_LENGTH = 4
_SEAT_CODE_LENGTH = 8
_LINK_CODE_LENGTH = 6


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _parse(text: str, pattern: re.Pattern[str]) -> str:
    found = pattern.fullmatch(text.strip().upper())
    # With no digit it could be a name.
    has_digit = any(character.isdigit() for character in text)
    return "-".join(found.groups()) if found and has_digit else ""


def _new_code(pattern: re.Pattern[str], length: int) -> str:
    """Draws again until the letters include a digit."""
    while True:
        code = _parse(_random_letters(length), pattern)
        if code:
            return code


def seat_code(text: str) -> str:
    """Returns the seat code that was typed, in its plain form. It is empty if the text is no code."""
    return _parse(text, _SEAT_CODE)


def link_code(text: str) -> str:
    return _parse(text, _LINK_CODE)


def any_code(text: str) -> str:
    return seat_code(text) or link_code(text)


def new_table_code() -> str:
    return _random_letters(TABLE_CODE_LENGTH)


def new_seat_code() -> str:
    return _new_code(_SEAT_CODE, _SEAT_CODE_LENGTH)


def new_link_code() -> str:
    return _new_code(_LINK_CODE, _LINK_CODE_LENGTH)


def hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
