"""What everyone at a table of Dump the Black sees happen."""

from typing import Literal, NamedTuple

from rules.cards import Cards


class Dealt(NamedTuple):
    """A round begins, and `seat` starts it."""

    seat: int
    round: int
    cards: Cards = ()
    kind: Literal["deal"] = "deal"


class Redealt(NamedTuple):
    """`seat` was dealt a winning hand, at a table where that does not count."""

    seat: int
    cards: Cards = ()
    kind: Literal["redeal"] = "redeal"


class Drew(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["draw"] = "draw"


class Reshuffled(NamedTuple):
    seat: int
    pile: int
    cards: Cards = ()
    kind: Literal["reshuffle"] = "reshuffle"


class Kept(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["keep"] = "keep"


class Dumped(NamedTuple):
    """The cards are in the order that they landed."""

    seat: int
    cards: Cards
    kind: Literal["dump", "take"]


class Won(NamedTuple):
    """The cards are the winning hand."""

    seat: int
    cards: Cards
    kind: Literal["win", "dealt-win"]


class RanOut(NamedTuple):
    """`seat` found nothing to draw, and the round has no winner."""

    seat: int
    reshuffles: int
    cards: Cards = ()
    kind: Literal["no-winner"] = "no-winner"
