"""What is said at a shared table, and the signs that people make there."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.clock import Timer
from tui.core.limits import Bucket
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.tables.config import Seat
from tui.tables.view import CHAT_LENGTH, ChatLine
from tui.words.phrases import REACTIONS, Mark

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

_LINES_KEPT = 100
# After this many moves, a line is no longer shown beside the cards.
_FRESH_FOR_MOVES = 12
SHOWN_SECONDS = 3


def chat_allowance() -> Bucket:
    return Bucket(rate=0.5, burst=5)


class Chat:
    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=_LINES_KEPT)
        # How many there have ever been.
        self.lines_said = 0
        self._fresh_count = 0
        # The table's revision when the last line was said.
        self._said_at = 0

    def fresh(self, revision: int) -> tuple[ChatLine, ...]:
        """The latest exchange, unless play has moved on from it."""
        if not self._fresh_count or revision - self._said_at > _FRESH_FOR_MOVES:
            return ()
        return tuple(self.lines)[-self._fresh_count :]

    def freshen(self, count: int, revision: int) -> None:
        self._fresh_count = count
        self._said_at = revision

    def add(self, speaker: Seat, text: str, *, allowance: Bucket, now: float, revision: int) -> None:
        if len(text.strip()) > CHAT_LENGTH:
            raise Refused(msg("a chat line has at most {limit} characters", limit=CHAT_LENGTH))
        text = clean(text).strip()
        if not text:
            return
        if not allowance.take(now):
            raise Refused(msg("that is too much chat at once: wait a moment"))
        self.freshen(len(self.fresh(revision)) + 1, revision)
        self.lines.append(ChatLine(text, speaker))
        self.lines_said += 1

    def forget(self, player_id: str) -> None:
        self.lines = deque((line for line in self.lines if line.speaker.player_id != player_id), maxlen=_LINES_KEPT)


def reaction_allowance() -> Bucket:
    return Bucket(rate=0.5, burst=4)


class Reactions:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # Both are by player id.
        self.on_show: dict[str, Mark] = {}
        self._timers: dict[str, Timer] = {}

    def add(self, player_id: str, reaction: Mark, *, allowance: Bucket) -> None:
        table = self._table
        if reaction not in REACTIONS:
            raise Refused(msg("that is no reaction"))
        if not allowance.take(table.clock.now()):
            raise Refused(msg("that is too many reactions at once: wait a moment"))
        self.remove(player_id)
        self.on_show[player_id] = reaction
        self._timers[player_id] = table.clock.call_later(SHOWN_SECONDS, partial(self._expire, player_id))
        table.announce()

    def remove(self, player_id: str) -> None:
        if player_id in self.on_show:
            del self.on_show[player_id]
            self._timers.pop(player_id).cancel()

    def _expire(self, player_id: str) -> None:
        self.remove(player_id)
        self._table.announce()
