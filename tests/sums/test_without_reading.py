"""A child who only follows the finger, what is said to her, and children who share a device."""

import re

import pytest
from textual.geometry import Size

from rules.cards import parse_cards
from tests.real import run
from tests.render.page.pages import NARROW, give, on_a_page, tap
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    choose_child,
    guest_app,
    guest_session,
    make_app,
    match,
    new_directory,
    new_store,
    playing,
    remember,
)
from tests.screens.scenes import with_children
from tui.render.page.messages import Answer
from tui.sums.progress import progress_of
from tui.tables.chair import Chair
from tui.tables.config import HANDS
from tui.values import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.hand import Hand
from tui.widgets.look import Look
from tui.words.wording import Reader, plain_text


def pointed_at(page):
    """The action of what a finger is drawn beside, and whether it has a picture."""
    groups = page.state["buttons"]
    for button in (*groups["large"], *groups["small"]):
        if button.get("is_pointed_at"):
            assert button.get("picture") or button.get("colour"), button
            return button["action"]
    for pile in page.values.get("piles", {}).get("piles", ()):
        if pile.get("pointed"):
            return pile["action"]
    return f"pick({page.values['hand']['pointed'][0]})"


def said(hands):
    speech = hands.app.page.values.get("speech")
    return plain_text(speech.words, Reader(touch=True)) if speech else None


async def with_mia(hands, row):
    await tap(hands, "With a child")
    await tap(hands, row)


async def test_the_lesson_is_finished_by_following_the_finger():
    async with playing(on_a_page(with_children()), NARROW) as hands:
        await with_mia(hands, "Lesson")
        table = hands.table
        for _ in range(60):
            if hands.app.navigator.chair:
                assert said(hands)
                await tap(hands, pointed_at(hands.app.sent))
        assert hands.page == "Lobby" and table.match.state.winners == (0,)


async def test_the_other_lesson_too_and_it_mentions_no_sips_to_a_learner():
    app = guest_app(new_directory(), "Mia")
    remember(app.session, "Mia", learner=True)
    app.session.preferences.flags["pace"] = "instant"
    async with playing(on_a_page(app), NARROW) as hands:
        await hands.press("right", "l")
        assert hands.table.config.game.key == GUESS
        for _ in range(20):
            if hands.app.navigator.chair:
                await tap(hands, pointed_at(hands.app.sent))
        assert hands.page == "Lobby" and "point" in "".join(hands.app.heard) and "sip" not in "".join(hands.app.heard)


async def test_against_an_easy_bot_something_is_always_pointed_at_and_no_hint_has_a_percentage():
    async with playing(on_a_page(with_children()), NARROW) as hands:
        await with_mia(hands, "Play a bot")
        assert [(seat.bot, seat.learner) for seat in hands.table.seats] == [(None, True), ("easy", False)]
        for _ in range(200):
            if hands.page == "Result":
                break
            if pointed_at(hands.app.sent).startswith("pick"):
                await tap(hands, "Hint")
            await tap(hands, pointed_at(hands.app.sent))
        assert hands.page == "Result" and "%" not in "".join(hands.app.heard)


def learner_and_parent(hands):
    game = match(DUMP, ["Mia", "Ann"], "draw", deck=DECK)
    game.options = ((HANDS.key, hands),)
    app = make_app(game)
    remember(app.session, "Mia", learner=True)
    return on_a_page(app)


async def test_with_open_hands_each_card_the_wrong_sum_and_the_right_one_are_said():
    async with playing(learner_and_parent("open"), NARROW) as hands:
        heard = []
        for key in ("9", "4", "2", "enter", "escape", "0", "escape", "9", "4", "5", "enter"):
            await hands.press(key)
            heard.append(said(hands))
        assert heard[:4] == ["Nine.", "Four.", "Two.", "Good try! Four and two make six. We need nine."]
        assert heard[5] in ("A queen is ten.", "A king is ten.")
        assert heard[-1] == "Four and five make nine. Well done! It is Ann's turn."
        assert "Pass the phone" not in hands.app.sent.words


