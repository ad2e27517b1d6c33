"""A screen as the page needs it: painted cells, things to tap or to hear, and buttons."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rich.color import Color
from rich.style import Style
from textual.binding import ActiveBinding
from textual.dom import DOMNode
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.terminal.internals.keys import active_bindings
from tui.terminal.internals.painting import on_show
from tui.widgets.key_bar import CURSOR
from tui.widgets.line import Line, cells
from tui.widgets.listing import Listing
from tui.widgets.look import Look
from tui.widgets.pages import Pages
from tui.widgets.panel import Panel
from tui.widgets.words import Log, Prompt

_OWN_PLACES = 4
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_CARD = re.compile("(10|[2-9AJQK])([♣♦♥♠])")
_SIGNS = str.maketrans({"✓": "right", "✗": "wrong"} | dict.fromkeys("★‹›▸█▁○●"))


@lru_cache(maxsize=256)
def _hex(colour: Color | None) -> str:
    return "" if colour is None or colour.is_default else colour.get_truecolor().hex


@lru_cache(maxsize=1024)
def _pen(style: Style | None) -> str:
    """Such as `#ffffff #005f00 bu`, where b is bold and u underlined."""
    style = style or Style()
    return f"{_hex(style.color)} {_hex(style.bgcolor)} {'b' * bool(style.bold)}{'u' * bool(style.underline)}"


def spans(strip: Strip) -> list[tuple[object, str]]:
    """Text goes as it is if it has one character to a cell, and otherwise cell by cell."""
    return [
        (text if text.isascii() or cells(text) == tuple(text) else cells(text), _pen(style)) for text, style, _ in strip
    ]


def palette(look: Look) -> dict[str, str]:
    roles = ("table", "text", "dim", "accent", "warn", "bar")
    return {role: _hex(Color.from_ansi(getattr(look.palette, role))) for role in roles}


@lru_cache(maxsize=2048)
def spoken(line: Line) -> str:
    text = "".join(text for text, _ in line)
    text = _CARD.sub(lambda card: f" {_RANKS.get(card[1], card[1])} of {_SUITS[card[2]]} ", text).translate(_SIGNS)
    return re.sub(r"(?: ?,)+", ",", " ".join(text.split())).strip(", ")


class Target(NamedTuple):
    """With no action it is only heard, or is a button that does nothing just now."""

    does: str
    name: str
    node: DOMNode
    # A part of the screen has a region, and a button a key.
    where: Region | str

    @property
    def told(self) -> tuple[object, ...]:
        return self.does, self.name, self.where


def _modal(screen: Screen[Any]) -> bool:
    return screen.focused is not None and any(node.is_modal for node in screen.focused.ancestors_with_self)


def parts(screen: Screen[Any]) -> Iterator[Target]:
    resting = _modal(screen)
    for widget, region in on_show(screen):
        if isinstance(widget, Panel | Listing | Pages) and not isinstance(widget, Prompt):
            for spot in widget.spots():
                where = Region(region.x + spot.x, region.y + spot.y, spot.width, spot.height)
                if (name := spoken(spot.name)) or spot.does:
                    yield Target(
                        "" if resting else spot.does, name, screen if isinstance(widget, Panel) else widget, where
                    )


def announcements(screen: Screen[Any]) -> dict[str, str]:
    """What a screen reader says unasked: the prompt, or what is being asked over it; and the last move or chat line."""
    said = {"prompt": "", "news": ""}
    for widget in screen.walk_children(Panel):
        if widget.value and (isinstance(widget, Prompt) or widget.is_modal):
            said["prompt"] = " ".join(spoken(spot.name) for spot in widget.spots())
        elif widget.value and isinstance(widget, Log):
            said["news"] = ". ".join(map(spoken, (*widget.value.news[-1:], *widget.value.chat[-1:])))
    return said


def buttons(screen: Screen[Any]) -> list[Target | None]:
    """First those with places of their own: the screen's, then the way out and the main one. Then the menu's."""
    active = active_bindings(screen)

    def button(found: ActiveBinding | None) -> Target | None:
        if found is None or not found.binding.description or found.binding.id == CURSOR:
            return None
        node, binding, enabled, _ = found
        return Target(binding.action * enabled, binding.description, node, screen.app.get_key_display(binding))

    own = (*getattr(screen, "buttons", ()), *[""] * _OWN_PLACES)[:_OWN_PLACES]
    placed = [button(active.get(key)) for key in (*own, "escape" if "escape" in active else "question_mark", "enter")]
    listed, rest = {each.name for each in placed if each}, []
    for each in map(button, active.values()):
        if each and each.does and each.name not in listed:
            listed.add(each.name)
            rest.append(each)
    return [*placed, *rest]
