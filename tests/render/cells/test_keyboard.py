from itertools import pairwise
from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rig import FakeClock
from tui.app.abilities import abilities, clamped
from tui.render.cells.keyboard import Keyboard
from tui.render.cells.presses import Click, Held, Pasted, Press
from tui.render.cells.widths import anchored


def heard(*steps, typing=False, at_a_table=False):
    """Steps are bytes to send and seconds to wait."""
    clock, given = FakeClock(), []
    keyboard = Keyboard(clock, given.append, lambda: typing, lambda: at_a_table)
    for step in (*steps, 5):
        keyboard.feed(step) if isinstance(step, bytes) else clock.advance(step)
    return [each.key if isinstance(each, Press) else each for each in given if not isinstance(each, Held)]


def held(key):
    return (key, 0.5, *(key, 0.03) * 40)


@pytest.mark.parametrize(
    ("steps", "keys"),
    [
        ((b"d \r\x1b[D\x1bOC\x1b[5~\x03",), ["d", "space", "enter", "left", "right", "pageup", "ctrl+c"]),
        ((b"\x01\x05\x17\x1b\x7f\x1b[1;5D",), ["ctrl+a", "ctrl+e", "ctrl+w", "ctrl+w", "ctrl+left"]),
        ((b"\x1b",), ["escape"]),
        ((b"\x1b\x1b",), ["escape", "escape"]),
        ((b"\x1b", 0.05, b"q"), ["escape", "q"]),
        ((b"\xc3", 0.2, b"\xab"), ["ë"]),
        ((b"\xe9", b"d"), ["d"]),
        ((b"\x1b[9999999u\x1b[97:65;2u\x1b[48;9;9;9;9t\x1b[?1;2c\x1b[1;7D\x1b[[B",), []),
        ((b"\x1b[M bb", b"\x1b]11;rgb:bbbb/dddd\x07", b"\x1bPbrd\x1b\\", b"\x1bb", b"\x1b(B"), []),
        ((b"\x1b[" + b"1" * 500, b"B"), []),
        ((b"\x1b]never ended", 3, b"d"), ["d"]),
        ((b"\x1bP1", 1.5, b"k", 1.5, b"d"), ["d"]),
        ((b"\x1bP", 0.3, b"k"), ["k"]),
        ((b"\x1b\t",), ["shift+tab"]),
        ((b"\x1b\r", b"\x1b\x1b[D", b"\x1b\x1bOD", b"d"), ["d"]),
        ((b"\x1b[3$", b"d"), ["d"]),
        ((b"\x1b", 0.3, b"O", 0.3, b"d"), ["escape", "O", "d"]),
        ((b"\x1b", 0.3, b"O", 0.3, b"D"), ["escape", "O", "left"]),
        ((b"\x1bO", 0.3, b"d"), ["d"]),
        ((b"r", 0.18) * 20, ["r"]),
        ((b"r", 0.5, *(b"r", 0.2, b"rrr", 0.4) * 9), ["r"]),
        ((b"r", 0.15, b"r"), ["r", "r"]),
        ((b"\x1b[200~never ended", b"\x03"), ["ctrl+c"]),
        ((b"\x1b", 0.05, b"[B"), ["down"]),
        ((b"\x1b", 0.6, b"[B"), ["escape", "down"]),
        ((b"\x1b", 0.6, b"[", 0.6, b"D"), ["escape", "left"]),
        ((b"\x1b[", 0.6, b"D"), ["left"]),
        ((b"\x1b[200~b r\rq\x1b[20", b"1~d"), [Pasted("b r\rq"), "d"]),
        ((b"Dear Bob, bring a drink.\r", b"br"), [Pasted("Dear Bob, bring a drink.\r"), Pasted("br")]),
        ((b"\x1b[<0;5;7M\x1b[<0;5;7m\x1b[<65;1;1M",), [Click(4, 6), "down"]),
        (held(b"\r"), ["enter"]),
        ((*held(b"r"), 0.6, b"r"), ["r", "r"]),
        ((b"r", 0.3) * 4, ["r"] * 4),
        ((b"\r\rh",), ["enter", "enter", "h"]),
        (held(b"\x1b[C"), ["right"] * 41),
    ],
)
def test_bytes_become_the_keys_that_were_meant(steps, keys):
    assert heard(*steps) == keys


