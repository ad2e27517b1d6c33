"""A real server on loopback, and guests who play on it."""

import asyncio
import json
import re
import shutil
import signal
from contextlib import closing

import pytest

from rules import read_record
from tests.real import DOWN, ESCAPE, RIGHT, Terminal, hosting, needs_unix, new_key, run
from tests.rig import DUMP, GUESS, match, new_store
from tui.people.codes import hashed
from tui.people.person import Credential, new_person

CARD = r"[╭┏](?:10|.)[♠♣♥♦]"
ANN, BO = new_key(), new_key()


def hand(guest):
    return re.findall(CARD, "\n".join(guest.text.splitlines()[12:]))


async def table_for_two(host, game=DUMP, bo_key=BO):
    ann = await host.guest("Ann", ANN)
    await ann.wait("With friends")
    code = (await ann.press(RIGHT * (game == GUESS) + "n", r"with the code +(\w{4})"))[1]
    bo = await host.guest("Bo", bo_key, code.lower())
    await bo.wait("Waiting for Ann to start")
    await ann.wait("Bo sat down")
    await ann.press("\r", "h Hint")
    await bo.wait("(?s)(Ann's turn|Ann is guessing).*esc Lobby")
    return ann, bo, code


@pytest.mark.parametrize("game", [DUMP, pytest.param(GUESS, marks=pytest.mark.slow)])
async def test_two_guests_play_a_whole_game_before_a_watcher(tmp_path, game):
    with hosting(tmp_path) as host:
        ann, bo, code = await table_for_two(host, game)
        watcher = await host.guest("Cy")
        await watcher.wait(code)
        await watcher.press("w" if watcher.find("w Watch") else DOWN + "w", "you are watching")
        assert hand(watcher) == []
        await asyncio.gather(ann.follow_hints(), bo.follow_hints())
        await watcher.wait("enter Scoreboard")
        await bo.press("\r", "Waiting for Ann")
        await ann.wait("Waiting for Ann")
        await ann.press("\r", "Bo's turn|Bo is guessing")
        await bo.wait("h Hint")
        await bo.until(lambda: b"\a" in bo.received, "the bell")
        async with host.connect("Ann", ANN) as connection:
            assert read_record((await connection.run("export 1")).stdout).final().to_act is None
        for name, key, number in (("Ann", BO, 1), ("Ann", None, 1), ("Cy", None, 1), ("Ann", ANN, 99)):
            async with host.connect(name, key) as connection:
                refused = await connection.run(f"export {number}")
                assert (refused.exit_status, refused.stdout) == (1, "")


async def test_a_returning_player_gets_the_seat_while_the_old_connection_hangs(tmp_path):
    with hosting(tmp_path) as host:
        _, bo, _ = await table_for_two(host)
        again = await host.guest("bo", BO)
        await again.wait("(?s)to dump.*esc Lobby")
        assert hand(again) == hand(bo) != []
        assert await bo.ended() == 0
        assert bo.restored and b"joined again" in bo.received


async def test_a_keyless_guest_gets_the_seat_back_with_the_code(tmp_path):
    with hosting(tmp_path) as host:
        ann, bo, _ = await table_for_two(host, bo_key=None)
        cards = hand(bo)
        code = (await bo.press("s", r"seat code is (\S+)"))[1]
        bo.connection.abort()
        await ann.wait("Bo away")
        again = await host.guest("Bo")
        await again.wait(r"type your\s+seat\s+code")
        await again.press("2222-2222\r", "not the code")
        await again.press(code.lower() + "\r", "(?s)to dump.*esc Lobby")
        assert hand(again) == cards
        await (await host.guest("anyone", None, code)).wait("(?s)to dump.*esc Lobby")


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT"])
@pytest.mark.slow
@needs_unix("signals")
async def test_a_restart_in_mid_game_keeps_the_table(tmp_path, how):
    with hosting(tmp_path) as host:
        ann, _, code = await table_for_two(host, GUESS)
        turned = (await ann.press("r", r"Ann: red . \S+"))[0]
        host.process.send_signal(signal.Signals[how])
        await ann.ended()
        if how != "SIGKILL":
            assert ann.restored and b"The host has closed" in ann.received
            assert await asyncio.to_thread(host.process.wait, 30) == 0
    with hosting(tmp_path) as again:
        assert re.search("Host key.*", again.banner)[0] == re.search("Host key.*", host.banner)[0]
        assert (tmp_path / "ssh_host_key").stat().st_mode & 0o777 == 0o600
        ann = await again.guest("Ann", ANN)
        await ann.wait(f"(?s)table {code}.*{turned}.*h Hint")


async def test_chat_stays_text(tmp_path):
    with hosting(tmp_path) as host:
        ann, bo, _ = await table_for_two(host, GUESS)
        await ann.press("c", "Say:")
        ann.send("\x1b[200~[/b][@click=quit]q\x1b]0;x\x07\x1b[201~\r")
        await bo.wait(re.escape("[/b][@click=quit]q]0;x"))
        assert b"\x1b]" not in bo.received


async def test_the_host_of_a_table_removes_a_player_and_passes_it_on(tmp_path):
    with hosting(tmp_path) as host:
        ann = await host.guest("Ann", ANN)
        await ann.wait("With friends")
        bo, cy = await host.guest("Bo", BO), await host.guest("Cy")
        code = (await ann.press("n", r"with the code +(\w{4})"))[1]
        for guest in (bo, cy):
            await guest.wait(f"{code} .*waiting")
            await guest.press("j", "Table code")
            await guest.press(code + "\r", "Waiting for Ann")
        await ann.wait("Cy sat down")
        await ann.press(DOWN * 2 + "x", "Remove Cy")
        ann.send("y")
        await cy.wait("The host removed you")
        await ann.press(ESCAPE, "waiting · yours")
        await bo.wait("enter Start")


