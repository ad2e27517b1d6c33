"""What keeps a family's game from being a chore."""

from tests.rig import DECK, DUMP, GUESS, make_app, match, new_store, playing
from tests.screens.scenes import finished
from tests.tables.test_evening import gathered
from tui.tables.view import Permission


async def test_seats_sets_the_length_the_rules_and_open_hands_and_names_its_keys():
    async with playing(make_app()) as hands:
        await hands.press("down", "enter", "enter")
        await hands.type("Bo")
        assert all(tip in hands.text for tip in ("n name", "y learner", "l length", "o rules", "h open hands"))
        assert hands.text.count("Bo") == 1
        await hands.press("l", "l", "h", "o", "down", "down", "right", "escape")
        assert "first to 3" in hands.text
        await hands.press("enter", "d", "k")
        assert dict(hands.table.match.setup.settings) == {"rounds": "3", "dumps": "strict"}
        assert hands.table.open_hands and not hands.app.top.view.play.curtain


async def test_a_name_is_offered_once_after_the_first_game_and_keeps_the_record():
    async with playing(finished(DUMP, ["Ann", "Mia"])) as hands:
        person = hands.app.session.player
        await hands.press("enter")
        assert "Not Ann? Press m" in hands.text
        await hands.press("m")
        await hands.type("Annie")
        assert person.name == "Annie"
    async with playing(finished(DUMP, ["Ann", "Mia"])) as hands:
        await hands.press("enter", "tab", "shift+tab")
        assert hands.page == "Result" and "Press m" not in hands.text


async def test_the_prompt_tells_of_typing_a_sum_until_that_has_been_done_three_times():
    store, told = new_store(), []
    for _ in range(4):
        async with playing(make_app(match(moves="draw", bots=["Bo"], deck=DECK), store=store)) as hands:
            told.append("You can type a sum" in hands.text)
            await hands.press("9", "4", "5", "enter")
    assert told == [True, True, True, False]


async def test_one_key_finishes_a_bots_turn():
    async with playing(make_app(match(GUESS, ["Otto", "Ann"], bots=["Otto"]), pace="slow")) as hands:
        assert "f Faster" in hands.text and not hands.moves
        await hands.press("f")
        assert hands.moves[-1] == "pass" and hands.app.top.view.my_turn and "Faster" not in hands.text


def test_but_not_while_someone_else_is_there():
    _, table, ann, bo = gathered(DUMP, ("Ann", "Bo"), ["Otto"])
    table.pace = "slow"
    ann.hand_over(ann.player_id, stand_in=True)
    assert Permission.HURRY not in bo.view().permissions
    ann.leave()
    assert Permission.HURRY in bo.view().permissions


async def test_the_log_says_drew_only_until_the_next_line_says_more():
    async with playing(make_app(match(deck=DECK, bots=["Bo"]))) as hands:
        await hands.press("d")
        assert "Ann drew a card" in hands.text
        await hands.press("k")
        assert "Ann kept" in hands.text and "drew a card" not in hands.text
