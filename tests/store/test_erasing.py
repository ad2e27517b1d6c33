"""Erasing a person. What must be gone is searched for in the bytes of every file."""

import json
import shutil
import subprocess

import pytest

from rules import read_record
from tests.real import PLAIN, environment, hosting, new_key, run
from tests.rig import at_keyboard, chair_at, choose_child, guest_app, make_app, new_directory, new_store, playing
from tests.session.test_names import do_sums, listed, owner
from tests.store.test_formats import THEN, opened, server
from tests.store.test_store import DATA
from tests.tables.test_evening import gathered, play_until, restarted, tonight, walk_in
from tui.people.codes import hashed
from tui.store import FILE_NAME


@pytest.fixture
def folder(tmp_path):
    shutil.copy(DATA / "store-v2-used.db", tmp_path / FILE_NAME)
    return tmp_path


def traces(folder, *words):
    held = {path.name: path.read_bytes().lower() for path in folder.iterdir() if path.is_file()}
    return [(name, word) for name, data in held.items() for word in words if word.lower().encode() in data]


def secrets_of(name):
    ways = [way for way in THEN["ways_in"] if way["name"] == name]
    return [way["secret"] if way["kind"] in ("key", "tablet link") else hashed(way["secret"]) for way in ways]


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("Isaura", ["cartas"]),
        ("Zephyrine", ["Osvaldo", "from the attic", "New name, same cards"]),
        ("Fenwick", ["Wendeline", "nice take"]),
        ("Halvard", ["Joaquim"]),
        ("Anselm", []),
        ("Tobiah", []),
        ("Leontyne", ["Thaddeus"]),
        ("Annika", []),
        ("Jolanta", ["crisps"]),
        ("Valdemar", []),
        ("Ulrich", ["deal already"]),
    ],
)
def test_nothing_of_them_is_left_in_any_file_and_everyone_else_is_as_they_were(folder, name, others):
    words = [name, *others, *secrets_of(name)]
    opened(folder).close()
    assert {word for _, word in traces(folder, *words)} == set(words)
    before = {person["handle"]: person for person in listed(folder)}

    owner(folder, "players", "remove", name, "--yes")

    assert traces(folder, *words) == []
    after = listed(folder)
    assert [person for person in after if person != before[person["handle"]]] == []
    assert len(after) == len(before) - (3 if name == "Halvard" else 1)
    store = opened(folder)
    games = [store.games.load(game.id) for game in store.games.every(pytest.fail)]
    assert len(games) > 15 and "Q6QF" in server(store).tables


def test_another_players_game_keeps_its_moves_and_has_a_neutral_name(folder):
    owner(folder, "players", "remove", "Jolanta", "Lysander", "--yes")
    record, was = read_record(owner(folder, "export", "24")), read_record(THEN["records"]["24"])
    assert record.setup.players == ("Someone", "Someone 2", "Marisol", "Valdemar", "Rosalba")
    assert record.final().scores == was.final().scores


@pytest.mark.parametrize(("typed", "is_erased"), [("", False), ("n\n", False), ("y\n", True)])
def test_it_says_what_will_go_and_asks(folder, typed, is_erased):
    command = [*PLAIN, "players", "remove", "Halvard", "--data", folder]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=environment())
    assert all(word in done.stdout for word in ("Halvard", "Nuala", "Joaquim", "[y/N]"))
    assert (done.returncode == 0, "Halvard" not in json.dumps(listed(folder))) == (is_erased, is_erased)


def test_one_unknown_name_erases_nobody(folder):
    assert "nobody here is called" in run("players", "remove", "Isaura", "Nemo", "--yes", "--data", folder).stderr
    assert "give a handle" in run("players", "remove", "Dagny", "--yes", "--data", folder).stderr
    assert "Isaura" in json.dumps(listed(folder))


async def test_it_works_while_they_play_on_a_running_server(tmp_path):
    key = new_key()
    with hosting(tmp_path) as host:
        ann = await host.guest("Ann", new_key())
        await ann.wait("With friends")
        code = (await ann.press("n", r"with the code +(\w{4})"))[1]
        guest = await host.guest("Quillon", key, code)
        await guest.wait("Waiting for Ann")
        await guest.press("c", "Say")
        guest.send("my secret word\r")
        await ann.wait("my secret word")
        await ann.press("\r", "h Hint")

        owner(tmp_path, "players", "remove", "Quillon", "--yes")

        await guest.ended()
        assert b"erased" in guest.received
        await ann.wait_gone("Quillon|secret word")
        ann.send("\x03")
        await ann.ended()
        assert traces(tmp_path, "Quillon", "secret word", key.get_fingerprint()) == []
        await (await host.stranger("Eve", key)).wait("Invitation or code")


async def test_a_guest_erases_themselves_under_me(tmp_path):
    directory = new_directory(new_store(tmp_path))
    app = guest_app(directory, "Quillon")
    do_sums(app.session, 2)
    app.session.lobby.play(app.session.lobby.config(app.session.lobby.last_game))
    async with playing(app) as hands:
        await hands.press("escape", "m", "x")
        await hands.type("quillon")
        await hands.press("y")
    assert "erased" in directory.dismissed[-1][1] and traces(tmp_path, "Quillon") == []


async def test_a_parent_erases_their_own_child_and_nobody_elses(tmp_path):
    store = new_store(tmp_path)
    choose_child(at_keyboard(store), "Tobiah")
    directory = new_directory(store)
    app = guest_app(directory, "Ann")
    choose_child(app.session, "Xiomara")
    async with playing(app) as hands:
        await hands.press("m", "x")
        await hands.type("Tobiah")
        assert "neither your name nor" in hands.text
        await hands.press("escape", "x")
        await hands.type("Xiomara")
        await hands.press("y")
        assert "Erased" in hands.text and traces(tmp_path, "Xiomara") == []
    async with playing(make_app(store=store)) as hands:
        await hands.press("m", "x")
        await hands.type("Tobiah")
        await hands.press("y")
        assert traces(tmp_path, "Tobiah") == []


def erase(directory, *names):
    store = directory.store
    store.erase([store.people.holder_of(name) for name in names])
    directory.follow_people()


def test_someone_who_is_erased_in_mid_game_comes_back_into_no_tally():
    directory, table, ann, _, _ = gathered()
    play_until(table, lambda state: state.to_act == 2)
    erase(directory, "Bo")
    assert set(tonight(ann)) == {"Ann", "Cy"}
    play_until(table)
    assert set(tonight(ann)) == {"Ann", "Cy"}
    assert set(tonight(chair_at(restarted(directory)[1]))) == {"Ann", "Cy"}


def test_a_game_whose_people_are_all_erased_leaves_its_table():
    directory, table, *_ = gathered(names=("Ann", "Bo"))
    play_until(table)
    cy = walk_in(directory, "Cy")
    erase(directory, "Ann", "Bo")
    assert table.match is None and tonight(cy) == {}