def test_letters_repeat_while_text_is_typed():
    assert heard(b"aaa", typing=True) == ["a", "a", "a"]


def test_a_split_arrow_does_not_close_a_line_being_typed():
    assert heard(b"\x1b", 0.4, b"[D", typing=True) == ["left"]


PIECES = [
    b"\x1b",
    b"\x1b[",
    b"\x1b[200~",
    b"\x1b[201~",
    b"\x1bO",
    b"\x1b]",
    b"[",
    b"O",
    b"M",
    b"$",
    b";",
    b"\xe2",
    b"\r",
]


def split(data, cuts, pause=0):
    ends = sorted({0, len(data), *(cut % (len(data) + 1) for cut in cuts)})
    return [step for start, end in pairwise(ends) for step in (data[start:end], pause)]


@settings(max_examples=1500)
@given(
    st.lists(st.binary(max_size=12) | st.sampled_from(PIECES)), st.lists(st.integers()), st.sampled_from([0, 0.2, 3])
)
def test_the_keyboard_works_again_after_any_bytes_split_anywhere(pieces, cuts, pause):
    assert heard(*split(b"".join(pieces), cuts, pause), 3, b"\x03")[-1] == "ctrl+c"


@settings(max_examples=300)
@given(st.sampled_from([1, 3, 900, 30_000]), st.lists(st.integers(), max_size=9), st.sampled_from([0, 0.05]))
def test_a_marked_paste_of_any_size_split_anywhere_is_never_a_key(times, cuts, pause):
    paste = b"\x1b[200~" + b"rb\r" * times + b"\x1b[201~"
    assert heard(*split(paste, cuts, pause), 0.2, b"d", at_a_table=True) == [Pasted(ANY), "d"]


def test_a_paste_that_stalls_is_still_a_paste():
    assert heard(b"\x1b[200~one", 9, b"rb", 9, b"\x1b[201~", b"d") == [Pasted("onerb"), "d"]


@pytest.mark.parametrize("text", [b"red", b"hello\r", b"rbrbrbrb", b"12345678\r", b"r" * 9000])
def test_an_unmarked_paste_is_no_move(text):
    assert heard(text, at_a_table=True) == [Pasted(ANY)]


def test_the_cursor_is_put_right_after_text_of_doubtful_width():
    plain = "\x1b[2;5H\x1b[1mZoë ♠ ━\x1b[0m 12"
    assert anchored(plain) == plain
    assert anchored("\x1b[2;5H\x1b[1ma 山田\x1b[0m 12") == "\x1b[2;5H\x1b[1ma \x1b[4X山田\x1b[11G\x1b[0m 12"


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "xterm-256color"}, (256, True)),
        ({"TERM": "xterm", "COLORTERM": "truecolor", "LANG": "de_DE.utf8"}, (256, True)),
        ({"TERM": "screen", "LANG": "en_GB.UTF-8", "LC_ALL": "C"}, (16, False)),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1", "LANG": "en_US.ISO-8859-1"}, (0, False)),
        ({"TERM": "xterm", "LANG": "en_IN"}, (16, True)),
        ({"TERM": "xterm", "LANG": "vi_VN"}, (16, True)),
        ({"TERM": "xterm", "LANG": "hi_IN"}, (16, True)),
        ({"TERM": "xterm", "LANG": "de_DE@euro"}, (16, False)),
        ({"TERM": "xterm", "LANG": "POSIX"}, (16, False)),
        ({"TERM": "vt100"}, (0, False)),
        ({"TERM": "vte-256color"}, (256, True)),
    ],
)
def test_abilities_follow_the_environment(environment, expected):
    assert abilities(environment)[:2] == expected


def test_a_window_size_is_clamped():
    assert (clamped(0, 0), clamped(2000, 2000), clamped(1, 1)) == ((80, 24), (480, 154), (1, 1))
