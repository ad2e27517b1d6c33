"""A pupil's card opens that pupil's Sums, and nothing else."""

import json
import re
import string

import pytest

from tests.real import PATIENCE, Page, hosting, new_key, run
from tests.rig import app_of, at_keyboard, choose_child, guest_session, new_directory, new_store, playing
from tests.session.test_invitation import QUICK_GUESSES
from tests.session.test_names import do_sums, listed, owner
from tui.people.person import Credential
from tui.session.door import PAGE_CARD_DOOR, SSH_CARD_DOOR, SSH_DOOR, TABLET_DOOR


def cards(folder, *words):
    lines = owner(folder, "players", *words, "--json").splitlines()
    return {card["name"]: card["code"] for card in map(json.loads, lines)}


@pytest.mark.parametrize("door", [SSH_DOOR, SSH_CARD_DOOR, PAGE_CARD_DOOR])
async def test_no_key_leads_out_of_sums_or_to_another_child(tmp_path, door):
    code = cards(tmp_path, "add", "Kim")["Kim"]
    directory = new_directory(new_store(tmp_path))
    async with playing(app_of(guest_session(directory, "anyone", "the school's key", code, door=door))) as hands:
        assert "Kim" in hands.text and "Who" not in hands.text and "Lobby" not in hands.text
        for key in (*string.ascii_lowercase.replace("q", ""), "escape", "tab", "?"):
            await hands.press(key)
            assert hands.page in ("Sums", "Progress", "Help"), key
            await hands.press("escape", "escape")
            assert (hands.page, hands.app.session.player.name) == ("Sums", "Kim")
    assert [(person["name"], person["keys"]) for person in listed(tmp_path)] == [("Kim", [])]


async def test_it_leaves_nothing_on_the_device_that_opens_more(tmp_path):
    code, key = cards(tmp_path, "add", "Kim")["Kim"], new_key()
    with hosting(tmp_path, "--web-port", 0, patch=QUICK_GUESSES) as host:
        await (await host.stranger("kim", key, f"sums {code}")).wait("Sums.*Kim")
        await (await host.stranger("kim", key)).wait("Invitation or code")
        page = await Page.open(host.url, place="sums", fragment=code)
        await page.wait("Kim")
        assert not page.state["token"] and not page.state["ticket"]
        page = await Page.open(host.url, token=code)
        await page.wait("Kim")
        assert "Play" not in page.buttons and "Hint" in page.buttons
        await (await Page.open(host.url, place="sums")).wait("Scan your card")


async def test_it_needs_no_password_at_either_door(tmp_path):
    (tmp_path / "password").write_text("sesame", "utf-8")
    code = cards(tmp_path, "add", "Kim")["Kim"]
    with hosting(tmp_path, "--web-port", 0, "--password-file", tmp_path / "password") as host:
        page = await Page.open(host.url, place="sums", fragment=code)
        await page.wait("Kim")
        assert not page.state["ticket"]
        await (await host.stranger("kim", password=code)).wait("Sums.*Kim")


async def test_new_cards_end_the_old_ones_even_where_they_are_open(tmp_path):
    old = cards(tmp_path, "add", "Ada", "Kim")
    with hosting(tmp_path, "--web-port", 0, patch=QUICK_GUESSES) as host:
        page = await Page.open(host.url, place="sums", fragment=old["Ada"])
        await page.wait("Ada")
        new = cards(tmp_path, "cards", tmp_path / "ada.html", "--url", host.url, "ada")
        await page.wait("This card no longer works")
        assert page.state["shut_out"]
        await (await Page.open(host.url, place="sums", fragment=old["Ada"])).wait("This card no longer works")
        async with host.connect("ada") as connection:
            refused = await connection.run(f"plain sums {old['Ada']}", timeout=PATIENCE)
        assert "This card no longer works" in refused.stderr
        for name, code in (old | new).items():
            await (await Page.open(host.url, place="sums", fragment=code)).wait(name)
    everyone = cards(tmp_path, "cards", tmp_path / "all.html", "--url", "a.test")
    assert re.findall(r"/sums#([\w-]+)", (tmp_path / "all.html").read_text("utf-8")) == list(everyone.values())
    assert list(everyone) == [person["name"] for person in listed(tmp_path)] == ["Ada", "Kim"]


