"""Sentences as data, so that each reader can have them in their own language. `str` gives the English.

`msg`, `plural`, `msg_in` and `N_` are the keywords that gettext extracts, so their texts must be literals.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Message(NamedTuple):
    """A whole sentence or label. Each `{name}` in its text stands for one of its parts."""

    text: str
    parts: tuple[tuple[str, object], ...] = ()
    # The text for when the part `count` is not 1.
    plural_text: str = ""
    # Tells a translator which meaning of a short text this is.
    context: str = ""

    def __str__(self) -> str:
        parts = dict(self.parts)
        is_plural = self.plural_text and parts["count"] != 1
        text = self.plural_text if is_plural else self.text
        return text.format_map(parts)


@dataclass(frozen=True, slots=True)
class Listed:
    """A part that reads `Ann, Bo and Cy`, or with `alternatives`, `Ann, Bo or Cy`."""

    items: tuple[object, ...]
    alternatives: bool = False

    def __str__(self) -> str:
        words = [str(item) for item in self.items]
        if len(words) < 2:
            return "".join(words)
        conjunction = "or" if self.alternatives else "and"
        return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def msg(text: str, /, **parts: object) -> Message:
    return Message(text, tuple(parts.items()))


def plural(one: str, many: str, count: int, /, **parts: object) -> Message:
    """A message whose form depends on a number, which its texts call `{count}`."""
    return Message(one, (("count", count), *parts.items()), plural_text=many)


def msg_in(context: str, text: str, /, **parts: object) -> Message:
    return Message(text, tuple(parts.items()), context=context)


def N_(text: str) -> str:
    """Marks a text that must stay a string for now, such as a binding's name. `Message(text)` shows it later."""
    return text


def quoted(text: str, *, longest: int = 24) -> str:
    """Someone's text as a refusal repeats it: cut short, in quotes, and with control characters escaped."""
    return repr(text[:longest])


class InvalidInput(ValueError):
    """Something that a person gave cannot be taken. `message` says why, and `str` says it in English."""

    def __init__(self, message: Message | str = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self.message = message
