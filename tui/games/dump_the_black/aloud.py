"""Cards and sums as they are said to a child."""

from collections.abc import Sequence

from rules.cards import Card, Cards
from rules.dump_the_black.groups import values
from rules.messages import Listed, msg
from tui.words.phrases import Sentence, Text, spaced
from tui.words.spoken import number

_WORTH = {
    "A": msg("An ace is one."),
    "J": msg("A jack is ten."),
    "Q": msg("A queen is ten."),
    "K": msg("A king is ten."),
}


def card(picked: Card) -> Text:
    return _WORTH.get(picked.rank) or Sentence(msg("{number}.", number=number(picked.value)))


def _terms(addends: Sequence[int]) -> Listed:
    return Listed(tuple(number(addend) for addend in addends))


def _sum(addends: Sequence[int]) -> Text:
    """It is empty for one card, which is no sum."""
    if len(addends) < 2:
        return ""
    return Sentence(msg("{terms} make {total}.", terms=_terms(addends), total=number(sum(addends))))


def group(cards: Cards) -> Text:
    """`Four and five make nine.`"""
    blacks, reds = values(cards)
    is_a_match = len(cards) == 2
    if is_a_match:
        return Sentence(msg("{number} matches {number}.", number=number(blacks[0])))
    return spaced(_sum(blacks), _sum(reds))


def wrong_sum(cards: Cards) -> Text:
    blacks, reds = values(cards)
    red = _sum(reds) or msg("Red is {number}.", number=number(sum(reds)))
    return spaced(red, msg("We need {number}.", number=number(sum(blacks))))


def question(given: Cards) -> Text:
    """What a hand of Sums asks."""
    blacks, reds = values(given)
    if reds:
        return Sentence(msg("{terms} and what make {total}?", terms=_terms(reds), total=number(sum(blacks))))
    if len(blacks) > 1:
        return msg("What do {terms} make?", terms=_terms(blacks))
    return msg("Find red cards that make {total}.", total=number(blacks[0]))
