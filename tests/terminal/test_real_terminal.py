"""The program as a player runs it, in a pseudo-terminal."""

import json
import re
import signal
import sys
import time

import psutil
import pytest

from tests.real import COMMAND, ESCAPE, RIGHT, Terminal, run
from tests.rig import DUMP, GUESS

CRASHING = [
    sys.executable,
    "-c",
    "import tui.screens.table as t, tui.cli; t.TablePage.hint = lambda s: 1 / 0; exit(tui.cli.main())",
]


def table(game=DUMP, *more, **options):
    terminal = Terminal("play", game, "--seed", "1", "--pace", "instant", *more, **options)
    terminal.wait("h Hint")
    return terminal


def stored():
    return [json.loads(line) for line in run("history", "--json").stdout.splitlines()]


def test_a_newcomer_presses_enter_and_plays_to_the_scoreboard(tmp_path):
    with Terminal("--pace", "instant", cwd=tmp_path) as terminal:
        terminal.wait("Press enter to play Dump the Black")
        terminal.send("\r")
        terminal.follow_hints()
        terminal.press("e", "Written to")
        terminal.send("q")
        assert terminal.ended() == 0
    (game,) = stored()
    assert (game["players"], game["finished"]) == (["Ann", "Otto"], True)
    exported = tmp_path / "dump-the-black-1.txt"
    assert exported.read_text() == run("export", 1).stdout
    assert json.loads(run("check", exported, "--json").stdout)["winners"] == game["winners"]
    with Terminal("replay", exported) as terminal:
        terminal.wait("move 0 of")
        terminal.press("\x1b[F", "wins the game")


@pytest.mark.parametrize(
    ("game", "flags", "env"),
    [(DUMP, ["--ascii"], {}), (GUESS, [], {"LC_ALL": "C"}), (GUESS, [], {"LANG": "C"}), (DUMP, [], {"TERM": "vt100"})],
)
def test_a_whole_game_in_ascii_sends_only_seven_bit_bytes(game, flags, env):
    with table(game, *flags, **env) as terminal:
        terminal.press("?", "Close")
        terminal.send("?")
        terminal.follow_hints()
        terminal.press("v", "mattered most")
        assert terminal.received.isascii()


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_phone_plays_a_whole_game(game):
    with table(game, size=(50, 20)) as terminal:
        terminal.follow_hints()
    assert stored()[0]["finished"]


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"COLORTERM": "truecolor"}, r"[014]|[34]8;5;\d+"),
        ({"TERM": "xterm"}, r"[014]|[349]\d|10\d"),
        ({"NO_COLOR": "1"}, r"[0147]"),
    ],
)
def test_only_colours_that_the_terminal_has_are_sent_and_reds_have_a_second_cue(env, allowed):
    with table(**env) as terminal:
        terminal.press("d", "you drew")
        terminal.rest()
        for codes in set(re.findall(r"\x1b\[([\d;]+)m", terminal.received.decode())):
            assert re.fullmatch(f"(({allowed});)+", codes + ";")
        assert terminal.find("╭(10|.)[♥♦♡♢]") and terminal.find("┏(10|.)[♠♣]")
        assert not terminal.find("┏(10|.)[♥♦♡♢]|╭(10|.)[♠♣]")


@pytest.mark.parametrize("how", ["q", "Q", "\x03", signal.SIGTERM, signal.SIGINT])
def test_ending_leaves_the_terminal_as_it_was_found(how):
    with table() as terminal:
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.ended() == 0
        assert terminal.as_found


def test_a_crash_leaves_the_terminal_as_it_was_found():
    with table(command=CRASHING) as terminal:
        terminal.send("h")
        assert terminal.ended() == 1
        assert terminal.as_found
        assert b"Your game is saved" in terminal.received


@pytest.mark.parametrize("controlling", [True, False], ids=["hang-up", "closed input"])
def test_losing_the_terminal_ends_the_process(controlling):
    with table(controlling=controlling) as terminal:
        terminal.hang_up()
        assert terminal.ended() == 0


def test_an_idle_app_is_never_woken():
    with table() as terminal:
        terminal.rest(1)
        process = psutil.Process(terminal.process.pid)
        before = process.num_ctx_switches().voluntary
        time.sleep(1.5)
        assert process.num_ctx_switches().voluntary - before <= 2


