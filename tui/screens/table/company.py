"""How a table's people are shown: their pictures, their side calls, and what they say."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar
from zlib import crc32

from rules.game import Event
from rules.messages import Message, msg, plural
from rules.seating import Joined, Left
from tui.app.game_ui import GameUI, ui_of
from tui.app.presenter import passage, title
from tui.tables.evening import CallCount
from tui.tables.view import ChatLine, TableView
from tui.values import COLOURS, Avatar, Heading, Log, Passage, Values
from tui.words import phrases
from tui.words.phrases import Mark, Text, Typed, accent, dim, spaced, strong, warn

Entry = TypeVar("Entry")

YOUR_TURN = warn(msg("It is your turn."))


@lru_cache(maxsize=256)
def _colours(players: frozenset[str], others: frozenset[str]) -> dict[str, int]:
    """A colour follows from the name, so that it stays from game to game. A taken one gives way to the next."""
    colours: dict[str, int] = {}
    for name in (*sorted(players), *sorted(others)):
        colour = crc32(name.encode()) % COLOURS
        while colour in colours.values() and len(colours) < COLOURS:
            colour = (colour + 1) % COLOURS
        colours[name] = colour
    return colours


def colours_at(view: TableView, *others: str) -> Mapping[str, int]:
    """By name, for everyone at the table and for these others, who may have left it.

    The seated choose first, so that no watcher's coming or going changes their colours.
    """
    seated = frozenset(seat.name for seat in view.config.seats)
    members = (*view.members, *(view.play.seats if view.play else ()))
    everyone = frozenset(member.seat.name for member in members).union(others)
    return _colours(seated, everyone - seated)


def avatar(view: TableView, name: str) -> Avatar:
    return Avatar(name, colours_at(view, name)[name])


def count(calls: CallCount) -> Text:
    if not calls.made:
        return ""
    return plural("{right} of {count} call right", "{right} of {count} calls right", calls.made, right=calls.right)


def streak(calls: CallCount) -> Text:
    return msg("{calls} in a row", calls=calls.streak) if calls.streak > 1 else ""


# Every seat asks for every line after every move.
@lru_cache(maxsize=1024, typed=True)
def event_text(ui: GameUI, event: Event, name: str) -> Text:
    if isinstance(event, Joined):
        return dim(msg("{name} joins the game", name=name))
    if isinstance(event, Left):
        return dim(msg("{name} leaves the game", name=name))
    return ui.log_line(event, name)


@lru_cache(maxsize=512)
def _chat_text(line: ChatLine) -> Text:
    speaker = phrases.Joined((line.speaker.name, Mark.SAYS), separator="")
    return spaced(accent(speaker), strong(Typed(line.text)))


def chat(view: TableView) -> tuple[Text, ...]:
    """Only what is recent."""
    return tuple(map(_chat_text, view.shared.fresh_chat)) if view.shared else ()


def _worth_telling(ui: GameUI, entries: Sequence[Entry]) -> list[Entry]:
    """A step of a turn is told only until the rest of that turn is."""
    last_event = next((entry for entry in reversed(entries) if not isinstance(entry, Message)), None)
    return [entry for entry in entries if entry is last_event or not ui.only_begins_a_turn(entry)]


def log(view: TableView, *, with_moves: bool = True) -> Log:
    ui = ui_of(view.game)
    news: list[Text] = []
    for entry in _worth_telling(ui, view.log):
        if isinstance(entry, Message):
            news.append(dim(entry))
        elif with_moves and view.play:
            news.append(event_text(ui, entry, view.play.position.players[entry.seat]))
    return Log(tuple(news), chat(view), in_play=with_moves)


def missed_lines(view: TableView) -> tuple[Text, ...]:
    """What has happened since the viewer left, and then what has been said."""
    assert view.shared
    events, chat, is_another_game = view.shared.missed
    ui = ui_of(view.game)

    def told(event: Event) -> Text:
        assert view.play
        name = view.play.position.players[event.seat]
        if isinstance(event, Left) and view.config.has(view.play.seats[event.seat].seat):
            return dim(msg("{name} sits out", name=name))
        return event_text(ui, event, name)

    news = map(told, _worth_telling(ui, events))
    lines = (msg("A new game began") if is_another_game else "", *news, *map(_chat_text, chat))
    return tuple(filter(None, lines))


def present_lines(view: TableView, name: Text, lines: tuple[Text, ...]) -> Values:
    return {
        "heading": Heading(title(name, view.label)),
        "text": Passage(lines, follows_the_end=True),
        "prompt": passage(YOUR_TURN if view.my_turn else ""),
    }


def present_chat(view: TableView) -> Values:
    return present_lines(view, msg("Chat"), tuple(map(_chat_text, view.shared.chat if view.shared else ())))
