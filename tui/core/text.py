"""Making people's text safe to show."""

import unicodedata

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
