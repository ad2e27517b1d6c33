"""What a page may send. Each is a JSON list: the name of one of these in lower case, and then its fields."""

from typing import Annotated, Literal

import msgspec

# No count of messages comes near these bounds.
_Number = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]
# What a page's address ends with, if it is not the usual page.
PathEnd = Literal["", "screen", "sums"]


class _PageMessage(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True, tag=str.lower):
    pass


class Hello(_PageMessage, frozen=True):
    # The version of the page's files.
    version: str
    narrow: bool
    touch: bool
    # The code in the page's address, and whether they were only watching there.
    table: str
    watching: bool
    # Their seat code, and what they were given in place of the password or the invitation.
    token: str
    ticket: str
    # What followed the # of their link: an invitation, or the code of a card or a tablet.
    fragment: str
    place: PathEnd = ""
    # The id of the server that the page came from, whose token it has given.
    server: str = ""
    # In minutes.
    utc_offset: Annotated[int, msgspec.Meta(ge=-14 * 60, le=14 * 60)] | None = None


class Answer(_PageMessage, frozen=True):
    asks: str
    text: str


class Key(_PageMessage, frozen=True):
    key: str


class Tap(_PageMessage, frozen=True):
    """The action of what was tapped, and the number of the last message that the page had drawn."""

    action: str
    view: _Number


class Resize(_PageMessage, frozen=True):
    narrow: bool


class Ping(_PageMessage, frozen=True):
    pass


Given = Hello | Answer | Key | Tap | Resize | Ping
_DECODER: msgspec.json.Decoder[Given] = msgspec.json.Decoder(Given)


class Malformed(Exception):
    """The page sent something that is none of these."""


def parse(message: str | bytes) -> Given:
    """msgspec also refuses half of a surrogate pair, which can be written in JSON but never stored."""
    try:
        return _DECODER.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed from None
