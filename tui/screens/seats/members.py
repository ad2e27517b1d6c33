"""The list of who is at a table, with a cursor that stays on its person."""

from rules.messages import msg
from tui.core.refusal import Refused
from tui.screens.list_screen import ListScreen
from tui.screens.seated import SeatedScreen
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.tables.view import Member

# A party's table is empty at first.
_NOBODY = Member(Seat(""))


class MemberList(ListScreen, SeatedScreen):
    ROW_KEY = "space"

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        # Whether the one under the cursor has just gone, so that x would hit whoever slid into their place.
        self._chosen_has_gone = False
        self.point_at(self._first_choice())

    def _first_choice(self) -> str:
        """The viewer's own seat; and of several, the one whose turn it is."""
        own = [member.seat.player_id for member in self.view.members if member.own]
        play = self.view.play
        if play and play.position.to_act is not None:
            to_act = play.seats[play.position.to_act].seat.player_id
            if to_act in own:
                return to_act
        return own[0] if own else ""

    @property
    def row_count(self) -> int:
        return len(self.view.members)

    @property
    def chosen(self) -> Member:
        return self.view.members[self.cursor] if self.view.members else _NOBODY

    def point_at(self, player_id: str) -> bool:
        """False if they are not listed. The cursor is then on the first row."""
        listed = [member.seat.player_id for member in self.view.members]
        self.cursor = listed.index(player_id) if player_id in listed else 0
        return player_id in listed

    def move_cursor_to(self, index: int) -> None:
        super().move_cursor_to(index)
        self._chosen_has_gone = False

    def after_own_change(self, cursor: int) -> None:
        """Read the seats again and put the cursor on this row. Nobody has gone from under it unawares."""
        self.view = self.chair.view()
        self.move_cursor_to(cursor)

    def read_state(self) -> None:
        player_id = self.chosen.seat.player_id
        super().read_state()
        if player_id and not self.point_at(player_id):
            self._chosen_has_gone = True

    def check_chosen_is_still_there(self) -> None:
        if self._chosen_has_gone:
            self._chosen_has_gone = False
            raise Refused(msg("that player has gone"))
