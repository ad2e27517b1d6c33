"""What a guest may put after `ssh host`. It is only ever matched against these, and never run."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

from rules.games import GAMES
from rules.messages import msg
from rules.record import write_record
from tui.app.navigator import Opening
from tui.core.refusal import Refused
from tui.daily.tries import parse_day
from tui.people.codes import TABLE_CODE_LENGTH, any_code, invitations_in, seat_code
from tui.serve.server import Server
from tui.session.admission import Caller
from tui.session.session import Session
from tui.store.games import is_game_id
from tui.tables.chair import Chair
from tui.words.phrases import commas, spaced

_ACTIVITIES = ("daily", "sums")
_USAGE = msg(
    "After the host you can put the invitation, a table's code, a seat code, a link code, {games}, daily, sums, or"
    " export ID.",
    games=commas(*GAMES),
)
_EXPORT_USAGE = msg("export takes one game's number, which the scoreboard's history shows, and then any seat code.")


class Shortcut(NamedTuple):
    """The words after the host. The invitation, a code and `plain` may stand anywhere among them."""

    # In lower case.
    words: str = ""
    # A seat code or a link code.
    code: str = ""
    invitation: str = ""
    is_plain: bool = False

    @property
    def table(self) -> str:
        """The code of the table that it names, if any."""
        shortcut = self.words
        looks_like_one = len(shortcut) == TABLE_CODE_LENGTH and shortcut.isascii() and shortcut.isalnum()
        return shortcut.upper() if looks_like_one and shortcut not in _ACTIVITIES else ""

    @property
    def is_a_card(self) -> bool:
        return self.words == "sums" and bool(seat_code(self.code))


def parse(text: str) -> Shortcut:
    words = text.split()
    invitation = next((word for word in words if invitations_in(word) == [word.upper()]), "")
    is_plain = any(word.lower() == "plain" for word in words)
    words = [word.lower() for word in words if word != invitation and word.lower() != "plain"]
    words, code = _without_a_code(words)
    if "export" in words:
        # It is added to whatever line they came with, which may name a table.
        words = words[words.index("export") :]
    return Shortcut(" ".join(words), code, invitation, is_plain)


def _without_a_code(words: list[str]) -> tuple[list[str], str]:
    """A code may have a space in place of its dash where it stands alone, or after `sums`."""
    if code := any_code(" ".join(words)):
        return [], code
    if words[:1] == ["sums"] and (code := any_code(" ".join(words[1:]))):
        return ["sums"], code
    for before, word in pairwise(["", *words]):
        is_a_number_or_a_date = before in ("export", "daily") and word.replace("-", "").isdigit()
        if not is_a_number_or_a_date and (code := any_code(word)):
            return [other for other in words if any_code(other) != code], code
    return words, ""


def opening(command: Shortcut) -> Opening | None:
    """Where to go in place of the lobby. Raises Refused for what is no shortcut."""

    async def play(session: Session) -> Chair:
        return session.lobby.play(session.lobby.config(GAMES[command.words]))

    async def join(session: Session) -> Chair:
        return await session.lobby.join(command.table)

    async def activity(session: Session) -> str:
        return command.words

    if not command.words:
        return None
    if command.words.startswith("daily "):
        parse_day(command.words.removeprefix("daily "), date.today().isoformat())
        return activity
    if command.words in _ACTIVITIES:
        return activity
    if command.words in GAMES:
        return play
    if command.table:
        return join
    raise Refused(spaced(msg("This is a card table, and runs no commands."), _USAGE))


async def check_table(code: str, caller: Caller, server: Server) -> None:
    """Only someone who has been let in is told whether there is such a table."""
    if not await server.gate.guess(caller.once_invited, lambda: server.directory.tables.get(code)):
        raise Refused(spaced(msg("There is no table {code}.", code=code), _USAGE))


async def export(words: list[str], caller: Caller, server: Server) -> str:
    """The record of a guest's own finished game. They are known by their key, or by a seat code after its number."""
    if not words or not is_game_id(words[0]):
        raise Refused(_EXPORT_USAGE)
    game_id = int(words[0])
    names = server.venue.names
    server.venue.catch_up()
    if len(words) > 1:
        code = seat_code(" ".join(words[1:]))
        if not code:
            raise Refused(_EXPORT_USAGE)
        proof = await server.gate.guess(caller.address, lambda: names.by_code(code))
        player = proof.person if proof and not proof.is_card else None
    else:
        player = names.by_key(caller.key, caller.name)
    games = server.directory.store.games
    # One answer for every case, so that it tells nothing about other people's games.
    if player is None or not games.finished_by(game_id, player.id):
        raise Refused(
            msg("You have no finished game {number}. With no key, put your seat code after the number.", number=game_id)
        )
    match = await games.load_in_slices(game_id)
    return write_record(match.record())
