"""Figures from a game of Dump the Black."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.dump_the_black.events import Dealt, Drew, Dumped, RanOut, Won
from rules.game import Best, Event, Feat, Highlight, Played
from rules.messages import plural

FASTEST_ROUND = Best(
    "fastest-round",
    better=min,
    describe=lambda mark: plural("fastest round {count} turn", "fastest round {count} turns", mark),
)


def feats(moves: Iterable[Played]) -> Iterator[Feat]:
    """A round that a stand-in helped with is not the player's."""
    turns: Counter[int] = Counter()
    helped: set[int] = set()
    for events, stood_in in moves:
        for event in events:
            if isinstance(event, Dealt):
                turns.clear()
                helped.clear()
            elif stood_in:
                helped.add(event.seat)
            elif isinstance(event, Drew) or event.kind == "take":
                turns[event.seat] += 1
            elif event.kind == "win" and event.seat not in helped:
                yield Feat(event.seat, FASTEST_ROUND, mark=turns[event.seat])


def highlights(moves: Iterable[Played]) -> Iterator[Highlight]:
    """What a stand-in did is not the player's."""
    takes: Counter[int] = Counter()
    for events, stood_in in moves:
        for event in events:
            if stood_in or not isinstance(event, Dumped):
                continue
            if event.kind == "take":
                takes[event.seat] += 1
                yield Highlight(event.seat, "takes", takes[event.seat])
            # Two cards are a match, with nothing to add up.
            if len(event.cards) > 2:
                yield Highlight(event.seat, "sum", sum(card.value for card in event.cards if not card.red))
                yield Highlight(event.seat, "sweep", len(event.cards))


def round_winners(events: Iterable[Event]) -> list[int | None]:
    """The winner of each finished round, or None where the cards ran out."""
    winners: list[int | None] = []
    for event in events:
        if isinstance(event, Won):
            winners.append(event.seat)
        elif isinstance(event, RanOut):
            winners.append(None)
    return winners


def blacks_dumped(events: Iterable[Event]) -> Counter[int]:
    """How many blacks each seat got rid of."""
    dumped: Counter[int] = Counter()
    for event in events:
        if isinstance(event, Dumped):
            blacks = [card for card in event.cards if not card.red]
            dumped[event.seat] += len(blacks)
    return dumped
