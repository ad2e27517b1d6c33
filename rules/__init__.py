"""The rules of Dump the Black and Black or Red: immutable states and pure functions.

The names in `__all__` are public, as docs/formats.md describes them. The submodules are not.
"""

from rules.bots import advise
from rules.cards import Card
from rules.game import IllegalMove, Move, State
from rules.games import new_setup, start
from rules.record import Record, RecordError, read_record, write_record

__all__ = [
    "Card",
    "IllegalMove",
    "Move",
    "Record",
    "RecordError",
    "State",
    "advise",
    "new_setup",
    "read_record",
    "start",
    "write_record",
]
