"""Each catalogue has every message, and every sentence on a screen comes from one."""

import re
from string import Formatter

import pytest

from tests.rig import AWKWARD_NAMES, NAMES, playing
from tests.screens.scenes import SCENES
from tests.screens.test_every_screen import SIZES, faults_at
from tests.words.catalogues import (
    TRANSLATED,
    forms,
    notes,
    read_catalogue,
    source_messages,
    using_catalogues_in,
    write_pseudo_catalogue,
)

PEOPLE = [*AWKWARD_NAMES, *NAMES, "Leo", "Mia", "Otto", "Ivy", "Annie", "ann"]
# What people typed, addresses, the names of keys, and the German that Babel gives to lists and dates.
NOT_OURS = re.compile(
    r"cardtable daily|good luck, all!|line \d+ of the chat|hello|\bhi\b|ssh .*|\S*192\.168\S*|\S*example\.org\S*"
    # A row of pips, in ASCII.
    r"|\bo+\b"
    r"|\b(enter|esc|bksp|space|tab|shift|ctrl|home|end|und|oder|Jan|Deutsch)\b"
)


def parts(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_there_are_three_catalogues_at_least():
    assert {"de", "es", "fr"} <= set(TRANSLATED)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_translates_every_message_with_the_same_parts(language):
    catalogue = read_catalogue(language)
    entries = [entry for entry in catalogue if entry.id]
    listed = {(forms(entry.id)[0], entry.context) for entry in entries}
    wanted = {(forms(message)[0], context) for message, context in source_messages()}
    assert listed == wanted, "run: python -m tests.words.catalogues"
    for entry in entries:
        translations = forms(entry.string)
        assert all(translations) and not entry.fuzzy, entry.id
        assert len(translations) == (catalogue.num_plurals if entry.pluralizable else 1), entry.id
        # The form for one may leave its number out.
        optional = {"count"} if entry.pluralizable else set()
        expected = parts(forms(entry.id)[-1])
        assert all(parts(text) - optional == expected - optional for text in translations), entry.id
        assert parts(translations[-1]) == expected, entry.id


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_catalogue_says_who_made_it(language):
    assert "have not been checked by a native speaker" in " ".join(read_catalogue(language).header_comment.split())


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    write_pseudo_catalogue(folder, "de")
    return folder


def english_in(text):
    words = re.findall(r"[^\W\d]*[a-z]{2}[^\W\d]*", NOT_OURS.sub("", text))
    # A long name may be cut short.
    return {word for word in words if not any(word in name for name in PEOPLE)}


def in_german(scene):
    make, keys = SCENES[scene]
    app = make()
    app.session.preferences.flags["language"] = "de"
    return app, keys.split()


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
async def test_no_english_shows_through_a_pseudo_language(scene, pseudo_folder):
    with using_catalogues_in(pseudo_folder):
        app, keys = in_german(scene)
        async with playing(app, (120, 36)) as hands:
            await hands.press(*keys)
            shown = hands.text
            await hands.press("?")
            assert "ω" in shown and not english_in(shown + hands.text)


def test_the_search_for_english_finds_it():
    assert english_in("Mia δρεω a card, enter") == {"card"}


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
async def test_nothing_is_cut_off_in_german_in_the_smallest_windows(scene):
    app, keys = in_german(scene)
    async with playing(app) as hands:
        await hands.press(*keys)
        found = []
        for size in (*SIZES[:2], (80, 24)):
            found += await faults_at(hands, size)
        assert not found, str(found)


def test_each_short_message_has_a_context_or_a_note_and_each_note_a_message():
    bare = {forms(message)[0] for message, context in source_messages() if not context}
    short = {text for text in bare if len(re.sub(r"\{\w+}", " ", text).split()) <= 2}
    assert short - notes().keys() == set() == notes().keys() - bare


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_begins_with_a_glossary(language):
    assert read_catalogue(language).header_comment.count(" = ") >= 12
