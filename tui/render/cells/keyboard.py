"""Bytes from a terminal, turned into the keys that a person meant to press.

Textual's parser replays a sequence that it does not know as letters, and here letters are moves. This one drops it.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from math import inf

from tui.core.clock import Timer
from tui.core.text import is_invisible_spelling
from tui.render.cells.presses import Click, HoldGuard, Input, Pasted, Press, Timing

# How long an Escape waits to see if it begins a sequence.
ESCAPE_WAIT = 0.1
# A false Escape would close the line being typed and make moves of its next letters, so there the wait is longer.
ESCAPE_WAIT_TYPING = 0.5
# How late the rest of a sequence may come over a slow link.
SPLIT_WAIT = 2.0
_LONGEST_SEQUENCE = 256
_LONGEST_PASTE = 1000
# No run of keys is longer than this in one read.
_MOST_AT_ONCE = 600
# The rest of an unmarked paste follows within this time.
_PASTE_PAUSE = 0.1
# Nobody types this many different letters of a word, or changes key this often, within one read.
_LETTERS_IN_A_PASTED_WORD = 3
_KEYS_IN_A_PASTE = 8

_ESC = "\x1b"
_CTRL_C = "\x03"
# What a key's sequence has after its Escape.
_KEY_INTRODUCERS = "[O"
# The same for any sequence, including a terminal's replies.
_INTRODUCERS = "[O]P_^X"

_SEQUENCE = re.compile(
    r"\x1b(?:\x1b(?=[\[O]))?(?:\[M[\s\S]{3}"  # an old mouse report
    r"|\[\[[A-E]"  # a function key of the Linux console
    r"|\[[0-9]+\$"  # rxvt's shifted keys
    r"|\[(?!M|\[)[0-?]*[ -/]*[@-~]"
    r"|O[0-9;]*[@-~]"
    r"|[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)"  # a reply in a string
    r"|[ -/]+[0-~]"
    r"|[\]P_^X]\Z|[^\[O\]P_^X\x1b\x03])"  # alt and a key
)
_UNFINISHED = re.compile(r"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^X][^\x07\x1b]*\x1b?)?\Z")
_REPLY = re.compile(r"[\]P][0-9>+!]")
_WORD = re.compile(r"[^\W\d_]+")
_MOUSE = re.compile(r"\x1b\[<(?P<button>0|64|65);(?P<column>[0-9]{1,4});(?P<row>[0-9]{1,4})M")
_LEFT_BUTTON = "0"
_WHEEL_KEYS = {"64": "up", "65": "down"}
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_NAMES = {
    **{f"\x1b{lead}{letter}": name for lead in _KEY_INTRODUCERS for letter, name in _ARROWS.items()},
    **{f"\x1b[{number}~": name for number, name in _TILDES.items()},
    "\x1b[Z": "shift+tab",
    "\x1b\t": "shift+tab",
    "\x1bOM": "enter",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    **{chr(ord(letter) - ord("a") + 1): f"ctrl+{letter}" for letter in "acdekluwz"},
    "\x1b[1;5C": "ctrl+right",
    "\x1b[1;5D": "ctrl+left",
    # Alt and backspace.
    "\x1b\x7f": "ctrl+w",
}


def _looks_pasted(text: str, *, at_a_table: bool) -> bool:
    """Whether text that came all at once was pasted, by a terminal that does not mark pastes."""
    if len(text) > _MOST_AT_ONCE:
        return True
    if _ESC in text or _CTRL_C in text:
        return False
    # Where letters are moves, one word is enough.
    if at_a_table and any(len(set(word)) >= _LETTERS_IN_A_PASTED_WORD for word in _WORD.findall(text)):
        return True
    # The repeats of a held key count as one.
    keys = [key for key, _ in groupby(text)]
    return len(keys) >= _KEYS_IN_A_PASTE


def _is_text_but_no_key(character: str) -> bool:
    """Whether it is a joiner, say, or the space of a Japanese keyboard."""
    return is_invisible_spelling(character) or unicodedata.category(character) == "Zs"


def _can_continue_a_key(character: str) -> bool:
    """Whether any key's sequence has this character after its introducer."""
    return character.isupper() or character in "0123456789<?["


