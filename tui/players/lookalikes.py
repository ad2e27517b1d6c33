"""Names that a person could not tell apart, by Unicode's table of confusable characters."""

import re
import unicodedata
from functools import cache, lru_cache

# Letters and marks that are drawn as nothing: fillers, the grapheme joiner and variation selectors.
_BLANK = re.compile("[\u115f\u1160\u3164\uffa0\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@cache
def _prototypes() -> dict[int, str]:
    from confusable_homoglyphs.confusables import confusables_data

    # The table lists a prototype's look-alikes under it, and the prototype alone under each of them.
    table = {
        key.strip("\u200e"): [each["c"].strip("\u200e") for each in alike] for key, alike in confusables_data.items()
    }
    prototypes = {}
    for key, alike in table.items():
        if len(key) == 1 and len(alike) == 1:
            (other,) = alike
            mutual = len(other) == 1 and len(table.get(other, ())) == 1
            prototypes[ord(key)] = min(key, other) if mutual else other
    return prototypes


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFKD", text).translate(_prototypes())).casefold()


@lru_cache(maxsize=20_000)
def looks(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these. A name that is drawn as nothing has none."""
    drawn = " ".join(_BLANK.sub("", name).split())
    return frozenset(filter(None, (_skeleton(drawn), _skeleton(drawn.casefold()))))
