"""A game as text, and back."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.cards import Cards, parse_cards
from rules.game import Events, Game, Move, Setup, State
from rules.games import GAMES, check_deck, find_game, make_setup, parse_seed
from rules.names import name_key, parse_names

MOST_BYTES = 1_000_000
_REQUIRED = ("game", "players", "seed")
_NOTES = ("date", "bots")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")

_Line = tuple[int, str]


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
        """The state after the deal and after each move, with the events that led to it."""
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
    setup = record.setup
    header = [
        ("game", setup.game),
        ("players", ", ".join(setup.players)),
        ("seed", setup.seed),
        *setup.settings,
    ]
    if setup.deck:
        header.append(("deck", " ".join(map(str, setup.deck))))
    lines = [f"{key} = {value}" for key, value in (*header, *record.notes)]
    lines += [""] if record.moves else []
    movers = [setup.players[state.to_act] for state, _ in record.play() if state.to_act is not None]
    text = "\n".join([*lines, *(f"{name}: {move}" for name, move in zip(movers, record.moves, strict=False)), ""])
    # Without its names, even a very long game can be read again.
    return text if len(text.encode()) <= MOST_BYTES else "\n".join([*lines, *map(str, record.moves), ""])


def read_record(data: bytes | str) -> Record:
    """Read a record and play it through. Raises RecordError, and nothing else."""
    numbered = enumerate(_LINE_END.split(_decode(data)), 1)
    lines = [(number, text) for number, line in numbered if (text := line.partition("#")[0].strip())]
    first_move = next((index for index, (_, text) in enumerate(lines) if "=" not in text), len(lines))
    header, body = _Header(lines[:first_move]), lines[first_move:]
    if missing := [key for key in _REQUIRED if key not in header.values]:
        # A stray line above the settings is the likelier cause, and the better message.
        for number, text in body:
            with _at(number):
                _split_move(text, header.game)
        raise RecordError(f"the record has no {missing[0]}: add a line `{missing[0]} = ...` at the top")
    setup = header.setup()
    game = GAMES[setup.game]
    state, _ = game.start(setup)
    moves = []
    for number, text in body:
        with _at(number):
            name, move = _split_move(text, game)
            if name is not None and state.to_act is not None:
                _check_turn(name, setup.players[state.to_act])
            state, _ = state.apply(move)
        moves.append(move)
    return Record(setup, tuple(moves), tuple((key, header.values[key]) for key in _NOTES if key in header.values))


def _decode(data: bytes | str) -> str:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    if len(data) > MOST_BYTES:
        raise RecordError(f"the file is over {MOST_BYTES:,} bytes, too large for a game record")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise RecordError("the file's encoding is UTF-32: save it as UTF-8")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        if utf16:
            raise RecordError("the file's UTF-16 encoding is damaged: save it as UTF-8") from None
        byte = error.object[error.start]
        raise RecordError(
            f"the file's encoding is not UTF-8 (it has the byte 0x{byte:02X}): save it as UTF-8"
        ) from None
    if "\0" in text:
        raise RecordError("the file is binary, or its encoding is UTF-16 with no byte-order mark: save it as UTF-8")
    return text


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise RecordError(str(error), line) from None


def _split_move(text: str, game: Game | None) -> tuple[str | None, Move]:
    if "=" in text:
        raise ValueError("a setting cannot follow a move: settings come first")
    name, colon, rest = text.rpartition(":")
    verbs = game.verbs if game else [verb for each in GAMES.values() for verb in each.verbs]
    first = [*rest.replace(",", " ").lower().split(), ""][0]
    if first not in verbs:
        raise ValueError(f"{text[:40]!r} is neither `key = value` nor a move ({', '.join(verbs)})")
    return name if colon else None, Move.parse(rest)


def _check_turn(name: str, to_act: str) -> None:
    if name_key(name) != name_key(to_act):
        raise ValueError(f"it is {to_act}'s turn, but the line names {name.strip()[:24]!r}")


class _Header:
    """The settings. They depend on each other in any order, so all are judged and the first fault is raised."""

    def __init__(self, lines: list[_Line]) -> None:
        self.values: dict[str, str] = {}
        self.game: Game | None = None
        self._lines: dict[str, int] = {}
        self._faults: list[_Line] = []
        self._players: tuple[str, ...] = ()
        self._settings: dict[str, str] = {}
        self._deck: Cards = ()
        for number, text in lines:
            key, _, value = text.partition("=")
            key = key.strip().lower()
            if key in self.values:
                self._faults.append((number, f"{key[:24]!r} is given twice, first on line {self._lines[key]}"))
            else:
                self.values[key], self._lines[key] = value.strip(), number
        # The game gives the keys their meaning; the seats need the settings, and the deck needs both.
        for key in sorted(self.values, key=lambda key: {"game": 0, "players": 2, "deck": 3}.get(key, 1)):
            try:
                self._judge(key, self.values[key])
            except ValueError as error:
                self._faults.append((self._lines[key], str(error)))
        if self._faults:
            number, reason = min(self._faults)
            raise RecordError(reason, number)

    def _judge(self, key: str, value: str) -> None:
        game = self.game
        if key == "game":
            self.game = find_game(value)
        elif key == "seed":
            parse_seed(value)
        elif key == "players":
            self._players = parse_names(value.split(","))
            if game:
                game.check_seats(self._settings, len(self._players))
        elif key == "deck":
            self._deck = parse_cards(value)
            # Where the number of decks is itself in doubt, allow the most.
            known = self._players and ("decks" in self._settings or "decks" not in self.values)
            check_deck(self._deck, game.decks(self._settings, len(self._players)) if game and known else 2)
        elif key in _NOTES:
            pass
        elif game:
            self._settings[key] = game.setting(key).parse(value)
        elif all(key != setting.key for each in GAMES.values() for setting in each.settings):
            raise ValueError(f"no game has a setting {key[:24]!r}")

    def setup(self) -> Setup:
        return make_setup(self.values["game"], self._players, self.values["seed"], self._settings, self._deck)
