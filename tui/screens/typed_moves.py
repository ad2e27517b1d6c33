"""The verb that a typed move begins with."""

from rules.game import Game
from rules.messages import Message
from tui.core.text import folded
from tui.presenters.game_ui import ui_of
from tui.words.wording import Reader, plain_text


def verb_of(line: str, game: Game, reader: Reader) -> tuple[str, list[str]] | None:
    """It may be as in a record, or the name of its button. Returns it with the words after it."""
    words = line.replace(",", " ").replace("+", " ").replace("=", " ").split()
    buttons = ui_of(game).buttons
    for verb in game.verbs:
        for name in (verb, plain_text(Message(buttons.get(verb, verb)), reader)):
            length = len(name.split())
            if folded(" ".join(words[:length])) == folded(name):
                return verb, words[length:]
    return None
