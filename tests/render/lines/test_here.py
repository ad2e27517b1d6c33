"""Plain lines on the program's own input and output."""

import asyncio
import json
import re
import signal
from contextlib import asynccontextmanager, closing
from itertools import combinations

import pytest

from rules.cards import parse_cards
from tests.real import COMMAND, DOWN, LEFT, RIGHT, UP, Terminal, environment, run
from tests.render.lines.readers import NOT_WORDS, Listener, piped
from tests.rig import DECK, DUMP, GUESS, NAMES, keep, match, new_store, played
from tui.core.refusal import Refused
from tui.games.dump_the_black.typed import group
from tui.render.lines.lines import LONGEST_LINE
from tui.words.wording import Reader

ANN = ("--players", "Ann", "--bots", "normal", "--seed", 7, "--pace", "instant", "--plain")


def stored(folder, game):
    with closing(new_store(folder)) as store:
        keep(store, game)


def moves_in(folder):
    with closing(new_store(folder)) as store:
        return [str(move) for move in store.games.load(1).moves]


def numbers_in(words):
    return [int(number) for number in re.findall(r"\d+", words.replace("ace", "1"))]


@asynccontextmanager
async def listening(folder, *arguments):
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        *map(str, (*arguments, "--data", folder)),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=environment(),
    )
    try:
        yield Listener(process.stdout, process.stdin)
    finally:
        process.stdin.close()
        await process.communicate()
    assert process.returncode == 0


async def test_dump_the_black_and_its_review_are_played_to_the_end(tmp_path):
    async with listening(tmp_path, "play", DUMP, *ANN) as ann:
        await ann.hear("You hold black 5, 7, 8 and 9; red 4")
        while (await ann.hear(r"Your turn|\. You hold|wins the game"))[0] != "wins the game":
            await ann.say("hint", "An empty line plays it")
            ann.type("")
        await ann.say("scoreboard", "Otto wins")
        await ann.say("review", "Review")
        await ann.say("back", "Result")
        await ann.say("lobby", r"3\. Play")
    assert json.loads(run("history", "--json", "--data", tmp_path).stdout)["winners"] == ["Otto"]


async def test_black_or_red_is_played_to_the_end_and_its_review_tells_luck_from_skill(tmp_path):
    async with listening(tmp_path, "play", GUESS, *ANN, "--preset", "quick") as ann:
        answers = {"Black or red": "red", "Pass, or risk": "pass"}
        while line := answers.get(
            (await ann.hear("|".join([*(f"{each}(?=[? ][^o]|[?])" for each in answers), "Otto wins"])))[0]
        ):
            ann.type(line)
        await ann.say("", "Result")
        await ann.say("v", "(?is)Review.*luck")
    assert "9 of spades: a miss, costing 1." in ann.heard


async def test_ten_sums_are_answered_from_their_words_alone(tmp_path):
    async with listening(tmp_path, "sums", "--player", "Mia", "--plain") as mia:
        for stars in range(1, 11):
            blacks, gaps = (await mia.hear(r"Black (.*) equals red (.*what)\?")).groups()
            hand = numbers_in((await mia.hear("Your hand: (.*)"))[1])
            wanted = sum(numbers_in(blacks)) - sum(numbers_in(gaps))
            reds = next(reds for reds in combinations(hand, gaps.count("what")) if sum(reds) == wanted)
            await mia.say(f"{' '.join(map(str, reds))} enter", f"{stars} of 10 stars")
    assert json.loads(run("progress", "Mia", "--json", "--data", tmp_path).stdout)["hands"] == 10


def test_a_pipe_plays_each_line_on_its_turn_says_only_what_is_new_and_saves(tmp_path):
    said = piped(tmp_path, "play", DUMP, *ANN, "--pace", "normal", lines=["draw", "keep", "d"])
    assert moves_in(tmp_path) == ["draw", "keep", "draw", "keep", "draw"]
    assert said.count("Dump the Black") == said.count("Otto drew and kept.") == 1 and "Ann kept" not in said


@pytest.mark.parametrize(
    ("line", "language"),
    [
        *((line, "en") for line in ("dump 9 4 5", "DUMP 9s 4h 5d", "dump 9 = 4 + 5")),
        ("tirar 9 4 5", "es"),
        ("dump 9 4 5", "de"),
    ],
)
def test_a_group_is_typed_as_in_a_record_or_by_its_values(tmp_path, line, language):
    stored(tmp_path, match(moves="draw", bots=["Bo"], deck=DECK))
    piped(tmp_path, "--plain", "--pace", "instant", "--lang", language, lines=["", line])
    assert moves_in(tmp_path)[1] == "dump 9S 4H 5D"


