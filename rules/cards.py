"""Cards, their text, and the shuffle."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from rules.messages import InvalidInput, msg, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
# Tens and picture cards are all worth this.
HIGHEST_VALUE = 10

# A phone adds an invisible variation selector after a suit sign.
_AS_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of 52 shared objects, so cards compare by identity, which is fast. Get one with `parse`."""

    rank: str
    suit: str
    red: bool
    value: int
    _in_deck: int
    _in_hand: int

    @staticmethod
    def parse(text: str) -> "Card":
        name = text.translate(_AS_TYPED).upper()
        card = _BY_NAME.get("10" + name[1:] if name.startswith("T") else name)
        if card is None:
            raise InvalidInput(
                msg("{text} is not a card: write a rank and a suit, as in 10H or QS", text=quoted(text, longest=20))
            )
        return card

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (str(self),)


Cards = tuple[Card, ...]


def _card(suit: int, rank: int) -> Card:
    red = SUITS[suit] in "DH"
    return Card(RANKS[rank], SUITS[suit], red, min(rank + 1, 10), suit * 13 + rank, red * 52 + rank * 4 + suit)


DECK: Cards = tuple(_card(suit, rank) for suit in range(4) for rank in range(13))
_BY_NAME = {str(card): card for card in DECK}
_NUMERALS = [b"%d" % number for number in range(2 * len(DECK))]
_DECK_ORDER = attrgetter("_in_deck")
_HAND_ORDER = attrgetter("_in_hand")


def parse_cards(text: str) -> Cards:
    return tuple(map(Card.parse, text.replace(",", " ").split()))


def in_hand_order(cards: Iterable[Card]) -> Cards:
    """Blacks first, then by value."""
    return tuple(sorted(cards, key=_HAND_ORDER))


def shuffle(cards: Iterable[Card], seed: str, count: int, lifted: Cards = ()) -> Cards:
    """Shuffle number `count` of a game, top card first. Hashing keeps it the same on every Python."""
    from hashlib import sha256  # Loading OpenSSL would slow every start.

    ordered = sorted(cards, key=_DECK_ORDER)
    prefix = f"{seed}:{count}:".encode()
    keys = [sha256(prefix + numeral).digest() for numeral in _NUMERALS[: len(ordered)]]
    pile = [ordered[number] for number in sorted(range(len(ordered)), key=keys.__getitem__)]
    if count > 0:
        return tuple(pile)
    for card in lifted:
        pile.remove(card)
    return (*lifted, *pile)
