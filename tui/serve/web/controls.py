"""What a page lays over its grid and below it: things to tap or to hear, and buttons."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.binding import ActiveBinding
from textual.dom import DOMNode
from textual.geometry import Region

from rules.messages import Message, msg, msg_in
from tui.screens.base import CardScreen
from tui.screens.bindings import CURSOR
from tui.values import Log, Passage, Question
from tui.widgets.glyphs import line_of
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import unstyled
from tui.widgets.look import Look
from tui.widgets.paragraph import Prompt
from tui.words.phrases import Joined, Text, spaced
from tui.words.wording import Reader, plain_text

# How many of a screen's own buttons have places, besides the way out and the main one.
_OWN_PLACES = 4
_RANKS = {"A": msg("ace"), "J": msg("jack"), "Q": msg("queen"), "K": msg("king")}
_SUITS = {"♣": msg("clubs"), "♦": msg("diamonds"), "♥": msg("hearts"), "♠": msg("spades")}
_CARD = re.compile("(10|[2-9AJQK])([♣♦♥♠])")
_SILENT_SIGNS = dict.fromkeys("★‹›▸█▁○●")


class Control(NamedTuple):
    """With no action it is only heard, or is a button that does nothing just now."""

    action: str
    name: str
    # What runs the action.
    node: DOMNode
    # A part of the screen has a region, and a button a key.
    where: Region | str

    def for_the_page(self) -> tuple[object, ...]:
        return self.action, self.name, self.where


@lru_cache(maxsize=2048)
def spoken(drawn: str, reader: Reader) -> str:
    """Text that was drawn, with words for its cards and signs."""

    def card_in_words(card: re.Match[str]) -> str:
        rank, suit = card.groups()
        name = msg("{rank} of {suit}", rank=_RANKS.get(rank, rank), suit=_SUITS[suit])
        return f" {plain_text(name, reader)} "

    signs = {"✓": plain_text(msg_in("mark", "right"), reader), "✗": plain_text(msg_in("mark", "wrong"), reader)}
    text = _CARD.sub(card_in_words, drawn).translate(str.maketrans(signs | _SILENT_SIGNS))
    # Signs that were left out can leave spaces and commas side by side.
    return re.sub(r"(?: ?,)+", ",", " ".join(text.split())).strip(", ")


def say(text: Text, look: Look) -> str:
    return spoken(unstyled(line_of(text, look)), look.reader)


def parts(screen: CardScreen) -> Iterator[Control]:
    """In reading order. Under a question they can be heard, but not tapped."""
    widgets = [each for each in screen.slots.values() if not isinstance(each, Prompt | KeyBar)]
    shown = [each for each in widgets if each.visible and each.region]
    for widget in sorted(shown, key=lambda each: (each.region.y, each.region.x)):
        for target in widget.targets():
            name = spoken(unstyled(target.name), screen.app.look.reader)
            action = target.action if screen.is_active else ""
            if name or target.action:
                yield Control(action, name, screen, target.region.translate(widget.region.offset))


def announcements(page: CardScreen, top: CardScreen) -> dict[str, str]:
    """What a screen reader says unasked: the prompt, or what is being asked over it; and the last move or chat line."""
    question = top.values.get("question")
    prompts = [widget.value for widget in page.slots.values() if isinstance(widget, Prompt)]
    prompt: Text = ""
    if isinstance(question, Question) and question.limit is None:
        prompt = question.asks
    elif prompts and isinstance(prompts[0], Passage):
        prompt = spaced(*prompts[0].lines)
    log = page.values.get("log")
    news = Joined((*log.news[-1:], *log.chat[-1:]), separator=". ") if isinstance(log, Log) else ""
    return {"prompt": say(prompt, page.app.look), "news": say(news, page.app.look)}


def _button(screen: CardScreen, active: ActiveBinding | None) -> Control | None:
    if active is None or not active.binding.description or active.binding.id == CURSOR:
        return None
    binding = active.binding
    name = plain_text(Message(binding.description), screen.app.look.reader)
    return Control(binding.action if active.enabled else "", name, active.node, screen.app.get_key_display(binding))


def buttons(screen: CardScreen) -> list[Control | None]:
    """First those with places of their own: the screen's, then the way out and the main one. Then the menu's."""
    active = screen.keys
    own_keys = screen.buttons + ("",) * (_OWN_PLACES - len(screen.buttons))
    way_out = "escape" if "escape" in active else "question_mark"
    listed = [_button(screen, active.get(key)) for key in (*own_keys, way_out, "enter")]
    names: set[str] = set()
    # No two share a name. Where the main button does what another does, it stands for both.
    for index in reversed(range(len(listed))):
        if button := listed[index]:
            if button.name in names:
                listed[index] = None
            names.add(button.name)
    for binding in active.values():
        button = _button(screen, binding)
        if button and button.action and button.name not in names:
            names.add(button.name)
            listed.append(button)
    return listed
