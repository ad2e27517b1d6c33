"""Figures from a game of Black or Red."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rules.black_or_red.events import Missed, Passed, Right
from rules.game import Best, Event, Feat, Played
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
