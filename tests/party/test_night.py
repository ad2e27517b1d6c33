"""A party's screens: calling, reacting, choosing a style, and the end of the night."""

import re

import pytest

from rules.game import Move
from tests.real import Terminal, run
from tests.render.page.pages import NARROW, WIDE, at_the_party, give, tap, tappable, television
from tests.rig import DUMP, GUESS, NAMES, app_of, make_app, match, playing
from tests.screens.scenes import a_party_of, calling, night_over, on_the_phone_of, party
from tests.tables.test_side_calls import next_colours
from tui.app.abilities import Abilities
from tui.render.page.messages import Tap
from tui.tables.view import Member


def ann_may_pass():
    screen, table, _ = a_party_of(3, cards=0)
    table.begin("7")
    for _ in range(2):
        table.play(Move(next_colours(table)[0]))
    return screen, table


async def test_a_key_meant_as_a_side_call_never_becomes_the_real_guess():
    screen, table = ann_may_pass()
    async with playing(on_the_phone_of("Bo", screen)) as bo:
        assert "You are next" in bo.text
        await bo.wait(2)
        await bo.press("r")
        assert "You say red" in bo.text
        table.play(Move("pass"))
        await bo.wait()
        for pause in (0, 0.5, 0.5):
            await bo.wait(pause)
            await bo.press("b")
            assert len(table.match.moves) == 3 and "your own turn now" in bo.text
        await bo.wait(0.3)
        await bo.press("b")
        assert bo.moves[3:] == ["black"]


async def test_nor_does_a_tap_however_late_it_arrives():
    screen, table = ann_may_pass()
    async with playing(at_the_party(screen, "Bo"), NARROW) as bo:
        page = bo.app.sent
        await bo.wait(2)
        on_its_way = Tap(page.buttons["Red"], page.state["view"])
        table.play(Move("pass"))
        await bo.wait()
        assert "Red" not in page.buttons
        await bo.wait(5)
        await give(bo, on_its_way)
        assert len(table.match.moves) == 3
        await tap(bo, "Red")
        assert bo.moves[3:] == ["red"]


async def test_a_key_that_crossed_with_the_card_is_no_call_on_the_next():
    screen, table = ann_may_pass()
    async with playing(on_the_phone_of("Cy", screen)) as cy:
        assert "You are next" not in cy.text
        await cy.wait(2)
        table.play(Move("red"))
        await cy.wait()
        await cy.wait(0.1)
        await cy.press("b")
        assert "Too late" in cy.text and not table.side_calls.on_show()


async def test_at_one_keyboard_there_are_no_sides():
    async with playing(make_app(match(GUESS, NAMES[:3]))) as hands:
        assert "BLACK" not in hands.text and "React" not in hands.text


@pytest.mark.parametrize(
    ("abilities", "flags", "form"),
    [(Abilities(), {}, "😂"), (Abilities(), {"symbols": "ascii"}, ":-D"), (Abilities(colours=16), {}, ":-D")],
)
@pytest.mark.parametrize("game", [DUMP, GUESS])
async def test_a_reaction_appears_by_its_senders_name_in_a_form_that_the_terminal_has(game, abilities, flags, form):
    screen, *_ = a_party_of(3, game)
    guest = on_the_phone_of("Cy", screen)
    app = app_of(guest.session, abilities, opening=guest.navigator._opening)
    app.session.preferences.flags.update(flags)
    async with playing(app) as cy:
        await cy.press(")")
        assert re.search(f"Cy +{form}", cy.text)
        await cy.wait(3)
        assert form not in cy.text


async def test_one_key_steps_through_the_styles_with_figures_for_the_people_seated():
    async with playing(party(NAMES[:8])) as host:
        assert "Classic · about 15 min · about 28 sips each" in host.text
        await host.press("f")
        assert "Quick · about 3 min · about 6 sips each" in host.text
        await host.press("o", "f")
        assert dict(host.table.config.settings) == {"turns": "3", "miss": "passes", "cap": "3"}
        await host.press("right", "escape")
        assert "Your own rules" in host.text
        await host.press("f")
        assert host.table.config.settings == ()


