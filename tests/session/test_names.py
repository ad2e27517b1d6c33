"""Who holds a name, how someone gets back to their record, and what is read as a code."""

import asyncio
import json
import re
from contextlib import closing

import pytest
from textual import events

from rules import write_record
from rules.games import GAMES
from tests.real import PATIENCE, Page, hosting, run
from tests.rig import (
    GUESS,
    answered,
    app_of,
    at_keyboard,
    at_once,
    guest_login,
    guest_session,
    hang_up,
    keep,
    match,
    new_directory,
    new_store,
    played,
    playing,
)
from tests.serve.test_sharing_a_process import turns_of_the_loop
from tests.session.test_people import games, play_a_game
from tui.core import limits
from tui.core.refusal import Refused
from tui.party.shared_screen import SharedScreen
from tui.party.table import PartyDirectory
from tui.people.codes import new_seat_code, resembles_seat_code
from tui.session.door import PAGE_DOOR
from tui.session.names import TurnedAway
from tui.store.progress import SumsRow


def browser(directory, name="", code=""):
    return guest_session(directory, name, None, door=PAGE_DOOR, token=code)


def do_sums(session, hands, pupil=None):
    for _ in range(hands):
        session.store.sums.add(pupil or session.player, SumsRow(session.store.today, "right", ends_hand=True))


