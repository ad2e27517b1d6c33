"""Games played through Textual's pilot, by keys alone."""

import re

import pytest

from rules.cards import parse_cards
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    NAMES,
    app_of,
    guest_session,
    guests_config,
    keep,
    make_app,
    match,
    new_directory,
    new_store,
    played,
    playing,
)
from tests.screens.scenes import at_table, big_hand, practice
from tui.games.dump_the_black.picker import Picker
from tui.tables.match import Match
from tui.widgets.glyphs import card_name
from tui.widgets.look import Look
from tui.widgets.panel import Panel

CARD = r"(?:10|[2-9AJQK])[♠♣♥♦]"


def against_bo(moves="", **flags):
    return make_app(match(moves=moves, bots=["Bo"], deck=DECK), **flags)


@pytest.mark.parametrize(
    "game",
    [
        lambda: match(DUMP, NAMES[:2], bots=["Bo"], rounds=2),
        lambda: match(DUMP, NAMES[:3], bots=["Cy"], dumps="strict"),
        lambda: match(DUMP, NAMES[:8], bots=NAMES[2:]),
        lambda: match(GUESS, NAMES[:3], bots=["Bo"], dealer="stays"),
        lambda: match(GUESS, NAMES, bots=NAMES[2:], dealer="rotates", turns=1),
    ],
)
async def test_h_then_enter_plays_any_game_to_the_scoreboard(game):
    async with playing(make_app(game())) as hands:
        await hands.follow_hints()
        assert re.search("wins|share the win", hands.text)


async def test_the_pilot_plays_from_the_lobby_to_a_rematch_with_new_seats():
    async with playing(make_app()) as hands:
        await hands.pilot.press("right", "o", "1", "enter", "s", "down", "x", "a", "B", "o", "enter", "enter", "enter")
        await hands.follow_hints()
        await hands.press("s", "b", "enter", "enter")
        assert hands.table.match.setup.players == ("Bo", "Otto", "Ann")
        await hands.follow_hints()
        text = hands.text
        assert re.search(r"Ann .* of 2", text) and re.search(r"Otto .* of 1", text)


async def test_a_group_is_picked_summed_and_dumped_with_the_last_red_on_top():
    async with playing(against_bo()) as hands:
        await hands.press("k")
        assert "Draw a card before you keep" in hands.text
        await hands.press("D", "space", "4", "2", "enter")
        assert "4 + 2 = 6, need 3 more" in hands.text
        await hands.press("escape", "9", "5", "left", "space", "enter")
        assert hands.moves[:2] == ["draw", "dump 9S 5D 4H"]


async def test_the_top_red_is_taken():
    async with playing(make_app(match(moves="draw;dump 9S 4H 5D", bots=["Ann"], deck=DECK))) as hands:
        await hands.press("t", "2", "3", "enter")
        assert hands.moves[2] == "take 5D 2C 3C"


async def test_h_alone_plays_nothing():
    async with playing(against_bo()) as hands:
        await hands.press("h", "h")
        assert hands.moves == []
        assert "Draw: 3 of the 47 unseen cards would dump a black for free" in hands.text


def test_a_digit_steps_through_the_choices_blacks_first():
    picker, seen = Picker(), []
    picker.follow(parse_cards("4C 4S 9S 4H"), None)
    for _ in range(6):
        picker.type_value(4)
        seen.append(" ".join(map(str, picker.cards)))
    assert seen == ["4C", "4C 4S", "4C 4H", "4H", "4C 4S 4H", ""]


@pytest.mark.parametrize(
    ("hand", "keys", "picked"),
    [
        ("3C 3S 6C 3D 3H", "6 3 3", "6C 3D 3H"),
        ("3C 3S 6C 3D 6H", "3 3 6", "3C 3S 6H"),
        ("2C 2S 6C 2D 2H 2H", "6 2 2 2", "6C 2D 2H 2H"),
        ("4C 5S 9S 4H 5D", "4 5 9", "4H 5D 9S"),
        ("AC 10S KH", "1 10", "10S"),
        ("AC 10S KH", "1 10 1 10", "10S KH"),
        ("AC 10S KH", "10 1", "10S AC"),
    ],
)
def test_typing_a_sum_picks_that_sum(hand, keys, picked):
    picker = Picker()
    picker.follow(parse_cards(hand), None)
    for value in keys.split():
        picker.type_value(int(value))
    assert picker.cards == parse_cards(picked)


