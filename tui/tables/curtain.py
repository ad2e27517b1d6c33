"""Hiding each hand from the other people who share a screen."""

from tui.tables.guard import Guard


class Curtain:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._table = guard.table
        # The seat whose hand may be seen. Between two people's turns there is none, and so nothing to leak.
        self.revealed: int | None = None
        # The game in which this person last had a seat.
        self._game_number: int | None = None

    @property
    def hides_seat_to_act(self) -> bool:
        match = self._table.match
        if match is None:
            return False
        return self.revealed != match.state.to_act and not match.game.between_rounds(match.state)

    @property
    def can_be_lowered(self) -> bool:
        """Whether a hand is on show that someone else at this screen should not see."""
        match = self._table.match
        if match is None or self.revealed is None:
            return False
        has_hidden_hands = match.game.hidden_hands and not self._table.policy.open_hands
        return has_hidden_hands and len(self._guard.own_seats()) > 1

    def lift(self) -> None:
        # Lifted between rounds, it would still be up when the next hand is dealt.
        if self.hides_seat_to_act:
            self.revealed = self._table.current_match.state.to_act

    def lower(self) -> None:
        if self.can_be_lowered:
            self.revealed = None

    def follow_table(self) -> None:
        table = self._table
        match = table.match
        if match is None:
            return
        own_seats = self._guard.own_seats()
        if self._game_number != table.game_number:
            # Someone with no seat yet has not been dealt in, so their first seat counts as a new game.
            self._game_number = table.game_number if own_seats else None
            self.revealed = own_seats[0] if len(own_seats) == 1 else None

        to_act = match.state.to_act
        nothing_to_hide = table.policy.open_hands or not match.game.hidden_hands
        turn_is_over = self.revealed != to_act or match.game.between_rounds(match.state)
        shares_screen = len(own_seats) > 1
        if to_act in own_seats and nothing_to_hide:
            self.revealed = to_act
        elif self.revealed not in own_seats or (shares_screen and turn_is_over):
            self.revealed = None
        if table.paused:
            self.lower()
