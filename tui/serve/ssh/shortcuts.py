"""What a guest may put after `ssh host`. It is only ever matched against these, and never run."""

from rules.games import GAMES
from rules.names import name_key
from rules.record import write_record
from tui.app import Opening
from tui.players.codes import TABLE_CODE_LENGTH
from tui.refusal import Refused
from tui.serve.guest import Caller
from tui.serve.hall import Hall
from tui.store.games import is_game_id
from tui.tables.chair import Chair
from tui.visit import Visit


def opening(command: str, hall: Hall) -> Opening | None:
    """Where to sit in place of the lobby."""

    async def play(visit: Visit) -> Chair:
        return visit.play(visit.plan(GAMES[command.lower()]))

    if not command:
        return None
    if command.lower() in GAMES:
        return play
    if command.upper() in hall.tables:
        return lambda visit: visit.open_entry(command)
    usage = f"After the host you can put a table's code, a seat code, {', '.join(GAMES)}, or export ID."
    if len(command) == TABLE_CODE_LENGTH and command.isascii() and command.isalnum():
        raise Refused(f"There is no table {command.upper()}. {usage}")
    raise Refused(f"This is a card table, and runs no commands. {usage}")


async def export(words: list[str], caller: Caller, hall: Hall) -> str:
    """The record of a guest's own finished game."""
    if len(words) != 1 or not is_game_id(words[0]):
        raise Refused("export takes one game's number, which the scoreboard's history shows.")
    game_id = int(words[0])
    owner = hall.store.players.find(caller.name, served=True).ssh_key
    # One answer for every case, so that it tells nothing about other people's games.
    if owner not in (None, caller.key) or not hall.store.games.finished_by(game_id, name_key(caller.name)):
        raise Refused(f"You have no finished game {game_id}.")
    return write_record((await hall.store.games.load_in_slices(game_id)).record())