@pytest.mark.parametrize(
    "keys", ["d 9 4 2 backspace 5 enter", "enter ç ' ( enter", "в 9 4 5 enter", "9 enter 4 5 enter"]
)
async def test_a_sum_is_played_with_backspace_enter_for_draw_and_other_keyboards(keys):
    async with playing(against_bo()) as hands:
        await hands.press(*keys.split())
        assert hands.moves[:2] == ["draw", "dump 9S 4H 5D"]


async def test_a_letter_that_no_key_has_says_why_it_does_nothing():
    async with playing(against_bo()) as hands:
        await hands.press("ש")
        assert "switch your keyboard's layout" in hands.text


@pytest.mark.parametrize("game", [DUMP, GUESS])
async def test_escape_cancels_a_hint(game):
    async with playing(make_app(match(game, bots=["Bo"]))) as hands:
        await hands.press("h", "escape")
        assert "h Hint" in hands.text and "plays it" not in hands.text


@pytest.mark.parametrize("bot_moves_first", [True, False])
async def test_a_key_that_came_before_a_bots_move_was_drawn_does_not_answer_it(bot_moves_first):
    game = match(GUESS, ["Otto", "Ann"], "red;red;red", ["Otto"], deck="2H 3H 4H")
    async with playing(make_app(game, pace="normal")) as hands:
        steps = [lambda: hands.app.session.clock.advance(1), lambda: hands.send("r")]
        for step in steps if bot_moves_first else steps[::-1]:
            step()
        await hands.settle()
        assert hands.moves[3:] == ["pass"] and "had just moved on" in hands.text
        await hands.press("r")
        assert hands.moves[3:] == ["pass", "red"]


async def test_end_goes_to_the_end_of_help():
    async with playing(against_bo(), (36, 24)) as hands:
        await hands.press("?", "end")
        assert "quit at once" in hands.text


async def test_settings_say_what_holds_only_for_this_run():
    async with playing(make_app(family="on")) as hands:
        await hands.press("t")
        assert re.search("Family mode.* on .*for this run", hands.text)


def test_the_cursor_and_picks_stay_on_their_cards():
    picker = Picker()
    picker.follow(parse_cards("9S 4H"), None)
    picker.type_value(4)
    picker.follow(parse_cards("2C 9S 4H"), None)
    assert (picker.cursor, picker.cards) == (2, parse_cards("4H"))


@pytest.mark.parametrize("size", [(80, 24), (50, 20), (36, 24)])
async def test_every_card_of_fifty_can_be_seen_and_reached(size):
    async with playing(make_app(big_hand(50)), size) as hands:
        await hands.press("left", "space")
        hand = hands.app.screen.slots["hand"]
        assert hand.value.picked == (49,)
        seen = {target.action for target in hand.targets()}
        await hands.press("right")
        assert seen | {target.action for target in hand.targets()} == {f"pick({at})" for at in range(50)}
        corners = [target.region.offset for target in hand.targets()]
        assert all(0 <= x < size[0] - 2 and 0 <= y < hand.size.height for x, y in corners)


@pytest.mark.slow
async def test_no_frame_shows_a_hand_to_the_next_person(monkeypatch):
    game, frames = match(DUMP, ["Ann", "Otto", "Bo"], bots=["Otto"], rounds=2), []
    async with playing(make_app(game, pace="normal")) as hands:
        redraw = Panel._redraw

        def spy(panel, *details):
            redraw(panel, *details)
            frames.append("".join(text for line in panel.picture.lines for text, _ in line))

        monkeypatch.setattr(Panel, "_redraw", spy)
        curtains, game = 0, hands.table.match
        for _ in range(400):
            if game.finished:
                break
            state, step = game.state, len(game.moves)
            frames.clear()
            await hands.press("h", "enter")
            await hands.wait(10)
            if len(game.moves) > step and game.state.to_act != state.to_act and not game.state.round.result:
                curtains += 1
                assert "Pass the keyboard" in (text := hands.text)
                public = {card for event in game.events() for card in event.cards}
                hidden = {card_name(card, Look()) for hand in game.state.hands for card in hand if card not in public}
                own = {card_name(card, Look()) for card in state.hands[state.to_act]}
                assert not hidden & set(re.findall(CARD, text))
                assert not (hidden - own) & set(re.findall(CARD, "".join(frames)))
        assert game.finished and curtains > 5


