"""Small helpers for words, with no knowledge of the terminal."""

import unicodedata
from collections.abc import Sequence
from datetime import date


def clean(text: str) -> str:
    """One line with no control, direction-changing or other invisible characters, and no towers of marks."""
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if character.isspace():
            kept.append(" ")
        elif category[0] != "C" and marks <= 3:
            kept.append(character)
    return "".join(kept)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def day(moment: float, now: float) -> str:
    try:
        then = date.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return ""
    return {0: "today", 1: "yesterday"}.get((date.fromtimestamp(now) - then).days, then.isoformat())
