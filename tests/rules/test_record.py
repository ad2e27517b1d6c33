import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Move, Record, RecordError, new_setup, read_record, write_record
from rules.names import name_key, parse_name
from tui.cli.check import standing

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/conformance.jsonl").read_text().splitlines()]
PLAIN = "game = dump-the-black\nplayers = Zoë, Bo\nseed = 7\ndeck = 9S 2C 4H 3C 5D\n\nZoë: draw\nZoë: dump 9S 4H 5D\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_from_another_implementation_agrees(case):
    try:
        found = standing(read_record(case["record"]))
    except RecordError as error:
        found = {"line": error.line}
    assert found == case["expected"]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        b"\xfe\xff" + PLAIN.encode("utf-16-be"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" ", "\u00a0\t"),
        PLAIN.replace("ë", "e\u0308"),
        PLAIN.replace("Zoë: dump 9S 4H 5D", "ZOË : Dump, 9♠\ufe0f,4♥ ,5d  # nice"),
    ],
)
def test_a_record_reads_however_it_was_typed_or_saved(data):
    assert write_record(read_record(data)) == PLAIN


@pytest.mark.parametrize(
    ("data", "line", "reason"),
    [
        (PLAIN.encode("latin-1"), None, "not UTF-8"),
        (PLAIN.encode("utf-32"), None, "UTF-32"),
        (PLAIN.replace("ë", "e").encode("utf-16-le"), None, "no byte-order mark"),
        (b"#" * 1_000_001, None, "over 1,000,000 bytes"),
        ("Our game\n" + PLAIN, 1, "neither"),
        ("rounds = 0\n" + PLAIN, 1, "rounds can be 1 to 20"),
        ("decks = auto\n" + PLAIN, 1, "decks can be 1 or 2"),
        ("players = Ann\ngame = black-or-red\ndealer = stays\nseed = 1", 1, "when a player deals"),
        (PLAIN.replace("seed = 7", "seed = # none"), 3, "empty"),
        (PLAIN.replace("4H 5D\n", "4H\n"), 7, "4, need 5 more"),
        (PLAIN.replace("dump 9S 4H", "dump 9S 4H 4H"), 7, "does not hold another 4H"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str | bytes) else None,
)
def test_a_bad_record_names_its_line_and_cause(data, line, reason):
    with pytest.raises(RecordError, match=reason) as caught:
        read_record(data)
    assert caught.value.line == line


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode), st.integers(0, len(PLAIN)), st.integers(0, 200))
def test_the_reader_raises_only_its_own_error(noise, at, cut):
    data = PLAIN.encode()
    try:
        record = read_record(data[:at] + noise + data[at + cut :])
    except RecordError as error:
        assert str(error)
    else:
        assert read_record(write_record(record)) == record


@pytest.mark.parametrize("name", ["", "x" * 17, "a,b", "[b]", "a\x1bb", "a\u202eb", "\u0301a", "🙂"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(ValueError, match="a name"):
        parse_name(name)


def test_names_compare_after_folding():
    assert name_key(" STRASSE  Zoe\u0308") == name_key("straße zoë")
    assert parse_name("हिन्दी") == "हिन्दी"


def test_a_very_long_game_is_written_so_that_it_can_be_read():
    record = Record(new_setup("black-or-red", ["山" * 16], "1", {"turns": "endless"}), (Move("red"),) * 20_000)
    assert read_record(write_record(record)) == record
