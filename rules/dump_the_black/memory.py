"""What a watchful player remembers of a round of Dump the Black."""

from dataclasses import dataclass, field

from rules.cards import DECK, HIGHEST_VALUE, Card
from rules.dump_the_black.events import Dumped
from rules.dump_the_black.groups import values
from rules.dump_the_black.state import DEALT, View


@dataclass(slots=True)
class SeatMemory:
    """What one seat's play has shown. A seat *sheds* blacks, and *spends* reds from its own hand to do so."""

    # Cards dealt and drawn.
    received: int = DEALT
    shed: int = 0
    spent: int = 0
    # Turns since its last dump.
    idle: int = 0
    # To spend its own reds suggests that a seat has enough of them.
    since_spending: int = 0
    size_on_spending: int = 0
    last_shed: int = 0
    last_spent: int = 0
    # For each value, the cards received when it last seemed to hold no such black: it dumped one, or let the red go.
    lacked: list[int] = field(default_factory=lambda: [0] * (HIGHEST_VALUE + 1))

    def note_draw(self, top: Card | None) -> None:
        if top and top.red:
            self.lacked[top.value] = self.received
        self.received += 1

    def note_turn(self) -> None:
        self.idle += 1
        if self.spent:
            self.since_spending += 1

    def note_dump(self, dump: Dumped) -> None:
        blacks, reds = values(dump.cards)
        for value in blacks:
            self.lacked[value] = self.received
        self.idle = 0
        self.last_shed = len(blacks)
        self.last_spent = len(reds) - 1 if dump.kind == "take" else len(reds)
        self.shed += self.last_shed
        self.spent += self.last_spent
        if self.last_spent:
            self.since_spending = 0
            self.size_on_spending = self.received - self.shed - self.spent


def recall(view: View) -> tuple[list[SeatMemory], list[Card] | None]:
    """Goes through the round's turns. Gives what each seat has shown, and the cards of the last reshuffle, if any."""
    seats = [SeatMemory() for _ in view.players]
    playing = len(view.players) - len(view.rules.out)
    pile_size = len(DECK) * view.rules.decks - DEALT * playing
    discards: list[Card] = []
    recycled = None
    for turn in view.turns:
        seat = seats[turn.seat]
        if turn.kind == "take":
            discards = discards[:-1]
        else:
            seat.note_draw(top=discards[-1] if discards else None)
            if not pile_size:
                recycled = discards[:-1]
                discards = discards[-1:]
                pile_size = len(recycled)
            pile_size -= 1
        seat.note_turn()
        if isinstance(turn, Dumped):
            discards += turn.cards
            seat.note_dump(turn)
    if view.has_drawn and not pile_size:
        # The draw of the turn in play needed a reshuffle.
        recycled = discards[:-1]
    return seats, recycled