def _end_of_broken_sequence(text: str, start: int) -> int:
    """Nothing up to the next sequence can be trusted, but ctrl+c always is."""
    for index in range(start + 1, len(text)):
        if text[index] in (_ESC, _CTRL_C):
            return index
    return len(text)


class Keyboard:
    """Parses what is fed to it, and calls `deliver` with each key, paste and click."""

    def __init__(
        self,
        timing: Timing,
        deliver: Callable[[Input], None],
        typing: Callable[[], bool],
        at_a_table: Callable[[], bool] = lambda: False,
    ) -> None:
        self._timing = timing
        self._deliver = deliver
        self._typing = typing
        self._at_a_table = at_a_table
        self._guard = HoldGuard(timing, deliver, typing=typing)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        # The start of a sequence whose end has yet to come.
        self._unfinished = ""
        # The text so far of a marked paste, or None outside one.
        self._paste: str | None = None
        # When the unfinished sequence began, or the paste last grew.
        self._waiting_since = -inf
        # When a lone Escape was delivered, if nothing has come since.
        self._escape_time = -inf
        self._unmarked_paste_time = -inf
        # Runs while an Escape waits to see if it begins a sequence.
        self._escape_timer: Timer | None = None

    def feed(self, data: bytes) -> None:
        """Every byte must come here, or a paste's markers could be lost. A large piece costs little."""
        text = self._decoder.decode(data)
        if not text:
            return
        if data == _CTRL_C.encode():
            # Half a character may have been left in the decoder.
            text = _CTRL_C
        now = self._timing.time()

        if self._should_stop_waiting(text, now):
            self._unfinished = ""
            self._paste = None
        if not self._unfinished or self._paste is not None:
            self._waiting_since = now
        if self._paste is None:
            self._resolve_escape(text, now)

        text = self._unfinished + text
        self._unfinished = ""
        if self._paste is None and text != _CTRL_C:
            text = self._take_unmarked_paste(text, now)
        self._parse(text.replace("\r\n", "\r"))

    def close(self) -> None:
        self._guard.drop_pending()
        if self._escape_timer:
            self._escape_timer.cancel()

    def _should_stop_waiting(self, text: str, now: float) -> bool:
        """A sequence or a paste that never ends must not swallow the keyboard."""
        if text == _CTRL_C:
            return True
        # A paste that has stalled goes on with more than one key.
        paste_goes_on = self._paste is not None and len(text) > 1 and text not in _NAMES
        return now - self._waiting_since > SPLIT_WAIT and not paste_goes_on

    def _take_unmarked_paste(self, text: str, now: float) -> str:
        """Delivers the start of the text if it seems to have been pasted, and returns what is left to parse."""
        unmarked, marker, marked = text.partition(_PASTE_START)
        if not unmarked:
            return text
        follows_a_paste = now - self._unmarked_paste_time < _PASTE_PAUSE
        if not follows_a_paste and not _looks_pasted(unmarked, at_a_table=self._at_a_table()):
            return text
        self._unmarked_paste_time = now
        self._deliver(Pasted(unmarked[:_LONGEST_PASTE]))
        return marker + marked

    # Telling the Escape key from the start of a sequence.

    def _resolve_escape(self, text: str, now: float) -> None:
        """Decides whether `text` goes on from an Escape that came a moment ago."""
        follows_an_escape = now - self._escape_time < SPLIT_WAIT
        self._escape_time = -inf
        if self._escape_timer:
            self._escape_timer.cancel()
            self._escape_timer = None
            if text[0] not in _KEY_INTRODUCERS and not _REPLY.match(text):
                self._press_escape()
        elif self._unfinished in ("\x1b[", "\x1bO") and not _can_continue_a_key(text[0]):
            # What came before was alt and a key, and this is the next one.
            self._unfinished = ""
        elif follows_an_escape and text[0] in _KEY_INTRODUCERS:
            if text == "O":
                # A capital O does what o does, which is never a move. It may still be the middle of an arrow.
                self._guard.press(Press("O", character="O"))
            self._unfinished = _ESC
            self._waiting_since = now

    def _wait_for_rest(self, start: str) -> None:
        # A sequence that never ends keeps its start and loses its middle.
        self._unfinished = start[:_LONGEST_SEQUENCE]
        if self._unfinished == _ESC:
            wait = ESCAPE_WAIT_TYPING if self._typing() else ESCAPE_WAIT
            self._escape_timer = self._timing.call_later(wait, self._on_escape_timeout)

    def _on_escape_timeout(self) -> None:
        self._escape_timer = None
        self._escape_time = self._timing.time()
        self._press_escape()

    def _press_escape(self) -> None:
        self._unfinished = ""
        self._guard.press(Press("escape"))

    # Parsing. Each `_parse_` method takes the index to start at, and returns the index to go on from.

    def _parse(self, text: str) -> None:
        index = 0
        steps = 0
        while index < len(text):
            steps += 1
            if self._paste is not None:
                index = self._parse_paste(text, index)
            elif steps > _MOST_AT_ONCE:
                self._skip_flood(text[index:])
                return
            elif text[index] == _ESC:
                index = self._parse_escape(text, index)
            else:
                self._press_key(text[index])
                index += 1

    def _skip_flood(self, text: str) -> None:
        """Only a paste's own markers can still matter."""
        ends_in_a_paste = text.rfind(_PASTE_START) > text.rfind(_PASTE_END)
        if ends_in_a_paste:
            self._paste = ""

    def _parse_escape(self, text: str, start: int) -> int:
        sequence = _SEQUENCE.match(text, start)
        if sequence:
            self._handle_sequence(sequence[0])
            return sequence.end()
        if _UNFINISHED.match(text, start):
            self._wait_for_rest(text[start:])
            return len(text)
        if text[start + 1] in _INTRODUCERS:
            return _end_of_broken_sequence(text, start)
        self._guard.press(Press("escape"))
        return start + 1

    def _parse_paste(self, text: str, start: int) -> int:
        assert self._paste is not None
        end = text.find(_PASTE_END, start)
        if end >= 0:
            pasted = self._paste + text[start:end]
            self._deliver(Pasted(pasted[:_LONGEST_PASTE]))
            self._paste = None
            return end + len(_PASTE_END)

        # The text may stop in the middle of the end marker, which is then held back for the next read.
        tail_start = max(start, len(text) - len(_PASTE_END))
        held_back = text.rfind(_ESC, tail_start)
        if held_back < 0:
            held_back = len(text)
        pasted = self._paste + text[start:held_back]
        self._paste = pasted[:_LONGEST_PASTE]
        self._unfinished = text[held_back:]
        return len(text)

    def _handle_sequence(self, sequence: str) -> None:
        mouse = _MOUSE.fullmatch(sequence)
        if sequence == _PASTE_START:
            self._paste = ""
        elif mouse is None:
            self._press_key(sequence)
        elif mouse["button"] == _LEFT_BUTTON:
            # A terminal counts from 1.
            self._deliver(Click(x=int(mouse["column"]) - 1, y=int(mouse["row"]) - 1))
        else:
            self._guard.press(Press(_WHEEL_KEYS[mouse["button"]]))

    def _press_key(self, text: str) -> None:
        """`text` is one character or one sequence. It is dropped if it is no key that we know."""
        if text == " ":
            self._guard.press(Press("space", character=" "))
        elif text in _NAMES:
            self._guard.press(Press(_NAMES[text]))
        elif len(text) == 1 and text.isprintable() and text != "\N{REPLACEMENT CHARACTER}":
            self._guard.press(Press(text, character=text))
        elif len(text) == 1 and _is_text_but_no_key(text):
            # Textual takes only a printable character as a key's text.
            self._deliver(Pasted(text))
