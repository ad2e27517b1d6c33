"""A value as JSON, worded for one reader. A field that has its default is left out."""

from functools import cache, lru_cache

import msgspec
from msgspec import Struct, structs

from rules.cards import Card
from rules.messages import Listed, Message
from tui.values import Link, Value
from tui.words.emoji import EMOJI
from tui.words.phrases import Mark, Phrase, TallyMarks
from tui.words.spoken import rank_letter, spoken_name
from tui.words.wording import Bracket, Gap, Piece, Reader, word

# The standard's light margin round a QR code, in modules.
_QR_BORDER = 4


# Everyone at a table sees much the same, so it is written once for them all.
@lru_cache(maxsize=128)
def to_json(value: Value, reader: Reader) -> msgspec.Raw:
    fields = {"is": type(value).__name__.lower(), **_fields(value, reader)}
    if isinstance(value, Link):
        fields["modules"] = _qr_code(value.url)
    return msgspec.Raw(msgspec.json.encode(fields))


def _qr_code(url: str) -> list[str]:
    """Its rows, with 1 for a dark module."""
    import segno

    rows = segno.make_qr(url, error="l").matrix_iter(border=_QR_BORDER)
    return ["".join(map(str, row)) for row in rows]


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {field.name: field.default for field in structs.fields(kind)}


def _fields(item: Struct, reader: Reader) -> dict[str, object]:
    defaults = _defaults(type(item))
    return {name: _data(field, reader) for name, field in structs.asdict(item).items() if field != defaults[name]}


def _data(item: object, reader: Reader) -> object:
    match item:
        case Message() | Listed() | Phrase() | Card() | Mark():
            return _text(item, reader)
        case Struct():
            return _fields(item, reader)
        case tuple():
            return [_data(each, reader) for each in item]
    return item


@lru_cache(maxsize=256, typed=True)
def _text(text: Message | Listed | Phrase | Card | Mark, reader: Reader) -> object:
    if isinstance(text, Card | Mark):
        return _piece(text, reader)
    return {"spans": [(_piece(piece, reader), tone) for piece, tone in word(text, reader)]}


def _piece(piece: Piece, reader: Reader) -> object:
    match piece:
        case str():
            return piece
        case Card():
            name = spoken_name(piece, reader)
            rank = rank_letter(piece, reader)
            return {"card": str(piece), "rank": rank, "suit": piece.suit, "value": piece.value, "name": name}
        case Mark() if piece in EMOJI:
            return {"mark": piece.value, "name": spoken_name(piece, reader), "emoji": EMOJI[piece].character}
        case Mark():
            return {"mark": piece.value, "name": spoken_name(piece, reader)}
        case TallyMarks():
            return {"tally": _fields(piece, reader), "name": spoken_name(piece, reader)}
        case Gap():
            return {"gap": True}
        case Bracket():
            return {"dial": "opens" if piece.opening else "closes"}
    return {type(piece).__name__.lower(): _fields(piece, reader)}
