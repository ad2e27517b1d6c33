"""A party, with its shared screen in a real terminal and its guests in a real browser."""

import json
import re
import signal
import socket

import pytest

from rules import read_record
from tests.render.page.phones import scan
from tests.rig import DUMP, GUESS

pytestmark = pytest.mark.slow


def address_on(room, screen):
    return room.until(lambda: scan(screen.screen), lambda: f"no code to scan in\n{screen.text}")


def see(room, screen, pattern, keys=""):
    screen.send(keys)
    return room.until(lambda: screen.find(pattern), lambda: f"never saw {pattern!r} in\n{screen.text}")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
@pytest.mark.parametrize("term", ["xterm-256color", "xterm"])
def test_the_code_in_the_terminals_cells_is_the_address_beside_it(room, size, term):
    url = "https://cards.example.org/games/for-friends"
    screen = room.party("--url", url, size=size, TERM=term)
    scanned = address_on(room, screen)
    assert re.fullmatch(f"{url}/t/\\w{{4}}", scanned) and see(room, screen, f"table {scanned[-4:]}")


def test_guests_scan_give_a_name_and_play_black_or_red_with_one_who_has_no_phone(room):
    screen = room.party()
    url = address_on(room, screen)
    ann, bo = room.phone(url, "Ann"), room.phone(url, "Bo")
    see(room, screen, "(?s)Ann +here.*Bo +here")
    see(room, screen, "Name:", "a")
    see(room, screen, "Cy +here", "Cy\r")
    see(room, screen, "turn 1 of 2", "~\r")
    room.follow_hints(ann, bo, screen)
    assert all(name in screen.text for name in ("Ann", "Bo", "Cy"))

    with ann.page.expect_download() as download:
        ann.choose("Export")
    assert read_record(download.value.path().read_text("utf-8")).final().to_act is None


def test_the_shared_screen_shows_no_hand_and_no_frame_holds_anothers_or_the_seed(room):
    screen = room.party(DUMP)
    url = address_on(room, screen)
    ann, bo = room.phone(url, "Ann"), room.phone(url, "Bo")
    see(room, screen, "(?s)Ann +here.*Bo +here")
    see(room, screen, "round 1", "\r")
    for phone in (ann, bo):
        phone.tap("Draw", "you drew")
        phone.tap("Keep")
    ann.wait(r"\[Draw]")
    see(room, screen, "draw 40")

    game = room.stored_game()
    hands = game.state.view(None, open_hands=True).hands
    signs = {"C": ("♣", "clubs"), "D": ("♦", "diamonds"), "H": ("♥", "hearts"), "S": ("♠", "spades")}
    ranks = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

    def shown(text):
        return [
            sum(
                card.rank + signs[card.suit][0] in text
                or f'"{card}"' in text
                or f"{ranks.get(card.rank, card.rank)} of {signs[card.suit][1]}" in text
                for card in hand
            )
            for hand in hands
        ]

    # The terminal may have been read up to the middle of a character.
    everything = ["".join(ann.heard), "".join(bo.heard), screen.received.decode(errors="ignore")]
    assert list(map(shown, everything)) == [[6, 0], [0, 6], [0, 0]]
    assert not any(game.setup.seed in text for text in everything)


def test_only_those_with_the_code_get_in(room):
    screen = room.party()
    url = address_on(room, screen)
    stranger = room.phone(url[:-4] + "AAAA")
    stranger.wait("not this party's code")
    assert not any("values" in json.loads(frame) for frame in stranger.heard)
    stranger.answer("Party code", f" {url[-4:].lower()} ")
    stranger.answer("Your name", "Dee", "Waiting for the host")
    assert stranger.page.url.endswith(url[-7:])


def test_a_sleeping_phones_owner_is_called_by_name(room):
    screen = room.party()
    url = address_on(room, screen)
    ann, _ = room.phone(url, "Ann"), room.phone(url, "Bo")
    see(room, screen, "Bo +here")
    ann.page.context.set_offline(True)
    ann.wait("Offline")
    see(room, screen, "Ann, it is your turn!", "\r")
    assert "away" not in screen.text
    ann.page.context.set_offline(False)
    ann.wait("Ann, black or red")
    assert "Your turn" in ann.page.title() and "Offline" not in ann.text
    assert scan(screen.screen) is None and see(room, screen, "Join in", "i") and address_on(room, screen) == url


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_run_again_it_carries_on_and_the_phones_come_back_by_themselves(room, ending):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        default = taken.getsockname()[1]
        options = {"port": (), "TEST_PATCH": f"import tui.serve.web.door as usual; usual.PORTS = [{default}]"}
        screen = room.party(GUESS, **options)
        url = address_on(room, screen)
    assert f":{default}/" not in url
    ann = room.phone(url, "Ann")
    see(room, screen, "Ann +here")
    see(room, screen, "Otto", "b")
    screen.send("\r")
    said = ann.tap("Black", r"Ann said black: \w+")[0]
    if ending == "quit":
        see(room, screen, "Close the party", "q")
        screen.send("y")
    else:
        screen.process.send_signal(signal.SIGKILL)
    assert screen.ended() == (0 if ending == "quit" else -signal.SIGKILL)
    ann.wait("Trying again")

    see(room, room.party(**options), said)
    ann.wait_gone("Trying again")
    ann.tap("Red", "Ann said red")


def test_a_port_that_was_asked_for_is_not_swapped_for_another(room):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        screen = room.party(port=("--web-port", taken.getsockname()[1]))
        assert screen.ended() == 1 and "already in use" in screen.text


def test_a_guest_whose_browser_forgot_them_gets_their_seat_back_from_the_host(room):
    screen = room.party()
    url = address_on(room, screen)
    first = room.phone(url, "Ann")
    first.wait(r"\[Ready]")
    assert "[Lobby]" not in first.text
    again = room.phone(url)
    again.answer("Your name", "Ann", "choose another")
    again.answer("Your name", see(room, screen, r"type (\S+) in place", "v")[1], r"Ann\s+here")
    first.wait("another device")

    third = room.phone(url)
    third.answer("Your name", "Ann", "choose another")
    third.tap(re.compile("Ann"), "host")
    see(room, screen, "(?i)j Let")
    screen.send("j")
    third.wait(r"\[Ready]")
    again.wait("another device")
