"""The words for what is usually drawn: a card, a mark or a tally."""

from rules.cards import Card
from rules.messages import msg, msg_in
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


def rank_name(card: Card) -> Text:
    return _RANKS.get(card.rank, card.rank)


def rank_letter(card: Card, reader: Reader) -> str:
    """What is printed on it in the reader's language. A record always has the English."""
    return plain_text(_LETTERS[card.rank], reader) if card.rank in _LETTERS else card.rank


def spoken_name(piece: Card | Mark | TallyMarks, reader: Reader) -> str:
    text: Text
    if isinstance(piece, Card):
        text = msg("{rank} of {suit}", rank=rank_name(piece), suit=_SUITS[piece.suit])
    elif isinstance(piece, TallyMarks):
        text = msg("{done} of {total}", done=piece.done, total=piece.total)
    else:
        text = _MARKS.get(piece, "")
    return plain_text(text, reader)
