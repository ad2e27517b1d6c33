"""The source's messages, and catalogues made for a test.

To bring every catalogue up to date with the source, or to start one: python -m tests.words.catalogues [LANGUAGE]
"""

import re
import sys
import tomllib
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from pytest import MonkeyPatch

from tests.real import ROOT
from tui.values.as_json import _text, to_json
from tui.widgets.glyphs import line_of
from tui.widgets.panel import _draw_cached
from tui.widgets.places import worded
from tui.words import catalogues
from tui.words.languages import FOLDER, LANGUAGES
from tui.words.wording import word

KEYWORDS = {"msg": (1,), "plural": (1, 2), "msg_in": ((1, "c"), 2), "N_": (1,)}
TRANSLATED = LANGUAGES[1:]
# Babel fills these with placeholders, or with the time.
UNUSED_HEADERS = "Project-Id-Version|Report-Msgid-Bugs-To|\\w+-\\w+-Date|Last-Translator|Language-Team|Generated-By"
# Each is one cell wide, as the letter that it stands for is.
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϊκλμνοπθρστυϋωξψζ")


@cache
def source_messages():
    """Each message that gettext extracts from the source: its text, or both its forms, and its context."""
    found = set()
    for package in ("rules", "tui"):
        for _, _, message, _, context in extract_from_dir(ROOT / package, keywords=KEYWORDS):
            found.add((message, context))
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def notes():
    """What a translator must know of each short or ambiguous message, by its English."""
    return tomllib.loads(Path(__file__).with_name("notes.toml").read_text("utf-8"))


def read_catalogue(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)


def write_catalogue(catalogue, path):
    with path.open("wb") as file:
        write_po(file, catalogue, no_location=True, width=120, sort_output=True)
    text = re.sub(f'(?m)^"({UNUSED_HEADERS}):.*\n', "", path.read_text("utf-8"))
    path.write_text(text.rstrip() + "\n", "utf-8")


def forget_what_was_worded():
    for cached in (catalogues._catalogue, word, line_of, worded, _draw_cached, to_json, _text):
        cached.cache_clear()


@contextmanager
def using_catalogues_in(folder):
    with MonkeyPatch.context() as patch:
        patch.setattr(catalogues, "FOLDER", folder)
        forget_what_was_worded()
        try:
            yield
        finally:
            forget_what_was_worded()


def in_pseudo_language(text):
    """A third longer, and with no small Latin letter outside its parts."""
    pieces = re.split(r"(\{\w+\})", text)
    changed = "".join(piece if piece.startswith("{") else piece.translate(GREEK) for piece in pieces)
    return changed + " ω" * (len(text) // 6)


def write_pseudo_catalogue(folder, language):
    catalogue = Catalog(language, fuzzy=False)
    for message, context in source_messages():
        changed = tuple(map(in_pseudo_language, forms(message)))
        catalogue.add(message, changed if len(changed) > 1 else changed[0], context=context)
    write_catalogue(catalogue, folder / f"{language}.po")


def update(language):
    """New messages are left empty, and those that the source has lost are dropped."""
    old = read_catalogue(language) if language in TRANSLATED else Catalog(language, header_comment="")
    new = Catalog(language, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = [(name, value) for name, value in old.mime_headers if name == "Plural-Forms"]
    for message, context in source_messages():
        known = old.get(message, context)
        note = notes().get(forms(message)[0]) if not context else None
        new.add(message, known.string if known else None, context=context, auto_comments=[note] if note else ())
    write_catalogue(new, FOLDER / f"{language}.po")


if __name__ == "__main__":
    for each in sys.argv[1:] or TRANSLATED:
        update(each)