def owner(folder, *words):
    done = run(*words, "--data", folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def listed(folder):
    return [json.loads(line) for line in owner(folder, "players", "--json").splitlines()]


async def after_the_gate(directory, work):
    """Returns whether it was slowed, and its refusal if it has one."""
    task = asyncio.create_task(work)
    await turns_of_the_loop()
    was_slowed = not task.done()
    directory.clock.advance(limits.WRONG_GUESS_SECONDS)
    try:
        await task
    except Refused as refusal:
        return was_slowed, str(refusal)
    return was_slowed, ""


def a_party(store=None):
    directory = new_directory(store, ["KQ7P", "M3XD"], PartyDirectory)
    party = directory.tonights_party(None, GAMES[GUESS])
    return directory, party, app_of(directory.venue.shared_screen({"pace": "instant"}), home=SharedScreen())


def come_and_go(directory, party, name):
    guest = browser(directory, name)
    chair = at_once(guest.lobby.join(party.code))
    chair.arrive()
    guest.lobby.give_up(party.code)
    chair.leave()
    guest.login.end()
    return guest.player


@pytest.mark.slow
async def test_a_keyless_child_is_shown_her_code_on_leaving_and_asked_for_it_on_returning(tmp_path):
    with hosting(tmp_path) as host:
        mia = await host.guest("Mia")
        await mia.wait("With a child")
        await mia.press("a", "h Hint")
        await mia.press("h", "esc Cancel")
        mia.send("\r")
        await mia.wait_gone("esc Cancel")
        mia.send("\x03")
        await mia.ended()
        code = re.search(rb"with this code: (\S+)", mia.received)[1].decode()
        again = await host.guest("Mia")
        await again.wait("Mia has played here before")
        await again.press(code + "\r", "With friends")
        assert len(listed(tmp_path)) == 1


@pytest.mark.parametrize("answer", ["", "mia"])
def test_whoever_declines_to_give_the_code_is_new(answer):
    directory = new_directory()
    first = guest_session(directory, "Mia", None)
    do_sums(first, 1)
    first.login.end()
    second = guest_session(directory, "Mia", None)
    assert not second.person and "type your seat code" in str(second.login.refusal)
    assert answered(second, answer).player.id != first.player.id


def test_someone_with_only_progress_stays_in_the_owners_reach(tmp_path):
    directory = new_directory(new_store(tmp_path))
    first = guest_session(directory, "Mia", None)
    do_sums(first, 3)
    first.login.end()
    at_once(guest_session(directory, "Mia", None).login.answer("Mia"))
    (old,) = [person for person in listed(tmp_path) if not person["holds_name"]]
    assert old["progress"]
    assert json.loads(owner(tmp_path, "progress", "mia", "--json"))["hands"] == 3
    assert json.loads(owner(tmp_path, "progress", old["handle"], "--json"))["hands"] == 3
    assert "has that name" in run("players", "rename", old["handle"], "Mia", "--data", tmp_path).stderr
    owner(tmp_path, "players", "rename", old["handle"], "Mia B")
    code = owner(tmp_path, "players", "code", old["handle"]).strip()
    assert guest_session(directory, "x", None, code).seat.name == "Mia B"


@pytest.mark.slow
async def test_a_browser_holds_its_name_until_the_owner_frees_it(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        dee = await Page.named(host.link, "Dee")
        await dee.socket.close()
        async with asyncio.timeout(PATIENCE):
            while "'Dee' left" not in host.log:
                await asyncio.sleep(0.01)
        other = await Page.open(host.link)
        await other.wait("Your name")
        await other.send("answer", "Your name", "Dee")
        await other.wait("in use.*players code")
        owner(tmp_path, "players", "free", "dee")
        await other.send("answer", "Your name", "Dee")
        await other.wait('"question": null')
        back = await Page.open(host.link, token=dee.state["token"])
        await back.wait("Name or code")


def test_a_code_from_an_older_release_holds_the_name_once_a_browser_presents_it():
    directory = new_directory()
    code = hang_up(guest_session(directory, "Dee", None))
    hang_up(browser(directory, code=code))
    assert "in use" in str(browser(directory, "Dee").login.refusal)
    assert guest_session(directory, "x", None, code).seat.name == "Dee"


def test_a_freed_name_stays_with_whoever_is_connected_and_their_key_still_finds_them():
    directory = new_directory()
    ann = guest_session(directory, "Ann", "hers")
    ann.rename("Annie")
    directory.store.people.release_name(ann.player)
    assert not guest_session(directory, "Annie", "another").person
    ann.login.end()
    assert guest_session(directory, "Annie", "hers").player.id == ann.player.id


async def test_a_party_keeps_a_leavers_name_and_the_host_hands_it_back():
    directory, party, screen = a_party()
    at_once(browser(directory, "Ann").lobby.join(party.code)).arrive()
    di = come_and_go(directory, party, "Di")
    other = browser(directory, "Di").login
    assert "ask the host to press v" in str(other.refusal)
    async with playing(screen) as host:
        await host.press("v")
        assert "Ann: scan again" in host.text
        await host.press("v")
        await host.type("Nobody")
        assert "No guest is called Nobody" in host.text
        await host.press("escape", "v", "v")
        await host.type("di")
        at_once(other.answer(re.search(r"Di: scan again, and type\s+(\S+)", host.text)[1]))
    assert other.session.player.id == di.id


def test_a_partys_names_are_free_on_another_evening():
    directory, party, _ = a_party()
    come_and_go(directory, party, "Di")
    party.close()
    assert browser(directory, "Di").person


async def test_a_browser_with_a_keyboard_is_told_nothing_of_ssh():
    async with playing(app_of(browser(new_directory()))) as hands:
        seen = hands.text
        await hands.type("Dee")
        await hands.press("m")
        seen += hands.text
        await hands.press("l")
        seen += hands.text
    assert "Your seat code" in seen and "Your link code" in seen
    assert not re.search("(?i)ssh|login|ctrl", seen)


@pytest.mark.parametrize("name", ["DJ2K24", "jdw234"])
async def test_a_name_in_the_form_of_a_link_code_is_a_slowed_guess_and_then_a_name(name):
    directory = new_directory()
    login = guest_login(directory, name)
    assert await after_the_gate(directory, login.arrive()) == (True, "")
    assert login.session.seat.name == name
    first = login.session.player
    assert guest_session(directory, name).player is first


@pytest.mark.parametrize("name", ["Grß234", "jdw2345", "Mary-Jo2", "Tom 2024", "R2D2", "KQ7P"])
def test_other_names_with_digits_are_taken_at_once(name):
    assert guest_session(new_directory(), name).seat.name == name


@pytest.mark.parametrize("text", ["K72BF6M8", "K72B-F6M", "K72B-F6MO", "k72b f6m88", "BCDF-GHJK", "DJ2-K24"])
async def test_what_may_be_a_mistyped_code_is_a_name_only_if_it_is_typed_again(text):
    directory = new_directory()
    login = guest_session(directory, "", None).login
    _, refusal = await after_the_gate(directory, login.answer(text))
    assert "type it again" in refusal and directory.store.people.everyone() == []
    await after_the_gate(directory, login.answer(text))
    assert login.session.seat.name == text


def test_no_seat_code_with_one_slip_passes_for_a_name():
    for code in (new_seat_code() for _ in range(50)):
        for index in (0, 1, 2, 3, 5, 6, 7, 8):
            assert all(resembles_seat_code(code[:index] + slip + code[index + 1 :]) for slip in ("", "O", "1", "BB"))


def test_renaming_questions_a_seat_code_and_takes_a_name_like_a_link_code():
    login = guest_session(new_directory(), "Bo", None).login
    with pytest.raises(Refused, match="type it again"):
        login.rename(login.seat_code)
    login.rename("DJ2K24")
    assert login.session.seat.name == "DJ2K24"


@pytest.mark.parametrize("length", [17, 45, 900])
async def test_a_name_of_any_length_is_told_the_one_limit(length):
    async with playing(app_of(guest_session(new_directory(), "Ann"))) as hands:
        await hands.press("m", "n")
        hands.app.post_message(events.Paste("a" * length))
        await hands.press("enter")
        assert "A name has at most 16 characters" in hands.text


def test_the_tables_code_is_not_a_name():
    directory, party, _ = a_party()
    login = browser(directory).login
    for _ in range(2):
        with pytest.raises(Refused, match="table's code"):
            at_once(login.answer(party.code.lower()))


def test_a_guests_history_has_their_new_name_and_the_record_the_old():
    directory = new_directory()
    play_a_game(guest_session(directory, "Ann"))
    before = write_record(directory.store.games.load(1).record())
    ann = guest_session(directory, "Ann")
    ann.rename("Annie")
    (game,) = ann.history.page(10, 0)
    assert games(ann) == 1 and game.config.seats[0].name == "Annie"
    assert write_record(directory.store.games.load(1).record()) == before


def test_local_history_and_standings_agree_after_a_rename(tmp_path):
    with closing(new_store(tmp_path)) as store:
        game = keep(store, played(match(GUESS)))
        session = at_keyboard(store)
        session.rename("Annie")
        (summary,) = session.history.page(10, 0)
        names = [seat.name for seat in summary.config.seats]
        assert names == sorted(standing.name for standing in session.history.standings(game.game)) == ["Annie", "Bo"]
        assert summary.winners == [names[seat] for seat in game.state.winners]
    assert json.loads(owner(tmp_path, "history", "--json"))["players"] == ["Annie", "Bo"]
    assert owner(tmp_path, "export", 1) == write_record(game.record())


def test_each_of_a_crowd_that_shares_a_key_is_found_again_and_a_ban_holds_for_the_key():
    directory = new_directory()
    names = [f"Pupil {number}" for number in range(40)]
    people = [guest_session(directory, name).person for name in names]
    assert [guest_session(directory, name).person for name in names] == people and len(set(people)) == 40
    assert len(directory.store.people.with_secret("key", "a key")) < 20
    directory.store.people.ban(people[-1], banned=True)
    with pytest.raises(TurnedAway):
        guest_session(directory, names[0])
