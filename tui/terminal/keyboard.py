"""Bytes from a terminal, turned into the keys that a person meant to press.

Textual's parser replays a sequence that it does not know as letters, and here letters are moves. This one drops it.
"""

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple, Protocol

# A false Escape would close the line being typed and make moves of its next letters, so there the wait is longer.
ESCAPE_WAIT, ESCAPE_WAIT_TYPING = 0.1, 0.5
# How late the rest of a sequence may come over a slow link.
SPLIT_WAIT = 2.0
# A held key repeats first within the one, and from then on within the other.
REPEAT_DELAY, REPEAT_GAP = 0.7, 0.1
_LONGEST_SEQUENCE, _LONGEST_PASTE = 256, 1000

_SEQUENCE = re.compile(
    r"\x1b(?:\[M[\s\S]{3}"  # an old mouse report
    r"|\[\[[A-E]"  # a function key of the Linux console
    r"|\[(?!M|\[)[0-?]*[ -/]*[@-~]"
    r"|O[0-9;]*[@-~]"
    r"|[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)"  # a reply in a string
    r"|[ -/]+[0-~]"
    r"|[^\[O\]P_^X\x00-\x1f])"  # alt and a key
)
_UNFINISHED = re.compile(r"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P_^X][^\x07\x1b]*\x1b?)?\Z")
_MOUSE = re.compile(r"\x1b\[<(0|64|65);([0-9]{1,4});([0-9]{1,4})M")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_NAMES = {
    **{f"\x1b{lead}{letter}": name for lead in "[O" for letter, name in _ARROWS.items()},
    **{f"\x1b[{number}~": name for number, name in _TILDES.items()},
    "\x1b[Z": "shift+tab",
    "\x1bOM": "enter",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\b": "backspace",
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "acdekluw"},
    "\x1b[1;5C": "ctrl+right",
    "\x1b[1;5D": "ctrl+left",
    # Alt and backspace.
    "\x1b\x7f": "ctrl+w",
}


class Press(NamedTuple):
    key: str
    character: str | None = None


class Pasted(NamedTuple):
    text: str


class Click(NamedTuple):
    x: int
    y: int


Input = Press | Pasted | Click


class _Timer(Protocol):
    def cancel(self) -> None: ...


class Timing(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], None], /) -> _Timer: ...


def _is_prose(text: str) -> bool:
    """Whether text that came all at once was pasted, by a terminal that does not mark pastes."""
    return len(text) >= 8 and "\x1b" not in text and len({*filter(str.isalpha, text[:200])}) >= 5


class Keyboard:
    def __init__(self, timing: Timing, deliver: Callable[[Input], None], typing: Callable[[], bool]) -> None:
        self._timing, self._deliver, self._typing = timing, deliver, typing
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._rest = ""
        self._paste: str | None = None
        self._fed_at = self._escape_at = self._prose_at = self._pressed_at = float("-inf")
        self._escape_timer: _Timer | None = None
        self._pressed: Press | None = None
        self._doubtful: _Timer | None = None
        self._held = False

    def feed(self, data: bytes) -> None:
        text, now = self._decode(data), self._timing.time()
        if not text:
            return
        # What never ends must not swallow the keyboard.
        if now - self._fed_at > SPLIT_WAIT or text == "\x03":
            self._rest, self._paste = "", None
        if not self._rest or self._paste is not None:
            self._fed_at = now
        if self._escape_timer:
            self._escape_timer.cancel()
            self._escape_timer = None
            if text[0] not in "[O]P":
                self._escape()
        elif text[0] in "[O" and now - self._escape_at < SPLIT_WAIT:
            # The Escape already given was the start of this sequence.
            self._rest = "\x1b"
        self._escape_at = float("-inf")
        text, self._rest = self._rest + text, ""
        if self._paste is None and "\x03" not in text and (_is_prose(text) or now - self._prose_at < 0.02):
            self._prose_at = now
            self._deliver(Pasted(text[:_LONGEST_PASTE]))
        else:
            self._read(text.replace("\r\n", "\r"))

    def _read(self, text: str) -> None:
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at)
            elif text[at] != "\x1b":
                self._press_named(text[at])
                at += 1
            elif found := _SEQUENCE.match(text, at):
                self._sequence(found[0])
                at = found.end()
            elif _UNFINISHED.match(text, at):
                # A sequence that never ends keeps its start and loses its middle.
                self._rest = text[at : at + _LONGEST_SEQUENCE]
                if self._rest == "\x1b":
                    wait = ESCAPE_WAIT_TYPING if self._typing() else ESCAPE_WAIT
                    self._escape_timer = self._timing.call_later(wait, self._escape)
                return
            elif text[at + 1] in "[O]P_^X":
                # A broken sequence: nothing up to the next one can be trusted, but ctrl+c always is.
                at = next((end for end in range(at + 1, len(text)) if text[end] in "\x1b\x03"), len(text))
            else:
                self._press(Press("escape"))
                at += 1

    def _read_paste(self, text: str, at: int) -> int:
        assert self._paste is not None
        end = text.find(_PASTE_END, at)
        if end < 0:
            cut = text.rfind("\x1b", max(at, len(text) - len(_PASTE_END)))
            self._rest = text[cut:] if cut >= 0 else ""
            self._paste = (self._paste + text[at : len(text) - len(self._rest)])[:_LONGEST_PASTE]
            return len(text)
        self._deliver(Pasted((self._paste + text[at:end])[:_LONGEST_PASTE]))
        self._paste = None
        return end + len(_PASTE_END)

    def _escape(self) -> None:
        self._escape_timer, self._rest, self._escape_at = None, "", self._timing.time()
        self._press(Press("escape"))

    def _sequence(self, sequence: str) -> None:
        if sequence == _PASTE_START:
            self._paste = ""
        elif not (mouse := _MOUSE.fullmatch(sequence)):
            self._press_named(sequence)
        elif mouse[1] == "0":
            self._deliver(Click(int(mouse[2]) - 1, int(mouse[3]) - 1))
        else:
            self._press(Press("up" if mouse[1] == "64" else "down"))

    def _press_named(self, text: str) -> None:
        if text in _NAMES:
            self._press(Press(_NAMES[text], " " if text == " " else None))
        elif len(text) == 1 and text.isprintable() and text != "\ufffd":
            self._press(Press(text, text))

    def _press(self, press: Press) -> None:
        """A key that can make a move counts once however long it is held.

        A quick second press looks just like a held key's first repeat, so it waits to see if a third is behind it.
        """
        now = self._timing.time()
        gap, self._pressed_at = now - self._pressed_at, now
        guarded = press.key in ("enter", "delete") or (
            len(press.key) == 1 and press.key.isalpha() and not self._typing()
        )
        again = guarded and press == self._pressed and gap < REPEAT_DELAY
        if again and (self._doubtful or (self._held and gap < 2 * REPEAT_GAP)):
            self._held = True
            self._settle(deliver=False)
            return
        self._settle(deliver=True)
        self._pressed, self._held = press, False
        if again:
            self._doubtful = self._timing.call_later(REPEAT_GAP, lambda: self._settle(deliver=True))
        else:
            self._deliver(press)

    def _settle(self, *, deliver: bool) -> None:
        if self._doubtful and self._pressed:
            self._doubtful.cancel()
            self._doubtful = None
            if deliver:
                self._deliver(self._pressed)

    def close(self) -> None:
        self._settle(deliver=False)
        if self._escape_timer:
            self._escape_timer.cancel()
