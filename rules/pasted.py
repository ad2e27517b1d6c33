"""A record as people save and paste it, made into clean lines."""

import json
import re
import unicodedata
from typing import NamedTuple

# After a seed that would otherwise look like a slip, this comment says that it is meant.
EXACTLY = "# exactly"

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# What an email or a chat puts before a quoted line.
_QUOTING = re.compile(r"[>\s]*")
_CODE_FENCES = ("```", "~~~")


class Line(NamedTuple):
    number: int
    # Without its quoting, comment and invisible characters.
    text: str
    # Its value, untouched, where the line ends in EXACTLY.
    exact: str | None
    # Whether it comes after the code fence that held the settings.
    outside: bool

    @property
    def is_setting(self) -> bool:
        return "=" in self.text

    @property
    def key(self) -> str:
        return self.text.partition("=")[0].strip().lower()

    @property
    def value(self) -> str:
        return self.text.partition("=")[2].strip()


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32. Raises ValueError with the cause."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        byte = error.object[error.start]
        raise ValueError(f"the file's encoding is not UTF-8 (it has the byte 0x{byte:02X}): save it as UTF-8") from None
    if "\0" in text:
        raise ValueError("the file is binary, or its encoding is not UTF-8: save it as UTF-8")
    return text


def visible(text: str) -> str:
    """Drops Unicode's format characters, such as a zero-width space."""
    if text.isascii():
        return text
    return "".join(character for character in text if unicodedata.category(character) != "Cf")


def lines_of(text: str) -> list[Line]:
    """The lines that hold anything but a comment or a code fence."""
    lines = []
    settings_begun = False
    outside = False
    for number, raw in enumerate(_LINE_END.split(text), start=1):
        unquoted = _QUOTING.sub("", visible(raw), count=1)
        clean = _without_comment(unquoted).strip()
        if clean.startswith(_CODE_FENCES):
            outside = settings_begun and not outside
        elif clean:
            line = Line(number, clean, exact=_exact_value(raw), outside=outside)
            lines.append(line)
            if line.is_setting:
                settings_begun = True
    return lines


def _without_comment(text: str) -> str:
    return text.partition("#")[0]


def _exact_value(raw: str) -> str | None:
    if not raw.rstrip().endswith(EXACTLY):
        return None
    return _without_comment(raw).partition("=")[2].strip()