@pytest.mark.slow
async def test_each_guest_gets_what_their_own_terminal_can_show(tmp_path):
    with hosting(tmp_path, "--family") as host:
        rich = await host.guest("Ann", ANN, GUESS)
        few = await host.guest("Bo", BO, GUESS, term="xterm", size=(50, 20))
        plain = await host.guest("Cy", None, GUESS, env={"LANG": "C", "NO_COLOR": "1"}, size=(0, 0))
        await asyncio.gather(*(guest.follow_hints() for guest in (rich, few, plain)))
        assert b"38;5;" in rich.received
        assert b"38;5;" not in few.received and b"\x1b[37;40m" in few.received
        assert plain.received.isascii() and not re.search(rb"\x1b\[[\d;]*\d\d[\d;]*m", plain.received)
        assert b"sip" not in rich.received and b"point" in rich.received
        assert b"\x1b[?1000h" not in rich.received


async def test_a_guests_settings_are_their_own_and_are_remembered(tmp_path):
    with hosting(tmp_path) as host:
        for key, name, keys, theme in ((ANN, "Ann", RIGHT, "light"), (BO, "Bo", "", "felt"), (ANN, "Ann", "", "light")):
            guest = await host.guest(name, key)
            await guest.wait("With friends")
            await guest.press("t" + keys, f"‹ +{theme}")
    with Terminal("--data", tmp_path) as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "‹ +felt")


async def test_the_host_plays_from_their_own_terminal(tmp_path):
    with Terminal(
        "serve", "--host", "127.0.0.1", "--play", "--name", "Mum", "--port", "0", "--data", tmp_path
    ) as terminal:
        terminal.wait("Mum")
        terminal.wait(r"Friends join with: ssh -t -p \d+ NAME@127.0.0.1 \w{10}")
        terminal.press("n", r"ssh -t -p \d+ NAME@127.0.0.1 \w{10} \w{4}")
        terminal.send("\x03")
        assert terminal.ended() == 0
        assert terminal.as_found
    # With no --name, they are who they were.
    with Terminal("serve", "--host", "127.0.0.1", "--play", "--port", "0", "--data", tmp_path) as terminal:
        terminal.wait("Mum")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
@pytest.mark.parametrize("with_key", [True, False])
def test_the_openssh_client_plays_a_game_with_no_prompt(tmp_path, with_key):
    ANN.write_private_key(tmp_path / "id")
    (tmp_path / "id").chmod(0o600)
    options = [f"IdentityFile={tmp_path}/id", "IdentitiesOnly=yes"] if with_key else []
    with hosting(tmp_path / "data") as host:
        with Terminal("ann@127.0.0.1", host.invited(GUESS), command=host.ssh(*options)) as terminal:
            terminal.follow_hints()
            terminal.send("q")
            assert terminal.ended() == 0
            assert terminal.as_found
        assert f"'ann' joined with {ANN.get_fingerprint() if with_key else 'no key'}" in host.log
        assert "'ann' left" in host.log
    assert json.loads(run("history", "--json", "--data", tmp_path / "data").stdout)["finished"]


@pytest.mark.slow
async def test_a_second_device_is_linked_and_the_owner_renames_bans_and_replaces_a_code(tmp_path):
    def players(*words):
        done = run("players", *words, "--data", tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with hosting(tmp_path) as host:
        laptop = await host.guest("Ann", ANN)
        await laptop.wait("With friends")
        await laptop.press("m", "Link a device")
        link = (await laptop.press("l", r"link code is +(\S+)"))[1]
        phone = await host.guest("Ann", BO)
        await phone.wait("another key")
        await phone.press(link + "\r", "With friends")
        players("rename", "ann", "Annie")
        await phone.wait("Annie")
        code = players("code", "Annie").strip()
        await (keyless := await host.guest("whoever", None, code)).wait("Annie")
        assert [json.loads(line)["name"] for line in players("--json").splitlines()] == ["Annie"]
        players("ban", "Annie")
        for guest in (
            keyless,
            await host.guest("Ann", ANN),
            await host.guest("New", BO),
            await host.guest("X", None, code),
        ):
            await guest.ended()
            assert b"banned" in guest.received
        players("unban", "Annie")
        await (await host.guest("Ann", ANN)).wait("Annie")


@pytest.mark.slow
async def test_a_long_record_reaches_a_slow_reader_whole_and_needs_its_code(tmp_path):
    with closing(new_store(tmp_path)) as store:
        bo, game = new_person("Bo"), match(GUESS, ["Bo"], "red;" * 12_000 + "stop", turns="endless")
        store.people.give_name(bo, "Bo", Credential("code", hashed("K72B-F6M8")))
        game.served, game.seats = True, (game.seats[0]._replace(person=bo.id),)
        store.games.save(game)
    with hosting(tmp_path, patch="import tui.serve.ssh.session as s; s._GOODBYE_SECONDS = 0") as host:
        async with host.connect("Bo") as connection:
            assert (await connection.run(host.invited("export 1"))).exit_status == 1
        async with host.connect("anyone") as connection:
            done = await connection.run("export 1 k72b f6m8", window=1024)
            assert (done.exit_status, len(read_record(done.stdout).moves)) == (0, 12_001)
