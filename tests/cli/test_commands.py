import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

import rules
from tests.real import environment, run
from tests.rig import DUMP, GUESS, keep, match, new_store, played


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "needs a terminal"),
        ("play dump-the-black", "needs a terminal"),
        ("play snap", "no game 'snap'"),
        ("play dump-the-black --players Ann,ANN", "two players are called"),
        ("play dump-the-black --players [b]", "cannot hold '['"),
        ("play dump-the-black --bots clever", "no bot level"),
        ("play dump-the-black --players A,B,C,D,E,F,G,H --bots easy", "2 to 8 players, not 9"),
        ("play dump-the-black --rule rounds=21", "rounds can be 1 to 20"),
        ("play dump-the-black --rule cap=3", "no setting 'cap'"),
        ("play dump-the-black --rule rounds", "KEY=VALUE"),
        ("play dump-the-black --seed a#b", "no # in it"),
        ("--pace warp", "invalid choice"),
        ("export 7", "no stored game 7"),
        ("export seven", "give a stored game's number"),
        ("duel black-or-red easy clever", "no bot level"),
        ("replay nowhere.txt", "No such file"),
        ("duel black-or-red easy hard --games 0", "not a whole number"),
        ("serve --port 70000", "not a whole number"),
        ("serve --password-file nowhere.txt", "No such file"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, reason):
    done = run(*arguments.split())
    assert done.returncode != 0
    assert reason in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_check_reports_each_file(tmp_path):
    (tmp_path / "good").write_text("game = black-or-red\nplayers = Ann\nseed = 1\n", "utf-8")
    (tmp_path / "bad").write_text("game = black-or-red\nplayers = Ann\nseed = 1\npass\n", "utf-8")
    done = run("check", "good", "bad", ".", "--json", cwd=tmp_path)
    good, bad, folder = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, good["to_act"], bad["line"], folder["line"]) == (1, "Ann", 4, None)
    assert run("check", "good", cwd=tmp_path).stdout == "good: Black or Red, Ann to act (Ann 0)\n"


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["check", "README.md"]])
def test_light_commands_load_neither_textual_nor_asyncssh(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tui", *arguments]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment()).stderr
    assert "tui.cli" in imports
    assert not re.search("textual|asyncssh", imports)


def test_history_and_export(tmp_path):
    served = match(moves="draw")
    served.served = True
    with closing(new_store(tmp_path)) as store:
        for game in (played(match(GUESS)), match(moves="draw;keep"), served):
            keep(store, game)
    games = [json.loads(line) for line in run("--data", tmp_path, "history", "--json").stdout.splitlines()]
    assert [game["id"] for game in games] == [3, 2, 1]
    assert games[1] == {"id": 2, "game": DUMP, "players": ["Ann", "Bo"], "finished": False, "winners": [], "moves": 2}
    assert len(rules.read_record(run("export", 2, "--data", tmp_path).stdout).moves) == 2
    for command in ("export", "replay"):
        refused = run(command, 3, "--data", tmp_path)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "every hand" in refused.stderr


def test_history_names_a_damaged_store(tmp_path):
    (tmp_path / "cardtable.db").write_text("rubbish " * 100, "utf-8")
    done = run("history", "--data", tmp_path)
    assert done.returncode == 1
    assert f"damaged, and is left as it is: {tmp_path}" in done.stderr


def test_a_duel_agrees_with_its_records(tmp_path):
    arguments = ("duel", GUESS, "normal", "normal", "--games", 120, "--seed", 1, "--json")
    result = json.loads(run(*arguments, "--records", tmp_path / "r").stdout)
    states = [rules.read_record(path.read_bytes()).final() for path in sorted((tmp_path / "r").iterdir())]
    wins = sum((state.players.index("normal-1") in state.winners) / len(state.winners) for state in states)
    assert [state.players[0] for state in states] == ["normal-1", "normal-2"] * 60
    assert result["wins"] == {"normal-1": wins, "normal-2": 120 - wins}
    assert result["low"] < result["rate"] == wins / 120 < result["high"]
    assert json.loads(run(*arguments).stdout) == result
    assert "there already" in run(*arguments, "--records", tmp_path / "r").stderr


def test_what_people_guess_that_a_command_takes_works(tmp_path):
    with closing(new_store(tmp_path)) as store:
        keep(store, played(match()))
    for words in ("check 1", "export latest", "history --lang de"):
        done = run(*words.split(), "--data", tmp_path)
        assert done.returncode == 0 and "Ann" in done.stdout, done.stderr
    assert run("help").stdout == run("--help").stdout


def test_a_copy_of_the_store_that_is_given_for_a_folder_or_a_record_is_named_as_one(tmp_path):
    with closing(new_store(tmp_path)) as store:
        keep(store, played(match()))
    backup = (tmp_path / "cardtable.db").rename(tmp_path / "backup.db")
    for done in (run("history", "--data", backup), run("check", backup)):
        assert done.returncode == 1 and re.search("folder|a copy of a store", done.stdout + done.stderr)


def test_help_puts_a_commands_own_flags_first_gives_an_example_and_names_the_data_folder(tmp_path):
    said = run("serve", "--help").stdout
    assert said.rindex("--web-port") < said.index("--data") and "example: cardtable serve --via" in said
    assert f"your data folder: {tmp_path / 'xdg' / 'cardtable'}" in said
