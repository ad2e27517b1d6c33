"""Refusals, limits, and guests who misbehave."""

import asyncio
import re
from random import Random

import asyncssh
import pytest

from tests.real import RIGHT, hosting, new_key, run
from tests.rig import DUMP, GUESS
from tui.people.codes import seat_code
from tui.serve.ssh.shortcuts import parse

LOBBY = "With friends"


async def test_nothing_but_the_shortcuts_is_run(tmp_path):
    with hosting(tmp_path) as host:
        for command, reason in (
            (f"touch {tmp_path}/made", "runs no commands"),
            ("export 1; id", "one game's number"),
            (host.invited("plain ZZZZ"), "no table ZZZZ"),
            (DUMP, "add -t"),
            (None, "add -t"),
        ):
            async with host.connect("Ann") as connection:
                done = await connection.run(command)
                assert done.exit_status == 1
                assert reason in done.stderr
        assert not (tmp_path / "made").exists()


async def test_there_are_no_files_forwarding_or_second_sessions(tmp_path):
    with hosting(tmp_path) as host:
        async with host.connect("Ann") as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection("127.0.0.1", host.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", host.port)
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.start_sftp_client()
            with pytest.raises(asyncssh.ChannelOpenError, match="One session"):
                await connection.run("export 1")


async def test_a_name_belongs_to_its_key(tmp_path):
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", new_key())).wait(LOBBY)
        for name, key, reason in (
            ("ANN", new_key(), "another key"),
            ("ann", None, "another key"),
            ("[b]", None, "cannot hold"),
        ):
            guest = await host.guest(name, key)
            await guest.wait(reason)
        await guest.press("Annie\r", LOBBY)


async def test_offering_someone_elses_public_key_does_not_make_you_them(tmp_path):
    anns = new_key()
    forged = asyncssh.load_keypairs([new_key()])[0]
    forged.public_data = anns.public_data
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", anns)).wait(LOBBY)
        await (await host.guest("Ann", forged)).wait("another key")


async def test_guessing_seat_codes_ends_the_connection(tmp_path):
    with hosting(tmp_path, patch="from tui.core import limits; limits.WRONG_GUESS_SECONDS = 0.01") as host:
        await (await host.guest("Bo")).wait(LOBBY)
        guest = await host.guest("Bo")
        await guest.wait("seat code")
        for digit in "23456":
            guest.send(f"\x1b[200~{digit * 4}-{digit * 4}\r\x1b[201~")
        await guest.ended()
        assert b"Too many wrong seat codes" in guest.received


async def test_authorized_keys_close_the_server(tmp_path):
    key = new_key()
    key.write_public_key(tmp_path / "keys")
    with hosting(tmp_path, "--authorized-keys", tmp_path / "keys") as host:
        await (await host.guest("Ann", key)).wait(LOBBY)
        for other in (new_key(), None):
            with pytest.raises(asyncssh.PermissionDenied):
                await host.connect("Bo", other)


async def test_a_password_closes_the_server(tmp_path):
    (tmp_path / "password").write_bytes("sésame\r\n".encode("utf-8-sig"))
    with hosting(tmp_path, "--password-file", tmp_path / "password") as host:
        await (await host.guest("Ann", password="sésame")).wait(LOBBY)
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect("Bo", new_key(), password="sesame")
        assert "wrong password" in host.log


@pytest.mark.parametrize("flag", ["--authorized-keys", "--password-file"])
def test_an_empty_file_never_leaves_the_server_open(tmp_path, flag):
    (tmp_path / "empty").touch()
    done = run("serve", "--port", 0, flag, tmp_path / "empty", timeout=40)
    assert done.returncode == 1 and " no " in done.stderr


async def test_a_full_server_says_so(tmp_path):
    with hosting(tmp_path, "--max-players", 1) as host:
        await (await host.guest("Ann")).wait(LOBBY)
        with pytest.raises(asyncssh.DisconnectError, match="Card Table is full"):
            await host.connect("Bo")


async def test_a_login_that_never_ends_is_cut_off(tmp_path):
    with hosting(tmp_path, patch="from tui.core import limits; limits.LOGIN_SECONDS = 1") as host:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        assert (await asyncio.wait_for(reader.read(), 30)).startswith(b"SSH-2.0")
        writer.close()


def test_a_port_or_a_folder_in_use_gets_a_clear_error(tmp_path):
    with hosting(tmp_path) as host:
        assert "--host 0.0.0.0" in host.banner
        for arguments, reason in (
            (("--port", host.port), "already in use"),
            (("--port", 0, "--data", tmp_path), "another server"),
        ):
            done = run("serve", *arguments)
            assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
            assert reason in done.stderr


async def test_a_guest_who_floods_or_sends_rubbish_harms_nobody_else(tmp_path):
    with hosting(tmp_path) as host:
        ann, noisy, flooder = [await host.guest(name, None, GUESS) for name in ("Ann", "Bo", "Cy")]
        await noisy.wait("h Hint")
        await flooder.wait("h Hint")
        noisy.send(bytes(byte for byte in Random(1).randbytes(3000) if byte not in b"\x03qQ"))
        noisy.channel.change_terminal_size(60_000, 60_000)
        flooder.send(RIGHT * 3_000_000)
        await flooder.ended()
        assert flooder.restored and b"Too much input" in flooder.received
        await ann.follow_hints()
        assert not noisy.channel.is_closing()
        assert "ERROR" not in host.log


async def test_a_bug_ends_only_its_own_connection(tmp_path):
    code = "from tui.tables.chair import Chair; Chair.hint = lambda *_: 1 / 0"
    with hosting(tmp_path, patch=code) as host:
        ann, bo = [await host.guest(name, None, GUESS) for name in ("Ann", "Bo")]
        await ann.wait("h Hint")
        ann.send("h")
        assert await ann.ended() == 1
        assert ann.restored and b"hit a bug" in ann.received and b"Traceback" not in ann.received
        await bo.wait("h Hint")
        await bo.press("r", "Bo: red")
        assert "ZeroDivisionError" in host.log


@pytest.mark.parametrize("compression", ["none", "zlib@openssh.com"])
async def test_clients_get_in_with_or_without_compression_and_a_cursor_key_is_small(tmp_path, compression):
    with hosting(tmp_path) as host:
        guest = await host.guest("Ann", compression_algs=[compression])
        await guest.wait(LOBBY)
        await guest.press("l", "d Draw")
        sizes = []
        for _ in range(8):
            guest.received, before = b"", guest.text
            guest.send(RIGHT)
            await guest.wait_gone(re.escape(before))
            sizes.append(len(guest.received))
        assert min(sizes) < 400


async def test_keys_typed_while_connecting_are_kept(tmp_path):
    async def impatient(name):
        guest = await host.guest(name)
        await guest.press("t", "Family mode")

    with hosting(tmp_path) as host:
        await asyncio.gather(*map(impatient, ("Ann", "Bo", "Cy", "Dee")))
        assert "ERROR" not in host.log


@pytest.mark.parametrize("size", [9_000, 200_000])
async def test_a_large_paste_is_ignored_whole_and_the_next_key_works(tmp_path, size):
    with hosting(tmp_path) as host:
        guest = await host.guest("Ann", None, GUESS, max_pktsize=16_384)
        await guest.wait("h Hint")
        await guest.press("\x1b[200~" + "r\rb" * (size // 3) + "\x1b[201~", "Pasted text is not played")
        await guest.press("?", "Close")
    assert '"moves": 0' in run("history", "--json", "--data", tmp_path).stdout


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("K72B-F6M8 B7KQ2MXD9P KQ7P", "kq7p"),
        ("KQ7P k72bf6m8", "kq7p"),
        ("daily K72B-F6M8", "daily"),
        ("K72B-F6M8 daily 2027-01-01", "daily 2027-01-01"),
        ("K72B-F6M8 black-or-red plain", "black-or-red"),
        ("K72B F6M8", ""),
        ("K72B-F6M8 KQ7P export 234567 K72B-F6M8", "export 234567"),
    ],
)
def test_a_seat_code_goes_beside_any_shortcut(typed, words):
    shortcut = parse(typed)
    assert (shortcut.words, shortcut.code) == (words, seat_code("K72B-F6M8"))
