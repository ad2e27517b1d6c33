"""`serve --via`, through a real OpenSSH server on loopback; and `--address`."""

import asyncio
import re
import socket
import subprocess

import asyncssh
import pytest

from tests.real import PLAIN, environment, hosting
from tests.rig import DUMP, at_once, guest_login, guest_session, hang_up, new_directory
from tests.serve.relays import Sshd, listens, until
from tui.core.refusal import Refused
from tui.serve.whereabouts import Address, parse_address
from tui.session.admission import RELAYED
from tui.session.gate import Gate


def through(relay, folder, **options):
    return hosting(folder / "data", "--via", options.pop("to", relay.destination), path=relay.path, **options)


def refusal(folder, destination, path):
    command = [*PLAIN, "serve", "--host", "127.0.0.1", "--port", "0", "--data", folder, f"--via={destination}"]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment(PATH=path), stdin=subprocess.DEVNULL
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return line


async def test_a_whole_game_is_played_through_a_relay_that_is_killed_in_the_middle(tmp_path):
    with Sshd(tmp_path / "relay") as relay, through(relay, tmp_path, to="relay") as host:
        assert f"ssh -t -p {host.port} NAME@127.0.0.1 {host.invitation}" in host.banner
        key = asyncssh.generate_private_key("ssh-ed25519")
        ann = await host.guest("Ann", key, DUMP)
        await ann.wait("d Draw")
        await ann.press("d", "k Keep")
        relay.kill()
        relay.start()
        await asyncio.to_thread(until, lambda: "forwards port" in host.log)
        ann = await host.stranger("Ann", key)
        await ann.wait("k Keep")
        await ann.follow_hints()
        assert re.search(r"relay @?\S* ?'Ann' joined", host.log)
        host.process.kill()
        await asyncio.to_thread(until, lambda: not listens("127.0.0.1", host.port))


@pytest.mark.slow
def test_the_next_run_has_the_same_port_and_a_port_that_is_lost_is_replaced_and_printed(tmp_path):
    patch = "import tui.serve.ssh.relay as relay; relay._FIRST_RETRY_SECONDS = 0.01"
    with Sshd(tmp_path / "relay") as relay:
        with through(relay, tmp_path) as first:
            first.process.terminate()
            assert first.process.wait() == 0
        until(lambda: not listens("127.0.0.1", first.port))
        with through(relay, tmp_path, patch=patch) as host:
            assert host.port == first.port
            relay.kill()
            until(lambda: not listens("127.0.0.1", host.port))
            with socket.create_server(("127.0.0.1", host.port)):
                relay.start()
                line = next(line for line in host.process.stdout if "ssh -t" in line)
                port = int(re.search(r"-p (\d+)", line)[1])
                assert port != host.port and host.invitation in line and listens("127.0.0.1", port)


def test_a_relay_that_listens_only_on_its_own_loopback_is_found_out(tmp_path):
    with Sshd(tmp_path / "relay", address="127.0.0.2") as relay, through(relay, tmp_path) as host:
        assert "GatewayPorts clientspecified" in host.banner and "does not work" in host.banner


@pytest.mark.parametrize(
    ("setting", "cause"), [("AllowTcpForwarding no", "refused to forward"), ("DenyUsers *", "refused the login")]
)
def test_a_refusal_is_one_clear_line(tmp_path, setting, cause):
    with Sshd(tmp_path / "relay", setting) as relay:
        assert cause in refusal(tmp_path, relay.destination, relay.path)


@pytest.mark.slow
def test_so_is_a_missing_ssh_a_relay_that_is_down_and_a_destination_that_is_an_option(tmp_path):
    relay = Sshd(tmp_path / "relay")
    assert "install OpenSSH" in refusal(tmp_path, relay.destination, str(tmp_path))
    assert "Connection refused" in refusal(tmp_path, relay.destination, relay.path)
    assert "--via takes" in refusal(tmp_path, f"-oProxyCommand=touch {tmp_path}/ran", relay.path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
async def test_relayed_guests_are_not_exempt_from_the_limit_on_one_address(tmp_path):
    patch = "import tui.core.limits as limits; limits.CONNECTIONS_AN_ADDRESS = 2"
    with Sshd(tmp_path / "relay") as relay, through(relay, tmp_path, patch=patch) as host:
        for name in ("Ann", "Bo"):
            await (await host.guest(name)).wait("With friends")
        with pytest.raises(asyncssh.DisconnectError, match="at most 2 connections"):
            await host.guest("Cy")


async def test_a_strangers_wrong_guesses_at_a_relay_shut_out_nobody_who_is_known_or_invited():
    directory = new_directory()
    code = hang_up(guest_session(directory, "Ann", None))
    gate = directory.venue.gate = Gate(directory.clock, invitation=lambda: "B7KQ2MXD9P")
    strangers = [asyncio.create_task(gate.guess(RELAYED, lambda: None)) for _ in range(30)]
    await asyncio.sleep(0)
    assert isinstance(strangers[-1].exception(), Refused)
    for name, holds in (("Ann", {"code": code}), ("Bo", {"invitation": "B7KQ2MXD9P"})):
        login = guest_login(directory, name, None, address=RELAYED, **holds)
        at_once(login.arrive())
        assert login.session.person.name == name
    directory.clock.advance(60)
    await asyncio.gather(*strangers, return_exceptions=True)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("a.example.org", ("a.example.org", 0)),
        (" 100.64.0.7:22 ", ("100.64.0.7", 22)),
        ("[::2]:9", ("::2", 9)),
        ("::2", ("::2", 0)),
    ],
)
def test_an_address_is_a_host_and_perhaps_a_port(text, address):
    assert parse_address(text) == Address(*address)


@pytest.mark.parametrize("text", ["", "a b", "a;b", "-oX", "me@a.org", "a.org:0", "a.org:70000", "http://a.org"])
def test_nothing_else_gets_into_a_line_that_friends_will_run(text):
    with pytest.raises(Refused):
        parse_address(text)


def test_the_invitation_has_the_address_that_is_given_and_says_that_it_is_unchecked(tmp_path):
    with hosting(tmp_path, "--address", "cards.example.org:2200") as host:
        assert "ssh -t -p 2200 NAME@cards.example.org " in host.banner and "not been checked" in host.banner


def test_with_no_address_it_has_one_that_the_network_can_reach(tmp_path):
    patch = "import tui.cli.serve as serve; serve.ALL_INTERFACES = ('127.0.0.1',)\n"
    patch += "serve.room_addresses = lambda: ['192.168.1.23']"
    with hosting(tmp_path, patch=patch) as host:
        assert "NAME@192.168.1.23 " in host.banner and "own network" in host.banner
