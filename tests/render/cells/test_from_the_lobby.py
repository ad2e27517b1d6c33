"""A real terminal: what the lobby starts, and today's deal by its command and its shortcut."""

import re
import socket
from urllib.request import ProxyHandler, build_opener

import filelock
import psutil

from tests.real import DOWN, Terminal, hosting


def with_friends(folder, row, **options):
    terminal = Terminal("--host", "127.0.0.1", "--data", folder, **options)
    terminal.wait("With friends")
    terminal.press(DOWN + "\r", "On this network")
    terminal.press(DOWN * row + "\r", "Only this machine will be able to connect")
    terminal.send("y")
    return terminal


def listening(terminal):
    return [each.laddr for each in psutil.Process(terminal.process.pid).net_connections() if each.status == "LISTEN"]


def test_on_their_phones_starts_the_party(tmp_path):
    with with_friends(tmp_path, 1, TEST_PATCH="import tui.serve.web.door as usual; usual.PORTS = []") as terminal:
        url = terminal.wait(r"http://127\.0\.0\.1:\d+/t/\w{4}")[0]
        assert "Dump the Black" in terminal.text and [address.ip for address in listening(terminal)] == ["127.0.0.1"]
        assert b"Card Table" in build_opener(ProxyHandler({})).open(url).read()
        terminal.send("q")
        assert terminal.ended() == 0 and terminal.as_found


def test_over_ssh_starts_the_server_at_a_table_on_a_port_that_is_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual = taken.getsockname()[1]
        patch = f"import tui.cli.arguments as arguments; arguments.SSH_PORT = {usual}"
        with with_friends(tmp_path, 2, TEST_PATCH=patch) as terminal:
            port = int(terminal.wait(r"ssh -t -p (\d+) \S*127\.0\.0\.1 \w{10} \w{4}")[1])
            assert port != usual and listening(terminal) == [("127.0.0.1", port)]


def test_a_party_that_cannot_start_comes_back_to_the_lobby_with_the_reason(tmp_path):
    with filelock.FileLock(tmp_path / "server.lock"), with_friends(tmp_path, 1) as terminal:
        terminal.wait("(?s)Today's deal.*Another server is using")


def test_the_daily_command_opens_todays_deal(tmp_path):
    with Terminal("daily", "--data", tmp_path) as terminal:
        terminal.wait("hard bot · today's deal")


async def test_daily_after_the_host_opens_todays_deal(tmp_path):
    with hosting(tmp_path) as host:
        guest = await host.guest("Ann", command="Daily")
        assert re.search("Otto", (await guest.wait("(?s)today's deal.*Quit|today's deal.*Lobby"))[0])


def test_far_away_remembers_the_address_which_the_invitation_names_and_lets_the_host_change(tmp_path):
    patch = "import tui.cli.arguments as arguments; arguments.SSH_PORT = 0"
    for typed in ("cards.example.org:41022", ""):
        with Terminal("--host", "127.0.0.1", "--data", tmp_path, TEST_PATCH=patch) as terminal:
            terminal.wait("With friends")
            terminal.press(DOWN + "\r", "Far away")
            terminal.press(DOWN * 3 + "\r", "Through a relay")
            terminal.press(DOWN + "\r", "Your address:")
            terminal.press(f"{typed}\r", "i Invite")
            terminal.press("i", r"(?s)ssh -t -p 41022 NAME@cards.example.org \w{10} \w{4}.*has\s+not\s+been\s+checked")
            if not typed:
                terminal.press("a", "Your address:")
                terminal.press("[::2]:7\r", "ssh -t -p 7 NAME@::2 ")