def test_a_rule_overrides_a_preset_and_a_wrong_preset_is_named(tmp_path):
    with Terminal("play", GUESS, "--preset", "Quick", "--rule", "turns=4", "--data", tmp_path) as terminal:
        terminal.wait(r"(?s)turn 1 of 4.*streak ○○ ")
    assert "classic, quick" in run("party", "--preset", "wild", "--host", "127.0.0.1", "--data", tmp_path).stderr
    assert "has no presets" in run("play", DUMP, "--preset", "quick", "--data", tmp_path).stderr


async def test_quitting_offers_the_end_of_the_night_and_the_tally_is_left_on_the_terminal():
    async with playing(a_party_of(4, games=2, cards=0)[0]) as host:
        await host.press("q", ".")
        assert "That was the night" in host.text and "Best caller" in host.text
        await host.press("tab", "escape", "p")
        assert host.page == "GuessTable"
        await host.press(".", "q")
        lines = host.app.parting_words.splitlines()
        assert lines[0] == "Tonight at Card Table"
        assert re.fullmatch(r"  \w+: \d wins? in 2 games, \d+ sips?, \d+ of \d+ calls right", lines[1])


async def test_people_at_one_keyboard_can_end_their_night_too():
    async with playing(make_app(match(GUESS, NAMES[:3], turns=1))) as hands:
        await hands.follow_hints()
        await hands.press(".")
        assert "That was the night" in hands.text and "1 win" in hands.text


async def test_a_guest_who_leaves_is_removed_or_is_locked_out_gets_no_lobby():
    screen = party(NAMES[:3])
    room = screen.session.venue.directory.party
    async with playing(at_the_party(screen, "Cy"), NARROW) as cy:
        page = cy.app.sent
        assert page.state["buttons"]["corner"]["name"] == "Tonight"
        await tap(cy, "Leave")
        await tap(cy, "Yes")
        assert "You are not at the table" in page.words
        await tap(cy, "Join in")
        assert len(room.players) == 3

        player_id = room.players[-1]
        room.remove(Member(room.config.seats[-1]))
        await cy.wait(1)
        assert "You were removed" in page.words and "Join in" not in page.buttons
        room.readmit(player_id)
        await cy.wait(1)
        await tap(cy, "Join in")
        assert cy.page == "Seats"
    room.lock(locked=True)
    async with playing(at_the_party(screen, "Lu"), NARROW) as lu:
        assert "The party is locked" in lu.app.sent.words
        room.lock(locked=False)
        await lu.wait(1)
        assert "Join in" in lu.app.sent.buttons


async def test_a_television_takes_no_seat_offers_nothing_and_is_sent_no_hand():
    screen = calling(3, DUMP)
    table = screen.session.venue.directory.party
    async with playing(television(screen), WIDE) as tv:
        assert len(table.config.seats) == 3 and not tv.app.sent.buttons
        assert not tv.app.navigator.chair.view().permissions
        held = [card for hand in table.match.state.view(None, open_hands=True).hands for card in hand]
        assert held and not any(f'"{card}"' in "".join(tv.app.heard) for card in held)


async def test_each_phone_shows_its_owners_night():
    async with playing(at_the_party(night_over(), "Eve"), NARROW) as eve:
        assert re.search("Your night, Eve · number 1 of 8\n2 wins in 3 games", eve.app.sent.words)
        assert eve.app.sent.state["keepsake"] and "play_on" not in tappable(eve.app)


async def test_an_enter_that_was_meant_to_open_the_scoreboard_does_not_skip_it():
    async with playing(a_party_of(4, games=1, cards=0)[0]) as host:
        await host.wait(6)
        await host.press("enter")
        assert host.page == "Result"
        await host.press("enter")
        assert host.page == "GuessTable" and not host.moves
