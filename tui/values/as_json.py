"""A screen's values as JSON, worded for one reader."""

import json

from msgspec import Struct, structs

from rules.cards import Card
from rules.messages import Listed, Message
from tui.values import Value, Values
from tui.words.phrases import Mark, Phrase
from tui.words.wording import Bracket, Gap, Piece, Reader, word


def to_json(values: Values, reader: Reader) -> str:
    return json.dumps({slot: _data(value, reader) for slot, value in values.items()}, ensure_ascii=False)


def _data(item: object, reader: Reader) -> object:
    match item:
        case Message() | Listed() | Phrase():
            return {"spans": [[_piece(piece, reader), tone] for piece, tone in word(item, reader)]}
        case Card() | Mark():
            return _piece(item, reader)
        case Value():
            return {"is": type(item).__name__.lower(), **_fields(item, reader)}
        case Struct():
            return _fields(item, reader)
        case tuple():
            return [_data(each, reader) for each in item]
    return item


def _fields(item: Struct, reader: Reader) -> dict[str, object]:
    return {name: _data(field, reader) for name, field in structs.asdict(item).items()}


def _piece(piece: Piece, reader: Reader) -> object:
    match piece:
        case str():
            return piece
        case Card():
            return {"card": str(piece)}
        case Mark():
            return {"mark": piece.value}
        case Gap():
            return {"gap": True}
        case Bracket():
            return {"dial": "opens" if piece.opening else "closes"}
    return {type(piece).__name__.lower(): _fields(piece, reader)}
