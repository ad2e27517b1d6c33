"""The cursor and the picked cards in a hand of Dump the Black."""

from itertools import combinations

from rules.cards import Card, Cards
from rules.dump_the_black.groups import fault

# Stands for the top discard among the picks.
TOP = -1
# More typed values than this are not searched for a sum.
_MOST_TYPED = 12
# As a value is typed again and again, how many blacks and reds of that value are picked.
# Alone, a repeat is after a pair. Beside other picks, it is after the red in place of the black.
_FIRST_CHOICES_ALONE = [(1, 0), (2, 0), (1, 1), (0, 1)]
_FIRST_CHOICES_BESIDE_OTHERS = [(1, 0), (0, 1), (1, 1), (2, 0)]
_LATER_CHOICES = [(2, 1)] + [(blacks, reds) for reds in (2, 3, 4) for blacks in (0, 1, 2)]


class Picker:
    def __init__(self) -> None:
        self.hand: Cards = ()
        self.top: Card | None = None
        self.cursor = 0
        # Indexes into the hand, in the order picked. Two decks can put twins there, so cards would not do.
        self.picks: list[int] = []
        # The values typed since the picks were last changed in any other way.
        self._typed: list[int] = []
        # The picks and typed values from before a 1 that has just been typed, in case it turns out to begin 10.
        self._before_one: tuple[list[int], list[int]] | None = None

    @property
    def cards(self) -> Cards:
        return self._cards_at(self.picks)

    @property
    def is_taking(self) -> bool:
        return TOP in self.picks

    def _cards_at(self, picks: list[int]) -> Cards:
        return tuple(self.top if index == TOP and self.top else self.hand[index] for index in picks)

    def _indexes_of(self, value: int, *, red: bool) -> list[int]:
        return [index for index, card in enumerate(self.hand) if card.value == value and card.red == red]

    def follow(self, hand: Cards, top: Card | None) -> None:
        """Follow a change of hand. The cursor stays on its card, and picks outlast a draw."""
        if hand == self.hand and top == self.top:
            return
        picks_stand = not self.is_taking and len(hand) >= len(self.hand) and all(card in hand for card in self.cards)
        picked = self.cards if picks_stand else ()
        if hand != self.hand:
            self.cursor = self._cursor_in(hand)
        self.hand = hand
        self.top = top
        self.choose(picked, taking=False)

    def _cursor_in(self, hand: Cards) -> int:
        if self.hand and self.hand[self.cursor] in hand:
            return hand.index(self.hand[self.cursor])
        return max(0, min(self.cursor, len(hand) - 1))

    def choose(self, cards: Cards, *, taking: bool) -> None:
        """Pick just these cards."""
        self.picks = []
        for card in cards:
            if taking and card == self.top and not self.is_taking:
                self.picks.append(TOP)
            else:
                twins = [index for index, held in enumerate(self.hand) if held == card and index not in self.picks]
                self.picks += twins[:1]
        self._restart_typing()

    def move_cursor(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.hand)

    def toggle(self, index: int) -> None:
        if index in self.picks:
            self.picks.remove(index)
        else:
            self.picks.append(index)
        self._restart_typing()

    def drop_last(self) -> None:
        self.toggle(self.picks[-1])

    def _restart_typing(self) -> None:
        """Whatever is typed next goes on from the cards that are picked."""
        self._typed = [self.hand[index].value for index in self.picks if index != TOP]
        self._before_one = None

    def type_value(self, value: int, *, strict: bool = False) -> bool:
        """Pick by number. Values that make a sum pick that sum, whichever colours it needs. False if none is held."""
        if value == 10 and self._before_one:
            self.picks, self._typed = self._before_one
        self._before_one = (list(self.picks), list(self._typed)) if value == 1 else None
        if all(card.value != value for card in self.hand):
            return False
        self._typed.append(value)
        could_be_a_sum = self.is_taking or len(set(self._typed)) > 1
        group = self._typed_group(strict=strict) if could_be_a_sum else []
        if group:
            self.picks = group
            self.cursor = group[-1]
            return True
        self._pick_next_choice(value)
        if all(index == TOP or self.hand[index].value != value for index in self.picks):
            self._typed = [typed for typed in self._typed if typed != value]
        return True

    def _typed_group(self, *, strict: bool) -> list[int]:
        """The picks for a group of just the typed values, with the earliest of them black; empty if there is none."""
        if len(self._typed) > _MOST_TYPED:
            return []
        positions = range(len(self._typed))
        for black_positions in (*combinations(positions, 1), *combinations(positions, 2)):
            picks = self._picks_for_typed(black_positions)
            if picks and not fault(self._cards_at(picks), strict=strict):
                return picks
        return []

    def _picks_for_typed(self, black_positions: tuple[int, ...]) -> list[int]:
        """A card for each typed value: black at these positions, and red at the others. Empty if one is missing."""
        picks = [TOP] if self.is_taking else []
        for position, value in enumerate(self._typed):
            free = [
                index for index in self._indexes_of(value, red=position not in black_positions) if index not in picks
            ]
            if not free:
                return []
            picks.append(free[0])
        return picks

    def _pick_next_choice(self, value: int) -> None:
        """Step to the next choice among the cards of this value. After the last one, none of them is picked."""
        blacks = self._indexes_of(value, red=False)
        reds = self._indexes_of(value, red=True)
        others = [index for index in self.picks if index not in blacks + reds]
        room_for_blacks = 2 - sum(not card.red for card in self._cards_at(others))
        # With no red to offer, a black is picked even where there is no room for it, so that the key does something.
        most_blacks = min(len(blacks), max(room_for_blacks, 0 if reds else 1))

        first = _FIRST_CHOICES_BESIDE_OTHERS if others else _FIRST_CHOICES_ALONE
        choices = [(black, red) for black, red in first + _LATER_CHOICES if black <= most_blacks and red <= len(reds)]
        choices.append((0, 0))
        current = (sum(index in self.picks for index in blacks), sum(index in self.picks for index in reds))
        following = (choices.index(current) + 1) % len(choices) if current in choices else 0
        black_count, red_count = choices[following]
        chosen = blacks[:black_count] + reds[:red_count]
        self.picks = others + chosen
        if chosen:
            self.cursor = chosen[-1]
