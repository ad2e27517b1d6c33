"""A group as it is typed: `9S 4H 5D`, or only `9 4 5` where that leaves no doubt."""

from contextlib import suppress
from itertools import combinations

from rules.cards import DECK, HIGHEST_VALUE, Card, Cards
from rules.dump_the_black.groups import fault, values
from rules.messages import InvalidInput, Listed, msg, quoted
from tui.core.refusal import Refused
from tui.core.text import folded
from tui.words.spoken import rank_letter, rank_name
from tui.words.wording import Reader, plain_text

_MOST_CARDS = 16


def _meanings(word: str, reader: Reader) -> list[Card]:
    """The cards that a word may mean, the likeliest first."""
    with suppress(InvalidInput):
        return [Card.parse(word)]
    # The reader's own words first: a French D is a queen.
    for language in (reader.language, "en"):
        own = reader._replace(language=language)
        named = [
            card
            for card in DECK
            if folded(word) in (folded(rank_letter(card, own)), folded(plain_text(rank_name(card), own)))
        ]
        if word == "1":
            return [card for card in DECK if card.value == 1]
        if word == "10":
            return named + [card for card in DECK if card.value == HIGHEST_VALUE and card not in named]
        if named:
            return named
    raise Refused(msg("{text} is not a card or a number", text=quoted(word)))


def _with_blacks_at(blacks: tuple[int, ...], meanings: list[list[Card]], held: Cards) -> Cards | None:
    """The words that mean fewest cards choose first."""
    left = list(held)
    chosen: dict[int, Card] = {}
    for position in sorted(range(len(meanings)), key=lambda position: len(meanings[position])):
        is_red = position not in blacks
        card = next((card for card in meanings[position] if card in left and card.red == is_red), None)
        if card is None:
            return None
        left.remove(card)
        chosen[position] = card
    return tuple(chosen[position] for position in range(len(meanings)))


def _readings(meanings: list[list[Card]], hand: Cards, taken: Card | None) -> list[Cards]:
    """With a take, the top red may be typed or left out."""
    positions = range(len(meanings))
    readings = []
    for blacks in (*combinations(positions, 1), *combinations(positions, 2), ()):
        if taken:
            for position in positions:
                if taken in meanings[position]:
                    with_it = [*meanings[:position], [taken], *meanings[position + 1 :]]
                    readings.append(_with_blacks_at(blacks, with_it, (*hand, taken)))
        cards = _with_blacks_at(blacks, meanings, hand)
        readings.append((taken, *cards) if taken and cards else cards)
    return [reading for reading in readings if reading]


def group(words: list[str], hand: Cards, *, taken: Card | None, strict: bool, reader: Reader) -> Cards:
    """Cards that make no group are returned too, so that the rules can say why. Raises Refused."""
    if len(words) > _MOST_CARDS:
        raise Refused(msg("no group has that many cards"))
    readings = _readings([_meanings(word, reader) for word in words], hand, taken)
    if not readings:
        raise Refused(msg("you do not hold those cards"))
    groups: dict[object, Cards] = {}
    for cards in readings:
        if fault(cards, strict=strict) is None:
            groups.setdefault(values(cards), cards)
    if len(groups) > 1:
        ways = tuple(" ".join(map(str, cards)) for cards in groups.values())
        raise Refused(msg("which do you mean? Type it with {ways}", ways=Listed(ways, alternatives=True)))
    return next(iter(groups.values()), readings[0])