async def test_a_seat_is_handed_to_a_bot_and_the_other_hand_stays_hidden():
    async with playing(make_app(match(deck=DECK))) as hands:
        await hands.press("enter", "s", "space", "enter")
        assert "Pass the keyboard to Bo" in hands.text
        assert hands.app.session.store.games.load(1).stood_in(1)


async def test_bots_pause_and_a_finished_round_waits_for_a_person():
    game = match(bots=["Bo"], rounds=2, deck="2H 2C 3H 3C 4D 4C KH 5C AD 6C")
    async with playing(make_app(game, pace="normal")) as hands:
        await hands.wait(3600)
        assert "All reds, straight from the deal" in hands.text
        await hands.press("enter")
        await hands.wait(1)
        assert hands.moves == ["deal"]
        await hands.wait(0.5)
        assert hands.moves == ["deal", "draw"]


async def test_an_endless_game_stops_on_a_key_and_points_are_each_players_choice():
    async with playing(make_app(match(GUESS, turns="endless", deck="2S 3S"))) as hands:
        await hands.press("r")
        assert "Ann takes 1 sip" in hands.text and "Ann said red: a miss" in hands.text
        await hands.press("s", "p", "enter", "p")
        assert re.search(r"(?s)1 point +.* 0 sips.*Ann takes 1 point.*A pass needs 3 right", hands.text)
        await hands.press("x", "n")
        assert "stop" not in hands.moves
        await hands.press("x", "y", "enter")
        assert "no winner" in hands.text


async def test_a_key_repaints_only_the_widgets_whose_values_changed(monkeypatch):
    async with playing(against_bo()) as hands:
        screen, painted = hands.app.screen, set()

        def display(_, update):
            for y, left, right in update.spans if update else ():
                painted.update(screen.get_widget_at(x, y)[0] for x in (left, right - 1))

        monkeypatch.setattr(hands.app, "_display", display)
        await hands.press("right")
        assert painted == {screen.slots["hand"]}
        before = {panel: panel.value for panel in screen.query(Panel)}
        await hands.press("d")
        assert painted == {panel for panel in before if panel.value != before[panel] and panel.visible}
        assert screen.slots["heading"] not in painted and screen.slots["piles"] in painted


async def test_the_lobby_remembers_and_discards_with_undo():
    store = new_store()
    async with playing(make_app(store=store)) as hands:
        await hands.press("8", "s", "n")
        await hands.type("[b]")
        assert "cannot hold '['" in hands.text
        await hands.press("ctrl+u")
        await hands.type("Zoë q")
        await hands.press("enter", "enter", "escape")
    async with playing(make_app(store=store)) as hands:
        assert re.search(r"(?s)Carry on.*Zoë q \d · Otto.*first to 8", hands.text)
        await hands.press("x")
        assert store.games.unfinished() == []
        await hands.press("u", "end", "enter")
        assert hands.table.match.id == 1


async def test_a_replay_steps_through_a_stored_game_and_the_review_points_into_it():
    store = new_store()
    keep(store, game := played(match(), level="easy"))
    async with playing(make_app(store=store)) as hands:
        await hands.press("c", "enter", "right", "right", "left")
        text = hands.text
        assert "move 1 of" in text
        assert all(card_name(card, Look()) in text for card in list(game.record().play())[1][0].hands[1])
        await hands.press("end", "v", "enter")
        assert "Better:" in hands.text
        await hands.press("home")
        assert "move 0 of" in hands.text


