"""Trying again, hints, luck, puzzles and the trend."""

import re
from collections import Counter
from random import Random

import pytest

from rules import advise
from rules.dump_the_black.coach import CLEAR_LEAD, for_a_learner, ranked
from tests.rig import DUMP, GUESS, NAMES, keep, make_app, match, new_store, played, playing
from tests.screens.scenes import finished, mid_round, with_mistakes
from tui.puzzles.games import studied_games, study_new_games
from tui.puzzles.puzzles import puzzles_for


@pytest.mark.parametrize("game", [DUMP, GUESS])
@pytest.mark.parametrize("keys", ["v p", "r down right p"])
async def test_one_plays_on_from_a_review_or_a_replay_against_bots_and_unrated(game, keys):
    async with playing(finished(game, NAMES[:3], "easy")) as hands:
        whole, store = hands.table.match, hands.app.session.store
        before = (store.games.every(print), store.standings.of(game, False))
        await hands.press("enter", *keys.split())
        again = hands.table.match
        assert "unrated" in hands.text and again.moves and again.moves == whole.moves[: len(again.moves)]
        assert [not seat.bot for seat in again.seats] == [at == again.state.to_act for at in range(3)]
        await hands.follow_hints()
        assert (store.games.every(print), store.standings.of(game, False)) == before


async def test_the_same_deal_is_played_again_by_the_same_people():
    async with playing(finished(DUMP, NAMES[:2])) as hands:
        whole = hands.table.match
        await hands.press("enter", "d")
        again = hands.table.match
        assert (again.setup, again.seats, again.moves, again.id) == (whole.setup, whole.seats, [], None)


async def test_a_hint_gives_the_chances_of_the_best_few_choices():
    async with playing(mid_round()) as hands:
        await hands.press("h")
        chances = [f"{choice.chance:.0%}" for choice in ranked(hands.app.screen.position)[:3]]
        assert len(chances) > 1 and re.findall(r"\d+%", hands.text) == chances


def test_reasons_come_from_the_position():
    reasons = []
    for seed in range(10):
        game = match(seed=seed)
        while not game.finished:
            advice = advise(game.state.view(game.state.to_act), "hard", Random(0))
            game.play(advice.move)
            reasons.append(advice.reason)
    assert max(map(reasons.count, reasons)) < len(reasons) / 20


@pytest.mark.parametrize("level", ["hard", "easy"])
async def test_a_review_says_when_a_loss_was_luck_and_only_then(level):
    def given_away(game):
        return sum(verdict.loss for verdict in game.verdicts() if verdict and verdict.seat == 0)

    games = (played(match(DUMP, ["Ann", "Otto"], bots=["Otto"], seed=seed), level=level) for seed in range(50))
    games = (game for game in games if len(game.moves) > 10)
    store = new_store()
    keep(
        store,
        next(game for game in games if game.state.winners == (1,) and (level == "hard" or given_away(game) > 0.1)),
    )
    async with playing(make_app(store=store)) as hands:
        await hands.press("c", "v")
        assert ("Ann lost by luck" in hands.text) == (level == "hard")


async def test_the_trend_marks_aided_games_and_mistakes_come_back_until_they_are_put_right():
    async with playing(with_mistakes()) as hands:
        session = hands.app.session
        await hands.press("z", "v")
        games = studied_games(session.store, session.player)
        assert [game.id for game in games if game.aided] == [4, 8][-sum(game.aided for game in games) :]
        assert hands.text.count("*") == 1 + sum(game.aided for game in games) > 1
        waiting = sum(len(game.mistakes) for game in games)
        await hands.press("enter")
        for cleanly in (False, True):
            table = hands.table
            assert "From your game" in hands.text
            best, second, *_ = ranked(hands.app.screen.position)
            assert best.chance - second.chance >= CLEAR_LEAD
            if not cleanly:
                assert f"{second.chance:.0%}" in str(table._puzzle.fault(second.move))
                await hands.press("h")
            hands.app.navigator.chair.play(best.move, table.revision)
            await hands.wait()
            assert "✓" in hands.text
            assert sum(len(game.mistakes) for game in studied_games(session.store, session.player)) == waiting - cleanly
            await hands.press("enter")


async def test_someone_with_no_games_gets_made_up_puzzles():
    async with playing(make_app()) as hands:
        await hands.press("z")
        for number in range(1, 6):
            assert f"puzzle {number} of 5" in hands.text and "made-up" in hands.text
            await hands.press("h", "enter")
            assert number < 5 or "0 of 5" in hands.text
            await hands.press("enter")
        assert hands.page == "Trend"
        await hands.press("escape")
        assert hands.page == "Lobby" and not hands.app.session.lobby.entries()


async def test_no_answer_is_a_good_guess_and_no_hand_gives_two_puzzles():
    session, answers = with_mistakes().session, Counter()
    await study_new_games(session, session.player)
    for _ in range(6):
        puzzles = await puzzles_for(session, session.player)
        answers.update(puzzle.best.move.verb for puzzle in puzzles)
        assert len({(each.match.setup.seed, each.match.state.round.number) for each in puzzles}) == len(puzzles) == 5
    for one, other in (("dump", "keep"), ("draw", "take")):
        assert 0.4 <= answers[one] / (answers[one] + answers[other]) <= 0.6


async def test_skill_puts_the_bots_in_order_and_is_one_figure_on_the_scoreboard_in_the_review_and_in_the_trend():
    figures = []
    for level in ("easy", "normal", "hard"):
        async with playing(finished(DUMP, ["Ann", "Mia"], level, rounds=4)) as hands:
            await hands.press("enter")
            figures.append(int(re.search(r"Ann's skill: (\d+), .* bot", hands.text)[1]))
            await hands.press("v")
            assert f"Ann's skill: {figures[-1]}" in hands.text
            await hands.press("escape", "tab", "tab", "tab")
            assert (
                hands.page == "Trend"
                and studied_games(hands.app.session.store, hands.app.session.player)[-1].skill == figures[-1]
            )
    assert figures[0] < figures[1] < figures[2] == 100


def test_a_learners_hint_is_a_group_unless_that_is_much_worse():
    taught = 0
    for seed in range(12):
        game = match(seed=seed)
        while not game.finished:
            view = game.state.view(game.state.to_act)
            choices = ranked(view)
            hinted = next(choice for choice in choices if choice.move == for_a_learner(view))
            assert hinted.chance >= choices[0].chance - 0.12
            assert hinted.move.cards or not any(
                each.move.cards and each.chance >= hinted.chance - 0.12 for each in choices
            )
            taught += hinted != choices[0]
            game.play(choices[0].move)
    assert taught > 10
