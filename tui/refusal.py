"""The one way of saying no. Any other exception is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):
    """What someone asked for cannot be done. The message tells them why."""


class RefusedMove(Refused):
    """The rules' own refusal, whose message may name cards."""


@contextmanager
def checked_by_the_rules() -> Iterator[None]:
    """Wraps a call that gives someone's text to `rules`, which refuses with a ValueError. Keep it round that call."""
    try:
        yield
    except ValueError as reason:
        raise Refused(str(reason)) from None