@pytest.mark.parametrize(
    ("start", "keys", "ending"),
    [
        ("l", "d 7 7 enter d 4 4 enter d 9 4 5 enter d k t 2 3 enter enter d 6 4 7 3 enter d k d k d", "you win"),
        ("right l", "r b r r b r p b", "whole game"),
    ],
)
async def test_a_lesson_is_played_by_the_keys_that_it_names(start, keys, ending):
    async with playing(make_app(family="on")) as hands:
        await hands.press(*start.split())
        for key in keys.split():
            assert not re.search(r"(?i)\bsips?\b|drink|lesson wants", hands.text)
            await hands.press(key)
        assert ending in " ".join((hands.text).split())
        await hands.press("enter")
        assert hands.page == "Lobby"
        assert hands.app.session.store.games.every(pytest.fail) == []


async def test_a_lesson_refuses_another_move_kindly():
    async with playing(make_app()) as hands:
        await hands.press("l", "d", "k")
        assert "a hint sets it up" in hands.text
        assert hands.moves == ["draw"]


async def test_practice_hides_the_sum_until_it_is_tried_and_can_undo():
    async with playing(make_app(opening=practice)) as hands:
        await hands.press("m", "9", "4", "2")
        text = hands.text
        assert "= 6" not in text and "=10" in text and "8♠" in text
        await hands.press("enter")
        assert "Red: 4 + 2 = 6. You need more red." in hands.text
        await hands.press("2", "5", "enter")
        assert len(hands.moves) > 2
        await hands.press("u")
        assert hands.moves == ["draw"]
        assert hands.app.session.store.games.every(pytest.fail) == []


async def test_without_family_mode_help_says_once_that_any_drink_will_do():
    async with playing(make_app(match(GUESS))) as hands:
        await hands.press("?")
        assert len(re.findall("Any drink will do, and the cap", hands.text)) == 1


async def test_what_a_guest_is_shown_does_not_depend_on_hidden_cards_or_the_seed():
    async def screens(seed, deck, user):
        directory = new_directory()
        table = directory.open_shared(guests_config(directory, DUMP, ["Ann", "Bo"]))
        table.resume(Match(match(seed=seed, deck=deck).setup, table.config.seats))
        app = app_of(
            guest_session(directory, user),
            opening=lambda session: session.lobby.open_entry(table.code, watch=True),
        )
        async with playing(app) as hands:
            shown = []
            for key in ("h", "enter", "right", "?", "escape", "s", "escape", "e", "v", "escape", "c", "tab"):
                await hands.press(key)
                shown.append(hands.text)
            return shown

    for user in ("Ann", "Watcher"):
        assert await screens("one", DECK, user) == await screens("two", "9S AH 4H AD 5D JS KH JH QD 3S 2H", user)


async def test_chat_that_is_being_typed_survives_the_start_of_the_game():
    async with playing(at_table("Cy", "KQ7P")) as hands:
        table = hands.table
        await hands.press("c", "b", "e")
        table.config = table.config.seating(table.config.seats[::-1])
        table.begin()
        await hands.wait()
        await hands.type(" quick brb")
        line = table.chat.lines[-1]
        assert (hands.moves, line.text, line.speaker.name) == ([], "be quick brb", "Cy")


async def test_the_host_does_not_remove_whoever_slid_under_the_cursor():
    async with playing(at_table("Bo", "KQ7P")) as hands:
        table = hands.table
        await hands.press("b", "down")
        table.unseat(table.players[1])
        await hands.press("x")
        assert [seat.name for seat in table.config.seats] == ["Bo", "Otto"]


async def test_a_hint_shows_its_sum():
    # Ann is dealt 9♠ and four reds, and draws reds until 4 + 5 wins.
    deck = "9S 2C 4H 3C 5D 7C KH 8S QD 6C JH AS JD 2S QH"
    async with playing(make_app(match(moves="draw;keep;" * 4 + "draw", bots=["Bo"], deck=deck))) as hands:
        assert " = " not in hands.text
        await hands.press("h")
        assert re.search("9♠ = (4♥ . 5♦|5♦ . 4♥)", hands.text)


async def test_the_standings_name_every_rival_at_a_full_table():
    store = new_store()
    keep(store, played(match(GUESS, NAMES)))
    async with playing(make_app(store=store)) as hands:
        await hands.press("c", "tab", "right")
        assert len(re.findall(r"\d-\d against \w+", hands.text)) == len(NAMES) - 1
