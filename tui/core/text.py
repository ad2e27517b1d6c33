"""Small helpers for words, with no knowledge of the terminal."""

import unicodedata
from collections.abc import Sequence
from datetime import date

_MOST_MARKS_ON_A_LETTER = 3


def clean(text: str) -> str:
    """Returns one line with no control, direction-changing or other invisible characters, and no towers of marks."""
    kept = []
    marks_in_a_row = 0
    for character in text:
        category = unicodedata.category(character)
        is_mark = category.startswith("M")
        is_invisible = category.startswith("C")
        marks_in_a_row = marks_in_a_row + 1 if is_mark else 0
        if character.isspace():
            kept.append(" ")
        elif not is_invisible and marks_in_a_row <= _MOST_MARKS_ON_A_LETTER:
            kept.append(character)
    return "".join(kept)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str]) -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def day(moment: float, now: float) -> str:
    try:
        then = date.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return ""
    days_ago = (date.fromtimestamp(now) - then).days
    if days_ago == 0:
        return "today"
    if days_ago == 1:
        return "yesterday"
    return then.isoformat()
