"""A table's log and its chat."""

from functools import lru_cache

from rules.game import Event
from rules.messages import Message, msg
from rules.seating import Joined, Left
from tui.presenters.common import passage, title
from tui.presenters.game_ui import GameUI, ui_of
from tui.tables.view import ChatLine, TableView
from tui.values import Heading, Log, Passage, Values
from tui.words import phrases
from tui.words.phrases import Mark, Text, Typed, accent, dim, spaced, strong, warn

YOUR_TURN = warn(msg("It is your turn."))


# Every seat asks for every line after every move.
@lru_cache(maxsize=4096, typed=True)
def _event_text(ui: GameUI, event: Event, name: str) -> Text:
    if isinstance(event, Joined):
        return dim(msg("{name} joins the game", name=name))
    if isinstance(event, Left):
        return dim(msg("{name} leaves the game", name=name))
    return ui.log_line(event, name)


@lru_cache(maxsize=4096)
def _chat_text(line: ChatLine) -> Text:
    speaker = phrases.Joined((line.speaker.name, Mark.SAYS), separator="")
    return spaced(accent(speaker), strong(Typed(line.text)))


def chat(view: TableView) -> tuple[Text, ...]:
    return tuple(map(_chat_text, view.shared.chat)) if view.shared else ()


def log(view: TableView, *, with_moves: bool = True) -> Log:
    ui = ui_of(view.game)
    news: list[Text] = []
    for entry in view.log:
        if isinstance(entry, Message):
            news.append(dim(entry))
        elif with_moves and view.play:
            news.append(_event_text(ui, entry, view.play.position.players[entry.seat]))
    return Log(tuple(news), chat(view), in_play=with_moves)


def present_chat(view: TableView) -> Values:
    return {
        "heading": Heading(title(msg("Chat"), view.label)),
        "text": Passage(chat(view), follows_the_end=True),
        "prompt": passage(YOUR_TURN if view.my_turn else ""),
    }
