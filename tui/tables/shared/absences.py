"""What players who are away from a shared table are missing, so that they can be told."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from rules.messages import Message, msg
from tui.tables.view import LOG_LENGTH, Missed, Stage

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable


class Word(Enum):
    """What has become of a game while one of its players was away. It is stored by its value."""

    CALLED_OFF = "called off"
    CLEARED = "cleared"
    ENDED = "ended"
    REMOVED = "removed"

    def about(self, code: str) -> Message:
        match self:
            case Word.CALLED_OFF:
                return msg("Your game at table {code} was called off.", code=code)
            case Word.CLEARED:
                return msg("Your game at table {code} was cleared, since the server was full.", code=code)
            case Word.ENDED:
                return msg("Your game at table {code} has ended. Scores has the result.", code=code)
            case Word.REMOVED:
                return msg("The host of table {code} removed you from its game.", code=code)


class LastSeen(NamedTuple):
    """How far the table had got when someone left."""

    # The game's seed, which is all that names it while the store is out of reach; and whether it was under way.
    seed: str
    was_playing: bool
    moves: int
    lines_said: int


class Absences:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # Both are by player id: of those who are away, and of those who have come back.
        self.last_seen: dict[str, LastSeen] = {}
        self.missed: dict[str, Missed] = {}

    def note_departure(self, player_id: str) -> None:
        table = self._table
        match = table.match
        self.missed.pop(player_id, None)
        self.last_seen[player_id] = LastSeen(
            seed=match.setup.seed if match else "",
            was_playing=table.stage == Stage.PLAYING,
            moves=len(match.played) if match else 0,
            lines_said=table.chat.lines_said,
        )
        players = table.players
        self.last_seen = {each: seen for each, seen in self.last_seen.items() if each in players}

    def note_arrival(self, player_id: str) -> None:
        table = self._table
        seen = self.last_seen.pop(player_id, None)
        self.missed.pop(player_id, None)
        if seen is None:
            return
        unread = table.chat.lines_said - seen.lines_said
        missed = Missed(chat=tuple(table.chat.lines)[-unread:] if unread > 0 else ())
        if match := table.match:
            is_another_game = match.setup.seed != seen.seed
            played = match.played[0 if is_another_game else seen.moves :]
            events = tuple(event for move in played for event in move.events)
            missed = missed._replace(events=events[-LOG_LENGTH:], is_another_game=is_another_game)
        self.missed[player_id] = missed

    def leave_word(self, word: Word, only_for: str = "") -> None:
        """For those who do not know that their game is over. They get it wherever they next are."""
        table = self._table
        for seat in table.config.seats:
            seen = self.last_seen.get(seat.player_id)
            had_a_game = seen and (seen.was_playing or table.stage == Stage.PLAYING)
            if had_a_game and not table.is_here(seat) and only_for in ("", seat.player_id):
                table.directory.leave_word(seat, word, table.code)
                self.last_seen[seat.player_id] = self.last_seen[seat.player_id]._replace(was_playing=False)
