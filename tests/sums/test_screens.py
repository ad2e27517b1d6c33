import json
import re
from copy import deepcopy

from rules.cards import parse_cards
from tests.real import Terminal, hosting, run
from tests.render.page.pages import NARROW, give, on_a_page, tap
from tests.rig import DECK, DUMP, choose_child, guest_app, make_app, match, new_directory, playing
from tests.screens.scenes import doing_sums
from tui.render.page.messages import Answer
from tui.sums.progress import progress_of


def mias(hands):
    """As it is now."""
    return deepcopy(progress_of(hands.app.session.store, hands.app.session.household.find("Mia")))


async def pick(hands, cards):
    await hands.press(*(str(card.value % 10) for card in cards), "enter")


async def test_a_wrong_try_is_shown_in_pips_and_a_second_in_figures_too():
    async with playing(doing_sums(3)) as hands:
        await hands.press("a")
        hand, before = hands.app.screen.run.hand, mias(hands)
        wrong = [hand.answer[0], next(card for card in hand.choices if card.value not in hand.fact)]
        total = f"{wrong[0].value} + {wrong[1].value} = {wrong[0].value + wrong[1].value}"
        await pick(hands, wrong)
        assert "Have another go" in hands.text and total not in hands.text
        assert re.search(f"([♠♣] ){{{sum(hand.fact)}}}", hands.text)
        await pick(hands, wrong)
        assert total in hands.text and re.search(f"([♠♣] ){{{sum(hand.fact)}}}", hands.text)
        await pick(hands, hand.answer)
        known, earlier = mias(hands).of(hand.fact), before.of(hand.fact)
        assert (known.tries, known.right, mias(hands).hands) == (earlier.tries + 1, earlier.right, before.hands + 1)
        assert hands.app.screen.values["stars"].meters[0].count == 1


async def test_any_right_group_counts():
    async with playing(doing_sums(4)) as hands:
        await hands.press("a")
        screen = hands.app.screen
        for _ in range(500):
            screen.run.deal()
            pairs = [(a, b) for a in screen.run.hand.choices for b in screen.run.hand.choices if a != b]
            if other := next(filter(screen.run.hand.is_right, pairs), None):
                break
        await pick(hands, other)
        assert screen.values["stars"].meters[0].count == 1


async def test_a_child_who_only_taps_gets_ten_stars():
    async with playing(on_a_page(guest_app(new_directory(), "Mia")), NARROW) as hands:
        await tap(hands, "With a child")
        await give(hands, Answer("The child's name", "Mia"))
        await tap(hands, "Sums")
        for _ in range(10):
            for card in hands.app.screen.run.hand.answer:
                await tap(hands, f"pick({hands.app.screen.run.hand.choices.index(card)})")
            await tap(hands, "Check")
            while hands.app.screen.values["moment"]:
                await hands.wait(0.1)
        progress = mias(hands)
        assert "10 stars" in hands.app.sent.words and (progress.hands, progress.level) == (10, 7)


async def test_a_parent_sets_the_level_and_reads_what_is_next():
    async with playing(doing_sums(3)) as hands:
        await hands.press("a", "p")
        assert re.search(r"(?s)2 learning.*Next: 2\+6  3\+4.*today", hands.text)
        await hands.press("right", "enter")
        assert "find the missing card" in hands.text and len(hands.app.screen.run.hand.given) == 2
        await hands.press("p", "left", "a")
        assert (mias(hands).level, mias(hands).pinned) == (3, False)


async def test_arrows_and_enter_are_enough_and_an_unfinished_answer_is_no_miss():
    async with playing(doing_sums(3)) as hands:
        await hands.press("a")
        screen, before = hands.app.screen, mias(hands)
        hand = screen.run.hand
        for card in hand.answer:
            await hands.press(
                *["right"] * ((hand.choices.index(card) - screen.run.cursor) % len(hand.choices)), "enter"
            )
            assert mias(hands) == before
            if card is hand.answer[0]:
                await hands.press("enter")
                assert "Pick another card" in hands.text and mias(hands) == before
        await hands.press("enter")
        assert mias(hands).of(hand.fact).right == before.of(hand.fact).right + 1


async def test_sums_made_in_a_real_game_count_once_and_a_hinted_one_as_helped():
    for keys, expected in (("9 4 5 enter", (1, 1, 0)), ("h escape 9 4 5 enter", (1, 0, 1))):
        async with playing(make_app(match(DUMP, ["Mia", "Otto"], "draw", ["Otto"], deck=DECK))) as hands:
            await hands.press(*keys.split())
            known = mias(hands).of((4, 5))
            assert (known.tries, known.right, known.helped, mias(hands).hands) == (*expected, 0)


def test_progress_survives_a_kill_and_the_command_tells_it(tmp_path):
    with Terminal("sums", "--player", "Mia", "--pace", "instant", "--data", tmp_path) as terminal:
        terminal.wait("Which red card")
        for _ in range(3):
            terminal.press("h", "plays it")
            terminal.press("\r", "Which")
    report = json.loads(run("progress", "mia", "--json", "--data", tmp_path).stdout)
    assert (report["player"], report["hands"], report["facts"]) == ("Mia", 3, {})
    assert "3 hands" in run("progress", "Mia", "--data", tmp_path).stdout
    unknown = run("progress", "Bo", "--data", tmp_path)
    assert unknown.returncode == 1 and "nobody called Bo" in unknown.stderr


async def test_a_guest_does_sums_over_ssh_and_has_facts_of_their_own(tmp_path):
    with hosting(tmp_path) as host:
        guest = await host.guest("Mia")
        await guest.wait("Quit")
        await guest.press("a", "Which")
        await guest.press("p", "auto")
        await guest.press(" ", "2: make")
        await guest.press("\r", "two red cards")
        await guest.press("h", "plays it")
        low, high = sorted(int(rank.replace("A", "1")) for rank in guest.find(r"= (\w)[♥♦] \+ (\w)").groups())
        await guest.press("\r", "Which")
    facts = json.loads(run("progress", "Mia", "--json", "--data", tmp_path).stdout)["facts"]
    assert facts == {f"{low}+{high}": {"tries": 1, "right": 0, "helped": 1, "status": "learning"}}


async def test_ten_typed_as_one_and_zero_leaves_an_ace_as_it_was():
    async with playing(doing_sums(7)) as hands:
        await hands.press("a")
        run = hands.app.screen.run
        run.hand = run.hand._replace(choices=parse_cards("AH 4D 10H"), answer=parse_cards("AH 10H"))
        await hands.press("1", "1", "0")
        assert run.picked == parse_cards("AH 10H")


async def test_when_the_child_is_erased_the_next_is_asked_for_and_siblings_are_still_offered():
    app = make_app()
    choose_child(app.session, "Leo")
    mia = choose_child(app.session, "Mia")
    async with playing(app) as hands:
        await hands.press("a")
        await app.session.erase([mia])
        await hands.press("right")
        assert "Who is playing" in hands.text and "Leo" in hands.text and "Mia" not in hands.text
        await hands.press("escape", "escape")
        await app.perform("with_a_child", app.top)
        await hands.press("ctrl+l")
        assert "Who is playing" in hands.text and "Leo" in hands.text
