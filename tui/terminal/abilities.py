"""What a terminal can show, judged from its owner's environment and never from the host's."""

import locale
import os
import sys
from collections.abc import Mapping
from typing import NamedTuple

_MANY_COLOURS = (
    "256",
    "direct",
    "truecolor",
    "kitty",
    "alacritty",
    "foot",
    "ghostty",
    "wezterm",
    "contour",
    "rio",
)
_NO_COLOURS = ("vt", "dumb")
# The Linux console reads UTF-8, but its font lacks the frames.
_NO_SYMBOLS = (*_NO_COLOURS, "ansi", "linux")

# Locales that the GNU C library has only in UTF-8, though Python's table gives them an older encoding.
_ONLY_UTF8 = {
    *("az_AZ", "en_IN", "eo", "hi_IN", "iu_CA", "lo_LA", "nr_ZA", "nso_ZA"),
    *("rw_RW", "ss_ZA", "ta_IN", "tn_ZA", "ts_ZA", "tt_RU", "ur_PK", "vi_VN"),
}

LARGEST = (480, 154)


class Abilities(NamedTuple):
    colours: int = 256
    unicode: bool = True
    # The Linux console shows it as a colour.
    underline: bool = True
    touch: bool = False


def _is_utf8(name: str) -> bool:
    if name.partition("@")[0] in _ONLY_UTF8:
        return True
    name = name if "." in name else locale.normalize(name)
    return "utf8" in name.lower().replace("-", "") if "." in name else name != "C"


def abilities(environment: Mapping[str, str]) -> Abilities:
    term = environment.get("TERM", "").lower()
    chosen = next((value for key in ("LC_ALL", "LC_CTYPE", "LANG") if (value := environment.get(key))), "")
    # Many SSH clients send no locale, and nearly all of them speak UTF-8.
    unicode = not chosen or _is_utf8(chosen)
    old = term.startswith(_NO_SYMBOLS) and not term.startswith("vte")
    if environment.get("NO_COLOR") or (old and term.startswith(_NO_COLOURS)):
        colours = 0
    else:
        colours = 256 if environment.get("COLORTERM") or any(word in term for word in _MANY_COLOURS) else 16
    return Abilities(colours, unicode and not old, not term.startswith("linux"))


def local_abilities() -> Abilities:
    environment = dict(os.environ)
    # In the C locale, Python puts a UTF-8 LC_CTYPE into its own environment.
    if sys.flags.utf8_mode and environment.get("LC_CTYPE", "").upper() in ("C.UTF-8", "C.UTF8", "UTF-8"):
        del environment["LC_CTYPE"]
    # Windows Terminal sets no TERM.
    if "WT_SESSION" in environment:
        environment.setdefault("COLORTERM", "truecolor")
    return abilities(environment)


def clamped(columns: int, rows: int) -> tuple[int, int]:
    """A window with no size is taken as 80×24, and a huge one is not drawn in full."""
    return min(columns or 80, LARGEST[0]), min(rows or 24, LARGEST[1])
