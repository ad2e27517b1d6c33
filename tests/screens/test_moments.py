"""Motion, and what a table shows for a moment."""

import re

import pytest

from rules import Move
from tests.rig import DECK, DUMP, GUESS, app_of, chair_at, guest_session, make_app, match, played, playing
from tests.screens.scenes import guessing
from tests.tables.test_evening import gathered
from tui.widgets.letters import large_letters
from tui.widgets.motion import Flyer
from tui.widgets.places import Places

AGAINST_BO = {"bots": ["Bo"], "deck": DECK}


async def frames(hands, count=16):
    seen = []
    for _ in range(count):
        flyer = hands.app.screen.query(Flyer)
        seen.append((hands.text, flyer[0].region.offset if flyer and flyer[0].display else None))
        await hands.wait(0.0601)
    return seen


@pytest.mark.parametrize(
    ("make", "keys", "downwards"),
    [
        (lambda: make_app(match(**AGAINST_BO), pace="slow"), "d", True),
        (lambda: make_app(match(moves="draw", **AGAINST_BO), pace="slow"), "9 4 5 enter", False),
        (lambda: guessing(pace="slow"), "b", True),
    ],
    ids=["drawn", "dumped", "guessed"],
)
async def test_a_card_travels_and_is_then_gone(make, keys, downwards):
    async with playing(make()) as hands:
        await hands.wait(1)
        await hands.press(*keys.split())
        *path, last = [at for _, at in await frames(hands, 7)]
        heights = [at.y for at in path if at]
        assert len(set(heights)) >= 3 and heights == sorted(heights, reverse=not downwards) and last is None


async def test_a_passed_stack_travels_to_the_next_place():
    async with playing(guessing("black;red;black", pace="slow")) as hands:
        await hands.press("p")
        across = [at.x for _, at in await frames(hands, 7) if at]
        assert len(across) >= 3 and across == sorted(set(across))


async def test_no_key_waits_for_a_motion():
    async with playing(make_app(match(**AGAINST_BO), pace="slow")) as hands:
        await hands.press("d", "k")
        assert hands.moves == ["draw", "keep"]


@pytest.mark.parametrize(("pace", "moving"), [("normal", True), ("instant", False)])
async def test_the_scoreboard_celebrates_but_not_in_motion_at_instant_pace(pace, moving):
    async with playing(make_app(played(match()), pace=pace)) as hands:
        await hands.press("enter")
        winner = hands.table.match.seats[hands.table.match.state.winners[0]].name
        assert any(large_letters(winner, scale)[0] in hands.text for scale in (2, 3, 4))
        assert f"{winner} wins" in hands.text
        assert (len({text for text, _ in await frames(hands, 5)}) > 1) == moving


async def test_a_busy_server_drops_motion():
    directory, table, *_ = gathered(DUMP, ["Ann", "Bo"])
    table.pace = "normal"
    async with playing(app_of(guest_session(directory, "Ann"))) as hands:
        while directory.venue.motions.take(directory.clock.now()):
            pass
        await hands.press("d")
        assert not hands.app.screen.query_one(Flyer).display


async def test_every_quick_miss_is_shown_by_name_and_does_not_stay_over_the_next_question():
    async with playing(make_app(match(GUESS, deck="2H 2S 3S", miss="passes"))) as hands:
        for _ in range(3):
            hands.table.play(Move("red"))
        await hands.settle()
        assert re.search(r"(?s)Ann takes 2 sips.*Bo takes 1 sip", hands.text)
        await hands.wait(4)
        assert "takes" not in hands.text


async def test_the_others_are_told_that_a_window_is_too_small():
    directory, table, *_ = gathered()
    async with playing(app_of(guest_session(directory, "Ann")), (35, 24)) as ann:
        assert "Too small" in ann.text
        assert chair_at(table, "Bo").view().play.seats[0].window_too_small
        await ann.resize(36, 24)
        assert "black or red?" in ann.text and not chair_at(table, "Bo").view().play.seats[0].window_too_small


@pytest.mark.parametrize("size", [(36, 24), (40, 20), (80, 24), (120, 36), (200, 50)])
@pytest.mark.parametrize(("game", "counts"), [(DUMP, range(2, 9)), (GUESS, range(1, 13))])
async def test_every_player_has_a_place_and_one_is_lit(game, counts, size):
    for count in counts:
        names = [f"P{letter}" for letter in "abcdefghijkl"[:count]]
        async with playing(
            make_app(match(game, names, **{"dealt_win": "redeal"} if game == DUMP else {})), size
        ) as hands:
            places = hands.app.screen.query_one(Places)
            drawn = [span for line in places.picture.lines for span in line]
            assert all(name in "".join(text for text, _ in drawn) for name in names) and not places.picture.clipped
            assert [text.strip() for text, ink in drawn if ink == "chosen"] == ["▸Pa"]


@pytest.mark.parametrize("pair", ["5S", "0O", "2Z", "1I", "8B", "6G"])
def test_large_digits_are_unlike_letters(pair):
    assert large_letters(pair[0]) != large_letters(pair[1])