def test_values_that_leave_a_doubt_are_asked_about():
    hand = parse_cards("2S 3S 2H 3H 5C 5D")
    with pytest.raises(Refused, match=r"which do you mean\? Type it with 2H 3H 5C or 2S 3S 5D"):
        group(["2", "3", "5"], hand, taken=None, strict=False, reader=Reader())
    assert group(["2S", "3", "5"], hand, taken=None, strict=False, reader=Reader()) == parse_cards("2S 3S 5D")


def test_each_bad_line_gets_one_line_that_says_why_and_changes_nothing(tmp_path):
    stored(tmp_path, match(moves="draw", bots=["Bo"], deck=DECK))
    bad = {
        "fly": "nothing that can be typed here",
        "dump 8 8": "do not hold those cards",
        "dump 9 4": "9 of spades and 4 of hearts: 4, need 5 more",
        "dump banana": "not a card or a number",
        "draw": "drawn|drew|keep",
        "hint please": "not expected",
        "x" * 5000: f"at most {LONGEST_LINE}",
        "\x1b[2Jfly": "^'fly'",
    }
    opening = piped(tmp_path, "--plain", lines=[""])
    answers = piped(tmp_path, "--plain", lines=["", *bad]).removeprefix(opening).splitlines()
    assert len(answers) == len(bad), answers
    assert all(re.search(why, answer) for why, answer in zip(bad.values(), answers, strict=True)), answers
    assert moves_in(tmp_path) == ["draw"]


def test_look_says_it_all_again_help_says_what_can_be_typed_and_quit_leaves(tmp_path):
    said = piped(tmp_path, "play", DUMP, *ANN, lines=["look", "help", "quit", "draw"])
    assert said.count("You hold black 5, 7, 8 and 9; red 4.") == 2
    assert (
        "draw, or d: draw a card." in said and "keep, or k" not in said and " of " not in said.partition("Type look")[2]
    )


def test_a_file_saved_on_windows_plays_as_a_clean_one(tmp_path):
    clean = piped(tmp_path / "clean", "play", GUESS, *ANN, lines=["red", "black"])
    assert piped(tmp_path / "other", "play", GUESS, *ANN, lines=b"\xef\xbb\xbfRed \r\n black") == clean
    assert clean.count("Black or red?") == 3


def test_the_lobby_and_todays_deal_are_reached_by_numbers_and_names(tmp_path):
    assert "Black or red?" in piped(tmp_path, "--plain", lines=["black or red", "3"])
    assert "today's deal" in piped(tmp_path, "daily", "--plain", "--pace", "instant", lines=[])


@pytest.mark.parametrize("variables", [{"TERM": "dumb"}, {"ACCESSIBLE": "1"}])
def test_the_environment_chooses_it_at_a_terminal(variables):
    with Terminal(**variables) as terminal:
        terminal.wait(r"(?m)^> ")
        terminal.press("3\n", r"(?s)You hold.*Your turn.*\n> ")
        terminal.send("\x04")
        assert terminal.ended() == 0
        assert not NOT_WORDS.search(terminal.received.decode())


def test_the_refusal_of_a_pipe_names_it():
    assert "--plain" in run().stderr


def test_settings_make_it_the_default_and_can_undo_that(tmp_path):
    with Terminal("--data", tmp_path) as terminal:
        terminal.wait("t Settings")
        terminal.press("t", "Plain lines")
        terminal.press(DOWN * 7 + RIGHT, "Plain lines +‹ +on")
        terminal.send("q")
        terminal.ended()
    assert "Plain lines: off" in piped(tmp_path, lines=["settings", "3"])
    assert "needs a terminal" in run("--data", tmp_path).stderr


@pytest.mark.parametrize(
    ("lines", "address"),
    [("4 2 yes", r"http://127.0.0.1:\d+/t/\w{4}"), ("4 3 yes", r"Friends join with the code \w{4}")],
)
def test_a_party_or_a_server_that_the_lobby_starts_stays_in_plain_lines(lines, address):
    any_port = "import tui.serve.web.door as usual, tui.cli.arguments as it; usual.PORTS = []; it.SSH_PORT = 0"
    with Terminal("--plain", "--host", "127.0.0.1", TEST_PATCH=any_port) as terminal:
        terminal.wait(r"(?m)^> ")
        terminal.press(lines.replace(" ", "\n") + "\n", address)
        assert b"\x1b" not in terminal.received


def test_the_tablets_address_is_told_in_plain_lines():
    with Terminal("sums", "--plain", "--web-port", 0, "--host", "127.0.0.1") as terminal:
        terminal.wait(r"http://127.0.0.1:\d+/sums#")
        terminal.send("quit\n")
        assert terminal.ended() == 0 and b"\x1b" not in terminal.received


