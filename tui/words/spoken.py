"""The words for what is usually drawn: a card, a mark or a tally."""

from rules.cards import Card
from rules.messages import Listed, Message, msg, msg_in
from tui.words.phrases import Mark, TallyMarks, Text
from tui.words.wording import Reader, plain_text

_RANKS = {"A": msg("ace"), "J": msg("jack"), "Q": msg("queen"), "K": msg("king")}
_LETTERS = {
    "A": msg_in("on a card", "A"),
    "J": msg_in("on a card", "J"),
    "Q": msg_in("on a card", "Q"),
    "K": msg_in("on a card", "K"),
}
_SUITS = {"C": msg("clubs"), "D": msg("diamonds"), "H": msg("hearts"), "S": msg("spades")}
_KEYS = {
    "enter": msg_in("key", "enter"),
    "esc": msg_in("key", "esc"),
    "space": msg_in("key", "space"),
    "tab": msg_in("key", "tab"),
    "bksp": msg_in("key", "bksp"),
    "ctrl": msg_in("key", "ctrl"),
    "home": msg_in("key", "home"),
    "end": msg_in("key", "end"),
}
# The other marks only decorate the words beside them.
_MARKS = {
    Mark.RIGHT: msg_in("mark", "right"),
    Mark.WRONG: msg_in("mark", "wrong"),
    Mark.WIN: msg_in("mark", "won"),
    Mark.LOSS: msg_in("mark", "lost"),
    Mark.FULL: msg_in("mark", "yes"),
    Mark.EMPTY: msg_in("mark", "no"),
    Mark.LEFT_RIGHT: msg("the left or right arrow"),
    Mark.CLAP: msg("applauds"),
    Mark.LAUGH: msg("laughs"),
    Mark.GASP: msg("gasps"),
    Mark.CRY: msg("cries"),
    Mark.FIRE: msg("is impressed"),
    Mark.LOVE: msg("sends love"),
}


_NUMBERS = (
    *(msg("one"), msg("two"), msg("three"), msg("four"), msg("five")),
    *(msg("six"), msg("seven"), msg("eight"), msg("nine"), msg("ten")),
    *(msg("eleven"), msg("twelve"), msg("thirteen"), msg("fourteen"), msg("fifteen")),
    *(msg("sixteen"), msg("seventeen"), msg("eighteen"), msg("nineteen"), msg("twenty")),
)


def number(value: int) -> Message | int:
    return _NUMBERS[value - 1] if 1 <= value <= len(_NUMBERS) else value


def rank_name(card: Card) -> Text:
    return _RANKS.get(card.rank, card.rank)


def by_colour(cards: tuple[Card, ...]) -> Text:
    """`black 6 and 9; red 3 and king`"""
    blacks = tuple(rank_name(card) for card in cards if not card.red)
    reds = tuple(rank_name(card) for card in cards if card.red)
    black = msg("black {ranks}", ranks=Listed(blacks)) if blacks else ""
    red = msg("red {ranks}", ranks=Listed(reds)) if reds else ""
    return msg("{blacks}; {reds}", blacks=black, reds=red) if blacks and reds else (black if blacks else red)


def rank_letter(card: Card, reader: Reader) -> str:
    """What is printed on it in the reader's language. A record always has the English."""
    return plain_text(_LETTERS[card.rank], reader) if card.rank in _LETTERS else card.rank


def _card_name(card: Card) -> Message:
    """Each court card has a message of its own, since its article or its compound may differ."""
    suit = _SUITS[card.suit]
    match card.rank:
        case "A":
            return msg("ace of {suit}", suit=suit)
        case "J":
            return msg("jack of {suit}", suit=suit)
        case "Q":
            return msg("queen of {suit}", suit=suit)
        case "K":
            return msg("king of {suit}", suit=suit)
    return msg("{rank} of {suit}", rank=card.rank, suit=suit)


def key_in_words(key: str, reader: Reader) -> str:
    """As it is printed on the keyboards of the reader's language."""
    return "+".join(plain_text(_KEYS.get(part, part), reader) for part in key.split("+"))


def spoken_name(piece: Card | Mark | TallyMarks, reader: Reader) -> str:
    text: Text
    if isinstance(piece, Card):
        text = _card_name(piece)
    elif isinstance(piece, TallyMarks):
        text = msg("{done} of {total}", done=piece.done, total=piece.total)
    else:
        text = _MARKS.get(piece, "")
    return plain_text(text, reader)
