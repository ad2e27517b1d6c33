"""Cards, their text, and the shuffle."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from rules.messages import InvalidInput, msg, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
# Tens and picture cards are all worth this.
HIGHEST_VALUE = 10

# Turns suit signs into letters, and drops the invisible variation selector that a phone adds after one.
_SIGNS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of 52 shared objects, so cards compare by identity, which is fast. Get one with `parse`."""

    rank: str
    suit: str
    red: bool
    value: int
    # Sort keys.
    _deck_order: int
    _hand_order: int

    @staticmethod
    def parse(text: str) -> "Card":
        name = text.translate(_SIGNS_TO_LETTERS).upper()
        if name.startswith("T"):
            name = "10" + name.removeprefix("T")
        if name not in _BY_NAME:
            raise InvalidInput(
                msg("{text} is not a card: write a rank and a suit, as in 10H or QS", text=quoted(text, longest=20))
            )
        return _BY_NAME[name]

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # A copy or an unpickled card must be the shared object.
        return Card.parse, (str(self),)


Cards = tuple[Card, ...]


def _make_card(rank: str, suit: str) -> Card:
    rank_index = RANKS.index(rank)
    suit_index = SUITS.index(suit)
    red = suit in "DH"
    hand_order = rank_index * len(SUITS) + suit_index
    if red:
        # After every black.
        hand_order += len(RANKS) * len(SUITS)
    return Card(
        rank,
        suit,
        red=red,
        value=min(rank_index + 1, HIGHEST_VALUE),
        _deck_order=suit_index * len(RANKS) + rank_index,
        _hand_order=hand_order,
    )


DECK: Cards = tuple(_make_card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card): card for card in DECK}
# Each place in a pile of up to two decks, as the shuffle hashes it.
_PLACES = [str(place).encode() for place in range(2 * len(DECK))]
_DECK_ORDER = attrgetter("_deck_order")
_HAND_ORDER = attrgetter("_hand_order")


def parse_cards(text: str) -> Cards:
    return tuple(Card.parse(word) for word in text.replace(",", " ").split())


def in_hand_order(cards: Iterable[Card]) -> Cards:
    """Sorts the blacks before the reds, and each colour by value."""
    return tuple(sorted(cards, key=_HAND_ORDER))


def shuffle(cards: Iterable[Card], seed: str, count: int, lifted: Cards = ()) -> Cards:
    """Makes shuffle number `count` of a game, top card first. The first shuffle has the `lifted` cards on top.

    Each card is sorted by a hash of its place, which gives the same order on every Python.
    """
    from hashlib import sha256  # Loading OpenSSL would slow every start.

    ordered = sorted(cards, key=_DECK_ORDER)
    prefix = f"{seed}:{count}:".encode()
    hashes = [sha256(prefix + place).digest() for place in _PLACES[: len(ordered)]]
    card_by_hash = dict(zip(hashes, ordered, strict=True))
    pile = [card_by_hash[digest] for digest in sorted(hashes)]
    if count > 0:
        return tuple(pile)
    for card in lifted:
        pile.remove(card)
    return (*lifted, *pile)
