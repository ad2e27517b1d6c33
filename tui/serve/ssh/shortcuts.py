"""What a guest may put after `ssh host`. It is only ever matched against these, and never run."""

from rules.games import GAMES
from rules.record import write_record
from tui.app import Opening
from tui.core.refusal import Refused
from tui.players.codes import TABLE_CODE_LENGTH, seat_code
from tui.serve.guest import Caller
from tui.serve.server import Server
from tui.store.games import is_game_id
from tui.tables.chair import Chair
from tui.visit import Visit


async def opening(command: str, caller: Caller, server: Server) -> Opening | None:
    """Where to sit in place of the lobby."""

    async def play(visit: Visit) -> Chair:
        return visit.play(visit.config(GAMES[command.lower()]))

    if not command:
        return None
    if command.lower() in GAMES:
        return play
    usage = f"After the host you can put a table's code, a seat code, a link code, {', '.join(GAMES)}, or export ID."
    if len(command) == TABLE_CODE_LENGTH and command.isascii() and command.isalnum():
        if await server.gate.guess(caller.address, lambda: server.hall.tables.get(command.upper())):
            return lambda visit: visit.open_entry(command)
        raise Refused(f"There is no table {command.upper()}. {usage}")
    raise Refused(f"This is a card table, and runs no commands. {usage}")


async def export(words: list[str], caller: Caller, server: Server) -> str:
    """The record of a guest's own finished game. They are known by their key, or by a seat code after its number."""
    code = seat_code(" ".join(words[1:]))
    if not words or not is_game_id(words[0]) or (words[1:] and not code):
        raise Refused("export takes one game's number, which the scoreboard's history shows, and then any seat code.")
    game_id, names, games = int(words[0]), server.names, server.hall.store.games
    if code:
        player = await server.gate.guess(caller.address, lambda: names.by_seat_code(code))
    else:
        player = names.by_key(caller.key, caller.name)
    # One answer for every case, so that it tells nothing about other people's games.
    if not (player and games.finished_by(game_id, player.id)):
        raise Refused(f"You have no finished game {game_id}. With no key, put your seat code after the number.")
    return write_record((await games.load_in_slices(game_id)).record())
