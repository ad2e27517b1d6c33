"""Links, proxies, a full server and security keys."""

import asyncio
import base64
import http.client
import json
import socket
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import pytest
from asyncssh.packet import String
from websockets.asyncio.client import connect

from tests.real import PATIENCE, Page, free_ports, hosting, new_key
from tui.serve.ssh.credentials import AuthorizedKeys
from tui.serve.web.site import Site


def follow(port, path):
    """Returns the status, and the path that the redirections end at."""
    for _ in range(3):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
        if response.status != 302:
            return response.status, path
        path = urljoin(path, response.headers["Location"])
    raise AssertionError("it redirects for ever")


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    (port,) = free_ports(1)
    with hosting(tmp_path_factory.mktemp("proxied"), "--web-port", port, "--url", "https://cards.test/cards") as host:
        host.web_port = port
        yield host


@pytest.mark.parametrize("prefix", ["", "/cards"])
@pytest.mark.parametrize(
    "path",
    ["/t/KQ7P", "/t/KQ7P.", "/KQ7P", "/KQ7P/", "/KQ7P!", "/t/KQ7P).", "/t/KQ7P/.", "/t/KQ7P%E2%80%9D", "/t/KQ7P_"],
)
def test_a_link_that_is_nearly_right_leads_to_the_table(proxied, prefix, path):
    assert follow(proxied.web_port, prefix + path) == (200, f"{prefix}/t/KQ7P")


@pytest.mark.parametrize("path", ["/cards", "/cards?from=chat", "/cards.", "/cards/"])
def test_the_prefix_alone_leads_to_the_lobby(proxied, path):
    assert follow(proxied.web_port, path) == (200, "/cards/")


@pytest.mark.parametrize("path", ["/help", "/cardsharp", "//KQ7P", "/t/%0d%0aX"])
def test_any_other_path_is_not_redirected(path):
    assert Site("https://cards.test/cards").corrected(path) is None


def test_a_public_url_is_warned_of_only_if_it_is_open(proxied, tmp_path):
    assert "Only the invited" in proxied.banner and "Only this machine" not in proxied.banner
    with hosting(tmp_path, "--web-port", 0, "--url", "https://cards.test", "--open") as host:
        assert "anyone who can reach" in host.banner and "Only the invited" not in host.banner


@pytest.mark.parametrize(("url", "says_private"), [("https://cards.test", False), ("localhost", True)])
def test_a_server_with_a_password_is_called_private_only_if_it_is(tmp_path, url, says_private):
    (tmp_path / "password").write_text("sesame", "utf-8")
    with hosting(tmp_path, "--web-port", 0, "--url", url, "--password-file", tmp_path / "password") as host:
        assert ("Only this machine" in host.banner) == says_private and "Warning" not in host.banner


async def test_files_are_not_players_and_a_page_too_many_is_told_why(tmp_path):
    with hosting(tmp_path, "--web-port", 0, "--max-players", 2) as host:
        port = urlsplit(host.url).port
        # A browser opens connections before it needs them.
        with socket.create_connection(("127.0.0.1", port)), socket.create_connection(("127.0.0.1", port)):
            ann = await Page.named(host.link, "Ann")
            bo = await Page.named(host.link, "Bo")
        assert await asyncio.to_thread(follow, port, "/main.js") == (200, "/main.js")
        async with connect(f"ws://127.0.0.1:{port}/socket", origin=host.url, proxy=None) as third:
            assert "limit is 2" in json.loads(await third.recv())["farewell"]
        await ann.socket.close()
        await bo.tap("Rules", "rounds")
        await Page.named(host.link, "Cy")


def test_requests_that_never_finish_are_limited_too(tmp_path):
    patch = "import tui.core.limits as limits; limits.REQUESTS_AT_ONCE, limits.REQUEST_SECONDS = 1, 600"
    with hosting(tmp_path, "--web-port", 0, patch=patch) as host:
        port = urlsplit(host.url).port
        with socket.create_connection(("127.0.0.1", port)), pytest.raises(ConnectionError):
            follow(port, "/")


def test_no_touch_required_is_named_on_a_security_key_and_means_nothing_on_another():
    kind = "sk-ssh-ed25519@openssh.com"
    ordinary = new_key()
    data = String(kind) + String(ordinary.public_data[-32:]) + String("ssh:")
    lines = [
        f"no-touch-required {ordinary.export_public_key().decode().strip()}",
        f"{kind} {base64.b64encode(data).decode()}",
        f"no-touch-required {kind} {base64.b64encode(data).decode()}",
    ]
    (complaint,) = AuthorizedKeys("keys", "\n".join(lines)).complaints
    assert "keys, line 3" in complaint and "no-touch-required" in complaint
