"""What a page may send. Each is a JSON list: the name of one of these, and then its fields."""

import json
from typing import NamedTuple


class Hello(NamedTuple):
    columns: int
    rows: int
    touch: bool
    # The code in the page's address, and whether they were only watching there.
    table: str
    watching: bool
    # Their seat code, and what they were given in place of the password.
    token: str
    ticket: str


class Answer(NamedTuple):
    asks: str
    text: str


class Key(NamedTuple):
    key: str


class Tap(NamedTuple):
    """The action and the name of what was tapped, and the table's step that the page was showing."""

    does: str
    name: str
    step: int


class Swipe(NamedTuple):
    x: int
    y: int
    rows: int


class Resize(NamedTuple):
    columns: int
    rows: int


class Ping(NamedTuple):
    pass


Given = Hello | Answer | Key | Tap | Swipe | Resize | Ping
_KINDS = {kind.__name__.lower(): kind for kind in (Hello, Answer, Key, Tap, Swipe, Resize, Ping)}


class Malformed(Exception):
    pass


def parse(message: str | bytes) -> Given:
    try:
        name, *fields = json.loads(message)
        kind = _KINDS[name]
        # Half of a surrogate pair can be written in JSON, but never stored.
        json.dumps(fields, ensure_ascii=False).encode()
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Malformed from None
    if [type(field) for field in fields] != list(kind.__annotations__.values()):
        raise Malformed
    if any(isinstance(field, int) and abs(field) >= 2**31 for field in fields):
        raise Malformed
    given: Given = kind(*fields)
    return given
