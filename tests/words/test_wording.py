"""Messages are worded for each reader as they are shown."""

import ast
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from rules import Card, IllegalMove, Move
from rules.cards import parse_cards
from rules.messages import Listed, msg, msg_in, plural
from tests.real import ROOT
from tests.rig import GUESS, guest_app, match, playing
from tests.tables.test_evening import gathered
from tests.words.catalogues import KEYWORDS, using_catalogues_in
from tui.widgets.glyphs import line_of
from tui.widgets.line import unstyled
from tui.widgets.look import Look
from tui.words.languages import of_browser
from tui.words.phrases import Day, Decimal, Sentence, by_audience, by_input, by_window, facts, spaced
from tui.words.spoken import key_in_words, spoken_name
from tui.words.wording import Reader, plain_text

FRENCH = Reader("fr")


@pytest.fixture
def french(tmp_path):
    """A catalogue of a few messages, made as a translator's tools would make it."""
    catalog = Catalog("fr")
    catalog.add("{name}: {move}", "{name} : {move}")
    catalog.add("red", "rouge", context="move")
    catalog.add("red", "ROUGE")
    catalog.add(
        ("{count} card left", "{count} cards left"), ("il reste {count} carte", *2 * ["il reste {count} cartes"])
    )
    catalog.add("Hint", "Indice")
    catalog.add("a pass needs {needed} right in a row, and you have {streak}", "il en faut {needed}")
    catalog.fuzzy = False
    with (tmp_path / "fr.po").open("wb") as file:
        write_po(file, catalog)
    with using_catalogues_in(tmp_path):
        yield


async def test_two_people_at_one_table_read_its_log_in_different_languages(french):
    directory, *_ = gathered(GUESS, ["Ann", "Bo"])
    in_french = guest_app(directory, "Ann")
    in_french.session.preferences.flags["language"] = "fr"
    async with playing(in_french) as ann, playing(guest_app(directory, "Bo")) as bo:
        await ann.press("r")
        await bo.settle()
        assert "Ann : rouge" in ann.text and "il reste 51 cartes" in ann.text and "h Indice" in ann.text, ann.text
        assert "Ann: red" in bo.text and "51 cards left" in bo.text
        assert ann.app.screen.values["log"] == bo.app.screen.values["log"]


def test_a_language_has_its_own_plurals_contexts_lists_numbers_and_dates(french):
    none_left = plural("{count} card left", "{count} cards left", 0)
    assert (str(none_left), plain_text(none_left, FRENCH)) == ("0 cards left", "il reste 0 carte")
    assert [plain_text(text, FRENCH) for text in (msg_in("move", "red"), msg("red"))] == ["rouge", "ROUGE"]
    names = Listed(("Ann", "Bo", "Cy"))
    assert (plain_text(names, Reader()), plain_text(names, FRENCH)) == ("Ann, Bo and Cy", "Ann, Bo et Cy")
    assert plain_text(Decimal(1.25, places=2, signed=True), FRENCH) == "+1,25"
    assert plain_text(Day("2027-02-03", today="2027-03-01", with_year=False), FRENCH) == "3 févr."


def test_the_str_of_a_refusal_stays_english(french):
    with pytest.raises(IllegalMove) as refused:
        match(GUESS).state.apply(Move("pass"))
    assert plain_text(refused.value.message, FRENCH) == "il en faut 3"
    assert str(refused.value) == "a pass needs 3 right in a row, and you have 0"


def test_each_reader_gets_their_own_variant():
    text = spaced(
        by_input(keys="press", touch="tap"), by_window(full="long", short=""), by_audience(adults="sip", family="point")
    )
    assert plain_text(text, Reader()) == "press long sip"
    assert plain_text(text, Reader(touch=True, compact=True, family=True)) == "tap point"


def test_peoples_text_stays_text():
    hostile = "{name} {0} [b]\x1b[2J"
    assert plain_text(msg("{name} kept", name=hostile), Reader()) == f"{hostile} kept"
    assert unstyled(line_of(msg("{name} kept", name=hostile), Look())) == "{name} {0} [b][2J kept"
    # A name that looks like a card is not drawn as one.
    assert line_of("9S", Look()) != line_of(Card.parse("9S"), Look())


def test_empty_facts_leave_no_dots_and_a_sentence_gets_its_capital():
    assert str(Sentence(facts("", msg("one round"), "", 8))) == "One round · 8"


def message_calls():
    for path in (*ROOT.glob("rules/**/*.py"), *ROOT.glob("tui/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS:
                yield f"{path}:{node.lineno}", node


def test_every_message_is_given_just_the_parts_that_it_names():
    checked = 0
    for where, call in message_calls():
        texts = call.args[1:2] if call.func.id == "msg_in" else call.args[: 2 if call.func.id == "plural" else 1]
        assert not any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in texts), where
        given = {keyword.arg for keyword in call.keywords}
        if call.func.id == "N_" or None in given:
            continue
        for text in (each.value for each in texts if isinstance(each, ast.Constant)):
            fields = [field for field in Formatter().parse(text) if field[1] is not None]
            assert {name for _, name, _, _ in fields} - {"count"} == given - {"count"}, where
            assert not any(spec or conversion for _, _, spec, conversion in fields), where
            checked += 1
    assert checked > 400


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        (Listed(("Otto", "Ivy")), "es", "Otto e Ivy"),
        (Listed(("Ivy", "Otto"), alternatives=True), "es", "Ivy u Otto"),
        (Day("2027-03-05", "2027-04-01", with_year=False), "de", "5. März"),
        (Day("2027-03-05", "2027-04-01"), "fr", "5 mars 2027"),
    ],
)
def test_lists_and_dates_follow_cldr(text, language, words):
    assert plain_text(text, Reader(language)) == words


def test_cards_take_their_articles_and_keys_their_printed_names():
    names = [spoken_name(card, Reader("fr")) for card in parse_cards("4H QH AH")]
    assert [name.replace("\u2019", "'") for name in names] == ["le 4 de cœur", "la dame de cœur", "l'as de cœur"]
    assert spoken_name(Card.parse("QH"), Reader("de")) == "Herzdame"
    assert key_in_words("ctrl+c", Reader("de")).lower() == "strg+c"


def test_a_browsers_weights_count():
    assert [of_browser(asks) for asks in ("en;q=0.5,de", "de;q=0,fr;q=0.1", "ja,es;q=0.9,en;q=0.9")] == [
        "de",
        "fr",
        "es",
    ]
