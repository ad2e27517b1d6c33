"""A record as people save and paste it, made into clean lines."""

import json
import re
import unicodedata
from typing import NamedTuple

# After a seed that would otherwise look like a slip, this comment says that it is meant.
EXACTLY = "# exactly"

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_QUOTING = re.compile(r"[>\s]*")


class Line(NamedTuple):
    number: int
    # Without its quoting, comment and invisible characters.
    text: str
    # Its value, untouched, where the line ends in EXACTLY.
    exact: str | None
    # It comes after the code fence that held the settings.
    outside: bool


def decode(data: bytes) -> str:
    """Raises ValueError with the cause."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        byte = error.object[error.start]
        raise ValueError(f"the file's encoding is not UTF-8 (it has the byte 0x{byte:02X}): save it as UTF-8") from None
    if "\0" in text:
        raise ValueError("the file is binary, or its encoding is not UTF-8: save it as UTF-8")
    return text


def visible(text: str) -> str:
    return text if text.isascii() else "".join(each for each in text if unicodedata.category(each) != "Cf")


def lines_of(text: str) -> list[Line]:
    lines, begun, outside = [], False, False
    for number, raw in enumerate(_LINE_END.split(text), 1):
        shown = visible(raw)
        shown = _QUOTING.sub("", shown, count=1).partition("#")[0].strip()
        if shown.startswith(("```", "~~~")):
            outside = begun and not outside
        elif shown:
            exact = raw.partition("#")[0].partition("=")[2].strip() if raw.rstrip().endswith(EXACTLY) else None
            lines.append(Line(number, shown, exact, outside))
            begun = begun or "=" in shown
    return lines
