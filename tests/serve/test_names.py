"""Who holds a name, how someone gets back to their record, and what is read as a code."""

import asyncio
import json
import re
from contextlib import closing

import pytest

from rules import write_record
from rules.games import GAMES
from tests.real import PATIENCE, Page, hosting, run
from tests.rig import GUESS, at_once, guest_session, match, new_directory, new_store, played, playing
from tests.serve.test_people import games, play_a_game
from tests.serve.test_sharing_a_process import turns_of_the_loop
from tui.app.card_table import CardTable
from tui.core.refusal import Refused
from tui.games.dump_the_black.sums.progress import Progress, keep_progress
from tui.party.app import SharedScreen
from tui.party.directory import PartyDirectory
from tui.party.session import SharedScreenSession
from tui.players.codes import new_seat_code, resembles_seat_code
from tui.serve import limits
from tui.serve.gate import Gate
from tui.serve.server import Server
from tui.serve.web.guest import BrowserSession
from tui.session.local import LocalSession


def browser(directory, name="", code=""):
    return guest_session(directory, name, None, code, kind=BrowserSession)


def do_sums(session, hands):
    keep_progress(session, session.identity.seat, Progress(hands=hands))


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
    server = Server(directory, Gate(directory.clock), {})
    directory.names = server.names
    directory.gate = server.gate
    directory.dismissed = []
    return directory, party, SharedScreen(SharedScreenSession(server, party, {"pace": "instant"}))


def come_and_go(directory, party, name):
    guest = browser(directory, name)
    chair = at_once(guest.lobby.join(party.code))
    chair.arrive()
    guest.lobby.give_up(party.code)
    chair.leave()
    guest.end()
    return guest.identity.player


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
    first.end()
    second = guest_session(directory, "Mia", None).identity
    assert second.needs_name and "type your seat code" in str(second.name_refusal)
    at_once(second.introduce(answer))
    assert not second.needs_name and second.player.id != first.identity.player.id


def test_someone_with_only_progress_stays_in_the_owners_reach(tmp_path):
    directory = new_directory(new_store(tmp_path))
    first = guest_session(directory, "Mia", None)
    do_sums(first, 3)
    first.end()
    at_once(guest_session(directory, "Mia", None).identity.introduce("Mia"))
    (old,) = [person for person in listed(tmp_path) if not person["holds_name"]]
    assert old["progress"]
    for who in ("mia", old["handle"]):
        assert json.loads(owner(tmp_path, "progress", who, "--json"))["hands"] == 3
    assert "has that name" in run("players", "rename", old["handle"], "Mia", "--data", tmp_path).stderr
    owner(tmp_path, "players", "rename", old["handle"], "Mia B")
    code = owner(tmp_path, "players", "code", old["handle"]).strip()
    assert guest_session(directory, "x", None, code).identity.seat.name == "Mia B"


