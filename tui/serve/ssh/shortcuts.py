"""What a guest may put after `ssh host`. It is only ever matched against these, and never run."""

from rules.games import GAMES
from rules.messages import msg
from rules.record import write_record
from tui.app.navigator import Opening
from tui.core.refusal import Refused
from tui.players.codes import TABLE_CODE_LENGTH, any_code, seat_code
from tui.presenters.game_ui import Activity, activities
from tui.serve.guest import Caller
from tui.serve.server import Server
from tui.session.session import Session
from tui.store.games import is_game_id
from tui.tables.chair import Chair
from tui.words.phrases import commas, spaced

_EXPORT_USAGE = msg("export takes one game's number, which the scoreboard's history shows, and then any seat code.")


def split(command: str) -> tuple[str, str]:
    """Returns the shortcut, and any seat code or link code. The code stands alone, or after `sums`."""
    if code := any_code(command):
        return "", code
    first, _, rest = command.partition(" ")
    if first.lower() == "sums" and any_code(rest):
        return first, any_code(rest)
    return command, ""


async def opening(command: str, caller: Caller, server: Server) -> Opening | None:
    """Where to sit in place of the lobby."""

    async def play(session: Session) -> Chair:
        return session.lobby.play(session.lobby.config(GAMES[command.lower()]))

    async def join(session: Session) -> Chair:
        return await session.lobby.open_entry(command)

    async def activity(session: Session) -> Activity:
        return activities()[command.lower()]

    if not command:
        return None
    if command.lower() in ("daily", "sums"):
        return activity
    if command.lower() in GAMES:
        return play
    usage = msg(
        "After the host you can put a table's code, a seat code, a link code, {games}, daily, sums, or export ID.",
        games=commas(*GAMES),
    )
    looks_like_table_code = len(command) == TABLE_CODE_LENGTH and command.isascii() and command.isalnum()
    if not looks_like_table_code:
        raise Refused(spaced(msg("This is a card table, and runs no commands."), usage))
    code = command.upper()
    if not await server.gate.guess(caller.address, lambda: server.directory.rooms.get(code)):
        raise Refused(spaced(msg("There is no table {code}.", code=code), usage))
    return join


async def export(words: list[str], caller: Caller, server: Server) -> str:
    """The record of a guest's own finished game. They are known by their key, or by a seat code after its number."""
    if not words or not is_game_id(words[0]):
        raise Refused(_EXPORT_USAGE)
    game_id = int(words[0])
    if len(words) > 1:
        code = seat_code(" ".join(words[1:]))
        if not code:
            raise Refused(_EXPORT_USAGE)
        player = await server.gate.guess(caller.address, lambda: server.names.by_seat_code(code))
    else:
        player = server.names.by_key(caller.key, caller.name)
    games = server.directory.store.games
    # One answer for every case, so that it tells nothing about other people's games.
    if player is None or not games.finished_by(game_id, player.id):
        raise Refused(
            msg("You have no finished game {number}. With no key, put your seat code after the number.", number=game_id)
        )
    match = await games.load_in_slices(game_id)
    return write_record(match.record())
