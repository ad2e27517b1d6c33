"""A game that has been played, shown at any of its moves."""

from collections import deque
from collections.abc import Iterator

from rules.game import State
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.slices import in_slices
from tui.tables.match import Match
from tui.tables.policy import Policy, ViewParts
from tui.tables.table import Table
from tui.tables.view import LOG_LENGTH, Permission, ReplayView, Upcoming

# Every state of a long game would be megabytes for each guest who opens it.
_MOVES_BETWEEN_BOOKMARKS = 50


class ReplayPolicy(Policy):
    @property
    def open_hands(self) -> bool:
        return True

    def __init__(self, table: Table, whole: Match, bookmarks: list[State]) -> None:
        super().__init__(table)
        self._whole = whole
        self._bookmarks = bookmarks
        self._shown = ReplayView(moves_made=0, upcoming=None)

    def seek(self, move_number: int) -> None:
        whole = self._whole
        moves_made = max(0, min(move_number, len(whole.moves)))
        state = self._state_after(moves_made)
        upcoming = None
        if moves_made < len(whole.moves):
            upcoming = Upcoming(whole.moves[moves_made], whole.verdict(state, moves_made))
        self._shown = ReplayView(moves_made, upcoming)

        recent = whole.played[max(0, moves_made - LOG_LENGTH) : moves_made + 1]
        self.table.log = deque((event for played in recent for event in played.events), maxlen=LOG_LENGTH)
        self.table.current_match.state = state
        self.table.next_revision()
        self.table.announce()

    def _state_after(self, moves_made: int) -> State:
        bookmark = moves_made // _MOVES_BETWEEN_BOOKMARKS
        state = self._bookmarks[bookmark]
        for move in self._whole.moves[bookmark * _MOVES_BETWEEN_BOOKMARKS : moves_made]:
            state, _ = state.apply(move)
        return state

    def whole_game(self) -> Match:
        return self._whole

    def own_seats(self, player_id: str) -> tuple[int, ...]:
        return ()

    def permissions(self, player_id: str) -> set[Permission]:
        return {Permission.SEEK, Permission.STUDY}

    def view_parts(self, player_id: str) -> ViewParts:
        label = msg("move {number} of {total}", number=self._shown.moves_made, total=len(self._whole.moves))
        return ViewParts(label=label, replay=self._shown)

    def bots_may_move(self) -> bool:
        return False


def _bookmarks(whole: Match, state: State) -> Iterator[State]:
    """Yield the state of the deal, and then those at even steps through the game."""
    yield state
    for moves_made, move in enumerate(whole.moves, start=1):
        state, _ = state.apply(move)
        if moves_made % _MOVES_BETWEEN_BOOKMARKS == 0:
            yield state


async def replay_table(whole: Match, clock: Clock) -> Table:
    """All the bookmarks are made first, so that no jump holds up other guests."""
    shown = Match(whole.setup, whole.seats)
    bookmarks = await in_slices(_bookmarks(whole, shown.state))
    table = Table(whole.config, clock)
    table.policy = ReplayPolicy(table, whole, bookmarks)
    table.resume(shown)
    table.policy.seek(0)
    return table
