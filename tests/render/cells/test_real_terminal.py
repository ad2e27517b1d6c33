"""The program as a player runs it, in a pseudo-terminal."""

import json
import re
import signal

import pytest

from tests.real import ESCAPE, PLAIN, RIGHT, UP, Page, Terminal, run
from tests.rig import DUMP, GUESS, make_app, match, playing

CRASH = "from tui.tables.chair import Chair; Chair.hint = lambda *_: 1 / 0"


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
    assert exported.read_text("utf-8") == run("export", 1).stdout
    assert json.loads(run("check", exported, "--json").stdout)["winners"] == game["winners"]
    with Terminal("replay", exported) as terminal:
        terminal.wait("move 0 of")
        terminal.press("\x1b[F", "wins the game")


@pytest.mark.parametrize(
    ("game", "flags", "env"),
    [(DUMP, ["--ascii"], {}), (GUESS, [], {"LC_ALL": "C"}), (GUESS, [], {"LANG": "C"}), (DUMP, [], {"TERM": "vt100"})],
)
@pytest.mark.slow
def test_a_whole_game_in_ascii_sends_only_seven_bit_bytes(game, flags, env):
    with table(game, *flags, **env) as terminal:
        terminal.press("?", "Close")
        terminal.press("?", "h Hint")
        terminal.follow_hints()
        terminal.press("v", "mattered most|just as well")
        assert terminal.received.isascii()


@pytest.mark.parametrize("game", [DUMP, GUESS])
@pytest.mark.slow
def test_a_phone_plays_a_whole_game(game):
    with table(game, size=(36, 24)) as terminal:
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
        terminal.press("d", "(?s)you drew.*k Keep")
        terminal.press("s", "Hand to a bot")
        terminal.press("\r", "(?s)you drew.*k Keep")
        for codes in set(re.findall(r"\x1b\[([\d;]+)m", terminal.received.decode(errors="ignore"))):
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
    with table(TEST_PATCH=CRASH) as terminal:
        terminal.send("h")
        assert terminal.ended() == 1
        assert terminal.as_found
        assert b"Your game is saved" in terminal.received


@pytest.mark.parametrize("controlling", [True, False], ids=["hang-up", "closed input"])
def test_losing_the_terminal_ends_the_process(controlling):
    with table(controlling=controlling) as terminal:
        terminal.hang_up()
        assert terminal.ended() == 0


def test_after_kill_9_the_game_reopens_at_the_last_move_shown():
    with table() as terminal:
        drawn = terminal.press("d", r"you drew (\S+)\.")[1]
    with Terminal() as terminal:
        terminal.wait("Press enter to carry on")
        assert terminal.press("\r", r"you drew (\S+)\.")[1] == drawn


def test_no_resize_loses_the_game_or_the_selection():
    with table() as terminal:
        terminal.press("d" + RIGHT + " ", "(?s)you drew.*need.*esc Cancel")
        before = terminal.text
        for size, seen in (((30, 8), "Now 30x8"), ((480, 154), "esc Cancel {300}"), ((33, 19), "Now 33x19")):
            terminal.resize(*size)
            terminal.wait(seen)
        terminal.screen.reset()
        terminal.press("k\x0c", "Too small")
        terminal.resize(80, 24)
        terminal.wait(re.escape(before))


def test_a_window_of_one_cell_does_no_harm():
    with table() as terminal:
        terminal.resize(1, 1)
        terminal.received = b""
        terminal.until(lambda: terminal.received, "a repaint")
        terminal.resize(80, 24)
        terminal.wait("d Draw")


@pytest.mark.parametrize(
    "noise",
    [b"\xe9\xff\xfe", b"\x1b[9999999u\x1b[97:65;2u\x1b[M\xe9bb", b"\x1b[200~red or black?\rquit\x1b[201~", b"\x1b[B"],
)
def test_no_stray_input_makes_a_move_or_ends_the_app(noise):
    with table(GUESS) as terminal:
        terminal.press(noise + b"?", "Close")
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
        terminal.press("\r" * 30 + "?", "Close")
        terminal.press("?", "Pass the keyboard to Bo")
        terminal.press("\r", "Bo, your turn")


