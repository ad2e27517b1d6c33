import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from rules import Move, write_record
from tests.real import IS_UNIX, environment, needs_unix
from tests.rig import DECK, DUMP, GUESS, FakeClock, at_keyboard, config, keep, match, new_store, peopled, played
from tui.core.refusal import Refused
from tui.session.directory import TableDirectory
from tui.store import FILE_NAME, Store, schema
from tui.tables.config import Seat
from tui.tables.table import Table, carry_on

DATA = Path(__file__).parents[1] / "data"


def sql(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def filled(folder, games=3):
    with closing(new_store(folder)) as store:
        for seed in range(games):
            keep(store, played(match(seed=seed)))


def table_of(store):
    alone = config(GUESS, ["Ann"], turns="endless")
    table = Table(alone._replace(seats=peopled(store, alone.seats)), FakeClock(), archive=store.games)
    table.begin("1")
    return table


def guess(table):
    table.play(Move("red"))


def test_a_move_is_stored_before_anyone_is_woken(tmp_path):
    table, seen = table_of(Store(tmp_path)), []
    table.arrive(Seat(""), lambda: seen.append(sql(tmp_path, "SELECT move FROM moves")))
    guess(table)
    assert seen == [[], [("red",)]]
    assert sql(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def check_fixture(store):
    expected = json.loads((DATA / "store-v1.json").read_text("utf-8"))
    assert store.trouble is None
    games = store.games.every(pytest.fail)
    assert {str(game.id): write_record(store.games.load(game.id).record()) for game in games} == expected["records"]
    assert [list(standing[1:]) for standing in store.standings.of(DUMP, False)] == expected["standings"]
    assert at_keyboard(store).preferences.get("theme") == "light"
    ann, bo = store.people.holder_of("ann"), store.people.holder_of("bo")
    assert ann.keys == {"SHA256:fixture"}
    directory = TableDirectory(store)
    directory.restore()
    (table,) = directory.tables.values()
    assert (table.players, table.opener) == ([ann.player_id, bo.player_id], ann.player_id)
    assert [seat.player_id for seat in table.match.seats] == table.players
    assert [table.match.stood_in(move) for move in range(4)] == [False, False, True, True]


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("version", [1, 2])
def test_a_store_of_each_format_opens_whole(tmp_path, version, read_only):
    shutil.copy(DATA / f"store-v{version}.db", tmp_path / FILE_NAME)
    check_fixture(Store(tmp_path, read_only=read_only))
    assert sql(tmp_path, "PRAGMA user_version") == [(version if read_only else 3,)]


def test_the_old_file_is_kept_before_it_is_migrated(tmp_path):
    shutil.copy(DATA / "store-v1.db", tmp_path / FILE_NAME)
    before = sql(tmp_path, "SELECT * FROM players")
    Store(tmp_path).close()
    (tmp_path / f"{FILE_NAME}.format1").replace(tmp_path / FILE_NAME)
    assert (sql(tmp_path, "SELECT * FROM players"), sql(tmp_path, "PRAGMA user_version")) == (before, [(1,)])


@pytest.mark.parametrize("where", ["schema.MIGRATIONS = (*schema.MIGRATIONS, (die,))", "file._copy = die"])
def test_a_kill_in_the_middle_of_a_migration_loses_nothing(tmp_path, where):
    shutil.copy(DATA / "store-v1.db", tmp_path / FILE_NAME)
    code = "import os, pathlib; from tui.store import Store, file, schema\n"
    code += f"die = lambda *_: os.kill(os.getpid(), 9); {where}"
    done = subprocess.run([sys.executable, "-c", f"{code}; Store(pathlib.Path({str(tmp_path)!r}))"], env=environment())
    assert (abs(done.returncode), sql(tmp_path, "PRAGMA user_version")) == (9, [(1,)])
    check_fixture(Store(tmp_path))


def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    filled(tmp_path)
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM moves; UPDATE games SET seed = NULL",))
    )
    assert Store(tmp_path).trouble
    assert sql(tmp_path, "SELECT count(*) > 0, (SELECT * FROM pragma_user_version) FROM moves") == [(1, 3)]


@needs_unix("a symbolic link")
def test_a_store_behind_a_link_is_read_with_its_wal(tmp_path):
    (tmp_path / "link").mkdir()
    guess(table_of(writer := Store(tmp_path)))
    (tmp_path / "link" / FILE_NAME).symlink_to(tmp_path / FILE_NAME)
    assert [game.moves for game in Store(tmp_path / "link", read_only=True).games.every(pytest.fail)] == [1]
    writer.close()


def overwrite(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xee" * 9000)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: sql(path.parent, "PRAGMA user_version = 99"), "newer Card Table"),
        (lambda path: sql(path.parent, "PRAGMA application_id = 5"), "another program's"),
        (lambda path: path.write_bytes(b"not a database " * 50), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: overwrite(path, 24_576), "damaged"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_untouched_and_play_goes_on(tmp_path, spoil, reason):
    filled(tmp_path)
    spoil(tmp_path / FILE_NAME)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with closing(Store(tmp_path)) as store:
        table = table_of(store)
        guess(table)
        assert len(table.match.moves) == 1
        assert reason in store.trouble
        assert str(tmp_path / FILE_NAME) in store.trouble
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_one_unreadable_game_does_not_hide_the_others(tmp_path):
    filled(tmp_path)
    sql(tmp_path, "UPDATE games SET settings = '{' WHERE id = 1")
    sql(tmp_path, "UPDATE moves SET move = 'dump 99' WHERE game_id = 2")
    games, unreadable = Store(tmp_path).games, []
    assert [game.id for game in games.every(unreadable.append)] == [3, 2]
    assert unreadable == [1]
    assert games.load(3).finished
    with pytest.raises(Refused, match="stored game 2 cannot be read"):
        games.load(2)


@needs_unix("the modes of files")
def test_a_read_only_folder_is_reported_and_its_games_still_open():
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), os.geteuid()
        filled(folder)
        (folder / FILE_NAME).chmod(0o444)
        folder.chmod(0o555)
        # Root may write anywhere.
        os.seteuid(user or 65534)
        try:
            with closing(Store(folder)) as store:
                guess(table_of(store))
                assert re.match("attempt to write a readonly|unable to open", store.trouble)
                assert store.games.load(3).finished
        finally:
            os.seteuid(user)
            folder.chmod(0o700)


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "data")
    guess(table_of(store))
    assert ("not a directory" if IS_UNIX else "already exists") in store.trouble


def test_the_second_copy_to_move_is_told_and_caught_up(tmp_path):
    first, store = table_of(Store(tmp_path)), Store(tmp_path)
    second = carry_on(store.games.load(1), FakeClock(), archive=store.games)
    first.play(Move("black"))
    with pytest.raises(Refused, match="another window"):
        guess(second)
    guess(second)
    assert sql(tmp_path, "SELECT move FROM moves") == [("black",), ("red",)]
    assert table_of(store).match.id == 2


def test_a_move_that_was_taken_back_goes_from_the_store_and_another_window_notices(tmp_path):
    first, store = table_of(Store(tmp_path)), Store(tmp_path)
    guess(first)
    second = carry_on(store.games.load(1), FakeClock(), archive=store.games)
    first.undo()
    first.play(Move("black"))
    with pytest.raises(Refused, match="another window"):
        guess(second)
    assert sql(tmp_path, "SELECT move, aids FROM moves, games") == [("black", '{"take-backs": 1}')]


def test_standings_add_up():
    store = new_store()
    win = "draw;dump 9S 9H;draw;keep;draw"
    for players in (["Ann", "Bo"], ["Bo", "Ann"], ["ANN", "Bo"], ["Ann", "Bo"]):
        keep(store, match(DUMP, players, win, deck="9S 2C 9H 3C 5D 7H KH 8S QD 6C 2H JC 3H"))
    keep(store, match(moves="draw", deck=DECK))
    ann, bo = store.standings.of(DUMP, False)
    assert ann[1:] == ("Ann", "", 4, 3, 2, 2, "WLWW", {"fastest-round": 2})
    assert (bo.won, bo.streak, bo.form) == (1, 0, "LWLL")
    assert store.standings.rivals(ann.player_id, DUMP) == [("Bo", 3, 1)]


def test_what_a_stand_in_does_is_no_personal_best():
    store = new_store()
    game = match(GUESS, moves="red;red;red;red;pass;red;red;red;pass", turns=1, deck="2H 3H 4H 5H 6H 7H 8H")
    game.played[7:] = [played._replace(stood_in=True) for played in game.played[6:]]
    keep(store, game)
    assert [each.bests for each in store.standings.of(GUESS, False)] == [
        {"longest-run": 4, "tallest-stack": 4},
        {"longest-run": 1},
    ]
