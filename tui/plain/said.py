"""A `Text` as words alone."""

import re

from rules.cards import Card
from tui.core.text import clean
from tui.words.phrases import Mark, Steps, Tally, Text, Typed
from tui.words.spoken import spoken_name
from tui.words.wording import Gap, Piece, Reader, word


def _piece(piece: Piece, reader: Reader) -> str:
    match piece:
        case "+" | "=":
            return f" {piece} "
        case str() if len(piece) > 1 and piece.isspace():
            # A wide gap parts two things on a screen.
            return ", "
        case str():
            return piece
        case Typed(text):
            return text
        case Mark.SAYS:
            return ":"
        case Card() | Mark() | Tally():
            return spoken_name(piece, reader)
        case Steps(marks):
            return ", ".join(str(mark) if isinstance(mark, int) else spoken_name(mark, reader) for mark in marks)
        case Gap():
            return ", "
    return ""


def said(text: Text, reader: Reader) -> str:
    words = "".join(_piece(piece, reader) for piece, _ in word(text, reader))
    return re.sub(" +", " ", clean(words)).strip()


def sentence(text: Text, reader: Reader) -> str:
    """With a full stop, at which a screen reader pauses. A line that ends in an address or a code has none."""
    words = said(text, reader).strip(" ,")
    ends_in_a_code = re.search(r"(/\S*|\b[A-Z0-9-]{4,})$", words) and not words[-4:].isdigit()
    return f"{words}." if words and words[-1].isalnum() and not ends_in_a_code else words
