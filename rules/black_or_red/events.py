"""What everyone at a table of Black or Red sees happen."""

from typing import Literal, NamedTuple

from rules.cards import Cards


class Right(NamedTuple):
    seat: int
    cards: Cards
    streak: int
    kind: Literal["right"] = "right"


class Missed(NamedTuple):
    seat: int
    cards: Cards
    cost: int
    kind: Literal["miss"] = "miss"


class Passed(NamedTuple):
    seat: int
    stack: int
    cards: Cards = ()
    kind: Literal["pass"] = "pass"


class Reshuffled(NamedTuple):
    seat: int
    pile: int
    cards: Cards = ()
    kind: Literal["reshuffle"] = "reshuffle"


class NewDealer(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["dealer"] = "dealer"


class Stopped(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["stop"] = "stop"


def called_red(guess: Right | Missed) -> bool:
    was_red = guess.cards[0].red
    return was_red if isinstance(guess, Right) else not was_red


def colour_turned(event: object) -> str | None:
    if not isinstance(event, Right | Missed):
        return None
    return "red" if event.cards[0].red else "black"
