"""What a player can ask for. A command is declared once, and the key bar, help, buttons and typed words follow."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from rules.messages import msg
from tui.tables.view import Permission
from tui.values import Choice, Choices
from tui.words.phrases import Mark, Text

if TYPE_CHECKING:
    from tui.app.screen import CardScreen

MOST_KEYS = 7
# The main key leads, and help and the way out close the line.
_ORDER = {"enter": -1, "down": 1, "question_mark": 2, "escape": 3, "q": 3}
_CLOSING = ("question_mark", "escape", "q")


class Place(Enum):
    """Where a command's button goes on a page."""

    MORE = auto()
    SMALL = auto()
    # The two large buttons.
    LEFT = auto()
    RIGHT = auto()
    # Never behind More, and never dropped from a full key bar.
    LEADING = auto()
    # In the corner, while that has no way back to show.
    CORNER = auto()
    REACTIONS = auto()
    # By itself, away from the last tap, so that a second tap cannot land on it.
    APART = auto()
    # A finger has no use for it, since it taps the card, the row or the dial itself.
    NONE = auto()


@dataclass(frozen=True, eq=False)
class Command:
    """`keys` and `action` are as in a Textual `Binding`. With no label, it has no button and is not in the key bar."""

    keys: str
    action: str
    label: Text = ""
    _: KW_ONLY
    help: Text = ""
    # At a table, it is offered only to those who have this.
    needs: Permission | None = None
    place: Place = Place.MORE
    # Shown to a child who cannot read the label.
    picture: Mark | None = None
    colour: Literal["", "black", "red"] = ""
    in_bar: bool = True
    key_display: str | None = None
    # `priority` outranks the commands that are listed before it for the same key.
    priority: bool = False

    def at(self, place: Place) -> Command:
        return replace(self, place=place)


# By the id of each one's binding.
_COMMANDS: dict[str | None, Command] = {}


def bindings(*commands: Command) -> list[BindingType]:
    """For a class's `BINDINGS`. Of those for one key, the first that is on offer counts."""
    _COMMANDS.update({str(id(command)): command for command in commands})
    return [
        Binding(
            command.keys,
            command.action,
            str(command.label),
            show=command.in_bar,
            key_display=command.key_display,
            priority=command.priority,
            id=str(id(command)),
        )
        for command in commands
    ]


def command_of(binding: Binding) -> Command:
    """The keys of Textual's own text box have none, and get a bare one."""
    return _COMMANDS.get(binding.id) or Command(binding.key, binding.action)


def commands_of(kind: type[DOMNode]) -> list[Command]:
    """All that this class declares or inherits, whether or not they are on offer."""
    declared = (each for parent in kind.__mro__ for each in vars(parent).get("BINDINGS", ()))
    return [command_of(each) for each in declared if isinstance(each, Binding)]


@cache
def permissions_needed(kind: type[DOMNode]) -> dict[str, Permission]:
    """By the name of each action of this class that needs one."""
    return {command.action.partition("(")[0]: command.needs for command in commands_of(kind) if command.needs}


class ActiveKey(NamedTuple):
    """What a key does on a screen just now."""

    node: DOMNode
    binding: Binding
    enabled: bool
    command: Command


BACK = Command("escape", "app.pop_screen", msg("Back"), help=msg("go back"))
DONE = Command("enter", "app.pop_screen", msg("Done"), help=msg("go back; changes are kept"))


def dial_commands(help: Text) -> list[Command]:
    return [
        Command("right,space", "turn(1)", msg("Change"), key_display="←→", help=help, place=Place.NONE),
        Command("left", "turn(-1)"),
    ]


def digit_commands(help: Text) -> list[Command]:
    """Keys that pick a card by its value, with 0 for ten."""
    return [Command(str(value % 10), f"pick_value({value})", key_display="0-9", help=help) for value in range(1, 11)]


def pointed_label(screen: CardScreen) -> Text | None:
    """That of the command which a child is shown to press. Several keys may share it."""
    active = screen.keys.get(screen.pointed_key)
    return active.command.label if active and active.enabled else None


def _one_for_each_command(keys: Iterable[ActiveKey]) -> list[ActiveKey]:
    first: dict[Command, ActiveKey] = {}
    for active in keys:
        first.setdefault(active.command, active)
    return list(first.values())


def key_bar(screen: CardScreen) -> Choices:
    """Of too many keys it keeps help, the way out, and the first of the others. Help lists the rest."""
    pointed = pointed_label(screen)

    def order(active: ActiveKey) -> tuple[int, bool, bool]:
        command = active.command
        return _ORDER.get(active.binding.key, 0), command.place != Place.LEADING, command.label != pointed

    working = (each for each in screen.keys.values() if each.enabled and each.command.label and each.command.in_bar)
    by_label: dict[Text, ActiveKey] = {}
    for active in sorted(_one_for_each_command(working), key=order):
        by_label.setdefault(active.command.label, active)
    closing = [each for each in by_label.values() if each.binding.key in _CLOSING]
    others = [each for each in by_label.values() if each.binding.key not in _CLOSING]
    shown = others[: MOST_KEYS - len(closing)] + closing
    choices = tuple(
        Choice(
            command.label,
            f"app.click_key('{binding.key}')",
            screen.app.get_key_display(binding),
            picture=screen.picture_for(command),
        )
        for _, binding, _, command in shown
    )
    return Choices(choices, current=next((at for at, each in enumerate(shown) if each.command.label == pointed), None))