def test_a_pupil_is_not_mistaken_for_a_guests_child_of_the_same_name(tmp_path):
    directory = new_directory(new_store(tmp_path))
    parent = guest_session(directory, "Ann")
    child = choose_child(parent, "Mia")
    do_sums(parent, 3, child)
    cards(tmp_path, "add", "Mia")
    code = owner(tmp_path, "players", "code", "Mia").strip()
    pupil = guest_session(directory, "", None, code, door=PAGE_CARD_DOOR).player
    assert pupil is not child and pupil.is_pupil
    refusal = run("players", "rename", "Mia", "Mia B", "--data", tmp_path).stderr
    assert "give a handle" in refusal and child.handle in refusal and pupil.handle in refusal


def test_a_new_invitation_ends_a_tablets_link(tmp_path):
    directory = new_directory(store := new_store(tmp_path))
    child = choose_child(at_keyboard(store), "Mia")
    store.people.change_credentials(child, add=[Credential("tablet", "J8Q3-6B2B")])
    assert guest_session(directory, "", None, "J8Q3-6B2B", door=TABLET_DOOR).player is child
    owner(tmp_path, "invite", "--new")
    directory.venue.follow_store()
    assert "Scan the code" in directory.dismissed[-1][1] and not child.credentials


def test_a_child_of_the_keyboard_who_has_a_card_is_not_added_again(tmp_path):
    store = new_store(tmp_path)
    choose_child(at_keyboard(store), "Mia")
    store.close()
    cards(tmp_path, "cards", tmp_path / "mia.html", "--url", "http://127.0.0.1:8080", "Mia")
    assert "is taken" in run("players", "add", "Mia", "--data", tmp_path).stderr


async def test_a_card_beside_a_table_or_a_game_still_opens_only_sums(tmp_path):
    code = cards(tmp_path, "add", "Kim")["Kim"]
    with hosting(tmp_path) as host:
        for shortcut in ("ZZZZ", "black-or-red", "daily"):
            await (await host.stranger("kim", command=f"{code} {shortcut}")).wait("Sums.*Kim")


def test_a_name_in_the_place_of_the_file_ends_nobodys_card(tmp_path):
    code = cards(tmp_path, "add", "Ada", "Kim")["Kim"]
    done = run("players", "cards", "Ada", "--url", "a.test:8080", "--data", tmp_path, cwd=tmp_path)
    assert done.returncode and "Ada is someone's name" in done.stderr and not (tmp_path / "Ada").exists()
    directory = new_directory(new_store(tmp_path))
    assert guest_session(directory, "anyone", None, code, door=SSH_CARD_DOOR).player.name == "Kim"


@pytest.mark.parametrize(
    ("url", "said", "is_printed"),
    [("http://0.0.0.0:8080", "only for --host", False), ("192.168.1.23", "lead to port 80", True)],
)
def test_an_address_that_no_tablet_would_reach_is_pointed_out(tmp_path, url, said, is_printed):
    done = run("players", "add", "Ada", "--cards", tmp_path / "cards.html", "--url", url, "--data", tmp_path)
    assert said in done.stderr and (tmp_path / "cards.html").exists() == is_printed


@pytest.mark.parametrize(("first", "is_told"), [("First name", False), ("Sam Student", True)])
def test_a_heading_that_may_be_a_child_is_not_dropped_in_silence(tmp_path, first, is_told):
    done = run("players", "add", f"{first}\nZed", "--data", tmp_path)
    assert ("taken for a heading" in done.stderr, [each["name"] for each in listed(tmp_path)]) == (is_told, ["Zed"])


def test_the_class_table_tells_namesakes_apart(tmp_path):
    cards(tmp_path, "add", "Ada", "Kim")
    choose_child(at_keyboard(store := new_store(tmp_path)), "Ada")
    store.close()
    table = owner(tmp_path, "progress", "--all")
    assert len(set(re.findall(r"Ada \(id:\d+\)", table))) == 2 and "Kim (" not in table
