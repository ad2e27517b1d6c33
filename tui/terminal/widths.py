"""Terminals disagree on how wide some text is. The cursor is put right after it, so that it cannot shift its row."""

import re

from rich.cells import cell_len

# Outside these ranges: Latin, Greek and Cyrillic letters, and the punctuation, frames and suits that we draw with.
_UNSURE = re.compile(
    "[^\x00-\u02ff\u0370-\u0482\u2010-\u2027\u2039\u203a\u2190-\u2193\u2500-\u25fc\u2605\u2606\u2660-\u2667\u2713\u2717]+"
)
_ASCII = bytes(range(128))
_PART = re.compile(r"\x1b\[\d+;(\d+)H|\x1b\[[\d;?]*[a-zA-Z]|([^\x1b]+)")


def anchored(frame: str) -> str:
    # Most of a frame is ASCII, which is far quicker to drop than to search.
    if not _UNSURE.search(frame.encode().translate(None, _ASCII).decode()):
        return frame
    column = 1

    def anchor(part: re.Match[str]) -> str:
        nonlocal column
        if not (text := part[2]):
            column = int(part[1]) if part[1] else column
            return part[0]

        def pin(run: re.Match[str]) -> str:
            # Blank its cells first, in case the terminal makes it narrower.
            blank = f"\x1b[{size}X" if (size := cell_len(run[0])) else ""
            return f"{blank}{run[0]}\x1b[{start + cell_len(text[: run.end()])}G"

        start, column = column, column + cell_len(text)
        return _UNSURE.sub(pin, text)

    return _PART.sub(anchor, frame)
