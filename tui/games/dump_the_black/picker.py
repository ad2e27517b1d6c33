"""The cursor and the picked cards in a hand of Dump the Black."""

from rules.cards import Card, Cards

# Stands for the top discard among the picks.
TOP = -1


class Picker:
    def __init__(self) -> None:
        self.hand: Cards = ()
        self.top: Card | None = None
        self.cursor = 0
        # Places in the hand, in the order picked: two decks can put twins there.
        self.picks: list[int] = []

    @property
    def cards(self) -> Cards:
        return tuple(self.top if at == TOP and self.top else self.hand[at] for at in self.picks)

    def hold(self, hand: Cards, top: Card | None) -> None:
        """Follow a change of hand. The cursor stays on its card, and picks outlast a draw."""
        cards = self.cards if TOP not in self.picks and len(hand) >= len(self.hand) else ()
        if hand != self.hand or top != self.top:
            under = self.hand[self.cursor] if self.hand else None
            if hand != self.hand:
                self.cursor = hand.index(under) if under in hand else max(0, min(self.cursor, len(hand) - 1))
            self.hand, self.top = hand, top
            self.choose(cards if all(card in hand for card in cards) else (), taking=False)

    def choose(self, cards: Cards, *, taking: bool) -> None:
        self.picks = []
        for card in cards:
            if taking and card == self.top and TOP not in self.picks:
                self.picks.append(TOP)
            else:
                self.picks += [at for at, held in enumerate(self.hand) if held == card and at not in self.picks][:1]

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.hand)

    def toggle(self, at: int) -> None:
        self.picks.remove(at) if at in self.picks else self.picks.append(at)

    def step_through(self, value: int) -> bool:
        """Pick the next choice among the cards of this value, and at last none. False if there are none."""
        blacks, reds = (
            [at for at, c in enumerate(self.hand) if (c.value, c.red) == (value, red)] for red in (False, True)
        )
        if not blacks + reds:
            return False
        others = [at for at in self.picks if at not in blacks + reds]
        room = 2 - sum(at != TOP and not self.hand[at].red for at in others)
        # Alone, a repeat is after a pair. Beside other picks, it is after the red in place of the black.
        first = [(1, 0), (0, 1), (1, 1), (2, 0)] if others else [(1, 0), (2, 0), (1, 1), (0, 1)]
        more = [(black, red) for red in range(1, 5) for black in range(3) if (black, red) not in first]
        choices = [(b, r) for b, r in first + more if b <= min(len(blacks), max(room, not reds)) and r <= len(reds)]
        now = (sum(at in self.picks for at in blacks), sum(at in self.picks for at in reds))
        choices.append((0, 0))
        black, red = choices[(choices.index(now) + 1) % len(choices) if now in choices else 0]
        self.picks = others + (chosen := blacks[:black] + reds[:red])
        self.cursor = chosen[-1] if chosen else self.cursor
        return True
