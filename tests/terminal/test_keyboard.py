import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rig import FakeClock
from tui.terminal.abilities import abilities, clamped
from tui.terminal.keyboard import Click, Keyboard, Pasted, Press


def heard(*steps, typing=False):
    """Steps are bytes to send and seconds to wait."""
    clock, given = FakeClock(), []
    keyboard = Keyboard(clock, given.append, lambda: typing)
    for step in (*steps, 5):
        keyboard.feed(step) if isinstance(step, bytes) else clock.advance(step)
    return [each.key if isinstance(each, Press) else each for each in given]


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
        ((b"\x1b[" + b"1" * 5000, b"B"), []),
        ((b"\x1b]never ended", 3, b"d"), ["d"]),
        ((b"\x1bP", 1.5, b"k", 1.5, b"d"), ["d"]),
        ((b"\x1b[200~never ended", b"\x03"), ["ctrl+c"]),
        ((b"\x1b", 0.05, b"[B"), ["down"]),
        ((b"\x1b", 0.6, b"[B"), ["escape", "down"]),
        ((b"\x1b", 0.6, b"[", 0.6, b"D"), ["escape", "left"]),
        ((b"\x1b[", 0.6, b"D"), ["left"]),
        ((b"\x1b[200~b r\rq\x1b[20", b"1~d"), [Pasted("b r\rq"), "d"]),
        ((b"Dear Bob, bring a drink.\r", b"br"), [Pasted("Dear Bob, bring a drink.\r"), Pasted("br")]),
        ((b"\x1b[<0;5;7M\x1b[<0;5;7m\x1b[<65;1;1M",), [Click(4, 6), "down"]),
        (held(b"\r"), ["enter"]),
        ((*held(b"r"), 0.3, b"r"), ["r", "r"]),
        ((b"r", 0.15) * 4, ["r"] * 4),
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


@given(st.lists(st.binary(max_size=12) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[200~", b"\x1bO", b"\x1b]"])))
def test_the_keyboard_works_again_after_any_bytes(noise):
    assert heard(*noise, 3, b"\x03")[-1] == "ctrl+c"


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "xterm-256color"}, (256, True)),
        ({"TERM": "xterm", "COLORTERM": "truecolor", "LANG": "de_DE.utf8"}, (256, True)),
        ({"TERM": "screen", "LANG": "en_GB.UTF-8", "LC_ALL": "C"}, (16, False)),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1", "LANG": "en_US.ISO-8859-1"}, (0, False)),
        ({"TERM": "vt100"}, (0, False)),
        ({"TERM": "vte-256color"}, (256, True)),
    ],
)
def test_abilities_follow_the_environment(environment, expected):
    assert abilities(environment) == expected


def test_a_window_size_is_clamped():
    assert (clamped(0, 0), clamped(2000, 2000), clamped(1, 1)) == ((80, 24), (480, 154), (1, 1))
