"""The cursor and the picked cards in a hand of Dump the Black."""

from itertools import combinations

from rules.cards import Card, Cards
from rules.dump_the_black.groups import fault

# Stands for the top discard among the picks.
TOP = -1
_MOST_TYPED = 12


class Picker:
    def __init__(self) -> None:
        self.hand: Cards = ()
        self.top: Card | None = None
        self.cursor = 0
        # Places in the hand, in the order picked: two decks can put twins there.
        self.picks: list[int] = []
        # The values typed since the picks were last changed in any other way.
        self._typed: list[int] = []
        # How things stood before a 1 that has just been typed, in case it turns out to begin 10.
        self._before_one: tuple[list[int], list[int]] | None = None

    @property
    def cards(self) -> Cards:
        return self._cards_at(self.picks)

    def _cards_at(self, picks: list[int]) -> Cards:
        return tuple(self.top if at == TOP and self.top else self.hand[at] for at in picks)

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
        self._picked_by_hand()

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.hand)

    def toggle(self, at: int) -> None:
        self.picks.remove(at) if at in self.picks else self.picks.append(at)
        self._picked_by_hand()

    def drop_last(self) -> None:
        self.toggle(self.picks[-1])

    def _picked_by_hand(self) -> None:
        self._typed, self._before_one = [self.hand[at].value for at in self.picks if at != TOP], None

    def type_value(self, value: int, strict: bool = False) -> bool:
        """Pick by number. Values that make a sum pick that sum, whichever colours it needs. False if none is held."""
        if value == 10 and self._before_one:
            self.picks, self._typed = self._before_one
        self._before_one = (list(self.picks), list(self._typed)) if value == 1 else None
        if all(card.value != value for card in self.hand):
            return False
        self._typed.append(value)
        if len(set(self._typed)) + (TOP in self.picks) > 1 and (picks := self._sum_typed(strict)):
            self.picks, self.cursor = picks, picks[-1]
            return True
        self._step_through(value)
        if all(at == TOP or self.hand[at].value != value for at in self.picks):
            self._typed = [typed for typed in self._typed if typed != value]
        return True

    def _sum_typed(self, strict: bool) -> list[int]:
        """A group of just the typed values, with the earliest of them black; empty if there is none."""
        places, taken = range(len(self._typed)), [TOP] * (TOP in self.picks)
        for blacks in (*combinations(places, 1), *combinations(places, 2)) if len(places) <= _MOST_TYPED else ():
            picks = list(taken)
            for place, value in enumerate(self._typed):
                fits = (
                    at for at, card in enumerate(self.hand) if (card.value, card.red) == (value, place not in blacks)
                )
                picks += [at for at in fits if at not in picks][:1]
            if len(picks) == len(taken) + len(places) and not fault(self._cards_at(picks), strict):
                return picks
        return []

    def _step_through(self, value: int) -> None:
        """Pick the next choice among the cards of this value, and at last none."""
        blacks, reds = (
            [at for at, c in enumerate(self.hand) if (c.value, c.red) == (value, red)] for red in (False, True)
        )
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
