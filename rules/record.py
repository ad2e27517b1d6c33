"""A game as text, and back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, takewhile
from typing import NamedTuple

from rules.cards import Cards, parse_cards
from rules.game import SEATING_VERBS, Events, Game, Move, Seating, Setup, State
from rules.games import GAMES, check_deck, find_game, make_setup, parse_seed
from rules.names import name_key, parse_names
from rules.pasted import EXACTLY, Line, decode, lines_of, visible

MOST_BYTES = 1_000_000
_REQUIRED = ("game", "players", "seed")
_NOTES = ("date", "bots")
_QUOTES = "\"'`“”„‘’«»"
_CARD = re.compile(r"(?i)(?:\d+|[ajqkt])[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?")
_SECOND_RECORD = "a second record begins here: keep each in a file of its own"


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
        (
            "seed",
            f"{setup.seed}  {EXACTLY}" if _seed_slip(setup.seed) or visible(setup.seed) != setup.seed else setup.seed,
        ),
        *setup.settings,
    ]
    if setup.deck:
        header.append(("deck", " ".join(map(str, setup.deck))))
    lines = [f"{key} = {value}" for key, value in (*header, *record.notes)]
    lines += [""] if record.moves else []
    movers = [state.players[state.to_act] for state, _ in record.play() if state.to_act is not None]
    text = "\n".join([*lines, *map(_move_line, movers, record.moves), ""])
    # Without its names, even a very long game can be read again.
    return text if len(text.encode()) <= MOST_BYTES else "\n".join([*lines, *map(str, record.moves), ""])


def _move_line(mover: str, move: Move) -> str:
    return str(move) if isinstance(move, Seating) else f"{mover}: {move}"


def read_record(data: bytes | str) -> Record:
    """Read a record and play it through. Raises RecordError, and nothing else."""
    data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(data) > MOST_BYTES:
        raise RecordError(f"the file is over {MOST_BYTES:,} bytes, too large for a game record")
    with _at(None):
        lines = lines_of(decode(data))
    # Words above the settings, or below their code fence, are a title or a message.
    first = next((index for index, line in enumerate(lines) if not _is_prose(line.text)), len(lines))
    lines = [line for line in lines[first:] if not (line.outside and _is_prose(line.text))]
    first_move = next((index for index, line in enumerate(lines) if "=" not in line.text), len(lines))
    header, body = _Header(lines[:first_move]), lines[first_move:]
    if missing := [key for key in _REQUIRED if key not in header.values]:
        # A stray line among the settings is the likelier cause, and the better message.
        for line in body:
            with _at(line.number):
                _split_move(line.text, header.game)
        raise RecordError(f"the record has no {missing[0]}: add a line `{missing[0]} = ...` at the top")
    setup = header.setup()
    game = GAMES[setup.game]
    state, _ = game.start(setup)
    moves = []
    for index, line in enumerate(body):
        with _at(line.number):
            if "=" in line.text or _is_prose(line.text):
                _check_for_second_record(body[index:])
            name, move = _split_move(line.text, game)
            if name is not None and state.to_act is not None:
                _check_turn(name, state.players[state.to_act])
            state, _ = state.apply(move)
        moves.append(move)
    return Record(setup, tuple(moves), tuple((key, header.values[key]) for key in _NOTES if key in header.values))


def _verbs() -> list[str]:
    return [verb for game in GAMES.values() for verb in game.verbs]


def _is_prose(text: str) -> bool:
    """Whether this could be neither a setting nor a move."""
    if "=" in text:
        return len(text.partition("=")[0].split()) != 1
    verb, *cards = text.rpartition(":")[2].replace(",", " ").split() or [""]
    if verb.lower() in SEATING_VERBS and len(cards) == 1:
        return False
    return verb.lower() not in _verbs() or not all(map(_CARD.fullmatch, cards))


def _key(line: Line) -> str:
    return line.text.partition("=")[0].strip().lower()


def _check_for_second_record(lines: list[Line]) -> None:
    settings = takewhile(lambda line: "=" in line.text, dropwhile(lambda line: _is_prose(line.text), lines))
    if "game" in map(_key, settings):
        raise ValueError(_SECOND_RECORD)


def _run_on(value: str) -> bool:
    """Whether a line break has been lost, so that a value has swallowed a move or a setting."""
    keys = [*_REQUIRED, *_NOTES, "deck", *(setting.key for game in GAMES.values() for setting in game.settings)]
    return bool(re.search(rf"(?i):\s*({'|'.join(_verbs())})\b|\s({'|'.join(keys)})\s*=", value))


def _check_note(key: str, value: str) -> None:
    words = [word for word in value.lower().split()[1:] if not _CARD.fullmatch(word)]
    if _run_on(value) or (words and words[-1] in _verbs()) or (key == "date" and {*words} & {*SEATING_VERBS}):
        raise ValueError(f"moves or settings run on after the note {key}: put each on a line of its own")


def _seed_slip(seed: str) -> str | None:
    """Why this seed is probably not what was meant."""
    if len(seed) > 1 and seed[0] in _QUOTES and seed[-1] in _QUOTES:
        return f"quotes round a seed would give another deal: take them away, or end the line with `{EXACTLY}`"
    if _run_on(seed):
        return "moves or settings run on after the seed: put each on a line of its own"
    return None


@contextmanager
def _at(line: int | None) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise RecordError(str(error), line) from None


def _split_move(text: str, game: Game | None) -> tuple[str | None, Move]:
    if "=" in text:
        raise ValueError("a setting cannot follow a move: settings come first")
    name, colon, rest = text.rpartition(":")
    verbs = game.verbs if game else _verbs()
    first = [*rest.replace(",", " ").lower().split(), ""][0]
    if first in SEATING_VERBS:
        move = Move.parse(rest)
        if colon or not isinstance(move, Seating):
            raise ValueError(f"write `{first} NAME`, with no name before it")
        return None, move
    if first not in verbs:
        raise ValueError(f"{text[:40]!r} is neither `key = value` nor a move ({', '.join(verbs)})")
    return name if colon else None, Move.parse(rest)


def _check_turn(name: str, to_act: str) -> None:
    if name_key(name) != name_key(to_act):
        raise ValueError(f"it is {to_act}'s turn, but the line names {name.strip()[:24]!r}")


class _Header:
    """The settings. They depend on each other in any order, so all are judged and the first fault is raised."""

    def __init__(self, lines: list[Line]) -> None:
        self.values: dict[str, str] = {}
        self.game: Game | None = None
        self._lines: dict[str, int] = {}
        self._faults: list[tuple[int, str]] = []
        self._players: tuple[str, ...] = ()
        self._settings: dict[str, str] = {}
        self._deck: Cards = ()
        for line in lines:
            number, key, value = line.number, _key(line), line.text.partition("=")[2].strip()
            if key == "seed" and line.exact is not None:
                value = line.exact
            elif key == "seed" and (slip := _seed_slip(value)):
                self._faults.append((number, slip))
            if key == "game" and all(required in self.values for required in _REQUIRED):
                self._faults.append((number, f"'game' is given twice, or {_SECOND_RECORD}"))
            elif key in self.values:
                self._faults.append((number, f"{key[:24]!r} is given twice, first on line {self._lines[key]}"))
            else:
                self.values[key], self._lines[key] = value, number
        # The game gives the keys their meaning; the seats need the settings; a handicap and the deck need the seats.
        order = {game.handicap.key: 4 for game in GAMES.values() if game.handicap} | {
            "game": 0,
            "players": 2,
            "deck": 3,
        }
        for key in sorted(self.values, key=lambda key: order.get(key, 1)):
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
            _check_note(key, value)
        elif game:
            self._settings[key] = game.setting(key).parse(value)
            if self._players:
                game.check_handicaps(self._settings, len(self._players))
        elif all(key != setting.key for each in GAMES.values() for setting in each.settings):
            raise ValueError(f"no game has a setting {key[:24]!r}")

    def setup(self) -> Setup:
        return make_setup(self.values["game"], self._players, self.values["seed"], self._settings, self._deck)
