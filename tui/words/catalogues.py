"""Each language's messages, lists, numbers and dates. English is the source, so it needs no catalogue or Babel."""

import gettext
from datetime import date
from functools import cache
from pathlib import Path

from rules.messages import Message

ENGLISH = "en"
DOMAIN = "cardtable"
# A language's catalogue is LANGUAGE/LC_MESSAGES/cardtable.mo in here.
FOLDER = Path(__file__).with_name("locales")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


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


def list_template(length: int, language: str, *, alternatives: bool) -> str:
    """Such as `{0}, {1} and {2}`."""
    from babel.lists import format_list

    fields = [f"{{{index}}}" for index in range(length)]
    # Our English is British, with no comma before `and`.
    locale = "en_GB" if language == ENGLISH else language
    return format_list(fields, style="or" if alternatives else "standard", locale=locale)


def decimal(number: float, language: str, *, places: int, signed: bool) -> str:
    sign = "+" if signed else ""
    text = f"{number:{sign}.{places}f}"
    if language == ENGLISH:
        return text
    from babel.numbers import get_decimal_symbol

    return text.replace(".", get_decimal_symbol(language))


def day_and_month(day: date, language: str) -> str:
    from babel.dates import format_date

    return format_date(day, "dd MMM", locale=language)
