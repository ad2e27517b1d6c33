"""Today's deal."""

import re
import subprocess
import sys
from hashlib import sha256

import pytest

from rules import Move
from tests.real import COMMAND, ROOT, environment, hosting, run
from tests.render.lines.readers import piped
from tests.rig import at_keyboard, guest_app, guest_session, make_app, new_directory, new_store, playing, remember
from tests.screens.scenes import DAY, after_todays_deal, finish_todays_deal
from tui.core.refusal import Refused
from tui.daily.table import todays_chair
from tui.daily.tries import tries_of
from tui.serve.ssh import shortcuts


def at_home(store=None):
    store = store or new_store()
    return at_keyboard(store, {"pace": "instant"})


def todays_try(session):
    return tries_of(session.store, session.player)[session.store.today].daily


def test_it_is_first_to_two_against_the_hard_bot_whatever_the_player_has_chosen():
    session = at_home()
    game = session.lobby.last_game
    session.lobby.keep(session.lobby.config(game).choosing(game.setting("dumps"), "strict"))
    remember(session, "Ann", handicap="3")
    match = finish_todays_deal(session)
    assert match.setup.seed == "daily-2027-01-15" and dict(match.setup.settings) == {"rounds": "2"}
    assert [seat.bot for seat in match.seats] == [None, "hard"]


def test_its_date_is_the_local_one():
    code = "from tests.daily.test_daily import *; print(finish_todays_deal(at_home()).setup.seed)"
    seed = subprocess.check_output(
        [sys.executable, "-c", code], env=environment(TZ="XXX+11"), cwd=ROOT, encoding="utf-8"
    )
    assert seed.strip() == "daily-2027-01-14"


def test_the_same_moves_give_the_same_game_for_everyone_on_every_python():
    games = [finish_todays_deal(session) for session in (at_home(), guest_session(new_directory(), "Otto"))]
    digests = {sha256(" ".join(map(str, game.moves)).encode()).hexdigest()[:12] for game in games}
    assert digests == {"40ea69d1ea4e"}


async def test_it_has_no_hints_or_take_backs_and_carries_on_after_a_quit():
    store = new_store()
    async with playing(make_app(store=store)) as hands:
        await hands.press("d", "d", "k", "h", "u")
        moves = hands.moves
        assert moves[:2] == ["draw", "keep"] and hands.app.screen.hint is None
    async with playing(make_app(store=store)) as hands:
        # The lobby's list would open it with hints.
        assert "carry on" in hands.text and not hands.app.session.lobby.entries()
        await hands.press("enter")
        assert hands.moves == moves


async def test_the_first_try_counts_and_goes_in_the_history_once():
    store = new_store()
    match = finish_todays_deal(at_home(store), "easy")
    async with playing(make_app(store=store)) as hands:
        await hands.press("d")
        assert hands.page == "DailyResult" and "{}-{}".format(*match.state.scores) in hands.text
    assert len(store.games.finished(10)) == 1


def test_a_second_window_cannot_try_another_move(tmp_path):
    first, second = [todays_chair(at_home(new_store(tmp_path))) for _ in range(2)]
    for chair in (first, second):
        chair.arrive()
    for verb in ("draw", "keep"):
        first.play(Move(verb), first.view().revision)
    with pytest.raises(Refused, match="another window"):
        second.play(Move("draw"), second.view().revision)
    assert second.table.match.moves == first.table.match.moves


def test_a_run_grows_day_by_day_and_ends_with_a_missed_day():
    session, runs = at_home(), []
    for days in (1,) * 8 + (2, 1):
        session.clock.advance(days * DAY)
        finish_todays_deal(session, "normal")
        runs.append(todays_try(session).run)
    assert runs == [1, 2, 3, 4, 5, 6, 7, 8, 1, 2]


def test_a_deal_that_is_finished_after_midnight_counts_for_its_own_day():
    session = at_home()
    chair, day = todays_chair(session), session.store.today
    chair.arrive()
    session.clock.moment += DAY
    chair.play(Move("draw"), chair.view().revision)
    assert list(tries_of(session.store, session.player)) == [day]


def test_the_coach_tells_good_choices_from_poor_ones():
    good, poor = at_home(), at_home()
    finish_todays_deal(good, "hard")
    finish_todays_deal(poor, "easy")
    assert todays_try(good).best_choices == todays_try(good).choices > 0 == todays_try(good).given_away
    assert todays_try(poor).best_choices < todays_try(poor).choices and todays_try(poor).given_away > 0