@pytest.mark.slow
async def test_a_browser_holds_its_name_until_the_owner_frees_it(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        dee = await Page.named(host.url, "Dee")
        await dee.socket.close()
        async with asyncio.timeout(PATIENCE):
            while "left as Dee" not in host.log:
                await asyncio.sleep(0.01)
        other = await Page.open(host.url)
        await other.wait("Your name")
        await other.send("answer", "Your name", "Dee")
        await other.wait("in use.*players code")
        owner(tmp_path, "players", "free", "dee")
        await other.send("answer", "Your name", "Dee")
        await other.wait('"question": null')
        back = await Page.open(host.url, token=dee.state["token"])
        await back.wait("Name or code")


def test_a_code_from_an_older_release_holds_the_name_once_a_browser_presents_it():
    directory = new_directory()
    dee = guest_session(directory, "Dee", None)
    dee.end()
    browser(directory, code=dee.identity.seat_code).end()
    assert "in use" in str(browser(directory, "Dee").identity.name_refusal)
    assert guest_session(directory, "x", None, dee.identity.seat_code).identity.seat.name == "Dee"


def test_a_freed_name_stays_with_whoever_is_connected_and_their_key_still_finds_them():
    directory = new_directory()
    ann = guest_session(directory, "Ann", "hers")
    ann.identity.rename("Annie")
    players = directory.store.players
    players.release_name(players.named("Annie"))
    assert guest_session(directory, "Annie", "another").identity.needs_name
    ann.end()
    assert guest_session(directory, "Annie", "hers").identity.player.id == ann.identity.player.id


async def test_a_party_keeps_a_leavers_name_and_the_host_hands_it_back():
    directory, party, screen = a_party()
    at_once(browser(directory, "Ann").lobby.join(party.code)).arrive()
    di = come_and_go(directory, party, "Di")
    other = browser(directory, "Di").identity
    assert "ask the host to press v" in str(other.name_refusal)
    async with playing(screen) as host:
        await host.press("v")
        assert "Ann: scan again" in host.text
        await host.press("v")
        await host.type("Nobody")
        assert "No guest is called Nobody" in host.text
        await host.press("escape", "v", "v")
        await host.type("di")
        at_once(other.introduce(re.search(r"Di: scan again, and type\s+(\S+)", host.text)[1]))
    assert other.player.id == di.id


def test_a_partys_names_are_free_on_another_evening():
    directory, party, _ = a_party()
    come_and_go(directory, party, "Di")
    party.close()
    assert not browser(directory, "Di").identity.needs_name


async def test_a_browser_with_a_keyboard_is_told_nothing_of_ssh():
    async with playing(CardTable(browser(new_directory()))) as hands:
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
    identity = guest_session(directory, name, arrive=False).identity
    assert await after_the_gate(directory, identity.arrive()) == (True, "")
    assert identity.seat.name == name
    assert guest_session(directory, name).identity.player.id == identity.player.id


@pytest.mark.parametrize("name", ["Grß234", "jdw2345", "Mary-Jo2", "Tom 2024", "R2D2", "KQ7P"])
def test_other_names_with_digits_are_taken_at_once(name):
    assert guest_session(new_directory(), name).identity.seat.name == name


@pytest.mark.parametrize("text", ["K72BF6M8", "K72B-F6M", "K72B-F6MO", "k72b f6m88", "BCDF-GHJK", "DJ2-K24"])
async def test_what_may_be_a_mistyped_code_is_a_name_only_if_it_is_typed_again(text):
    directory = new_directory()
    identity = guest_session(directory, "", None).identity
    _, refusal = await after_the_gate(directory, identity.introduce(text))
    assert "type it again" in refusal and directory.store.players.names() == []
    await after_the_gate(directory, identity.introduce(text))
    assert identity.seat.name == text


def test_no_seat_code_with_one_slip_passes_for_a_name():
    for code in (new_seat_code() for _ in range(50)):
        for index in (0, 1, 2, 3, 5, 6, 7, 8):
            assert all(resembles_seat_code(code[:index] + slip + code[index + 1 :]) for slip in ("", "O", "1", "BB"))


def test_renaming_questions_a_seat_code_and_takes_a_name_like_a_link_code():
    identity = guest_session(new_directory(), "Bo", None).identity
    with pytest.raises(Refused, match="type it again"):
        identity.rename(identity.seat_code)
    identity.rename("DJ2K24")
    assert identity.seat.name == "DJ2K24"


def test_the_tables_code_is_not_a_name():
    directory, party, _ = a_party()
    identity = browser(directory).identity
    for _ in range(2):
        with pytest.raises(Refused, match="table's code"):
            at_once(identity.introduce(party.code.lower()))


def test_a_guests_history_has_their_new_name_and_the_record_the_old():
    directory = new_directory()
    play_a_game(guest_session(directory, "Ann"))
    before = write_record(directory.store.games.load(1).record())
    ann = guest_session(directory, "Ann")
    ann.identity.rename("Annie")
    (game,) = ann.history.page(10, 0)
    assert games(ann) == 1 and game.config.seats[0].name == "Annie"
    assert write_record(directory.store.games.load(1).record()) == before


def test_local_history_and_standings_agree_after_a_rename(tmp_path):
    with closing(new_store(tmp_path)) as store:
        game = played(match(GUESS))
        store.games.save(game)
        session = LocalSession(store, store.clock)
        session.identity.rename("Annie")
        (summary,) = session.history.page(10, 0)
        names = [seat.name for seat in summary.config.seats]
        assert names == sorted(standing.name for standing in session.history.standings(game.game)) == ["Annie", "Bo"]
        assert summary.winners == [names[seat] for seat in game.state.winners]
    assert json.loads(owner(tmp_path, "history", "--json"))["players"] == ["Annie", "Bo"]
    assert owner(tmp_path, "export", 1) == write_record(game.record())
