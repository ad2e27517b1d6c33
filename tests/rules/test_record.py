import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Move, Record, RecordError, new_setup, read_record, write_record
from rules.names import name_key, parse_name
from tui.cli.check import standing

DATA = Path(__file__).parents[1] / "data"
CASES = [
    json.loads(line)
    for name in ("conformance", "as-typed", "reds")
    for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
]
PLAIN = "game = dump-the-black\nplayers = Zoë, Bo\nseed = 7\ndeck = 9S 2C 4H 3C 5D\n\nZoë: draw\nZoë: dump 9S 4H 5D\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("name", "reds"))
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
        PLAIN.encode("utf-32"),
        PLAIN.encode("utf-16-le"),
        "Hi Bo,\n\nRed letter day: our game, where 2 + 3 = 5\n" + PLAIN,
        "On Friday, Ann wrote:\n" + "".join(f">> {line}\n" for line in PLAIN.splitlines()),
        f"Look:\n```text\n{PLAIN}```\nGood, no?",
        PLAIN.replace("dump-the-black", "Dump  the Black"),
        PLAIN.replace("7", "\u200b7\u2060").replace("Zoë", "\u200eZoë\ufeff"),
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
        (b"game\0\0\0", None, "binary"),
        (PLAIN.replace("= 7", "= “7”"), 3, "quotes round a seed"),
        (PLAIN.replace("7\n", "7 "), 3, "run on after the seed"),
        (PLAIN.replace("\n\n", "\ndate = 10:30 "), 5, "run on after the note date"),
        (PLAIN.replace("\n\nZoë:", "\nbots = Bo easy"), 5, "run on after the note bots"),
        (PLAIN + "\nAnd the rematch\n" + PLAIN, 9, "second record"),
        (f"```\n{PLAIN}```\nand\n```\n{PLAIN}```", 12, "second record"),
        (f"```\n{PLAIN}```\nBo: keep", 10, "draw a card before"),
        (b"#" * 1_000_001, None, "over 1,000,000 bytes"),
        (PLAIN + "See you", 8, "neither"),
        ("draw\n" + PLAIN, 2, "cannot follow a move"),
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


PIECES = st.sampled_from(
    ["```\n", "> ", "=", ":", "\n", "#", " # exactly", '"', "\u200b", "game = ", "seed = ", "draw", PLAIN]
)


DAMAGE = {
    "noise": st.binary(max_size=60)
    | st.lists(PIECES | st.text(max_size=4), max_size=6).map(lambda parts: "".join(parts).encode()),
    "at": st.integers(0, len(PLAIN)),
    "cut": st.integers(0, 200),
}


@settings(max_examples=150)
@given(**DAMAGE)
def test_the_reader_raises_only_its_own_error(noise, at, cut):
    read_damaged_record(noise, at, cut)


@pytest.mark.slow
@settings(max_examples=1500)
@given(**DAMAGE)
def test_the_reader_raises_only_its_own_error_in_many_more_tries(noise, at, cut):
    read_damaged_record(noise, at, cut)


def read_damaged_record(noise, at, cut):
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


@pytest.mark.parametrize("seed", ['"7"', "a\u200db", "Bo: draw", "x turns = 3"])
def test_a_seed_that_looks_like_a_slip_is_written_so_that_it_reads_back(seed):
    assert read_record(write_record(Record(new_setup("black-or-red", ["Ann"], seed)))).setup.seed == seed


def test_a_curly_apostrophe_is_a_straight_one_in_any_name():
    assert parse_name("D’Arcy") == "D'Arcy"