def test_after_kill_9_the_game_reopens_at_the_last_move_shown():
    with table() as terminal:
        drawn = terminal.press("d", r"you drew (\S+)\.")[1]
    with Terminal() as terminal:
        terminal.wait("Press enter to carry on")
        assert terminal.press("\r", r"you drew (\S+)\.")[1] == drawn


def test_no_resize_loses_the_game_or_the_selection():
    with table() as terminal:
        terminal.press("d" + RIGHT + " ", "esc Cancel")
        terminal.rest()
        before = terminal.text
        for size, seen in (((1, 1), ""), ((49, 19), "Needs 50x20"), ((480, 154), "esc Cancel"), ((3, 200), "")):
            terminal.resize(*size)
            terminal.wait(seen)
            terminal.rest()
        terminal.send("k")
        terminal.rest()
        terminal.resize(80, 24)
        terminal.wait(re.escape(before))


def test_no_stray_input_makes_a_move_or_ends_the_app():
    with table(GUESS) as terminal:
        for noise in (
            b"\xe9\xff\xfe",
            b"\x1b[9999999u\x1b[97:65;2u\x1b[M\xe9bb",
            b"\x1b[200~red or black?\rquit\x1b[201~",
            b"A quick brown fox, pasted with no brackets.\r",
        ):
            terminal.send(noise)
            terminal.rest(0.2)
        terminal.send(ESCAPE + "[")
        terminal.rest(0.4)
        terminal.press("B?", "Close")
    assert stored()[0]["moves"] == 0


def test_an_arrow_split_after_its_escape_costs_nothing():
    with table(GUESS) as terminal:
        terminal.press(ESCAPE, "carry on")
        terminal.send("[B")
        terminal.press("\r", "black or red?")
    assert [game["moves"] for game in stored()] == [0]


def test_a_held_enter_does_not_run_through_the_curtain():
    with Terminal("play", DUMP, "--players", "Ann,Bo", "--seed", "1") as terminal:
        terminal.wait("Pass the keyboard to Ann")
        terminal.press("\r", "d Draw")
        terminal.press("dh", "enter plays it")
        terminal.send("\r")
        time.sleep(0.3)
        terminal.send("\r" * 30)
        terminal.wait("Pass the keyboard to Bo")
        terminal.rest(0.5)
        assert terminal.find("Pass the keyboard to Bo")
        terminal.press("\r", "Bo, your turn")


def test_the_mouse_plays():
    def click(pattern):
        at = terminal.wait(pattern).start()
        terminal.send(f"\x1b[<0;{at % 81 + 1};{at // 81 + 1}M")

    with table() as terminal:
        click("░")
        terminal.wait("you drew")
        click("┏")
        terminal.wait("esc Cancel")
        click("k Keep")
        terminal.wait("Ann kept")


def test_motion_shows_and_is_off_at_instant_pace():
    def frames(pace):
        with Terminal("play", GUESS, "--players", "Ann", "--seed", "1", "--pace", pace) as terminal:
            terminal.wait("h Hint")
            terminal.rest()
            terminal.received = b""
            terminal.press("r", "right|a miss\\s")
            terminal.rest(1)
            return "░".encode() in terminal.received

    assert (frames("normal"), frames("instant")) == (True, False)


def test_settings_are_remembered_and_flags_are_not():
    with Terminal("--family") as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "‹ +felt")
        terminal.press(RIGHT, "‹ +light")
    with Terminal(command=COMMAND) as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "‹ +light")
        terminal.wait("Family mode +off")


def test_a_damaged_store_is_named_and_play_goes_on(tmp_path):
    (tmp_path / "cardtable.db").write_text("rubbish " * 100)
    with table(GUESS, "--data", tmp_path) as terminal:
        terminal.wait("Not being saved: the store is damaged")
        terminal.press("r", "Ann: red")


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_rows_sent_as_they_change_add_up_to_a_full_repaint(game):
    def cells():
        terminal.rest()
        return [[terminal.screen.buffer[y][x] for x in range(80)] for y in range(24)]

    with table(game, "--players", "山田太郎") as terminal:
        for keys in ("h", "\r", "h", "?", "?", RIGHT, "\r", "h", "\r"):
            terminal.send(keys)
            shown = cells()
            terminal.screen.reset()
            terminal.press("\x0c", "esc")
            assert cells() == shown
