"""What the browser door does with requests and messages that no page of ours would send."""

import asyncio
import http.client
import json
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import suppress

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.real import PATIENCE, ROOT, Page, hosting
from tui.core.refusal import Refused
from tui.render.page.messages import Given, Malformed, parse
from tui.serve.web import site


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("door"), "--web-port", 0) as host:
        yield host


def get(host, path, **headers):
    connection = http.client.HTTPConnection(host.url.removeprefix("http://"), timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def test_only_our_own_files_are_served_each_under_a_strict_policy(host):
    for path in ("/", "/t/KQ7P", "/main.js", "/kinds/card.js", "/?from=chat"):
        status, headers, body = get(host, path)
        policy = headers["Content-Security-Policy"]
        assert status == 200 and body and "default-src 'none'" in policy and "unsafe" not in policy
    for path in (
        "/../door.py",
        "/%2e%2e/door.py",
        "//etc/passwd",
        "/page/main.js",
        "/t/",
        "/t/A/B",
        "/cardtable.db",
        "/types.d.ts",
    ):
        assert get(host, path)[0] == 404
    assert get(host, "/main.js", **{"If-None-Match": get(host, "/main.js")[1]["ETag"]})[0] == 304


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        (socket.gethostname(), 200),
        ("rebound.test", 421),
        ("127.0.0.1.test", 421),
    ],
)
def test_it_answers_only_to_its_own_names(host, name, status):
    assert get(host, "/", Host=name)[0] == status


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", "http://127.0.0.1:1"])
async def test_another_sites_page_gets_no_socket(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await Page.open(host.link, origin=origin)


BAD = {
    "not json": "{",
    "bytes": b"\xff\xfe",
    "nested": "[" * 4000,
    "no such kind": '["exec", "x"]',
    "wrong fields": '["tap", 1, 2, 3]',
    "half a character": '["key", "\\ud800"]',
    "a second hello": '["hello", "", true, true, "", false, "", "", ""]',
    "oversized": json.dumps(["key", "x" * 9000]),
    "huge": "x" * 5_000_000,
}


@pytest.mark.parametrize("case", [*BAD, "a flood", "a flood of pings"])
async def test_a_bad_message_ends_that_connection_alone(host, case):
    bystander, other = [await Page.named(host.link, f"{name} {case[-9:]}") for name in ("Ann", "Bo")]
    with pytest.raises(ConnectionClosed):
        for _ in range(1 if case in BAD else 100_000):
            await (other.socket.ping() if "pings" in case else other.socket.send(BAD.get(case, '["key", "right"]')))
        await other.wait("it never comes")
    await bystander.tap("Rules", "rounds")
    await bystander.socket.close()
    assert "bug" not in host.log


async def test_odd_keys_and_taps_harm_nothing(host):
    page = await Page.named(host.link, "Odd")
    for message in (
        ["key", ""],
        ["key", "\0"],
        ["key", "ctrl+z"],
        ["tap", "app.quit", page.state["view"]],
        ["tap", "", -9],
        ["answer", "", ""],
    ):
        await page.send(*message)
    await page.tap("Rules", "rounds")
    await page.socket.close()


def test_the_policy_names_the_socket_and_a_guest_on_the_wifi_is_given_another_name_to_try(host):
    _, headers, body = get(host, "/", Host="192.168.1.23:8080")
    assert "ws://192.168.1.23:8080" in headers["Content-Security-Policy"].split()
    assert b'.local">' in body
    assert b'.local">' not in get(host, "/", Host="localhost")[2]


async def test_the_page_of_the_last_release_is_told_to_reload(host):
    async with connect(f"ws{host.url.removeprefix('http')}/socket", origin=host.url, proxy=None) as old:
        await old.send('["hello", "0123abcd", true, true, "", false, "", "", "", ""]')
        assert "reload" in json.loads(await old.recv())


@pytest.mark.slow
async def test_a_page_that_stops_reading_costs_bounded_memory_and_catches_up(tmp_path):
    patch = """
import tui.core.limits as limits, tui.serve.flow as flow, logging
limits.BACKLOG, limits.SILENCE_SECONDS = 20_000, 600
limits.key_bucket = lambda: limits.Bucket(1e9, 1e9)
wait = flow.RemoteLink._wait_for_reader
def noted(link):
    logging.getLogger("cardtable").info("stalled at %d.", link._wire.unsent())
    wait(link)
flow.RemoteLink._wait_for_reader = noted
"""
    with hosting(tmp_path, "--web-port", 0, patch=patch) as host:
        page = await Page.named(host.link, "Ann")
        page.socket.transport.pause_reading()
        deadline = time.monotonic() + 4 * PATIENCE
        while host.log.count("stalled") < 3:
            assert time.monotonic() < deadline
            await page.send("key", "ctrl+l")
            await asyncio.sleep(0.01)
        await page.send("key", "o")
        backlogs = [int(line.split()[-1][:-1]) for line in host.log.splitlines() if "stalled" in line]
        assert max(backlogs) < 20_000 + 200_000
        page.socket.transport.resume_reading()
        await page.wait("rounds")


async def test_both_doors_share_one_limit_and_one_queue_of_wrong_guesses(tmp_path):
    (tmp_path / "password").write_text("sesame", "utf-8")
    patch = "import tui.core.limits as l; l.WRONG_GUESS_SECONDS, l.LONGEST_QUEUE_SECONDS = 600, 1"
    with hosting(
        tmp_path, "--web-port", 0, "--max-players", 3, "--password-file", tmp_path / "password", patch=patch
    ) as host:
        guest = await host.guest("Ann", password="sesame")
        await guest.wait("Quit")
        first, second = await Page.open(host.link), await Page.open(host.link)
        for page in (first, second):
            await page.wait("Password")
        async with connect(f"ws{host.url.removeprefix('http')}/socket", origin=host.url, proxy=None) as fourth:
            assert "limit is 3" in await fourth.recv()
        await first.send("answer", "Password", "wrong")
        await first.send("ping")
        await first.hear()
        await second.send("answer", "Password", "sesame")
        await second.wait("too many wrong guesses")
        await second.socket.close()
        while len(psutil.Process(host.process.pid).net_connections()) > 4:
            await asyncio.sleep(0.01)
        with pytest.raises(Exception, match=r"Permission denied|wrong passwords"):
            await host.connect("Bo", password="sesame")


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists)


