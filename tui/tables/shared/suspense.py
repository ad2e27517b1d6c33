"""The beat between a guess and its card, where a room watches one screen.

The move itself waits, so nobody's view holds the card before anyone else's.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from rules.game import Move
from tui.people.preferences import PACES
from tui.tables.table import Overtaken
from tui.tables.view import Stage
from tui.tables.waiting import Alarm

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

# In beats of the table's pace.
_LEAST = 0.6
_FOR_EACH_AT_STAKE = 0.15
_MOST = 2.5


class HeldGuess(NamedTuple):
    """Everyone has seen it, so it is stored while its card waits."""

    verb: str
    by_bot: bool
    # How many moves the game had before it.
    after_moves: int


class _Held(NamedTuple):
    move: Move
    by_bot: bool
    # `revision` lapses if the position changes, as by a pause.
    revision: int
    until: float


class Suspense:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._held: _Held | None = None

    @property
    def _in_force(self) -> _Held | None:
        return self._held if self._held and self._held.revision == self._table.revision else None

    @property
    def guess(self) -> str:
        """The verb of the guess whose card is about to turn, if there is one."""
        return self._in_force.move.verb if self._in_force else ""

    @property
    def held_guess(self) -> HeldGuess | None:
        held = self._in_force
        return held and HeldGuess(held.move.verb, held.by_bot, len(self._table.current_match.moves))

    def restore(self, guess: HeldGuess) -> None:
        """Its card turns at once, unless it had turned already."""
        table = self._table
        if table.stage == Stage.PLAYING and len(table.current_match.moves) == guess.after_moves:
            self._held = _Held(Move(guess.verb), guess.by_bot, revision=table.revision, until=table.clock.now())

    def play(self, move: Move, *, by_bot: bool) -> None:
        """Play the move, after a beat if it deserves one."""
        table = self._table
        match = table.current_match
        guessing = match.game.guessing
        beat = PACES[table.pace]
        if not (guessing and move.verb in guessing.verbs and beat and self._table.has_shared_screen):
            table.play(move, by_bot=by_bot)
            return
        match.check_legal(move)
        beats = min(_LEAST + _FOR_EACH_AT_STAKE * guessing.stakes(match.state), _MOST)
        self._held = _Held(move, by_bot, revision=table.revision, until=table.clock.now() + beats * beat)
        table.save_table()
        table.announce()

    def alarm(self) -> Alarm | None:
        held = self._in_force
        return held and Alarm(held.until - self._table.clock.now(), self._turn_the_card)

    def _turn_the_card(self) -> None:
        if held := self._in_force:
            self._held = None
            # There is nobody to refuse, and the log says what happened.
            with suppress(Overtaken):
                self._table.play(held.move, by_bot=held.by_bot)
            self._table.save_table()
