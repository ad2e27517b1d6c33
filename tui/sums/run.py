"""A run of Sums: ten hands, each tried until it is right. Every hand ends in a star."""

from random import Random

from rules.cards import Cards
from rules.dump_the_black.groups import values
from tui.people.person import Person
from tui.store import Store
from tui.store.progress import Outcome, SumsRow
from tui.sums import tutor
from tui.sums.progress import progress_of

# After this many wrong tries, the answer is shown.
_MOST_WRONG_TRIES = 3


class Run:
    def __init__(self, store: Store, pupil: Person, random: Random) -> None:
        self._store = store
        self._random = random
        self.pupil = pupil
        self.stars = 0
        # The group that has just been made.
        self.made: Cards = ()
        self.deal()

    def deal(self) -> None:
        progress = progress_of(self._store, self.pupil)
        self.hand = tutor.next_hand(progress, self._store.today, self._random)
        self.level = progress.level
        self.cursor = 0
        # Indexes into the hand's choices.
        self.picks: list[int] = []
        # The picks from before a 1 that has just been typed.
        self._picks_before_one: list[int] | None = None
        self.wrong_tries: list[Cards] = []
        self.was_helped = False

    @property
    def is_over(self) -> bool:
        return self.stars == tutor.HANDS_IN_A_RUN

    @property
    def picked(self) -> Cards:
        return tuple(self.hand.choices[index] for index in self.picks)

    @property
    def shows_the_answer(self) -> bool:
        return self.was_helped and self.hand.is_right(self.picked)

    @property
    def needs_more_cards(self) -> bool:
        blacks, reds = values(self.hand.given + self.picked)
        return len(self.picks) < len(self.hand.answer) and sum(reds) < sum(blacks)

    def move_cursor(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.hand.choices)

    def toggle(self, index: int) -> None:
        self.cursor = index
        self.made = ()
        self._picks_before_one = None
        if index in self.picks:
            self.picks.remove(index)
        else:
            # No right group has more cards than this, so the oldest pick gives way.
            most_picks = len(self.hand.answer) + 1
            self.picks = [*self.picks, index][-most_picks:]

    def pick_value(self, value: int) -> None:
        """Pick a card of this value. If all of those are picked already, drop them."""
        matching = [index for index, card in enumerate(self.hand.choices) if card.value == value]
        if value == 10 and matching and self._picks_before_one is not None:
            # Ten was typed as 1 and 0, so the 1 is undone.
            self.picks = self._picks_before_one
        before = list(self.picks)
        free = [index for index in matching if index not in self.picks]
        if free:
            self.toggle(free[0])
        else:
            self.picks = [index for index in self.picks if index not in matching]
        self._picks_before_one = before if value == 1 else None

    def set_picks(self, cards: Cards) -> None:
        self.picks = [self.hand.choices.index(card) for card in cards]
        self._picks_before_one = None

    def show_answer(self) -> None:
        self.set_picks(self.hand.answer)
        self.was_helped = True

    def check(self) -> bool:
        """Try the picked cards, and deal the next hand if they are right."""
        picked = self.picked
        is_right = self.hand.is_right(picked)
        self._keep_progress(is_right=is_right)
        if is_right:
            self.made = self.hand.given + picked
            self.stars += 1
            self.deal()
        else:
            self.made = ()
            self.set_picks(())
            self.wrong_tries.append(picked)
            if len(self.wrong_tries) >= _MOST_WRONG_TRIES:
                self.show_answer()
        return is_right

    def _keep_progress(self, *, is_right: bool) -> None:
        store = self._store
        if not self.wrong_tries:
            unhelped: Outcome = "right" if is_right else "missed"
            outcome = "helped" if self.was_helped else unhelped
            progress = progress_of(store, self.pupil)
            store.sums.add(self.pupil, tutor.first_try(progress, self.hand, self.picked, outcome, store.today))
        elif is_right:
            store.sums.add(self.pupil, SumsRow(store.today, ends_hand=True))
