"""Making people's text safe to show."""

import unicodedata

# Burmese and pointed Hebrew need this many.
_MOST_MARKS_ON_A_LETTER = 4
# Emoji, Persian and the scripts of India are spelt with these.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# These spell out which region's flag an emoji is.
_TAGS = range(0xE0020, 0xE0080)
# Phones get new emoji years before Python's tables do.
_EMOJI_BLOCKS = range(0x1F000, 0x1FB00)


def is_invisible_spelling(character: str) -> bool:
    """Whether a character belongs in people's text although Python does not count it as printable."""
    if character.isprintable():
        return False
    return character in _JOINERS or ord(character) in _TAGS or ord(character) in _EMOJI_BLOCKS


def clean(text: str) -> str:
    """Returns one line with no control or direction-changing characters, and no towers of marks.

    A character is not judged by the letters around it, so text may be cleaned one key at a time.
    """
    kept = []
    marks_in_a_row = 0
    for character in text:
        category = unicodedata.category(character)
        if category in ("Mn", "Me"):
            marks_in_a_row += 1
            if marks_in_a_row <= _MOST_MARKS_ON_A_LETTER:
                kept.append(character)
        elif character.isspace():
            marks_in_a_row = 0
            kept.append(" ")
        elif not category.startswith("C"):
            marks_in_a_row = 0
            kept.append(character)
        elif is_invisible_spelling(character):
            kept.append(character)
    return "".join(kept)


def folded(text: str) -> str:
    """For comparing what was typed: without case or accents."""
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
