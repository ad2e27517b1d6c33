"""What can be typed on a screen. Both the English words and the reader's own are understood."""

from typing import NamedTuple

from textual.binding import ActiveBinding

from rules.messages import Message, msg, msg_in
from tui.core.text import folded
from tui.plain.said import said
from tui.screens.base import CardScreen
from tui.screens.bindings import CURSOR
from tui.terminal.layouts import key_name
from tui.words.phrases import Text
from tui.words.wording import Reader

LOOK = msg_in("typed", "look")
HELP = msg_in("typed", "help")
QUIT = msg_in("typed", "quit")
MORE = msg_in("typed", "more")
_KEYS = {"": "enter", "esc": "escape"}


def is_word(line: str, word: Message, reader: Reader) -> bool:
    return folded(line) in (folded(word.text), folded(said(word, reader)))


class Command(NamedTuple):
    binding: ActiveBinding
    # What follows its name, as in `chat hello`.
    rest: str = ""


def _names(active: ActiveBinding, reader: Reader) -> set[str]:
    description = active.binding.description
    return {folded(description), folded(said(Message(description), reader))} - {""}


def find(line: str, screen: CardScreen, reader: Reader) -> Command | None:
    """By its key, or by its name. Of those that share a name, one that works now comes first."""
    key = _KEYS.get(line.lower(), key_name(line.lower()))
    if key in screen.keys:
        return Command(screen.keys[key])
    words = line.split()
    for length in range(min(len(words), 4), 0, -1):
        name = folded(" ".join(words[:length]))
        matching = [active for active in screen.keys.values() if name in _names(active, reader)]
        if matching:
            return Command(max(matching, key=lambda active: active.enabled), rest=" ".join(words[length:]))
    return None


def what_can_be_typed(screen: CardScreen, reader: Reader, *, has_numbers: bool) -> list[Text]:
    lines: dict[str, Text] = {}
    for _, binding, enabled, _ in screen.keys.values():
        is_for_a_cursor = binding.id == CURSOR
        if enabled and binding.description and not is_for_a_cursor and binding.action not in ("help", "ask_to_quit"):
            name = said(Message(binding.description), reader)
            key = (
                screen.app.get_key_display(binding)
                if binding.key not in ("left", "right", "up", "down")
                else binding.key
            )
            how = msg("{name}, or {key}", name=name.lower(), key=key)
            lines.setdefault(
                name, msg("{label}: {detail}", label=how, detail=Message(binding.tooltip)) if binding.tooltip else how
            )
    numbers = msg("Type a row's number to choose it") if has_numbers else ""
    always = msg("Type {look} to hear everything again, or {quit} to leave", look=LOOK, quit=QUIT)
    return [*lines.values(), screen.typed_example, numbers, msg("Type ? for the rules"), always]
