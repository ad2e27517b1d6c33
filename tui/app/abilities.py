"""What a terminal can show, judged from its owner's environment and never from the host's."""

import locale
import os
import sys
from collections.abc import Mapping
from typing import NamedTuple

from tui.words import languages

# Words in TERM that mean 256 colours or more.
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
# How TERM begins on terminals that have no colours, and on those that cannot draw our symbols.
_NO_COLOURS = ("vt", "dumb")
# The Linux console reads UTF-8, but its font lacks the frames.
_NO_SYMBOLS = (*_NO_COLOURS, "ansi", "linux")

# Locales that the GNU C library has only in UTF-8, though Python's table gives them an older encoding.
_ONLY_UTF8 = {
    "az_AZ",
    "en_IN",
    "eo",
    "hi_IN",
    "iu_CA",
    "lo_LA",
    "nr_ZA",
    "nso_ZA",
    "rw_RW",
    "ss_ZA",
    "ta_IN",
    "tn_ZA",
    "ts_ZA",
    "tt_RU",
    "ur_PK",
    "vi_VN",
}

# Window sizes, in columns and rows.
_USUAL = (80, 24)
LARGEST = (480, 154)


class Abilities(NamedTuple):
    colours: int = 256
    unicode: bool = True
    # The Linux console shows it as a colour.
    underline: bool = True
    touch: bool = False
    # The one that their side asks for.
    language: str = languages.ENGLISH


def _is_utf8(locale_name: str) -> bool:
    if locale_name.partition("@")[0] in _ONLY_UTF8:
        return True
    # The encoding follows a dot. Where there is none, Python knows the usual one.
    if "." not in locale_name:
        locale_name = locale.normalize(locale_name)
    if "." not in locale_name:
        return locale_name != "C"
    return "utf8" in locale_name.lower().replace("-", "")


def _speaks_utf8(environment: Mapping[str, str]) -> bool:
    for variable in ("LC_ALL", "LC_CTYPE", "LANG"):
        if environment.get(variable):
            return _is_utf8(environment[variable])
    # Many SSH clients send no locale, and nearly all of them speak UTF-8.
    return True


def _is_one_of(term: str, families: tuple[str, ...]) -> bool:
    # VTE is modern, though its name begins like a VT100's.
    return term.startswith(families) and not term.startswith("vte")


def _colours(term: str, environment: Mapping[str, str]) -> int:
    if environment.get("NO_COLOR") or _is_one_of(term, _NO_COLOURS):
        return 0
    if environment.get("COLORTERM") or any(word in term for word in _MANY_COLOURS):
        return 256
    return 16


def abilities(environment: Mapping[str, str]) -> Abilities:
    term = environment.get("TERM", "").lower()
    return Abilities(
        colours=_colours(term, environment),
        unicode=_speaks_utf8(environment) and not _is_one_of(term, _NO_SYMBOLS),
        underline=not term.startswith("linux"),
        language=languages.of_environment(environment),
    )


def asks_for_plain_lines(environment: Mapping[str, str]) -> bool:
    return environment.get("TERM") == "dumb" or environment.get("ACCESSIBLE", "") not in ("", "0")


def local_abilities() -> Abilities:
    environment = dict(os.environ)
    # In the C locale, Python puts a UTF-8 LC_CTYPE into its own environment.
    if sys.flags.utf8_mode and environment.get("LC_CTYPE", "").upper() in ("C.UTF-8", "C.UTF8", "UTF-8"):
        del environment["LC_CTYPE"]
    # Windows Terminal sets no TERM.
    if "WT_SESSION" in environment:
        environment.setdefault("COLORTERM", "truecolor")
    found = abilities(environment)
    is_unsaid = not any(environment.get(name) for name in ("LANGUAGE", "LC_ALL", "LANG"))
    return found._replace(language=languages.of_windows()) if is_unsaid else found


def clamped(columns: int, rows: int) -> tuple[int, int]:
    """A window with no size is taken as 80×24, and a huge one is not drawn in full."""
    usual_columns, usual_rows = _USUAL
    most_columns, most_rows = LARGEST
    return min(columns or usual_columns, most_columns), min(rows or usual_rows, most_rows)