async def test_what_is_sent_to_a_friend_is_a_grid_and_the_servers_other_results_are_not_ranked():
    async with playing(after_todays_deal()) as hands:
        await hands.press("d")
        assert re.search(r"The next deal is in \d+ hours", hands.text)
        await hands.press("y")
        result, *grid, how = hands.app.clipboard.splitlines()
        assert re.fullmatch(r"Card Table 2027-01-17 · lost 1-2 · skill \d+ · day 3", result)
        assert how == "cardtable daily 2027-01-17" and len(grid) == 2
        assert (len("".join(grid)), "".join(grid).count("🟩")) == (14, 12) and set("".join(grid)) <= set("🟩🟨🟥")
        assert [row[0].text for row in hands.app.page.values["list"].rows] == ["Bo", "Cy"]
        hands.app.session.preferences.flags["symbols"] = "ascii"
        await hands.press("ctrl+l", "y")
        assert set("".join(hands.app.clipboard.splitlines()[1:-1])) <= set("+~x")


async def test_an_earlier_deal_is_played_once_and_does_not_count_for_the_run():
    session = at_home(store := new_store())
    async with playing(make_app(store=store)) as hands:
        await hands.press("down", "down", "down", "enter", "end", "enter", "enter")
        assert hands.table.match.setup.seed == "daily-2027-01-14"
    finish_todays_deal(session, day="2027-01-14")
    assert todays_chair(session, "2027-01-14") is None
    finish_todays_deal(session)
    assert todays_try(session).run == 1


@pytest.mark.parametrize(
    ("day", "why"), [("9999-01-01", "still to come"), ("2027-02-30", "not a date"), ("20200101", "not a date")]
)
def test_a_later_date_or_one_that_cannot_be_read_is_refused(day, why):
    done = run("daily", day, "--plain")
    assert done.returncode == 1 and why in done.stderr
    with pytest.raises(Refused, match=why):
        shortcuts.opening(shortcuts.parse(f"daily {day}"))


async def test_a_date_goes_after_the_command_or_the_host(tmp_path):
    assert "the deal of 2020-02-29" in piped(tmp_path, "daily", "2020-02-29", "--plain", lines=[])
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", command="daily 2020-02-29")).wait("the deal of 2020-02-29")


def test_the_day_is_the_guests_own_where_their_browser_says_its_zone():
    directory = new_directory()
    seeds = [
        todays_chair(guest_session(directory, name, utc_offset=offset)).table.match.setup.seed
        for name, offset in (("Ann", None), ("Bo", -11 * 60))
    ]
    assert seeds == ["daily-2027-01-15", "daily-2027-01-14"]


async def test_nobody_can_watch_a_guests_try():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("d", "d")
        assert hands.moves == ["draw"] and not directory.tables


def test_merged_people_have_one_run():
    directory = new_directory()
    ann, annie = (guest_session(directory, name) for name in ("Ann", "Annie"))
    finish_todays_deal(ann)
    directory.clock.advance(DAY)
    finish_todays_deal(annie)
    directory.store.merge(annie.player, into=ann.player)
    assert todays_try(ann).run == 2


async def test_a_guest_with_no_key_is_shown_the_code_that_gets_their_try_back():
    async with playing(guest_app(new_directory(), "Kit", key=None)) as hands:
        await hands.press("d")
        assert f"the code {hands.app.code_to_note} gets your seat back" in hands.text


def test_plain_lines_say_why_it_has_no_odds(tmp_path):
    assert "no hints here" in piped(tmp_path, "daily", "2020-02-29", "--plain", lines=["odds"])


async def test_it_promises_no_odds_on_the_bots_turn_either():
    async with playing(make_app(pace="normal")) as hands:
        await hands.press("d", "d", "k")
        assert not hands.app.top.view.my_turn
        assert "no hints here" in str(hands.app.top.answers()["odds"]())


def test_plain_lines_print_the_result_to_be_copied(tmp_path):
    finish_todays_deal(at_home(store := new_store(tmp_path)), day="2020-02-29")
    store.close()
    command = [*COMMAND, "daily", "2020-02-29", "--plain", "--data", str(tmp_path)]
    said = subprocess.run(command, input="y\n", capture_output=True, encoding="utf-8", env=environment()).stdout
    assert "cardtable daily 2020-02-29" in said
