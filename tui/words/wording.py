"""Wording a `Text` for one reader: their language, their way of playing, and their company."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from string import Formatter
from typing import NamedTuple, TypeAlias

from rules.cards import Card
from rules.messages import Listed, Message, msg
from tui.words import catalogues
from tui.words.languages import ENGLISH
from tui.words.phrases import (
    Day,
    Decimal,
    Dial,
    Facts,
    Joined,
    Mark,
    Percent,
    Sentence,
    Share,
    Steps,
    TallyMarks,
    Tone,
    Toned,
    Typed,
    Variant,
)


class Reader(NamedTuple):
    language: str = ENGLISH
    # They tap, and have no keys to be told of.
    touch: bool = False
    # They have little room, and get the short form where there is one.
    compact: bool = False
    # They have not a line to spare, as on a phone that lies on its side.
    tight: bool = False
    # A child may be reading, so nothing mentions drinking.
    family: bool = False
    # They hear or read one line after another, and see no table.
    lines: bool = False
    # Their terminal has no accents.
    ascii: bool = False


class Gap:
    """What lies between two facts."""


GAP = Gap()


class Bracket(NamedTuple):
    """One end of a dial."""

    opening: bool


# Words, or something that each renderer draws in its own way.
Piece: TypeAlias = str | Card | Mark | TallyMarks | Share | Steps | Typed | Gap | Bracket


class Span(NamedTuple):
    piece: Piece
    tone: Tone


Spans = tuple[Span, ...]


@lru_cache(maxsize=1024, typed=True)
def word(text: object, reader: Reader, tone: Tone = "text") -> Spans:
    """`text` is a `Text`, or a part of a message. It has no spans if it says nothing."""
    match text:
        case "":
            return ()
        case Card() | Mark() | TallyMarks() | Share() | Steps() | Typed():
            return (Span(text, tone),)
        case Message():
            template = catalogues.template(text, reader.language)
            return _fill(catalogues.in_ascii(template) if reader.ascii else template, dict(text.parts), reader, tone)
        case Listed(items, alternatives):
            last = plain_text(items[-1], reader) if items else ""
            template = catalogues.list_template(len(items), reader.language, alternatives=alternatives, last_item=last)
            return _fill(template, {str(index): item for index, item in enumerate(items)}, reader, tone)
        case Toned():
            return word(text.text, reader, text.tone)
        case Variant(when, then, otherwise):
            return word(then if getattr(reader, when) else otherwise, reader, tone)
        case Joined(items, separator):
            return _join(items, Span(separator, tone), reader, tone)
        case Facts(items):
            return _join(items, Span(GAP, "dim"), reader, tone)
        case Sentence():
            return _capitalised(word(text.text, reader, tone))
        case Dial():
            inside = word(text.text, reader, "strong")
            return (Span(Bracket(opening=True), "dim"), *inside, Span(Bracket(opening=False), "dim"))
        case Percent(share):
            return word(msg("{number}%", number=round(share * 100)), reader, tone)
        case Decimal(number, places, signed):
            return word(catalogues.decimal(number, reader.language, places=places, signed=signed), reader, tone)
        case Day():
            return word(_day(text, reader), reader, tone)
    return (Span(str(text), tone),)


def _fill(template: str, parts: Mapping[str, object], reader: Reader, tone: Tone) -> Spans:
    """A part is put in as it is, so braces in people's text are only ever braces."""
    spans: list[Span] = []
    for literal, name, _, _ in Formatter().parse(template):
        if literal:
            spans.append(Span(literal, tone))
        if name:
            spans += word(parts[name], reader, tone)
    return tuple(spans)


def _join(items: Iterable[object], separator: Span, reader: Reader, tone: Tone) -> Spans:
    spans: list[Span] = []
    for item in items:
        worded = word(item, reader, tone)
        if spans and worded and separator.piece:
            spans.append(separator)
        spans += worded
    return tuple(spans)


def _capitalised(spans: Spans) -> Spans:
    if not spans or not isinstance(spans[0].piece, str):
        return spans
    words = spans[0].piece
    first = 2 if words.startswith(("¿", "¡")) else 1
    return (Span(words[:first].upper() + words[first:], spans[0].tone), *spans[1:])


def _day(day: Day, reader: Reader) -> Message | str:
    then = date.fromisoformat(day.date)
    days_ago = (date.fromisoformat(day.today) - then).days
    if days_ago == 0:
        return msg("today")
    if days_ago == 1 and day.with_year:
        return msg("yesterday")
    words = catalogues.day_in_words(then, reader.language, with_year=day.with_year)
    return catalogues.in_ascii(words) if reader.ascii else words


def plain_text(text: object, reader: Reader) -> str:
    """The words and cards alone, for where nothing can be drawn: a farewell, an error, a file."""
    words = []
    for piece, _ in word(text, reader):
        if isinstance(piece, str | Card):
            words.append(str(piece))
        elif isinstance(piece, Typed):
            words.append(piece.text)
        elif piece is GAP:
            words.append(" · ")
    return "".join(words)
