"""What a guest may put after `ssh host`. It is only ever matched against these, and never run."""

from collections.abc import Callable

from rules.games import GAMES
from rules.names import name_key
from rules.record import write_record
from tui.app import CardTable
from tui.room.hall import CODE_LENGTH, Hall
from tui.room.plan import Refused
from tui.room.store.games import is_game_id

USAGE = f"After the host you can put a table's code, a seat code, {', '.join(GAMES)}, or export ID."


def opening(command: str, hall: Hall) -> Callable[[CardTable], None] | None:
    """What to do in place of showing the lobby. Raises Refused."""
    if not command:
        return None
    if command.lower() in GAMES:
        return lambda app: app.sit(app.visit.play(app.visit.plan(command.lower())))
    if command.upper() in hall.tables:
        return lambda app: app.sit(hall.join(command, app.visit.seat))
    if len(command) == CODE_LENGTH and command.isascii() and command.isalnum():
        raise Refused(f"There is no table {command.upper()}. {USAGE}")
    raise Refused(f"This is a card table, and runs no commands. {USAGE}")


def export(words: list[str], user: str, ssh_key: str | None, hall: Hall) -> str:
    """The record of a guest's own finished game. Raises ValueError."""
    if len(words) != 1 or not is_game_id(words[0]):
        raise Refused("export takes one game's number, which the scoreboard's history shows.")
    game_id = int(words[0])
    owner = hall.store.players.find(user, served=True).ssh_key
    # One answer for every case, so that it tells nothing about other people's games.
    if owner not in (None, ssh_key) or not hall.store.games.finished_by(game_id, name_key(user)):
        raise Refused(f"You have no finished game {game_id}.")
    return write_record(hall.store.games.load(game_id).record())