@given(
    st.binary()
    | st.text()
    | st.builds(
        lambda kind, rest: json.dumps([kind, *rest]), st.sampled_from(["tap", "key", "hello", []]), st.lists(JSON)
    )
)
def test_the_parser_gives_a_message_or_says_malformed(message):
    with suppress(Malformed):
        assert isinstance(parse(message), Given)


def test_a_url_is_taken_as_people_type_it_or_refused():
    assert [site.parse_url(text) for text in ("cards.lan:8080/", " HTTPS://a.org/x/")] == [
        "http://cards.lan:8080",
        "https://a.org/x",
    ]
    for text in ("", "ftp://a.org", "http://a.org:port", "http://a.org/?x", "http://[", "http://me@a.org"):
        with pytest.raises(Refused, match="--url takes"):
            site.parse_url(text)


def test_a_forwarded_address_is_believed_only_from_a_proxy_that_the_owner_named():
    proxied, plain = site.Site("https://a.org", given=True), site.Site("http://127.0.0.1:1")
    assert proxied.caller("127.0.0.1", "10.0.0.1, 192.0.2.7") == "192.0.2.7"
    assert (
        proxied.caller("192.0.2.9", "10.0.0.1") == "192.0.2.9" and plain.caller("127.0.0.1", "10.0.0.1") == "127.0.0.1"
    )


def test_local_play_imports_none_of_it():
    code = "import sys, tui.cli.play, tui.cli.here, tui.screens.lobby.screen; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", cwd=ROOT, check=True
    ).stdout
    assert "tui.app.card_table" in loaded and not {"websockets", "segno", "psutil", "tui.serve.web"} & {*loaded.split()}


async def test_it_works_from_a_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed := tmp_path / "installed")
    start = f"import sys; sys.path.insert(0, {str(installed)!r}); import tui.cli"
    start += f"; assert {str(installed)!r} in tui.__file__; tui.cli.main()"
    with hosting(tmp_path / "data", "--web-port", 0, command=[sys.executable, "-c", start]) as host:
        folder = ROOT / "tui/render/page/static"
        for file in (*folder.rglob("*.js"), *folder.rglob("*.css"), folder / "vendor/preact-licence.txt"):
            assert get(host, f"/{file.relative_to(folder).as_posix()}")[2] == file.read_bytes()
        page = await Page.named(host.link, "Ann")
        # This deal is not seeded, and may win the round at once.
        await page.tap("Play", '"(Hint|Deal)"')