async def test_with_hidden_hands_no_card_is_said_until_it_has_been_played():
    async with playing(learner_and_parent("hidden"), NARROW) as hands:
        for key in ("enter", "9", "4", "2", "enter", "escape", "h", "escape", "9", "4", "5"):
            await hands.press(key)
            speech = str(hands.app.sent.values["speech"])
            assert not re.search(r"(?i)\b(two|four|five|six|nine|ten|king|queen|keep)\b|\"card\"", speech), speech
        await hands.press("enter")
        assert said(hands).startswith("Four and five make nine. Well done!")


async def test_nothing_is_said_to_someone_who_is_no_learner():
    async with playing(on_a_page(make_app(match(bots=["Bo"]))), NARROW) as hands:
        assert "speech" not in hands.app.sent.values and "picture" not in hands.app.sent.text


@pytest.mark.parametrize("size", [Size(80, 9), Size(36, 7), Size(36, 5), Size(120, 13), Size(80, 5)])
@pytest.mark.parametrize("hand", ["AS QS", "AS KS JS QS 7S AS 10S 3S"])
def test_every_card_has_its_pips_and_its_numeral_however_little_room_there_is(size, hand):
    cards = parse_cards(hand)
    Hand.draw(canvas := Canvas(size, Look()), Cards("hand", cards, countable=True))
    rows = ["".join(part for part, _ in line) for line in canvas.lines()]
    assert "".join(row for row in rows if "━" not in row).count("♠") == sum(card.value for card in cards)
    assert len(re.findall(r"=1(?!0)| 1 ♠", "".join(rows))) == hand.count("A")


async def test_two_families_on_a_server_each_have_a_mia_whose_sums_and_games_are_her_own(tmp_path):
    directory = new_directory(new_store(tmp_path))
    for parent, count in (("Ann", 2), ("Bo", 1)):
        async with playing(on_a_page(guest_app(directory, parent, key=parent)), NARROW) as hands:
            await tap(hands, "With a child")
            await give(hands, Answer("The child's name", "Mia"))
            await tap(hands, "Sums")
            await hands.press(*["h", "enter"] * count)
            await tap(hands, "Who")
            await tap(hands, "Someone new")
            await give(hands, Answer("The child's name", f"Leo {parent}"))
            await hands.press(*["h", "enter"] * 3)
            await tap(hands, "Who")
            pictures = [choice["picture"]["emoji"] for choice in hands.app.sent.values["menu"]["choices"][:2]]
            assert pictures == ["🐱", "🐟"]
            await tap(hands, "Mia")
            assert not directory.store.sums.of(hands.app.session.player)
    rows = run("progress", "--all", "--csv", "--data", tmp_path).stdout.splitlines()[1:]
    done = sorted((row.split(",")[0], row.split(",")[2]) for row in rows)
    assert done == [("Ann", "0"), ("Bo", "0"), ("Leo Ann", "3"), ("Leo Bo", "3"), ("Mia", "1"), ("Mia", "2")]
    assert "3 hands" in run("progress", "leo ann", "--data", tmp_path).stdout
    assert guest_session(directory, "Mia", key=None).person


async def test_on_a_server_her_sums_in_a_game_count_and_open_hands_close_for_a_watcher():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        session = hands.app.session
        choose_child(session, "Mia")
        await hands.click_on("With a child")
        await hands.click_on("Together")
        table = hands.table
        dealt = match(DUMP, ["Mia", "Ann"], "draw", deck=DECK)
        dealt.seats = table.seats[::-1]
        table.resume(dealt)
        table.announce()
        await hands.press("9", "4", "5", "enter")
        assert progress_of(session.store, session.pupil).of((4, 5)).right == 1
        hands.app.navigator.chair.lock(locked=False)
        watcher = Chair(table, guest_session(directory, "Wes").seat)
        watcher.arrive()
        assert watcher.view().play.position.hands == (None, None)


def test_merged_parents_keep_the_children_of_both():
    directory = new_directory()
    parents = [guest_session(directory, name, key=name) for name in ("Ann", "Annie")]
    for parent, child in zip(parents, ("Mia", "Leo"), strict=True):
        choose_child(parent, child)
    directory.store.merge(parents[0].player, into=parents[1].player)
    assert [child.name for child in guest_session(directory, "Annie", key="Annie").household.children] == ["Leo", "Mia"]
