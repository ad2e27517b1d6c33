"""Spotting the slips that people make when they write or paste a record."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from itertools import dropwhile, takewhile

from rules.game import SEATING_VERBS
from rules.games import all_settings, all_verbs
from rules.pasted import EXACTLY, Line

REQUIRED_KEYS = ("game", "players", "seed")
NOTE_KEYS = ("date", "bots")
SECOND_RECORD = "a second record begins here: keep each in a file of its own"

_QUOTES = "\"'`“”„‘’«»"
_LIKE_A_CARD = re.compile(r"(?i)(?:\d+|[ajqkt])[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?")


def is_prose(line: Line) -> bool:
    """Whether this line could be neither a setting nor a move."""
    if line.is_setting:
        return len(line.key.split()) != 1
    words = line.text.rpartition(":")[2].replace(",", " ").split()
    if not words:
        return True
    verb, *rest = words
    if verb.lower() in SEATING_VERBS and len(rest) == 1:
        return False
    is_move = verb.lower() in all_verbs() and all(_LIKE_A_CARD.fullmatch(word) for word in rest)
    return not is_move


def check_for_lost_setting(line: Line, given: Collection[str]) -> None:
    """Raises ValueError if a line that would be skipped as a title seems to set a key that is not in `given`."""
    text = unicodedata.normalize("NFKC", line.text).lower()
    for key in (*REQUIRED_KEYS, "deck", *(setting.key for setting in all_settings())):
        first_word = key.partition("-")[0]
        if key in given or first_word not in text:
            continue
        name = key.replace("-", "[-_ ]")
        # With a colon or an equals sign it may be anywhere in the line. Without, it must be all of the line.
        found = re.search(rf"\b{name}[\"'`* ]*[:=]\W*(\w+)", text)
        if found is None:
            found = re.fullmatch(rf"\W*{name}\W+(?:is )?(\w+)\W*", text)
        if found and _could_be_value(key, found[1]):
            raise ValueError(f"this looks like a setting: write it as `{key} = ...`, on a line of its own")


def _could_be_value(key: str, word: str) -> bool:
    """Whether a word could begin this key's value. `Dealer: Ann` is a title, and `dealer: stays` is not."""
    if key in REQUIRED_KEYS or word[0].isdecimal():
        return True
    if key == "deck":
        return _LIKE_A_CARD.fullmatch(word) is not None
    for setting in all_settings():
        if setting.key == key:
            with suppress(ValueError):
                setting.parse(word)
                return True
    return False


def check_for_second_record(lines: list[Line]) -> None:
    """Raises ValueError if these lines begin, perhaps after a title, with settings that name a game."""
    after_title = dropwhile(is_prose, lines)
    settings = takewhile(lambda line: line.is_setting, after_title)
    if any(line.key == "game" for line in settings):
        raise ValueError(SECOND_RECORD)


def check_note(key: str, value: str) -> None:
    later_words = [word for word in value.lower().split()[1:] if not _LIKE_A_CARD.fullmatch(word)]
    ends_in_a_move = bool(later_words) and later_words[-1] in all_verbs()
    date_has_seating = key == "date" and any(word in SEATING_VERBS for word in later_words)
    if _runs_on(value) or ends_in_a_move or date_has_seating:
        raise ValueError(f"moves or settings run on after the note {key}: put each on a line of its own")


def seed_slip(seed: str) -> str | None:
    """Says why this seed is probably not what was meant, if it is not."""
    if len(seed) > 1 and seed[0] in _QUOTES and seed[-1] in _QUOTES:
        return f"quotes round a seed would give another deal: take them away, or end the line with `{EXACTLY}`"
    if _runs_on(seed):
        return "moves or settings run on after the seed: put each on a line of its own"
    return None


def _runs_on(value: str) -> bool:
    """Whether a line break has been lost, so that a value has swallowed a move or a setting."""
    keys = [*REQUIRED_KEYS, *NOTE_KEYS, "deck", *(setting.key for setting in all_settings())]
    a_move = rf":\s*({'|'.join(all_verbs())})\b"
    a_setting = rf"\s({'|'.join(keys)})\s*="
    return re.search(f"{a_move}|{a_setting}", value, re.IGNORECASE) is not None
