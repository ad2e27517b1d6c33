"""Which languages there are, and which one someone's system or browser asks for."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

ENGLISH = "en"
# Every other language is one file in here, such as es.po.
FOLDER = Path(__file__).with_name("locales")
LANGUAGES = (ENGLISH, *sorted(name.removesuffix(".po") for name in os.listdir(FOLDER) if name.endswith(".po")))


def code_of(tag: str) -> str:
    """`de` for `de_AT.UTF-8` or `de-AT`."""
    return re.split("[^a-z]", tag.strip().lower(), maxsplit=1)[0]


def _first_known(tags: Iterable[str]) -> str:
    return next((code for code in map(code_of, tags) if code in LANGUAGES), ENGLISH)


def of_environment(environment: Mapping[str, str]) -> str:
    """As gettext reads it: LANGUAGE lists several, and counts unless the locale is C."""
    locale = next((environment[name] for name in ("LC_ALL", "LC_MESSAGES", "LANG") if environment.get(name)), "")
    if locale in ("C", "POSIX"):
        return ENGLISH
    return _first_known((*environment.get("LANGUAGE", "").split(":"), locale))


def of_windows() -> str:
    """Windows keeps its language in no variable."""
    if sys.platform != "win32":
        return ENGLISH
    import ctypes
    from locale import windows_locale

    return _first_known([windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")])


def _weight(tag: str) -> float:
    found = re.search(r";\s*q=([01](?:\.\d*)?)", tag)
    return float(found[1]) if found else 1


def of_browser(accept_language: str) -> str:
    return _first_known(sorted(filter(_weight, accept_language.split(",")), key=_weight, reverse=True))


def own_name(language: str) -> str:
    from babel import Locale

    return (Locale(language).get_display_name() or language).capitalize()
