"""Handicaps and learners."""

import re
from random import Random

import pytest

from rules import Move, advise, new_setup, read_record, start
from tests.real import run
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    at_once,
    chair_at,
    config,
    guest_app,
    guest_session,
    keep,
    make_app,
    match,
    new_directory,
    new_store,
    played,
    playing,
    remember,
    seat_at,
)
from tests.screens.scenes import with_a_child
from tui.cli.arguments import parse
from tui.cli.play import _config
from tui.core.refusal import Refused
from tui.tables.config import Seat


def goals(hands):
    return dict(zip(hands.table.match.state.players, hands.table.match.state.rules.goals, strict=True))


async def test_a_handicap_is_shown_remembered_and_follows_its_person_through_rematches():
    store = new_store()
    async with playing(make_app(store=store)) as hands:
        await hands.press("s", "r", "r")
        assert re.search("Ann.*3 reds", hands.text)
        await hands.press("enter", "enter")
        assert goals(hands) == {"Ann": 3, "Otto": 5} and re.search(r"(?s)Otto needs 5.* of 3", hands.text)
        await hands.follow_hints()
        await hands.press("enter")
        assert hands.table.match.setup[1::2] == (("Otto", "Ann"), (("reds", "5, 3"), ("rounds", "2")))
    async with playing(make_app(store=store)) as hands:
        await hands.press("enter")
        await hands.follow_hints()
        await hands.press("enter")
        assert goals(hands) == {"Ann": 3, "Otto": 5}
    assert make_app(store=store).session.as_known(Seat("ann")).handicap == "3"


@pytest.mark.parametrize(("rule", "expected"), [("3,6", (3, 6)), ("4", (4, 4)), (None, (2, 5))])
def test_the_command_lines_reds_outrank_what_is_remembered(rule, expected):
    session = make_app().session
    remember(session, "Mia", handicap="2")
    args = parse(["play", DUMP, "--players", "Mia,Ann", *(["--rule", f"reds={rule}"] if rule else [])])
    assert session.lobby.play(_config(args, "Ann"), "7").table.match.state.rules.goals == expected


def test_too_many_numbers_are_refused_with_the_cause():
    refused = run("play", DUMP, "--rule", "reds=3,4,5")
    assert refused.returncode == 1 and "3 numbers for 2 players" in refused.stderr


@pytest.mark.parametrize(("reds", "latecomers"), [("3", 3), ("3, 4", 5)])
def test_a_latecomer_needs_the_tables_one_number_or_else_five(reds, latecomers):
    game = match(rounds=2, reds=reds)
    while not game.state.round.result:
        played(game, 1)
    game.play(Move.parse("join Cy"))
    assert game.state.rules.goals[2] == latecomers


def test_normal_and_its_reason_know_the_goal():
    record = "game = dump-the-black\nplayers = A, B\nseed = 1\ndeck = 9S 2C 9H 3C KH 7H QH 8S 2S 6C 3H\nreds = {}\ndraw"
    moves = [advise(read_record(record.format(reds)).final().view(0), "normal", Random(0)) for reds in (5, 3)]
    assert [each.move.verb for each in moves] == ["keep", "dump"] and "you need 5" in moves[0].reason
    assert start(new_setup(DUMP, ["A", "B"], "1", {"reds": 3})).rules.goals == (3, 3)


async def test_after_a_lopsided_run_the_scoreboard_offers_to_even_things_up():
    async with playing(make_app()) as hands:
        await hands.press("enter")
        for _ in range(30):
            table = hands.table
            while (state := table.match.state).to_act is not None:
                # Ann never dumps.
                ann = state.players[state.to_act] == "Ann"
                table.play(state.moves()[0] if ann else advise(state.view(state.to_act), "normal", Random(1)).move)
            await hands.wait()
            await hands.press("enter")
            if "Even up" in hands.text:
                break
            await hands.press("enter")
        assert table.evening.tonight.of(seat_at(table, "Ann")).losing == 3 and "Ann has lost 3 in a row" in hands.text
        await hands.press("b")
        assert "Even up" not in hands.text
        await hands.press("enter")
        assert goals(hands)["Ann"] == 4 and hands.app.session.player.prefs["handicap"] == "4"


async def test_a_learner_does_the_sum_and_is_praised():
    async with playing(with_a_child()) as hands:
        await hands.press("enter", "9", "4", "2")
        assert "=10" in hands.text and "= 6" not in hands.text and "Add them up" in hands.text
        await hands.press("enter")
        assert (
            "Black: 9. Red: 4 + 2 = 6. You need more red." in hands.text
            and "♥ " * 6 + "○ ○ ○" in hands.text.replace("♦", "♥")
        )
        await hands.press("escape", "9", "4", "5", "enter")
        assert "Well done! 9♠ = 4♥ + 5♦" in hands.text
        await hands.wait(2)
        await hands.press("enter", "d", "2", "3")
        assert "2 + 3 = 5" in hands.text


async def test_a_sum_that_is_taken_back_loses_its_praise_and_counts_once():
    async with playing(with_a_child()) as hands:
        session = hands.app.session
        for _ in range(2):
            await hands.press("space", "9", "4", "5", "enter")
            assert "Well done!" in hands.text
            await hands.press("u")
            assert "Well done!" not in hands.text
        assert [row.facts for row in session.store.sums.of(session.household.find("Mia"))] == ["4+5"]


@pytest.mark.parametrize("learner", [False, True])
async def test_a_learners_review_counts_their_sums_and_calls_none_a_mistake(learner):
    store = new_store()
    keep(store, game := played(match(DUMP, ["Mia", "Otto"], "draw;dump 9S 4H 5D", ["Otto"], deck=DECK), level="easy"))
    app = make_app(store=store)
    remember(app.session, "Mia", learner=learner)
    async with playing(app) as hands:
        await hands.press("c", "v")
        sums = sum(
            event.seat == 0 and event.kind in ("dump", "take") and event.cards[-1].red for event in game.events()
        )
        assert (f"Mia made {sums} right sum" in hands.text) == learner
        assert bool(re.search(r"Mia +(dump|take)", hands.text)) != learner


async def test_a_table_with_a_learner_is_in_family_mode_for_everyone():
    directory = new_directory()
    table = guest_session(directory, "Bo").lobby.open_table(config(GUESS)).table
    bo, mias = chair_at(table, "Bo"), guest_session(directory, "Mia")
    at_once(mias.lobby.join(table.code)).arrive()
    async with playing(guest_app(directory, "Cy", table=table.code)) as hands:
        bo.start()
        await hands.wait()
        assert "sips" in hands.text
        with pytest.raises(Refused, match="only the host"):
            hands.app.navigator.chair.mark_learner(mias.seat.player_id, learner=True)
        bo.mark_learner(mias.seat.player_id, learner=True)
        await hands.wait()
        assert "sip" not in hands.text, hands.text
        assert seat_at(table, "Mia").learner and not mias.seat.learner
