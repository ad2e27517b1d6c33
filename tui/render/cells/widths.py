"""Terminals disagree on how wide some text is. The cursor is put right after it, so that it cannot shift its row."""

import re

from rich.cells import cell_len

from tui.widgets.clusters import UNSURE, simplified

_ASCII = bytes(range(128))
# A frame is made of moves of the cursor, other escape sequences, and text.
_PART = re.compile(r"\x1b\[\d+;(?P<column>\d+)H|\x1b\[[\d;?]*[a-zA-Z]|(?P<text>[^\x1b]+)")


def anchored(frame: str) -> str:
    """Returns the frame with the cursor placed outright after each run of text whose width is unsure."""
    # Most of a frame is ASCII, which is far quicker to drop than to search.
    beyond_ascii = frame.encode().translate(None, delete=_ASCII).decode()
    if not UNSURE.search(beyond_ascii):
        return frame

    pieces = []
    column = 1
    copied = 0
    for part in _PART.finditer(frame):
        if part["column"]:
            column = int(part["column"])
        elif part["text"]:
            pieces.append(frame[copied : part.start()])
            pieces.append(_anchor_text(part["text"], column))
            column += cell_len(part["text"])
            copied = part.end()
    pieces.append(frame[copied:])
    return "".join(pieces)


def _anchor_text(text: str, first_column: int) -> str:
    def anchor(run: re.Match[str]) -> str:
        # The run is measured where it stands, because a selector at its start widens the character before it.
        start = cell_len(text[: run.start()])
        end = cell_len(text[: run.end()])
        # Blank its cells first, in case the terminal makes it narrower.
        erase = f"\x1b[{end - start}X" if end > start else ""
        return f"{erase}{simplified(run[0])}\x1b[{first_column + end}G"

    return UNSURE.sub(anchor, text)
