"""People's text is kept as it was typed, and is read as it was meant."""

import os
import re
import shlex
import shutil
import subprocess
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from rules import RecordError, read_record
from rules.names import parse_name
from tests.real import COMMAND, PATIENCE, Page, environment, hosting
from tests.render.cells.test_keyboard import heard
from tests.rig import GUESS
from tui.core.text import clean
from tui.render.cells.widths import anchored
from tui.widgets.line import cells, fit, styled, width, wrap
from tui.widgets.look import Look

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
EMOJI = ["👩\u200d💻", "❤\ufe0f", "1\ufe0f\u20e3", "🇬🇧", SCOTLAND, "👍🏽", "\U0001fa77", "👨\u200d👩\u200d👧\u200d👦"]
WORDS = ["می\u200cخواهم", "क्\u200dष", "မြှို့", "सीता"]
NAMES = ["सीता", "लक्ष्मी", "কৌশিক", "கோபிகா", "ಕೀರ್ತಿ", "ശ്രീജ", "น้ำผึ้ง", "مُحَمَّد"]


@pytest.mark.parametrize("text", EMOJI + WORDS)
def test_text_is_kept_whole_or_key_by_key(text):
    assert clean(text) == text and "".join(map(clean, text)) == text
    assert "".join(cells(text)) == text


def test_controls_direction_changes_and_towers_are_still_dropped():
    assert clean("a\x1b\x9b\u202e\u2066\u200f\ud800b\tc") == "ab c"
    assert clean("a" + "\u0301\u200d" * 9).count("\u0301") == 4


@pytest.mark.parametrize("emoji", EMOJI)
def test_an_emoji_is_one_cell_of_a_page_and_is_simplified_for_a_terminal(emoji):
    assert cells(emoji)[0] == emoji
    sent = anchored("\x1b[1;1H" + Look().glyphs(f"{emoji}|"))
    assert not set(sent) & set("\u200d\ufe0f\U000e0067\u2008")
    assert sent.endswith(f"\x1b[{len(cells(emoji)) + 1}G|")


PIECES = st.sampled_from([*EMOJI, *WORDS, *"\u200d\u200c\ufe0f\u093e\u094d a│♥山🇬"])


@settings(max_examples=150)
@given(st.lists(PIECES | st.text(max_size=2), max_size=12), st.integers(1, 12))
def test_any_text_takes_the_cells_that_textual_counts_and_can_be_cut_and_wrapped(pieces, room):
    text = "".join(cells(clean("".join(pieces))))
    drawn = Look().glyphs(f"{text}|")
    assert cell_len(drawn) == len(cells(text)) + 1 == len(cells(drawn))
    assert width(fit(styled(text), room)) <= room
    assert wrap(styled(text), room, indent=2)


@pytest.mark.parametrize("text", EMOJI + WORDS)
def test_the_key_parser_delivers_every_character_that_is_typed(text):
    steps = [step for character in text for step in (character.encode(), 1)]
    assert "".join(getattr(each, "text", each) for each in heard(*steps, typing=True)) == text


async def test_chat_from_ssh_reaches_a_page_as_typed(tmp_path):
    line = " ".join(EMOJI[:5] + WORDS[:2])
    with hosting(tmp_path, "--web-port", 0) as host:
        guest = await host.guest("Ann")
        await guest.wait("With friends")
        code = (await guest.press("n", r"/t/(\w{4})"))[1]
        page = await Page.named(host.link, "Bo", table=code)
        await guest.wait("Bo")
        await guest.press("c", "enter Done")
        guest.send(f"\x1b[200~{line}\x1b[201~")
        await guest.wait("Say: 👩")
        guest.send("\r")
        await page.wait(re.escape(line))


def test_a_name_may_be_typed_with_joiners():
    assert parse_name("علی\u200cرضا") == "علیرضا"


@pytest.fixture
def tmux(tmp_path):
    """Runs a command of a tmux server that is this test's own."""
    if not shutil.which("tmux") and not os.environ.get("CI"):
        pytest.skip("tmux is not installed")

    def command(*arguments):
        start = ["tmux", "-u", "-f", "/dev/null", "-S", "socket"]
        return subprocess.run(
            [*start, *arguments], cwd=tmp_path, env=environment(), capture_output=True, encoding="utf-8"
        )

    yield command
    command("kill-server")


def wait_in(tmux, *texts):
    deadline = time.monotonic() + PATIENCE
    while True:
        screen = tmux("capture-pane", "-p").stdout
        if all(text in screen for text in texts):
            return screen
        assert time.monotonic() < deadline, f"never saw {texts} in\n{screen}"
        time.sleep(0.02)


def test_names_are_whole_in_tmux(tmux):
    command = shlex.join([*COMMAND, "play", GUESS, "--players", ",".join(NAMES), "--seed", "1", "--pace", "instant"])
    tmux("new-session", "-d", "-x", "120", "-y", "40", command)
    wait_in(tmux, *NAMES, "सीता, black or red?")
    tmux("send-keys", "s")
    wait_in(tmux, "Add")
    tmux("send-keys", "a")
    wait_in(tmux, "Name:")
    tmux("send-keys", "-l", "गीता")
    wait_in(tmux, "गीता", "esc Cancel")


RECORD = "game = black-or-red\nplayers = Ann, Bo\nseed = 11\n\nAnn: black\n"


@pytest.mark.parametrize(
    "line",
    [
        "cap: 1",
        "CAP:1",
        "cap 1",
        "cap - 1",
        "cap is 1",
        "cap：１",
        "cap＝1",
        "- cap = 1",
        "**cap**: 99",
        "Friday's game, cap: 1",
        "dealer: stays",
        "dealt win = redeal",
        "deck: AS 2H",
    ],
)
def test_a_setting_in_the_wrong_form_is_never_skipped_as_a_title(line):
    for text, number in ((f"{line}\n{RECORD}", 1), (f"```\n{RECORD}```\n{line}", 8)):
        with pytest.raises(RecordError, match="looks like a setting") as caught:
            read_record(text)
        assert caught.value.line == number


@pytest.mark.parametrize("title", ["Dealer: Ann", "Date: Friday", "Game: our first", "Streak of luck", "Recap: 3 wins"])
def test_a_title_is_still_a_title(title):
    assert read_record(f"{title}\n{RECORD}") == read_record(RECORD)
