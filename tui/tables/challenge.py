"""A table for one try at one game: no hints, no take-backs, no change of seats, and no rematch."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Move
from tui.core.clock import Clock
from tui.tables.match import Archive, Match
from tui.tables.policy import Policy, ViewParts
from tui.tables.table import Table
from tui.tables.view import Permission, Stage
from tui.words.phrases import Text


class Challenge(NamedTuple):
    match: Match
    label: Text
    occasion: str
    # It is told of each legal move by the player, before the move is made.
    before_move: Callable[[Match, Move], None]


class ChallengePolicy(Policy):
    def __init__(self, table: Table, challenge: Challenge) -> None:
        super().__init__(table)
        self._challenge = challenge

    def permissions(self, player_id: str) -> set[Permission]:
        if self.table.stage == Stage.OVER:
            return {Permission.SEE_SCORES, Permission.STUDY}
        return {Permission.PLAY}

    def view_parts(self, player_id: str) -> ViewParts:
        return ViewParts(label=self._challenge.label, occasion=self._challenge.occasion)

    def play(self, move: Move) -> None:
        match = self.table.current_match
        match.check_legal(move)
        self._challenge.before_move(match, move)
        super().play(move)


def challenge_table(challenge: Challenge, clock: Clock, *, archive: Archive) -> Table:
    table = Table(challenge.match.config, clock, archive=archive)
    table.policy = ChallengePolicy(table, challenge)
    table.resume(challenge.match)
    return table
