"""The one way of saying no. Any other exception is a bug."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rules.messages import InvalidInput

if TYPE_CHECKING:
    from tui.words.phrases import Text


class Refused(Exception):
    """What someone asked for cannot be done. `reason` tells them why, and `str` tells it in English.

    A reason that a player may read is a message. One that only a command prints may be a string.
    """

    def __init__(self, reason: "Text", *, holds: Callable[[], bool] = lambda: True) -> None:
        """`holds` says whether the reason is still so. A screen shows it no longer than that."""
        super().__init__(reason)
        self.holds = holds
        self.reason = reason


@contextmanager
def checked_by_the_rules() -> Iterator[None]:
    """Wraps a call that gives someone's text to `rules`, which refuses with a ValueError. Keep it round that call."""
    try:
        yield
    except InvalidInput as error:
        raise Refused(error.message) from None
    except ValueError as error:
        raise Refused(str(error)) from None
