"""Each language's messages, lists, numbers and dates. English is the source, so it needs no catalogue."""

import gettext
import io
import re
import unicodedata
from datetime import date
from functools import cache

from rules.messages import Message
from tui.words.languages import ENGLISH, FOLDER

# What taking the accents off does not make ASCII.
_ASCII_SPELLINGS = str.maketrans({"ß": "ss", "œ": "oe", "Œ": "Oe", "ä": "ae", "ö": "oe", "ü": "ue", "¿": "", "¡": ""})


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """It is compiled as it is loaded, so that no kind of install has a step that could be missed."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def in_ascii(words: str) -> str:
    letters = unicodedata.normalize("NFD", words.translate(_ASCII_SPELLINGS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def template(message: Message, language: str) -> str:
    """The message's text in this language, in the right plural form, with its parts still to fill in."""
    catalogue = _catalogue(language)
    if message.plural_text:
        count = dict(message.parts)["count"]
        assert isinstance(count, int)
        return catalogue.ngettext(message.text, message.plural_text, count)
    if message.context:
        return catalogue.pgettext(message.context, message.text)
    return catalogue.gettext(message.text)


def list_template(length: int, language: str, *, alternatives: bool, last_item: str = "") -> str:
    """Such as `{0}, {1} and {2}`."""
    if length < 2:
        return "{0}" if length else ""
    fields = [f"{{{index}}}" for index in range(length)]
    if language == ENGLISH:
        # Babel takes longer to load than a hint may take to show.
        last_word = "or" if alternatives else "and"
        return f"{', '.join(fields[:-1])} {last_word} {fields[-1]}"
    from babel.lists import format_list

    template = format_list(fields, style="or" if alternatives else "standard", locale=language)
    if language == "es":
        # CLDR has these two rules in its text, and not in the data that Babel reads.
        if re.match("(?i)[ií]|h[ií](?![ae])", last_item):
            template = template.replace(" y ", " e ")
        if re.match(r"(?i)h?[oó]|8|11\b", last_item):
            template = template.replace(" o ", " u ")
    return template


def decimal(number: float, language: str, *, places: int, signed: bool) -> str:
    sign = "+" if signed else ""
    text = f"{number:{sign}.{places}f}"
    if language == ENGLISH:
        return text
    from babel.numbers import get_decimal_symbol

    return text.replace(".", get_decimal_symbol(language))


def day_in_words(day: date, language: str, *, with_year: bool) -> str:
    if language == ENGLISH and with_year:
        # Babel takes longer to load than the lobby may take to show.
        return day.isoformat()
    from babel.dates import format_date, format_skeleton

    locale = "en_GB" if language == ENGLISH else language
    return format_date(day, "medium", locale=locale) if with_year else format_skeleton("MMMd", day, locale=locale)
