"""Names that a person could not tell apart, by Unicode's table of confusable characters."""

import re
import unicodedata
from functools import cache, lru_cache

# Letters and marks that are drawn as nothing: fillers, the grapheme joiner and variation selectors.
_BLANK = re.compile("[\u115f\u1160\u3164\uffa0\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The table puts these marks round characters that are written from right to left.
_LEFT_TO_RIGHT_MARK = "\u200e"


def _confusables() -> dict[str, list[str]]:
    """The table lists a prototype's look-alikes under it, and the prototype alone under each of them."""
    from confusable_homoglyphs.confusables import confusables_data

    table = {}
    for text, entries in confusables_data.items():
        table[text.strip(_LEFT_TO_RIGHT_MARK)] = [entry["c"].strip(_LEFT_TO_RIGHT_MARK) for entry in entries]
    return table


@cache
def _prototypes() -> dict[int, str]:
    """Returns a table for `str.translate` that turns each character into the one that it is mistaken for."""
    table = _confusables()
    prototypes = {}
    for character, lookalikes in table.items():
        if len(character) == 1 and len(lookalikes) == 1:
            other = lookalikes[0]
            # Where two list only each other, either could be the prototype, and both must get the same one.
            is_mutual = len(other) == 1 and len(table.get(other, ())) == 1
            prototypes[ord(character)] = min(character, other) if is_mutual else other
    return prototypes


def _skeleton(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text)
    translated = decomposed.translate(_prototypes())
    return unicodedata.normalize("NFD", translated).casefold()


@lru_cache(maxsize=2048)
def looks(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these. A name that is drawn as nothing has none."""
    drawn = " ".join(_BLANK.sub("", name).split())
    skeletons = (_skeleton(drawn), _skeleton(drawn.casefold()))
    return frozenset(skeleton for skeleton in skeletons if skeleton)
