"""Details of a position, and of the reader's messages, that whole games do not show."""

import pytest

from rules import IllegalMove, Move, RecordError, read_record
from rules.cards import Card, parse_cards
from rules.dump_the_black.groups import fault, group
from tests.rig import DECK, record

# Ann is dealt five reds, and so wins the first round at once.
DEALT_WIN = "2H 2C 3H 3C 4D 4C KH 5C AD 6C"
SETTINGS = "game = dump-the-black\nplayers = Ann, Bo\nseed = 7\n"


def test_after_a_draw_the_moves_are_keep_and_each_dump():
    assert [str(move) for move in record(moves="draw", deck=DECK).final().moves()] == ["keep", "dump 9S 5D 4H"]


def test_the_drawn_card_is_shown_to_its_player_and_with_open_hands_only():
    state = record(moves="draw", deck=DECK).final()
    seen = [state.view(0).drawn, state.view(1).drawn, state.view(1, open_hands=True).drawn]
    assert seen == [Card.parse("2H"), None, Card.parse("2H")]


def test_rounds_are_numbered_from_one():
    assert record(deck=DEALT_WIN, rounds=2).final().round.number == 1
    assert record(moves="deal", deck=DEALT_WIN, rounds=2).final().round.number == 2


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("Deal", "^this round is not over yet"),
        ("join Cy", "players join between"),
        ("leave Bo", "players leave between"),
    ],
)
def test_a_move_that_must_wait_for_the_rounds_end_says_so(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        record(deck=DECK).final().apply(Move.parse(move))


def test_a_sum_that_is_too_great_says_by_how_much():
    assert str(fault(parse_cards("6S 4H 5D"), strict=False)) == "4 + 5 = 9, 3 too many"


def test_a_taken_red_goes_back_on_top_of_another_of_its_value():
    assert group(parse_cards("8S 4H"), ((8,), (4,)), taken=Card.parse("4D")) == parse_cards("8S 4H 4D")


@pytest.mark.parametrize("note", ["date = 3 May 2027", "bots = Bo normal", "date = draw", "bots = Bo will join"])
def test_an_ordinary_note_is_kept(note):
    assert read_record(f"{SETTINGS}{note}\n").notes == (tuple(note.split(" = ")),)


@pytest.mark.parametrize("title", ["Join us tonight", "Leave"])
def test_a_title_may_begin_with_a_move_of_the_table(title):
    assert read_record(f"{title}\n{SETTINGS}") == read_record(SETTINGS)


def test_a_seed_may_begin_with_a_quote():
    assert read_record(SETTINGS.replace("7", "'tis")).setup.seed == "'tis"


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (f"join Cy\n{SETTINGS}", 2, "settings"),
        (SETTINGS.replace("7", '""'), 3, "quotes round a seed"),
        ("game = dump-the-black\n", None, "has no players: add a line `players = "),
        (f"deck = 9S 9S\n{SETTINGS}", 1, "9S"),
        (f"{SETTINGS}deck = 9S 9S\ndecks = 3\n", 5, "decks"),
        ("game = black-or-red\nplayers = Ann\nseed = 7\nturns = '2'\n", 4, "turns"),
    ],
)
def test_a_slip_is_blamed_on_its_own_line(text, line, reason):
    with pytest.raises(RecordError, match=reason) as refused:
        read_record(text)
    assert refused.value.line == line


def test_each_of_two_code_fences_is_read():
    text = f"```\n{SETTINGS}```\nand then\n```\ndraw\n```\n"
    assert read_record(text) == read_record(f"{SETTINGS}draw\n")


def test_prose_inside_a_code_fence_is_refused_and_not_skipped():
    with pytest.raises(RecordError) as refused:
        read_record(f"```\n{SETTINGS}and then\ndraw\n```\n")
    assert refused.value.line == SETTINGS.count("\n") + 2
