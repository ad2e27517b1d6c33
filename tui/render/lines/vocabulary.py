"""What can be typed on a screen. Both the English words and the reader's own are understood."""

from functools import cache, lru_cache
from typing import NamedTuple

from rules.games import GAMES
from rules.messages import Listed, Message, msg, msg_in
from tui.app.card_table import CardTable
from tui.app.commands import ActiveKey, Place, commands_of
from tui.app.layouts import key_name
from tui.app.screen import CardScreen
from tui.core.text import folded
from tui.render.lines.describe import said
from tui.screens.table.screen import verb_of
from tui.tables.view import Stage
from tui.words.phrases import Text
from tui.words.spoken import key_in_words, number
from tui.words.wording import Reader

LOOK = msg_in("typed", "look")
HELP = msg_in("typed", "help")
QUIT = msg_in("typed", "quit")
MORE = msg_in("typed", "more")
REPEAT = msg_in("typed", "repeat")
QUESTIONS = (
    msg_in("typed", "hand"),
    msg_in("typed", "score"),
    msg_in("typed", "top"),
    msg_in("typed", "who"),
    msg_in("typed", "odds"),
)
_HIGHEST_IN_WORDS = 20
_KEYS = {"": "enter", "enter": "enter", "esc": "escape", "space": "space", "tab": "tab"}


@lru_cache(maxsize=512)
def _spellings(name: Text, reader: Reader) -> frozenset[str]:
    return frozenset((folded(str(name)), folded(said(name, reader)))) - {""}


def is_word(line: str, word: Message, reader: Reader) -> bool:
    return folded(line) in _spellings(word, reader)


@cache
def _figures(reader: Reader) -> dict[str, str]:
    figures = {
        folded(said(number(value), speaker)): str(value)
        for speaker in (reader._replace(language="en"), reader)
        for value in range(1, _HIGHEST_IN_WORDS + 1)
    }
    return figures | dict.fromkeys(_spellings(msg("ace"), reader), "1")


def in_figures(line: str, reader: Reader) -> str:
    """With each number that is spelt out, as dictation gives it, in digits."""
    return " ".join(_figures(reader).get(folded(word), word) for word in line.split())


def is_a_move(line: str, reader: Reader) -> bool:
    """Whether it is a move of any game, or asks for a hint. With a capital, it may be a name."""
    is_a_verb = any((found := verb_of(line, game, reader)) and not found[1] for game in GAMES.values())
    return line.islower() and (is_a_verb or line == "h" or is_word(line, msg("Hint"), reader))


class Request(NamedTuple):
    key: ActiveKey
    # What follows its name, as in `chat hello`.
    rest: str = ""


def find(line: str, screen: CardScreen, reader: Reader) -> Request | None:
    """By its key, or by its name. Of those that share a name, one that works now comes first."""
    printed = {folded(key_in_words(name, reader)): key for name, key in _KEYS.items()}
    key = (_KEYS | printed).get(folded(line), key_name(line.lower()))
    if key in screen.keys:
        return Request(screen.keys[key])
    words = line.split()
    for length in range(min(len(words), 4), 0, -1):
        name = folded(" ".join(words[:length]))
        matching = [active for active in screen.keys.values() if name in _spellings(active.command.label, reader)]
        if matching:
            return Request(max(matching, key=lambda active: active.enabled), rest=" ".join(words[length:]))
    return None


def names_a_command(line: str, screen: CardScreen, reader: Reader) -> bool:
    """Whether it is the name of a command that the table allows only at times."""
    return any(each.needs and folded(line) in _spellings(each.label, reader) for each in commands_of(type(screen)))


def what_can_be_typed(screen: CardScreen, reader: Reader, *, has_numbers: bool) -> list[Text]:
    lines: dict[str, Text] = {}
    for _, binding, enabled, command in screen.keys.values():
        is_for_a_cursor = command.place == Place.NONE
        if enabled and command.label and not is_for_a_cursor and binding.action not in ("help", "ask_to_quit"):
            name = said(command.label, reader)
            key = screen.app.get_key_display(binding)
            how = (
                msg("{name}, or {key}", name=name.lower(), key=key) if len(key) == 1 and key.isascii() else name.lower()
            )
            lines.setdefault(name, msg("{label}: {detail}", label=how, detail=command.help) if command.help else how)
    numbers = msg("Type a row's number to choose it") if has_numbers else ""
    always = msg("Type {look} to hear everything again, or {quit} to leave", look=LOOK, quit=QUIT)
    asked = tuple(word for word in QUESTIONS if word.text in screen.answers())
    questions = msg("Ask with {words}", words=Listed((*asked, REPEAT), alternatives=True))
    return [*lines.values(), screen.typed_example, numbers, questions, msg("Type ? for the rules"), always]


def waits_for_the_table(app: CardTable) -> bool:
    """Whether it is about to go on by itself, as when a bot is to play."""
    view = app.navigator.chair.view() if app.navigator.chair else None
    if not (view and view.play and view.play.own_seats and app.navigator.is_on_first_screen):
        return False
    to_act = view.play.position.to_act
    if to_act is None or view.play.held_up or view.night_is_over or view.game.between_rounds(view.play.position):
        return False
    has_no_move_left = bool(view.occasion == "lesson" and not view.lesson_move)
    return app.page.is_holding_back or (bool(view.play.seats[to_act].seat.bot) and not has_no_move_left)


def waits_for_people(app: CardTable) -> bool:
    """Whether the game has still to start, or it is someone else's turn."""
    view = app.navigator.chair.view() if app.navigator.chair else None
    if not (view and view.shared and app.navigator.is_on_first_screen):
        return False
    if view.play and view.game.between_rounds(view.play.position):
        return False
    return view.stage == Stage.WAITING or (view.stage == Stage.PLAYING and not view.my_turn)


def has_company(app: CardTable) -> bool:
    """Whether they are at a table with other people, or waiting for some."""
    view = app.navigator.chair.view() if app.navigator.chair else None
    if not (view and view.shared):
        return False
    return view.stage == Stage.WAITING or any(not (member.own or member.seat.bot) for member in view.members)
