"""What a page may send. Each is a JSON list: the name of one of these in lower case, and then its fields."""

from typing import Annotated

import msgspec

# No size, place or step comes near these bounds.
_Number = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]


class _PageMessage(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag=str.lower):
    pass


class Hello(_PageMessage, frozen=True):
    columns: _Number
    rows: _Number
    touch: bool
    # The code in the page's address, and whether they were only watching there.
    table: str
    watching: bool
    # Their seat code, and what they were given in place of the password.
    token: str
    ticket: str


class Answer(_PageMessage, frozen=True):
    asks: str
    text: str


class Key(_PageMessage, frozen=True):
    key: str


class Tap(_PageMessage, frozen=True):
    """The action and the name of what was tapped, and the table's step that the page was showing."""

    does: str
    name: str
    step: _Number


class Swipe(_PageMessage, frozen=True):
    x: _Number
    y: _Number
    rows: _Number


class Resize(_PageMessage, frozen=True):
    columns: _Number
    rows: _Number


class Ping(_PageMessage, frozen=True):
    pass


Given = Hello | Answer | Key | Tap | Swipe | Resize | Ping
_DECODER: msgspec.json.Decoder[Given] = msgspec.json.Decoder(Given)


class Malformed(Exception):
    """The page sent something that is none of these."""


def parse(message: str | bytes) -> Given:
    """msgspec also refuses half of a surrogate pair, which can be written in JSON but never stored."""
    try:
        return _DECODER.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed from None
