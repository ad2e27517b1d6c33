"""Figures from a game of Black or Red."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rules.black_or_red.events import Missed, Passed, Right
from rules.black_or_red.state import State
from rules.cards import DECK
from rules.game import Best, Event, Feat, Highlight, Played
from rules.messages import plural
from rules.seating import Left

LONGEST_RUN = Best(
    "longest-run",
    better=max,
    describe=lambda mark: plural("longest run {count} card", "longest run {count} cards", mark),
)
TALLEST_STACK = Best(
    "tallest-stack",
    better=max,
    describe=lambda mark: plural("tallest stack passed {count} card", "tallest stack passed {count} cards", mark),
)


def feats(moves: Iterable[Played]) -> Iterator[Feat]:
    """What a stand-in did is not the player's."""
    runs: Counter[int] = Counter()
    for events, stood_in in moves:
        for event in events:
            if stood_in or isinstance(event, Missed):
                runs[event.seat] = 0
            elif isinstance(event, Right):
                runs[event.seat] += 1
                yield Feat(event.seat, LONGEST_RUN, mark=runs[event.seat])
            elif isinstance(event, Passed):
                yield Feat(event.seat, TALLEST_STACK, mark=event.stack)


def highlights(state: State, moves: Iterable[Played]) -> Iterator[Highlight]:
    """What a stand-in did is not the player's."""
    stack = 0
    # The guesser's run of right guesses. The rest of the stack was passed to them.
    streak = 0
    guesser = None
    # A pass is a gift only once someone has to guess on it.
    gift = None
    for events, stood_in in moves:
        for event in events:
            found = []
            if gift and isinstance(event, Right | Missed):
                if event.seat != gift.seat:
                    yield gift
                gift = None
            if isinstance(event, Right | Missed) and streak >= state.rules.streak:
                found.append(Highlight(event.seat, "nerve", stack))
            if isinstance(event, Right):
                stack = (stack + 1) % len(DECK)
                streak = event.streak
                guesser = event.seat
                if streak > 1:
                    found.append(Highlight(event.seat, "streak", streak))
            elif isinstance(event, Missed):
                stack = streak = 0
            elif isinstance(event, Passed):
                gift = None if stood_in else Highlight(event.seat, "gift", event.stack)
                if event.stack > streak:
                    found.append(Highlight(event.seat, "escape", event.stack - streak))
                streak = 0
            elif isinstance(event, Left) and event.seat == guesser:
                streak = 0
            if not stood_in:
                yield from found


def turn_costs(events: Iterable[Event], miss_passes: bool) -> dict[int, list[int]]:
    """What each of a seat's turns cost it."""
    costs: dict[int, list[int]] = defaultdict(list)
    guesser = None
    for event in events:
        if isinstance(event, Right | Missed):
            if event.seat != guesser:
                costs[event.seat].append(0)
            guesser = event.seat
        if isinstance(event, Missed):
            costs[event.seat][-1] += event.cost
            if miss_passes:
                guesser = None
        elif isinstance(event, Passed | Left) and event.seat == guesser:
            guesser = None
    return costs


def best_streaks(events: Iterable[Event]) -> Counter[int]:
    best: Counter[int] = Counter()
    for event in events:
        if isinstance(event, Right):
            best[event.seat] = max(best[event.seat], event.streak)
    return best
