"""Tables that differ from the usual one only in what they allow."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Move, Setting
from rules.messages import msg
from tui.core.clock import Clock
from tui.tables.config import TableConfig
from tui.tables.match import Archive, Match
from tui.tables.table import Table
from tui.tables.view import Permission, Stage, TableView
from tui.words.phrases import Text


class SetupTable(Table):
    """It is never started. With it, the lobby edits its seats as any table's are edited."""

    def permissions(self, player_id: str) -> set[Permission]:
        return {
            Permission.ARRANGE_SEATS,
            Permission.SEAT_PEOPLE,
            Permission.SEAT_BOTS,
            Permission.CHANGE_RULES,
            Permission.REMOVE,
            Permission.CHANGE_OPTIONS,
        }

    def choose(self, setting: Setting, value: str) -> None:
        self.reconfigure(self.config.choosing_outright(setting, value))


class UnratedTable(Table):
    """For a second try at a game. It is never stored."""

    def __init__(self, config: TableConfig, clock: Clock) -> None:
        super().__init__(config, clock)
        self._tally_before_game = self.evening.tonight

    def permissions(self, player_id: str) -> set[Permission]:
        permissions = super().permissions(player_id)
        # Nothing has been stored, so even the move that ended the game can be taken back.
        if self.can_undo:
            permissions.add(Permission.UNDO)
        return permissions

    def described(self, view: TableView, player_id: str) -> TableView:
        return view._replace(label=msg("unrated"))

    def prepare_game(self) -> None:
        self._tally_before_game = self.evening.tonight

    def undo(self) -> None:
        self.evening.tonight = self._tally_before_game
        super().undo()


class PracticeTable(UnratedTable):
    @property
    def open_hands(self) -> bool:
        return True

    def permissions(self, player_id: str) -> set[Permission]:
        return super().permissions(player_id) | {Permission.HIDE_SUMS}

    def described(self, view: TableView, player_id: str) -> TableView:
        return view._replace(label=msg("practice"), teaching=True)


class Challenge(NamedTuple):
    match: Match
    label: Text
    occasion: str
    # Told of each legal move by the player, before the move is made.
    before_move: Callable[[Match, Move], None]


class ChallengeTable(Table):
    """One try at one game: no hints, no take-backs, no change of seats, and no rematch."""

    def __init__(self, challenge: Challenge, clock: Clock, *, archive: Archive) -> None:
        super().__init__(challenge.match.config, clock, archive=archive)
        self._challenge = challenge
        self.resume(challenge.match)

    def permissions(self, player_id: str) -> set[Permission]:
        if self.stage == Stage.OVER:
            return {Permission.SEE_SCORES, Permission.STUDY}
        return {Permission.PLAY} | self.hurrying

    def described(self, view: TableView, player_id: str) -> TableView:
        return view._replace(label=self._challenge.label, occasion=self._challenge.occasion)

    def submit(self, move: Move, *, by_bot: bool = False) -> None:
        match = self.current_match
        match.check_legal(move)
        if not by_bot:
            self._challenge.before_move(match, move)
        self.play(move, by_bot=by_bot)
