"""Terminals disagree on how wide some text is. The cursor is put right after it, so that it cannot shift its row."""

import re

from rich.cells import cell_len

# Outside these ranges: Latin, Greek and Cyrillic letters, and the punctuation, frames and suits that we draw with.
_UNSURE = re.compile(
    "[^\x00-\u02ff\u0370-\u0482\u2010-\u2027\u2039\u203a\u2190-\u2193\u2500-\u25fc\u2605\u2606\u2660-\u2667\u2713\u2717]+"
)
_ASCII = bytes(range(128))
# A frame is made of moves of the cursor, other escape sequences, and text.
_PART = re.compile(r"\x1b\[\d+;(?P<column>\d+)H|\x1b\[[\d;?]*[a-zA-Z]|(?P<text>[^\x1b]+)")


def anchored(frame: str) -> str:
    """Returns the frame with the cursor placed outright after each run of text whose width is unsure."""
    # Most of a frame is ASCII, which is far quicker to drop than to search.
    beyond_ascii = frame.encode().translate(None, delete=_ASCII).decode()
    if not _UNSURE.search(beyond_ascii):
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
        width = cell_len(run[0])
        # Blank its cells first, in case the terminal makes it narrower.
        erase = f"\x1b[{width}X" if width else ""
        next_column = first_column + cell_len(text[: run.end()])
        return f"{erase}{run[0]}\x1b[{next_column}G"

    return _UNSURE.sub(anchor, text)
