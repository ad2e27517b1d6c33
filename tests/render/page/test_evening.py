"""A whole evening: eight phones and a television in Chromium, and the shared screen in a terminal."""

import re
import signal

import pytest

from tests.real import MOST_KEYS, Page, free_ports, hosting
from tests.render.page.pages import paged
from tests.render.page.test_party import address_on, see
from tests.rig import NAMES, guest_session, playing
from tests.tables.test_evening import gathered, play_until


@pytest.mark.slow
def test_eight_guests_call_every_card_of_two_games_outlast_a_kill_and_keep_their_night(room):
    options = {"port": ("--web-port", port := free_ports(1)[0]), "size": (120, 36)}
    screen = room.party("--preset", "quick", "--rule", "streak=1", **options)
    url = address_on(room, screen)
    see(room, screen, f"TV: +127.0.0.1:{port}/t/\\w{{4}}/screen")
    tv = room.phone(f"{url}/screen", size=(1280, 720), touch=False)
    phones = {name: room.phone(url, name, reduced_motion="reduce") for name in NAMES[:8]}
    tv.wait("(?s)8 of 12 seats.*Hana")
    right_calls, calls = dict.fromkeys(phones, 0), dict.fromkeys(phones, 0)

    def play_a_game(number):
        tv.wait("is guessing")
        for moves in range(MOST_KEYS):
            room.until(lambda moves=moves: len(room.stored_game(number).moves) == moves, lambda: tv.text)
            state = room.stored_game(number).state
            if state.to_act is None:
                return
            guesser = state.players[state.to_act]
            if state.streak:
                phones[guesser].tap("Pass")
                continue
            phones[guesser].wait(f"{guesser}, black or red")
            for name, phone in phones.items():
                if name != guesser:
                    says_red = (NAMES.index(name) + moves) % 3 == 0
                    phone.wait(f"(?s){guesser} is guessing(?!.*You say)")
                    phone.tap("Red" if says_red else "Black", "You say")
                    calls[name] += 1
                    right_calls[name] += says_red == state.pile[0].red
            room.until(lambda: tv.page.locator(".side li[class='']").count() == 7, lambda: tv.text)
            phones[guesser].tap("Red")

    screen.send("\r")
    play_a_game(1)
    phones["Bo"].tap("Laugh")
    tv.page.get_by_label("laughs").wait_for()

    screen.process.send_signal(signal.SIGKILL)
    screen.ended()
    phones["Ann"].wait("Offline")
    screen = room.party(**options)
    see(room, screen, "Scoreboard|Rematch")
    for phone in (*phones.values(), tv):
        phone.wait_gone("Offline")
    see(room, screen, "Rematch", "" if screen.find("Rematch") else "\r")
    screen.send("~\r")
    play_a_game(2)

    see(room, screen, "That was the night", ".")
    tv.wait("(?s)That was the night.*Best caller")
    for name, phone in phones.items():
        phone.wait(f"(?s)Your night, {name}.*in 2 games.* {right_calls[name]} of {calls[name]} calls right")
    screen.send("q")
    assert screen.ended() == 0
    for name, phone in phones.items():
        assert re.search(f"{name}: .* {right_calls[name]} of {calls[name]} calls right", screen.text)
        phone.wait(f"(?s)Your night, {name}.*yours to keep")
    with phones["Cy"].page.expect_download() as download:
        phones["Cy"].tap("Save")
    assert "Your night, Cy" in download.value.path().read_text("utf-8")


async def test_a_television_passes_the_servers_gate_and_its_keys_and_taps_do_nothing(tmp_path):
    (tmp_path / "password").write_text("sesame", "utf-8")
    with hosting(tmp_path, "--web-port", 0, "--password-file", tmp_path / "password") as host:
        guest = await host.guest("Ann", password="sesame")
        await guest.wait("With friends")
        code = (await guest.press("n", r"/t/(\w{4})"))[1]
        tv = await Page.open(host.link, table=code, place="screen")
        await tv.wait("Password")
        assert not tv.values
        await tv.send("answer", "Password", "sesame")
        await tv.wait(f"/t/{code}")
        for message in (["key", "q"], ["key", "?"], ["tap", "help", tv.state["view"]]):
            await tv.send(*message)
        await guest.press("b", "Otto")
        await tv.wait("Otto")
        assert "2 of 8 seats" in tv.words and not tv.state["question"]

        lost = await Page.open(host.link, table="BBBB", place="screen")
        await lost.wait("Password")
        await lost.send("answer", "Password", "sesame")
        await lost.wait("no table BBBB")
    assert "Traceback" not in host.log


async def test_a_watchers_address_still_says_so_once_the_night_is_over():
    directory, table, ann, *_ = gathered()
    play_until(table)
    watcher = guest_session(directory, "Dee")
    app = paged(None, watcher, lambda session: session.lobby.join("T000", watch=True))
    async with playing(app) as hands:
        ann.end_night()
        await hands.wait(1)
        assert app.top.view.night_is_over and app.sent.state["seat"] == ["T000", True]
