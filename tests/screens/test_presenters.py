"""What screens say, tested with no app."""

import pytest

from rules import Card, Move
from rules.cards import parse_cards
from tests.rig import DECK, DUMP, GUESS, chair_at
from tests.screens.values import check_values
from tests.tables.test_evening import gathered
from tui.app.presenter import rows, with_status
from tui.games.black_or_red import presenter as guessing
from tui.games.dump_the_black import presenter as dumping
from tui.games.dump_the_black.selection import Selection
from tui.tables.match import Match
from tui.values import Spot
from tui.values.as_json import to_json
from tui.words.wording import Reader, plain_text


def at_a_shared_table(game, deck):
    _, table, *_ = gathered(game, ["Ann", "Bo"])
    table.pace = "normal"
    table.resume(Match(table.match.setup._replace(deck=parse_cards(deck)), table.match.seats))
    return chair_at(table, "Ann"), chair_at(table, "Bo")


def play(chair, *moves):
    for move in moves:
        chair.play(Move.parse(move), chair.view().revision)


def as_json(values, reader):
    return b"".join(bytes(to_json(value, reader)) for value in values.values() if value).decode()


def prompt(values, reader=Reader()):  # noqa: B008
    return [plain_text(line, reader) for line in values["prompt"].lines]


def test_no_value_holds_a_card_that_its_reader_may_not_see():
    ann, bo = at_a_shared_table(DUMP, DECK)
    play(ann, "draw")
    for chair, own, hidden in ((ann, "9S 2H", "2C 3C 7H 8S 6C JC"), (bo, "2C 6C", "9S 4H 5D KH QD 2H JC")):
        written = as_json(dumping.present(chair.view(), Selection()), Reader())
        assert all(f'"{card}"' in written for card in own.split())
        assert not any(f'"{card}"' in written for card in hidden.split())


def test_a_moment_says_which_card_went_where_as_each_seat_may_know_it():
    ann, bo = at_a_shared_table(DUMP, DECK)
    play(ann, "draw")
    own, others = (dumping.present(chair.view(), Selection())["moment"] for chair in (ann, bo))
    assert (own.card, own.source, own.target) == (Card.parse("2H"), Spot("piles", 0), Spot("hand"))
    assert (others.card, others.target) == (None, Spot("players", 0))
    play(ann, "dump 9S 4H 5D")
    dumped = dumping.present(bo.view(), Selection())["moment"]
    assert (dumped.kind, dumped.card, dumped.target) == ("sum", Card.parse("5D"), Spot("piles", 1))


@pytest.mark.parametrize(
    ("picked", "keys", "touch"),
    [
        ("9S 4H", "9S   4H   4, need 5 more", "9S   4H   4, need 5 more"),
        ("9S 4H 5D", "9S = 4H + 5D    enter dumps them", "9S = 4H + 5D    tap Dump"),
    ],
)
def test_the_prompt_follows_the_picked_cards_and_the_readers_way_of_playing(picked, keys, touch):
    ann, _ = at_a_shared_table(DUMP, DECK)
    play(ann, "draw")
    values = dumping.present(ann.view(), Selection(cards=parse_cards(picked)))
    assert (prompt(values)[1], prompt(values, Reader(touch=True))[1]) == (keys, touch)
    check_values(values)


def test_one_value_says_sips_to_adults_and_points_to_a_family():
    ann, _ = at_a_shared_table(GUESS, "2H 3H")
    play(ann, "red")
    values = guessing.present(ann.view(), hint=None, misses=())
    assert prompt(values)[1].endswith("a miss costs 2 sips")
    assert prompt(values, Reader(family=True))[1].endswith("a miss costs 2 points")
    assert "sip" not in as_json(values, Reader(family=True))


def test_a_notice_takes_the_place_of_all_but_the_kept_lines():
    ann, _ = at_a_shared_table(GUESS, "2H")
    values = with_status(guessing.present(ann.view(), hint=None, misses=()), notice="No.", trouble="disk full")
    assert prompt(values) == ["Ann, black or red?", "No."]
    assert str(values["heading"].warning) == "Not being saved: disk full"


@pytest.mark.parametrize("cursor", [0, 39, 40, 5000, 99_999])
def test_a_long_lists_value_holds_only_the_rows_round_its_cursor(cursor):
    value = rows(100_000, lambda index: (index,), cursor=cursor)
    assert value.rows[cursor - value.first] == (cursor,) and len(value.rows) <= 120
    assert value.first <= max(0, cursor - 40) and value.first + len(value.rows) >= min(100_000, cursor + 40)
