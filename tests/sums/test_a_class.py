"""`players add`, `progress --all`, and `sums` after the host."""

import csv
import io
import json
import os
import subprocess

import pytest

from tests.real import PLAIN, environment, hosting, run


def players(folder, *words):
    return run("players", *words, "--data", folder)


def listed(folder):
    return [json.loads(line)["name"] for line in players(folder, "--json").stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "cause"), [("MIA", "is taken"), ("Μia", "is taken"), ("leo", "twice"), ("a,b", ""), ("x" * 17, "at most")]
)
def test_a_bad_or_taken_name_is_named_and_nobody_is_added(tmp_path, name, cause):
    players(tmp_path, "add", "Mia")
    done = players(tmp_path, "add", "Leo", name, "Zoë", "--cards", tmp_path / "cards.html", "--url", "a.test")
    assert done.returncode == 1 and repr(name) in done.stderr and cause in done.stderr and not done.stdout
    assert listed(tmp_path) == ["Mia"] and not (tmp_path / "cards.html").exists()


def test_cards_need_an_address_and_never_replace_a_file(tmp_path):
    cards = tmp_path / "cards.html"
    assert "go together" in players(tmp_path, "add", "Mia", "--cards", cards).stderr
    cards.write_text("last year's", "utf-8")
    assert "exists" in players(tmp_path, "add", "Mia", "--cards", cards, "--url", "a.test").stderr
    assert listed(tmp_path) == [] and cards.read_text("utf-8") == "last year's"


async def test_a_child_who_was_added_while_the_server_runs_does_sums_over_ssh_and_is_in_the_table(tmp_path):
    with hosting(tmp_path) as host:
        added = players(tmp_path, "add", "Mia", "山田", "007", "true", "--json").stdout.splitlines()
        mia = json.loads(added[0])
        assert set(mia) == {"name", "code"}
        await (await host.guest("Mia")).wait("(?i)name.*(taken|in use|another)|belongs")
        child = await host.guest("anyone", command=f"sums {mia['code']}")
        await child.wait("Sums.*Mia")
        await child.press("h", "plays it")
        await child.press("\r", "★")

    rows = [json.loads(line) for line in run("progress", "--all", "--json", "--data", tmp_path).stdout.splitlines()]
    assert [(row["player"], row["hands"], row["share_right"]) for row in rows] == [
        ("007", 0, None),
        ("Mia", 1, 0),
        ("true", 0, None),
        ("山田", 0, None),
    ]
    sheet = run("progress", "--all", "--csv", "--data", tmp_path).stdout
    assert sheet.startswith("\ufeffplayer,level,hands,share_right,facts_known,practise,last_day")
    assert [row[0] for row in csv.reader(io.StringIO(sheet))][1:] == ["'007", "Mia", "'true", "山田"]
    table = run("progress", "--all", "--data", tmp_path).stdout.splitlines()
    assert table[2].index("match") == table[4].index("match") + 2 == table[0].index("level")


@pytest.mark.parametrize(
    "saved",
    [
        b"Eva\nIvo\nZo\xc3\xab",
        "\ufeffName\r\nEva\r\n\r\nIvo\r\nZoë\r\n".encode(),
        "First name,,\nEva,,\n,,\n Ivo ,,\nZoë,,\n".encode(),
        'sep=;\nVorname\n"Eva"\n"Ivo"\n"Zoë"\n'.encode(),
        "Pupil\rEva\rIvo\rZoë\r".encode("utf-16"),
    ],
)
def test_a_roster_is_taken_as_a_spreadsheet_saves_it(tmp_path, saved):
    (tmp_path / "class.csv").write_bytes(saved)
    assert players(tmp_path, "add", "--from", tmp_path / "class.csv").returncode == 0
    assert sorted(listed(tmp_path)) == ["Eva", "Ivo", "Zoë"]


def test_a_column_that_is_pasted_or_piped_is_several_children(tmp_path):
    players(tmp_path, "add", "Eva\nIvo", "\ufeffAda")
    command = [*PLAIN, "players", "add", "--from", "-", "--data", tmp_path]
    subprocess.run(command, input=b"Uma\n", env=environment(), check=True, capture_output=True)
    assert sorted(listed(tmp_path)) == ["Ada", "Eva", "Ivo", "Uma"]


@pytest.mark.parametrize(
    ("saved", "causes"),
    [
        ("Eva,Smith\nIvo,Jones\n", ["several columns", "keep only one"]),
        (f"Leo\nLeo\n-\n{'x' * 17}\nEva\n", ["add an initial", "a letter or a digit", "at most", "nobody was added"]),
        ("Name\n\n", ["no names"]),
    ],
)
def test_every_fault_of_a_roster_is_listed_at_once_and_nobody_is_added(tmp_path, saved, causes):
    (tmp_path / "class.csv").write_text(saved, "utf-8")
    done = players(tmp_path, "add", "--from", tmp_path / "class.csv")
    assert done.returncode == 1 and all(cause in done.stderr for cause in causes) and listed(tmp_path) == []


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device here")
def test_codes_that_cannot_be_written_out_change_nothing(tmp_path):
    command = [
        *PLAIN,
        "players",
        "add",
        "Mia",
        "--cards",
        tmp_path / "cards.html",
        "--url",
        "a.test",
        "--data",
        tmp_path,
    ]
    with open("/dev/full", "w") as full:
        assert subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment()).returncode == 1
    assert listed(tmp_path) == [] and not (tmp_path / "cards.html").exists()


def test_a_name_that_no_spreadsheet_misreads_is_left_as_it_is(tmp_path):
    players(tmp_path, "add", "Ada 2", "May 2")
    sheet = run("progress", "--all", "--csv", "--data", tmp_path).stdout
    assert [row[0] for row in csv.reader(io.StringIO(sheet))][1:] == ["Ada 2", "'May 2"]
