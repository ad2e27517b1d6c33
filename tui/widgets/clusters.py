"""Dividing text into clusters, which are drawn as one: a letter with its marks, or an emoji with its parts.

A cluster gets as many cells as any terminal is likely to give it. That can be more than Rich counts: to Rich the
vowel sign in सी has no width, and tmux gives it a cell.
"""

import re
import unicodedata

from rich.cells import cell_len, get_character_cell_size

# The width of a family of four, in a terminal that draws them one by one.
WIDEST_CLUSTER = 8

# Outside these ranges: Latin, Greek and Cyrillic letters, and the punctuation, frames and suits that we draw with.
UNSURE = re.compile(
    "[^\x00-\u02ff\u0370-\u0482\u2010-\u2027\u2039\u203a\u2190-\u2193\u2500-\u25fc\u2605\u2606\u2660-\u2667\u2713\u2717]+"
)

_JOINER = "\N{ZERO WIDTH JOINER}"
# Stands for a cell that Rich would not count. People's text never has it, because `clean` leaves only plain spaces.
_FILLER = "\N{PUNCTUATION SPACE}"
# Joiners, variation selectors, skin tones and tags. Terminals disagree on the width that these give.
_NOT_FOR_TERMINALS = re.compile(f"[\u200c\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f{_FILLER}]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# The combining class of the mark that binds two consonants together in the scripts of India.
_VIRAMA = 9


def simplified(text: str) -> str:
    """Returns the text as a terminal is sent it."""
    return _NOT_FOR_TERMINALS.sub("", text)


def _character_width(character: str) -> int:
    is_spacing_mark = unicodedata.category(character) == "Mc"
    return 1 if is_spacing_mark else get_character_cell_size(character)


def cluster_width(cluster: str) -> int:
    in_a_terminal = sum(map(_character_width, simplified(cluster)))
    return max(in_a_terminal, cell_len(cluster))


def _continues(cluster: str, character: str) -> bool:
    """Whether a character belongs to the cluster before it."""
    if get_character_cell_size(character) == 0:
        return True
    if character.isascii():
        return False
    last = cluster[-1]
    is_conjunct = unicodedata.combining(last) == _VIRAMA and character.isalpha()
    return last == _JOINER or is_conjunct or _FLAG.fullmatch(cluster + character) is not None


def clusters(text: str) -> list[str]:
    """Marks with no letter before them are left out, and so are control characters."""
    found: list[str] = []
    for character in text:
        if character == _FILLER or unicodedata.category(character) == "Cc":
            continue
        if found and _continues(found[-1], character) and cluster_width(found[-1] + character) <= WIDEST_CLUSTER:
            found[-1] += character
        elif _character_width(character):
            found.append(character)
    # Rich gives no width to whatever follows a joiner, even a space or a frame.
    return [cluster.rstrip(_JOINER) for cluster in found]


def padded(text: str) -> str:
    """Returns the text with fillers, so that Rich and Textual measure it as `cluster_width` does."""
    if not UNSURE.search(text):
        return text
    pieces = []
    for cluster in clusters(text):
        uncounted = cluster_width(cluster) - cell_len(cluster)
        pieces.append(cluster + _FILLER * uncounted)
    return "".join(pieces)
