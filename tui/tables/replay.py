"""A game that has been played: shown at any of its moves, or copied as it stood there."""

from collections import deque
from collections.abc import Collection, Iterator

from rules.game import State
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.slices import in_slices
from tui.tables.match import Match
from tui.tables.table import Table
from tui.tables.view import LOG_LENGTH, Permission, ReplayView, TableView, Upcoming

# Every state of a long game would be megabytes for each guest who opens it.
_MOVES_BETWEEN_BOOKMARKS = 50
# The bot that plays for the other people of a game that is tried again.
_OPPONENT_LEVEL = "hard"


class ReplayTable(Table):
    def __init__(self, whole: Match, bookmarks: list[State], clock: Clock) -> None:
        super().__init__(whole.config, clock)
        self._whole = whole
        self._bookmarks = bookmarks
        self._shown = ReplayView(moves_made=0, upcoming=None)
        self.resume(Match(whole.setup, whole.seats))
        self.seek(0)

    @property
    def open_hands(self) -> bool:
        return True

    def seek(self, move_number: int) -> None:
        whole = self._whole
        moves_made = max(0, min(move_number, len(whole.moves)))
        state = self._state_after(moves_made)
        upcoming = None
        if moves_made < len(whole.moves):
            upcoming = Upcoming(whole.moves[moves_made], whole.verdict(state, moves_made))
        self._shown = ReplayView(moves_made, upcoming)

        recent = whole.played[max(0, moves_made - LOG_LENGTH) : moves_made + 1]
        self.log = deque((event for played in recent for event in played.events), maxlen=LOG_LENGTH)
        self.current_match.state = state
        self.next_revision()
        self.announce()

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

    def described(self, view: TableView, player_id: str) -> TableView:
        label = msg("move {number} of {total}", number=self._shown.moves_made, total=len(self._whole.moves))
        return view._replace(label=label, replay=self._shown)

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
    return ReplayTable(whole, await in_slices(_bookmarks(whole, Match(whole.setup, whole.seats).state)), clock)


async def rewound(whole: Match, moves: int, people: Collection[int] = ()) -> Match:
    """Copy a game as it stood after some moves, with bots in all seats but those of `people`.

    If none of them is in the game there, the seat to act is the person's.
    """
    match = Match(whole.setup, ())
    await in_slices(match.play(move) for move in whole.moves[:moves])
    seat_count = len(match.state.players)
    out = match.game.absent(match.state)
    if not any(index < seat_count and index not in out for index in people):
        people = {match.state.to_act or 0}

    for index, seat in enumerate(whole.seats[:seat_count]):
        level = seat.bot or _OPPONENT_LEVEL
        bot = None if index in people else level
        match.seats += (seat._replace(bot=bot, stand_in=False, person=None if bot else seat.person, via=None),)
    match.company = tuple(seat for index, seat in enumerate(match.seats) if index not in out)
    return match