def test_more_reaches_the_thirteenth_unfinished_game(tmp_path):
    for seed in range(14):
        stored(tmp_path, match(GUESS, moves="red", seed=seed))
    assert "21. Carry on" in piped(tmp_path, "--plain", lines=["more"]).rpartition("Type more")[2]


def test_the_review_of_twelve_players_has_nothing_to_scroll(tmp_path):
    stored(tmp_path, played(match(GUESS, NAMES)))
    said = piped(tmp_path, "--plain", lines=["scores", "review", "players"])
    assert "Lu" in said and "'players' is nothing that can be typed" in said


def test_sums_leaves_the_lobby_in_family_mode(tmp_path):
    said = piped(tmp_path, "sums", "--plain", lines=["lobby", "black or red", "play", "hand"])
    assert "a miss costs 1 point" in said and "sip" not in said


def test_a_learners_hint_names_its_move(tmp_path):
    assert "Try this: Draw" in piped(tmp_path, "--plain", lines=["with a child", "Mia", "4", "hint"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_in_good_order(number):
    with Terminal("play", DUMP, *ANN) as terminal:
        terminal.wait(r"(?m)^> ")
        terminal.process.send_signal(number)
        assert terminal.ended() == 0


async def words_for_each_turn(folder, game, seed, answers):
    """How many words are said in a whole game, after its first prompt, and how many turns or guesses Ann has in it."""
    async with listening(folder, "play", game, *ANN, "--seed", seed) as ann:
        first = await ann.hear("|".join(answers))
        start, turns, prompt = len(ann.heard), 0, first[0]
        while not re.search("win|won|share", prompt):
            line, counts = next(answer for pattern, answer in answers.items() if re.match(pattern, prompt))
            turns += counts
            ann.type(line)
            prompt = (await ann.hear("|".join([*answers, "wins|won the round|share the game|no winner"])))[0]
        return len(ann.heard[start:].split()), turns


@pytest.mark.parametrize(
    ("game", "answers", "most"),
    [
        (DUMP, {"Your turn": ("draw", 1), r"\. You hold": ("keep", 0)}, 30),
        (GUESS, {r"Black or red\?": ("red", 1), "Pass, or risk": ("pass", 0)}, 14),
    ],
)
async def test_a_turn_is_few_words(tmp_path, game, answers, most):
    counts = [await words_for_each_turn(tmp_path / str(seed), game, seed, answers) for seed in (1, 4, 7)]
    words, turns = map(sum, zip(*counts, strict=True))
    print(words / turns)
    assert words / turns <= most


def test_each_question_gets_just_its_answer_from_any_screen_and_numbers_can_be_words(tmp_path):
    stored(tmp_path, match(moves="draw;dump 9S 4H 5D;draw;keep", bots=["Bo"], deck=DECK))
    opening = piped(tmp_path, "--plain", lines=["", "?"])
    asked = piped(tmp_path, "--plain", lines=["", "?", "hand", "score", "top", "who", "repeat"])
    assert asked.removeprefix(opening).splitlines() == [
        "You hold red 2, queen and king.",
        "Ann 0, Bo 0.",
        "On top: 5 of diamonds.",
        *["Ann and Bo. Ann's turn."] * 2,
    ]
    stored(other := tmp_path / "other", match(moves="draw", bots=["Bo"], deck=DECK))
    assert "To win: " in piped(other, "--plain", lines=["", "odds", "dump nine four five"])
    assert moves_in(other)[1] == "dump 9S 4H 5D"


def test_no_key_mark_or_menu_is_read_out_twice_or_for_nothing(tmp_path):
    stored(tmp_path, played(match(rounds=2, bots=["Bo"]), level="easy"))
    lines = [
        "1",
        "settings",
        "back",
        "scores",
        "review",
        "see it",
        "step",
        "back",
        "back",
        "standings",
        "skill",
        "lobby",
    ]
    said = piped(tmp_path, "--plain", lines=lines)
    assert not re.search(r"[Pp]ress|Theme|Mouse|chances in round|every hand known|\byes\b", said), said
    assert said.count("4. With friends") == 1 and "Next, " in said and "Your turn" not in said


def test_at_this_terminal_a_line_is_edited_and_recalled():
    with Terminal("play", DUMP, *ANN, size=(80, 100)) as terminal:
        terminal.wait(r"(?m)^> ")
        terminal.press("score\n", "Ann 0, Otto 0")
        terminal.wait(r"Otto 0\.\s+> ")
        terminal.press(f"{UP}\n", r"(?s)Otto 0.*Otto 0\.\s+> ")
        terminal.press(f"junk\x17drw{LEFT}a\n", r"\. You hold")
        terminal.process.terminate()
        assert terminal.ended() == 0 and terminal.has_its_modes