def test_the_mouse_plays():
    def click(pattern):
        at = terminal.wait(pattern).start()
        terminal.send(f"\x1b[<0;{at % 81 + 1};{at // 81 + 1}M")

    with table() as terminal:
        click("░░░")
        terminal.wait("you drew")
        click("┏")
        terminal.wait("esc Cancel")
        click("k Keep")
        terminal.wait("Ann kept")


def test_settings_are_remembered_and_flags_are_not():
    with Terminal("--family") as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "‹ +felt")
        terminal.press(RIGHT, "‹ +light")
    with Terminal(command=PLAIN) as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "‹ +light")
        terminal.wait("Family mode +‹ +off")


def test_a_damaged_store_is_named_and_play_goes_on(tmp_path):
    (tmp_path / "cardtable.db").write_text("rubbish " * 100, "utf-8")
    with table(GUESS, "--data", tmp_path) as terminal:
        terminal.wait("Not being saved: the store is damaged")
        terminal.press("r", "Ann: red")


@pytest.mark.parametrize("game", [DUMP, GUESS])
async def test_a_terminal_is_sent_what_the_snapshots_see(game):
    players = ["山田太郎", "Bo"]
    with Terminal("play", game, "--players", ",".join(players), "--seed", "7", "--pace", "instant") as terminal:
        async with playing(make_app(match(game, players))) as hands:
            for key, sent in [("", ""), *[("enter", "\r"), ("h", "h"), ("right", RIGHT), ("?", "?"), ("?", "?")] * 2]:
                await hands.press(*key.split())
                terminal.send(sent)
                terminal.wait(re.escape(hands.text))


# Nothing of ours can import termios, as on Windows. Textual's own Unix driver is let in first, to stand for that one.
WITHOUT_TERMIOS = "import sys, textual.drivers.linux_driver; sys.modules['termios'] = sys.modules['tty'] = None"


@pytest.mark.parametrize("game", [DUMP, GUESS])
@pytest.mark.slow
def test_without_our_driver_a_game_is_played_through_textuals(game):
    with table(game, TEST_PATCH=WITHOUT_TERMIOS) as terminal:
        # Only Textual's driver asks for mouse movement.
        assert b"\x1b[?1003h" in terminal.received
        terminal.follow_hints()
        terminal.press("sa", "Name:")
        terminal.press("Mia\r", "Mia +‹")
        terminal.send("q")
        assert terminal.ended() == 0
    assert stored()[0]["finished"]


def test_a_window_that_shrinks_and_is_restored_at_once_is_repainted():
    with table() as terminal:
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.resize(20, 5)
        terminal.resize(80, 24)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait("d Draw")
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.wait("d Draw")


def test_the_mouse_can_be_left_to_the_terminal():
    with Terminal() as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "Mouse")
        terminal.press("\x1b[F" + 2 * UP + RIGHT, "Mouse +‹ +off")
        assert re.findall(rb"\?1000([hl])", terminal.received) == [b"h", b"l"]


async def test_a_host_whose_terminal_stops_reading_holds_up_no_guest_and_is_repainted(tmp_path):
    flags = ("--host", "127.0.0.1", "--web-port", 0, "--pace", "instant", "--data", tmp_path)
    with Terminal("party", *flags, size=(119, 35)) as host:
        port, code = host.wait(r"127.0.0.1:(\d+)/t/(\w{4})").groups()
        guest = await Page.named(f"http://127.0.0.1:{port}", "Ann", table=code)
        for number in range(80):
            await guest.tap("Learner", "no longer a learner" if number % 2 else "is a learner")
            host.send("\x0c")
        await Page.named(f"http://127.0.0.1:{port}", "Latecomer", table=code)
        host.wait("Latecomer")
