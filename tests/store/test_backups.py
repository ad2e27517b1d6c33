"""`backup` and `restore`."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.real import ROOT, Terminal, hosting, run
from tests.rig import GUESS, new_store


def go_back(folder, copy):
    done = run("restore", folder / copy, "--data", folder)
    assert done.returncode == 0 and "replaced." in done.stdout, done.stderr


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


async def play_a_move(host, name):
    guest = await host.guest(name, command=GUESS)
    await guest.wait("h Hint")
    await guest.press("r", f"{name}: red")


@pytest.mark.slow
async def test_a_running_server_is_backed_up_and_brought_back_after_a_kill(tmp_path):
    folder = tmp_path / "data"
    copy = tmp_path / "copy.db"
    with hosting(folder) as host:
        await play_a_move(host, "Ann")
        assert run("backup", copy, "--data", folder).returncode == 0
        await play_a_move(host, "Bo")
        assert "in use" in run("restore", copy, "--data", folder).stderr
    assert sorted(tmp_path.glob("copy*")) == [copy] and copy.stat().st_mode & 0o077 == 0
    assert (folder / "cardtable.db-wal").stat().st_size > 0

    go_back(folder, copy)
    assert contents(folder / "cardtable.db") == contents(copy)
    restored = run("history", "--data", folder).stdout
    assert "Ann" in restored and "Bo" not in restored
    assert "Bo" in run("history", "--data", next(folder.glob("replaced.*"))).stdout


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_an_upgrade_is_rolled_back_whole(tmp_path, ending):
    old = shutil.copy(ROOT / "tests/data/store-v1.db", tmp_path / "old.db")
    shutil.copy(old, tmp_path / "cardtable.db")
    with Terminal("play", GUESS, "--players", "Zed", "--pace", "instant", "--data", tmp_path) as terminal:
        terminal.wait("h Hint")
        terminal.press("r", "Zed: red")
        if ending == "quit":
            terminal.send("\x03")
            terminal.ended()
    go_back(tmp_path, "cardtable.db.format1")
    assert contents(tmp_path / "cardtable.db") == contents(old)


@pytest.mark.parametrize("name", ["store-v1.db", "store-v2.db"])
def test_a_store_at_rest_is_copied_in_its_own_format_and_is_not_touched(tmp_path, name):
    store = shutil.copy(ROOT / "tests/data" / name, tmp_path / "cardtable.db")
    assert run("backup", tmp_path / "copy.db", "--data", tmp_path).returncode == 0
    assert store.read_bytes() == (ROOT / "tests/data" / name).read_bytes()
    assert contents(tmp_path / "copy.db") == contents(store)


@pytest.mark.parametrize("existing", ["copy.db", "copy.db-wal"])
def test_no_file_is_replaced(tmp_path, existing):
    shutil.copy(ROOT / "tests/data/store-v2.db", tmp_path / "cardtable.db")
    (tmp_path / existing).write_text("precious", "utf-8")
    done = run("backup", tmp_path / "copy.db", "--data", tmp_path)
    assert done.returncode == 1 and "already there" in done.stderr
    assert [each.read_text("utf-8") for each in tmp_path.glob("copy*")] == ["precious"]


@pytest.mark.parametrize("damaged", [True, False])
def test_a_store_that_is_damaged_or_missing_leaves_no_copy(tmp_path, damaged):
    if damaged:
        (tmp_path / "cardtable.db").write_text("rubbish " * 100, "utf-8")
    done = run("backup", tmp_path / "copy.db", "--data", tmp_path)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"rubbish " * 100, lambda data: data[:9000], None])
def test_a_copy_that_is_empty_damaged_or_missing_replaces_nothing(tmp_path, damage):
    whole = (ROOT / "tests/data/store-v2.db").read_bytes()
    (tmp_path / "cardtable.db").write_bytes(whole)
    if damage:
        (tmp_path / "copy.db").write_bytes(damage(whole))
    done = run("restore", tmp_path / "copy.db", "--data", tmp_path)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert (tmp_path / "cardtable.db").read_bytes() == whole and not list(tmp_path.glob("re*"))


def test_a_store_that_is_open_is_not_replaced_and_a_damaged_one_is(tmp_path):
    copy = ROOT / "tests/data/store-v2.db"
    with closing(new_store(tmp_path)):
        assert "in use" in run("restore", copy, "--data", tmp_path).stderr
    (tmp_path / "cardtable.db").write_text("rubbish " * 100, "utf-8")
    go_back(tmp_path, copy)
    assert contents(tmp_path / "cardtable.db") == contents(shutil.copy(copy, tmp_path / "same.db"))
