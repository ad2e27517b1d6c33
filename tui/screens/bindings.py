"""Bindings that several screens share, and what is read from a screen's bindings.

A binding's description and tooltip are marked with `N_`, and are worded when they are shown.
"""

from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct
from textual.binding import Binding

from rules.messages import N_
from tui.presenters.keys import Key

if TYPE_CHECKING:
    from tui.screens.base import CardScreen

# The id of a binding that a finger has no use for, since it taps the card, the row or the dial itself.
CURSOR = "cursor"
# The id of one that keeps its place in a full key bar, and is never behind a page's More.
LEADING = "leading"
# The id of one that a page puts in its corner, while that has no way back to show.
CORNER = "corner"


class LargeButton(Struct, frozen=True):
    """A place on a page, for the first of these keys that works. It may be in a card's colour."""

    keys: tuple[str, ...]
    colour: Literal["", "black", "red"] = ""


class Tooltip(str):
    """A binding's tooltip that speaks of keys, with other words for someone who taps."""

    touch: str

    def __new__(cls, *, keys: str, touch: str) -> Self:
        tooltip = super().__new__(cls, keys)
        tooltip.touch = touch
        return tooltip


BACK = Binding("escape", "app.pop_screen", N_("Back"), tooltip=N_("go back"))
# The brackets tell its action from BACK's, so that the key bar lists both.
DONE = Binding("enter", "app.pop_screen()", N_("Done"), tooltip=N_("go back; changes are kept"))


def dial_bindings(tooltip: str) -> list[Binding]:
    return [
        Binding("right,space", "turn(1)", N_("Change"), key_display="←→", tooltip=tooltip, id=CURSOR),
        Binding("left", "turn(-1)", show=False),
    ]


def digit_bindings(tooltip: str) -> list[Binding]:
    """Keys that pick a card by its value, with 0 for ten."""
    return [
        Binding(str(value % 10), f"pick_value({value})", show=False, key_display="0-9", tooltip=tooltip)
        for value in range(1, 11)
    ]


def pointed_name(screen: "CardScreen") -> str | None:
    """The description of the binding that a child is shown to press. Several keys may share it."""
    active = screen.keys.get(screen.pointed_key)
    return active.binding.description if active and active.enabled else None


def keys_in_the_bar(screen: "CardScreen") -> list[Key]:
    """The keys that work now and are to be shown, one for each action."""
    keys: dict[str, Key] = {}
    pictures = screen.pictures
    pointed_at = pointed_name(screen)
    for _, binding, enabled, _ in screen.keys.values():
        if enabled and binding.show and binding.action not in keys:
            display = screen.app.get_key_display(binding)
            keys[binding.action] = Key(
                binding.key,
                display,
                name=binding.description,
                leads=binding.id == LEADING,
                picture=pictures.get(binding.description),
                is_pointed_at=binding.description == pointed_at,
            )
    return list(keys.values())


def keys_in_help(screen: "CardScreen", *, touch: bool) -> list[Key]:
    keys = []
    for active in screen.keys.values():
        binding = active.binding
        tooltip = binding.tooltip
        key = Key(
            binding.key,
            screen.app.get_key_display(binding),
            name=binding.description,
            help=tooltip.touch if touch and isinstance(tooltip, Tooltip) else str(tooltip),
            only_moves_cursor=binding.id == CURSOR,
        )
        keys.append(key)
    return keys
