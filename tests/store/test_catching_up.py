"""Whatever was shown is saved once saving is possible again, whenever and however the store failed."""

import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from rules import Move
from tests.real import IS_UNIX
from tests.rig import GUESS, at_keyboard, at_once, config, guest_session, new_directory, new_store
from tests.screens.scenes import finish_todays_deal
from tui.daily.tries import tries_of
from tui.store import FILE_NAME, Store
from tui.tables.table import carry_on


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(folder):
    """No file may grow, or be written at all."""
    resource = pytest.importorskip("resource", reason="needs Unix, to limit the size of files")
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def unreadable(folder):
    (folder / FILE_NAME).rename(folder / "aside")
    (folder / FILE_NAME).write_text("rubbish " * 100, "utf-8")
    yield
    (folder / "aside").replace(folder / FILE_NAME)


@contextmanager
def failing(folder, fault, when):
    """Gives a store that has had the fault since the start, or gets it in mid-game."""
    if fault is unreadable and when == "in mid-game" and not IS_UNIX:
        pytest.skip("needs Unix, to move a file that is open")
    Store(folder).close()
    store = new_store(folder) if when == "in mid-game" else None
    with fault(folder):
        store = store or new_store(folder)
        if fault is unreadable and when == "in mid-game":
            store.database._open(0)
        yield store
    store.clock.advance(3)
    assert store.trouble is None


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("tui.store.database._PATIENCE", 0.01)


def guess(chair, times=1):
    for _ in range(times):
        chair.play(Move("red"), chair.view().revision)


@pytest.mark.parametrize("when", ["at the start", "in mid-game"])
@pytest.mark.parametrize("fault", [locked, full, unreadable])
def test_at_one_keyboard_moves_settings_and_the_evening_are_caught_up(tmp_path, fault, when):
    with failing(tmp_path, fault, when) as store:
        session = at_keyboard(store)
        session.preferences.remember("theme", "light")
        for verb in ("stop", "black"):
            chair = session.lobby.play(config(GUESS, ["Ann"], turns="endless"))
            chair.arrive()
            guess(chair, 3)
            chair.play(Move(verb), chair.view().revision)
            chair.leave()
        assert session.trouble
        # The unsaved game is in the lobby, and can be carried on.
        (entry,) = session.lobby.entries()
        (chair := at_once(session.lobby.open_entry(entry.key))).arrive()
        guess(chair)
    later = at_keyboard(again := Store(tmp_path, store.clock))
    assert [(game.moves, game.finished) for game in again.games.every(pytest.fail)] == [(5, False), (4, True)]
    assert (
        later.preferences.get("theme"),
        later.lobby.evening().tallies[0].games,
        later.history.standings(chair.view().game)[0].played,
    ) == (
        "light",
        1,
        1,
    )


@pytest.mark.parametrize("when", ["at the start", "in mid-game"])
@pytest.mark.parametrize("fault", [locked, full])
def test_on_a_server_people_tables_and_chat_are_caught_up(tmp_path, fault, when):
    with failing(tmp_path, fault, when) as store:
        directory = new_directory(store)
        ann = guest_session(directory, "Ann", "her key")
        ann.preferences.remember("theme", "light")
        (chair := ann.lobby.play(ann.lobby.config(config(GUESS).game))).arrive()
        guess(chair)
        chair.say("still here")
        assert ann.trouble and "another key" in str(guest_session(directory, "Ann", "his key").login.refusal)
    directory = new_directory(new_store(tmp_path))
    directory.restore()
    ann = guest_session(directory, "Ann", "her key")
    (chair := ann.lobby.first_chair()).arrive()
    assert (ann.preferences.get("theme"), chair.view().play.own_seats, chair.view().shared.chat[0].text) == (
        "light",
        (0,),
        "still here",
    )
    assert len(chair.table.match.moves) == 1


def test_a_server_that_cannot_read_who_owns_names_lets_nobody_take_one(tmp_path):
    with closing(new_store(tmp_path)) as store:
        ann = guest_session(new_directory(store), "Ann", "her key")
        ann.lobby.open_table(config())
    with unreadable(tmp_path):
        directory = new_directory(new_store(tmp_path))
        assert "cannot be read" in str(guest_session(directory, "Ann", "his key").login.refusal)
    directory.clock.advance(2)
    assert guest_session(directory, "Ann", "her key").lobby.first_chair()
    assert "another key" in str(guest_session(directory, "Ann", "his key").login.refusal)


def test_a_store_that_could_not_be_made_is_made_later(tmp_path):
    with full(tmp_path):
        store = new_store(tmp_path)
        assert guest_session(new_directory(store), "Ann").person
    store.clock.advance(2)
    assert Store(tmp_path).people.holder_of("ann")


def test_moves_that_another_window_overtook_while_they_waited_become_a_game_of_their_own(tmp_path):
    store, other = new_store(tmp_path), Store(tmp_path)
    (chair := at_keyboard(store).lobby.play(config(GUESS, ["Ann"]))).arrive()
    with locked(tmp_path):
        guess(chair, 2)
    carry_on(other.games.load(1), store.clock, archive=other.games).play(Move("black"))
    store.clock.advance(2)
    assert [game.moves for game in other.games.every(pytest.fail)] == [2, 1]


def test_what_is_waiting_is_saved_on_quitting(tmp_path):
    store = new_store(tmp_path)
    with locked(tmp_path):
        at_keyboard(store).preferences.remember("bell", "off")
    store.close()
    assert at_keyboard(Store(tmp_path)).preferences.get("bell") == "off"


def test_a_child_who_is_added_while_her_parent_is_waiting_to_be_saved_stays_theirs(tmp_path):
    with failing(tmp_path, locked, "in mid-game") as store:
        session = at_keyboard(store)
        session.preferences.remember("theme", "light")
        session.household.choose(session.household.child_called("Mia"))
    household = at_keyboard(new_store(tmp_path)).household
    assert [child.name for child in household.children] == ["Mia"] and household.chosen.name == "Mia"


def test_a_days_deal_that_was_finished_unsaved_can_be_reviewed_once_it_is_saved(tmp_path):
    with failing(tmp_path, locked, "in mid-game") as store:
        session = at_keyboard(store, {"pace": "instant"})
        match = finish_todays_deal(session)
        attempt = tries_of(store, session.player)[session.today]
    assert store.games.load_try(session.player, attempt).moves == match.moves
