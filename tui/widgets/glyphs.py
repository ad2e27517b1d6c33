"""Text as a terminal shows it: worded for its reader, with glyphs for cards, marks and bars."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from math import ceil

from rules.cards import Card
from tui.core.text import clean
from tui.widgets.line import DOT, Line, join, styled, width
from tui.widgets.look import Look
from tui.words.emoji import EMOJI
from tui.words.phrases import Mark, Share, Steps, TallyMarks, Text, Typed
from tui.words.spoken import rank_letter
from tui.words.wording import Bracket, Gap, Piece, Spans, word

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
CARD_NAME_STYLES = ("black-name", "red-name")
MARKS = {
    Mark.RIGHT: "✓",
    Mark.WRONG: "✗",
    Mark.STAR: "★",
    Mark.SAYS: "›",
    Mark.FULL: "●",
    Mark.HALF: "○",
    Mark.EMPTY: "·",
    Mark.WIN: "█",
    Mark.LOSS: "▁",
    Mark.LEFT_RIGHT: "←→",
}
# Every dial's value is centred in at least this many cells, so that its arrows stand still.
_DIAL_WIDTH = 10


def card_name(card: Card, look: Look) -> str:
    return rank_letter(card, look.reader) + SUIT_SIGNS[card.suit]


def card_colour(card: Card) -> str:
    return "red" if card.red else "black"


def chip(card: Card, look: Look) -> Line:
    """A card within a line of text, on its own light face."""
    return styled(card_name(card, look), f"{card_colour(card)}-name")


def chips(cards: Iterable[Card], look: Look, *, separator: str = " ") -> Line:
    return join(styled(separator), (chip(card, look) for card in cards))


@lru_cache(maxsize=512)
def line_of(text: Text, look: Look, *, chart_width: int = 0, dial_width: int = _DIAL_WIDTH) -> Line:
    """`chart_width` is the room for a bar or a row of steps."""
    spans = word(text, look.reader)
    line: Line = ()
    for tone, run in groupby(spans, key=lambda span: span.tone):
        drawn = join((), (_draw(span.piece, tone, look, chart_width) for span in run))
        if tone == "chosen":
            drawn = styled(" ", tone) + drawn + styled(" ", tone)
        line += drawn
    return _with_centred_value(line, dial_width) if _is_dial(spans) else line


def _is_dial(spans: Spans) -> bool:
    return bool(spans) and isinstance(spans[0].piece, Bracket)


def _with_centred_value(dial: Line, room: int) -> Line:
    value = dial[1:-1]
    slack = max(0, room - width(value))
    left = styled(" " * (slack // 2), "strong")
    right = styled(" " * (slack - slack // 2), "strong")
    return dial[:1] + left + value + right + dial[-1:]


def _draw(piece: Piece, tone: str, look: Look, chart_width: int) -> Line:
    match piece:
        case str():
            # Whatever it came from, no control character reaches a terminal.
            return styled(clean(piece), tone)
        case Typed(text):
            shown = text.encode("ascii", "replace").decode() if look.ascii else text
            return styled(clean(shown), tone)
        case Card():
            return chip(piece, look)
        case Mark() if piece in EMOJI:
            is_unlikely_to_have_it = look.ascii or look.colours < 256
            return styled(EMOJI[piece].plain if is_unlikely_to_have_it else EMOJI[piece].character, tone)
        case Mark():
            return styled(MARKS[piece], tone)
        case Gap():
            return DOT
        case Bracket(opening):
            return styled("‹ " if opening else " ›", tone)
        case TallyMarks(done, total):
            return styled("●" * done, "accent") + styled("○" * (total - done), "dim")
        case Share(score, greatest):
            return styled("█" * ceil(score * chart_width / max(1, greatest)), tone)
        case Steps():
            return _draw_steps(piece, tone, chart_width)


def _draw_steps(steps: Steps, tone: str, room: int) -> Line:
    """Draw the latest steps that fit, with a space between each two."""
    step_width = len(str(max(steps.count, steps.greatest)))
    steps_that_fit = (room + 1) // (step_width + 1)
    first = max(0, steps.count - steps_that_fit)
    drawn = []
    for mark in steps.marks[first:]:
        glyph = MARKS[mark] if isinstance(mark, Mark) else str(mark)
        drawn.append(styled(glyph.rjust(step_width), "dim" if mark is Mark.EMPTY else tone))
    return join(styled(" "), drawn)
