"""Bytes from a terminal, turned into the keys that a person meant to press.

Textual's parser replays a sequence that it does not know as letters, and here letters are moves. This one drops it.
"""

import codecs
import re
from collections.abc import Callable
from itertools import groupby

from tui.terminal.presses import Click, HoldGuard, Input, Pasted, Press, Timer, Timing

# A false Escape would close the line being typed and make moves of its next letters, so there the wait is longer.
ESCAPE_WAIT, ESCAPE_WAIT_TYPING = 0.1, 0.5
# How late the rest of a sequence may come over a slow link.
SPLIT_WAIT = 2.0
_LONGEST_SEQUENCE, _LONGEST_PASTE = 256, 1000
# No run of keys is longer than this in one read.
_MOST_AT_ONCE = 600
# The rest of an unmarked paste follows within this time.
_PASTE_PAUSE = 0.1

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
_MOUSE = re.compile(r"\x1b\[<(0|64|65);([0-9]{1,4});([0-9]{1,4})M")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_NAMES = {
    **{f"\x1b{lead}{letter}": name for lead in "[O" for letter, name in _ARROWS.items()},
    **{f"\x1b[{number}~": name for number, name in _TILDES.items()},
    "\x1b[Z": "shift+tab",
    "\x1b\t": "shift+tab",
    "\x1bOM": "enter",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\b": "backspace",
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "acdekluwz"},
    "\x1b[1;5C": "ctrl+right",
    "\x1b[1;5D": "ctrl+left",
    # Alt and backspace.
    "\x1b\x7f": "ctrl+w",
}


def _is_pasted(text: str, at_a_table: bool) -> bool:
    """Whether text that came all at once was pasted, by a terminal that does not mark pastes."""
    if len(text) > _MOST_AT_ONCE:
        return True
    if "\x1b" in text or "\x03" in text:
        return False
    # Where letters are moves, one word is enough.
    has_word = at_a_table and any(len(set(word)) >= 3 for word in re.findall(r"[^\W\d_]+", text))
    return has_word or len(list(groupby(text))) >= 8


class Keyboard:
    def __init__(
        self,
        timing: Timing,
        deliver: Callable[[Input], None],
        typing: Callable[[], bool],
        at_a_table: Callable[[], bool] = lambda: False,
    ) -> None:
        self._timing, self._deliver, self._typing, self._at_a_table = timing, deliver, typing, at_a_table
        self._guard = HoldGuard(timing, deliver, typing)
        self._press = self._guard.press
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._rest = ""
        self._paste: str | None = None
        self._fed_at = self._escape_at = self._pasted_at = float("-inf")
        self._timer: Timer | None = None

    def feed(self, data: bytes) -> None:
        """Every byte must come here, or a paste's markers could be lost. A large piece costs little."""
        text, now = self._decode(data), self._timing.time()
        if not text:
            return
        # What never ends must not swallow the keyboard. A paste that has stalled goes on with more than a key.
        goes_on = self._paste is not None and len(text) > 1 and text not in _NAMES
        text = "\x03" if data == b"\x03" else text
        if text == "\x03" or (now - self._fed_at > SPLIT_WAIT and not goes_on):
            self._rest, self._paste = "", None
        if not self._rest or self._paste is not None:
            self._fed_at = now
        if self._paste is None:
            self._resolve_escape(text, now)
        text, self._rest = self._rest + text, ""
        if self._paste is None and text != "\x03":
            before, marker, after = text.partition(_PASTE_START)
            if before and (now - self._pasted_at < _PASTE_PAUSE or _is_pasted(before, self._at_a_table())):
                self._pasted_at = now
                self._deliver(Pasted(before[:_LONGEST_PASTE]))
                text = marker + after
        self._read(text.replace("\r\n", "\r"))

    def _resolve_escape(self, text: str, now: float) -> None:
        """Decide whether `text` goes on from an Escape that came a moment ago."""
        late = now - self._escape_at < SPLIT_WAIT
        self._escape_at = float("-inf")
        if self._timer:
            self._timer.cancel()
            self._timer = None
            if text[0] not in "[O" and not _REPLY.match(text):
                self._escape()
                self._escape_at = float("-inf")
        elif self._rest in ("\x1b[", "\x1bO") and not (text[0].isupper() or text[0] in "0123456789<?["):
            # No key's sequence goes on like this: that was alt and a key, and this is the next one.
            self._rest = ""
        elif late and text == "O":
            # A capital O does what o does, which is never a move. It may still be the middle of an arrow.
            self._press(Press("O", "O"))
            self._rest, self._fed_at = "\x1b", now
        elif late and text[0] in "[O":
            self._rest, self._fed_at = "\x1b", now

    def _read(self, text: str) -> None:
        at, budget = 0, _MOST_AT_ONCE
        while at < len(text):
            budget -= 1
            if self._paste is not None:
                at = self._read_paste(text, at)
            elif budget < 0:
                # Only a paste's own markers can still matter.
                self._paste = "" if text.rfind(_PASTE_START, at) > text.rfind(_PASTE_END, at) else None
                return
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
                    self._timer = self._timing.call_later(wait, self._escape)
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
        self._timer, self._rest, self._escape_at = None, "", self._timing.time()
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

    def close(self) -> None:
        self._guard.settle(deliver=False)
        if self._timer:
            self._timer.cancel()
