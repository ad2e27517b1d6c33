"""Codes that people read out and type."""

import re
import secrets
from hashlib import sha256

# No look-alikes, and no vowels, so that a code never spells a word.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_SEAT_CODE = re.compile(f"([{_LETTERS}]{{4}})[- ]?([{_LETTERS}]{{4}})")
_LINK_CODE = re.compile(f"([{_LETTERS}]{{3}})[- ]?([{_LETTERS}]{{3}})")
# Ten of these letters are 47 bits.
_INVITATION_LENGTH = 10
_INVITATION = re.compile(f"(?<![A-Z0-9])[{_LETTERS}]{{{_INVITATION_LENGTH}}}(?![A-Z0-9])")
TABLE_CODE_LENGTH = 4
_SEAT_CODE_LENGTH = 8
_LINK_CODE_LENGTH = 6
_SEPARATORS = re.compile("[- ]")
_TWO_GROUPS_OF_FOUR = re.compile("[A-Z0-9]{4}[- ][A-Z0-9]{4}")
# The usual shape of a login name, such as jdw2345.
_LETTERS_THEN_DIGITS = re.compile("[A-Z]+[0-9]*")


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _parse(text: str, pattern: re.Pattern[str]) -> str:
    found = pattern.fullmatch(text.strip().upper())
    # With no digit it could be a name.
    has_digit = any(character.isdigit() for character in text)
    # The capitals of some other letters are ASCII: that of ß is SS.
    if found and has_digit and text.strip().isascii():
        return "-".join(found.groups())
    return ""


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


def invitations_in(text: str) -> list[str]:
    """Returns each word that has an invitation's form, as in a line or a link that was pasted whole."""
    return _INVITATION.findall(text.upper()) if text.isascii() else []


def table_code_in(text: str) -> str:
    """The code in a line, a link or a whole message that was pasted. Any other text is taken for a code as it is."""
    if in_a_link := re.search(r"/t/(\w+)", text):
        return in_a_link[1]
    if after_the_host := re.search(r"\bssh\b(?:\s+-p\s*\d+|\s+-\w+)*\s+\S+(.*)", text):
        words = re.findall(r"\w+", re.sub(r"-p\s*\d+|\w{4}-\w{4}", "", after_the_host[1]))
        return next((word for word in words if len(word) == TABLE_CODE_LENGTH), text)
    return text


def has_separator(text: str) -> bool:
    """Whether a code was typed in two groups, as codes are shown."""
    return _SEPARATORS.search(text.strip()) is not None


def resembles_seat_code(text: str) -> bool:
    """Whether this could be a seat code, perhaps with one character wrong, missing or added."""
    typed = text.strip().upper()
    characters = _SEPARATORS.sub("", typed)
    strays = [character for character in characters if character not in _LETTERS]
    if len(strays) > 1 or abs(len(characters) - _SEAT_CODE_LENGTH) > 1:
        return False
    if _SEAT_CODE.fullmatch(typed) or _TWO_GROUPS_OF_FOUR.fullmatch(typed):
        return True
    return not _LETTERS_THEN_DIGITS.fullmatch(typed)


def new_table_code() -> str:
    return _random_letters(TABLE_CODE_LENGTH)


def new_seat_code() -> str:
    return _new_code(_SEAT_CODE, _SEAT_CODE_LENGTH)


def new_link_code() -> str:
    return _new_code(_LINK_CODE, _LINK_CODE_LENGTH)


def new_invitation() -> str:
    return _random_letters(_INVITATION_LENGTH)


def same(given: str, known: str) -> bool:
    """Compares secrets in constant time. Nothing is the same as an empty one."""
    return bool(known) and secrets.compare_digest(given.encode(errors="replace"), known.encode())


def hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
