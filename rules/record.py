"""A game as text, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, takewhile
from typing import NamedTuple

from rules.game import SEATING_VERBS, Events, Game, Move, Seating, Setup, State
from rules.games import GAMES, all_verbs
from rules.header import Header
from rules.messages import quoted
from rules.names import name_key
from rules.pasted import EXACTLY, Line, decode, lines_of, visible
from rules.slips import check_for_lost_setting, check_for_second_record, is_prose, seed_slip

MOST_BYTES = 1_000_000


class RecordError(ValueError):
    """A record that cannot be played. `line` counts from 1; None where no one line is at fault."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


class Record(NamedTuple):
    setup: Setup
    moves: tuple[Move, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()

    def play(self) -> Iterator[tuple[State, Events]]:
        """Yields the state after the deal and after each move, with the events that led to it."""
        state, events = GAMES[self.setup.game].start(self.setup)
        yield state, events
        for move in self.moves:
            state, events = state.apply(move)
            yield state, events

    def final(self) -> State:
        """Where the game stands after its last move."""
        for state, _ in self.play():
            last = state
        return last


def write_record(record: Record) -> str:
    header = _header_lines(record)
    if record.moves:
        header.append("")
    text = "\n".join([*header, *_named_move_lines(record), ""])
    if len(text.encode()) <= MOST_BYTES:
        return text
    # Without its names, even a very long game can be read again.
    return "\n".join([*header, *map(str, record.moves), ""])


def _header_lines(record: Record) -> list[str]:
    setup = record.setup
    seed = setup.seed
    if seed_slip(seed) or visible(seed) != seed:
        seed = f"{seed}  {EXACTLY}"
    pairs = [("game", setup.game), ("players", ", ".join(setup.players)), ("seed", seed), *setup.settings]
    if setup.deck:
        pairs.append(("deck", " ".join(map(str, setup.deck))))
    pairs.extend(record.notes)
    return [f"{key} = {value}" for key, value in pairs]


def _named_move_lines(record: Record) -> list[str]:
    movers = [state.players[state.to_act] for state, _ in record.play() if state.to_act is not None]
    lines = []
    # An unfinished game has one more player to act than it has moves.
    for mover, move in zip(movers, record.moves, strict=False):
        lines.append(str(move) if isinstance(move, Seating) else f"{mover}: {move}")
    return lines


def read_record(data: bytes | str) -> Record:
    """Reads a record and plays it through. Raises RecordError, and nothing else."""
    lines = _read_lines(data)
    header_lines = list(takewhile(lambda line: line.is_setting, lines))
    move_lines = lines[len(header_lines) :]
    header = Header(header_lines)
    if header.faults:
        first = min(header.faults)
        raise RecordError(first.reason, first.line)
    if missing := header.missing_keys():
        # A stray line among the settings is the likelier cause, and the better message.
        for line in move_lines:
            with _blaming(line.number):
                _parse_move_line(line, header.game)
        raise RecordError(f"the record has no {missing[0]}: add a line `{missing[0]} = ...` at the top")
    setup = header.setup()
    return Record(setup, moves=_read_moves(move_lines, setup), notes=header.notes())


def _read_lines(data: bytes | str) -> list[Line]:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    if len(data) > MOST_BYTES:
        raise RecordError(f"the file is over {MOST_BYTES:,} bytes, too large for a game record")
    with _blaming(line=None):
        lines = lines_of(decode(data))
    # Words above the settings, or below their code fence, are a title or a message.
    kept = [line for line in dropwhile(is_prose, lines) if not (line.outside and is_prose(line))]
    given = {line.key for line in kept if line.is_setting}
    for line in sorted(set(lines) - set(kept)):
        with _blaming(line.number):
            check_for_lost_setting(line, given)
    return kept


def _read_moves(lines: list[Line], setup: Setup) -> tuple[Move, ...]:
    game = GAMES[setup.game]
    state, _ = game.start(setup)
    moves = []
    for index, line in enumerate(lines):
        with _blaming(line.number):
            if line.is_setting or is_prose(line):
                check_for_second_record(lines[index:])
            name, move = _parse_move_line(line, game)
            if name is not None and state.to_act is not None:
                _check_turn(name, state.players[state.to_act])
            state, _ = state.apply(move)
        moves.append(move)
    return tuple(moves)


@contextmanager
def _blaming(line: int | None) -> Iterator[None]:
    """Turns a ValueError into a RecordError for this line."""
    try:
        yield
    except ValueError as error:
        raise RecordError(str(error), line) from None


def _parse_move_line(line: Line, game: Game | None) -> tuple[str | None, Move]:
    """Gives the name before the colon, if there is one, and the move."""
    if line.is_setting:
        raise ValueError("a setting cannot follow a move: settings come first")
    name, colon, move_text = line.text.rpartition(":")
    words = move_text.replace(",", " ").lower().split()
    verb = words[0] if words else ""
    if verb in SEATING_VERBS:
        move = Move.parse(move_text)
        if colon or not isinstance(move, Seating):
            raise ValueError(f"write `{verb} NAME`, with no name before it")
        return None, move
    verbs = game.verbs if game else all_verbs()
    if verb not in verbs:
        raise ValueError(f"{quoted(line.text, longest=40)} is neither `key = value` nor a move ({', '.join(verbs)})")
    move = Move.parse(move_text)
    return (name, move) if colon else (None, move)


def _check_turn(name: str, to_act: str) -> None:
    if name_key(name) != name_key(to_act):
        raise ValueError(f"it is {to_act}'s turn, but the line names {quoted(name.strip())}")
