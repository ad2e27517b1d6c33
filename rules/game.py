"""What every game offers: settings, moves, events, states and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol

from rules.cards import Cards, parse_cards
from rules.messages import N_, InvalidInput, Listed, Message, msg, plural, quoted
from rules.names import parse_name

SEATING_VERBS = ("join", "leave")


class IllegalMove(InvalidInput):
    """A refused move. The message gives the reason in the game's words."""


class Move(NamedTuple):
    verb: str
    cards: Cards = ()

    @staticmethod
    def parse(text: str) -> "Move":
        words = text.split(maxsplit=1)
        if len(words) == 2 and words[0].lower() in SEATING_VERBS:
            verb, name = words
            return Seating(verb.lower(), parse_name(name))
        tidy = " ".join(text.replace(",", " ").split())
        verb, _, cards = tidy.partition(" ")
        return Move(verb.lower(), parse_cards(cards))

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.cards)])


class Seating(Move):
    """`join NAME` or `leave NAME`: a move of the table, and not of a player.

    A tuple compares and copies only its members, so the methods below add the name.
    """

    _name: str

    def __new__(cls, verb: str, name: str) -> "Seating":
        seating = super().__new__(cls, verb)
        seating._name = name
        return seating

    @property
    def name(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seating) and self.verb == other.verb and self.name == other.name

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.verb, self.name))

    def __reduce__(self) -> tuple[object, tuple[str, str]]:
        return Seating, (self.verb, self.name)

    def __str__(self) -> str:
        return f"{self.verb} {self.name}"

    def __repr__(self) -> str:
        return f"Seating({self.verb!r}, {self.name!r})"


class Event(Protocol):
    """Something that everyone at the table saw. Each game has a class for each of its own."""

    @property
    def kind(self) -> str: ...

    @property
    def seat(self) -> int: ...

    @property
    def cards(self) -> Cards: ...

    def __hash__(self) -> int: ...


Events = tuple[Event, ...]


class Setting(NamedTuple):
    """One choice, described once for the lobby, the command line, the record reader and the help.

    Its label, its help and each value that is a word are marked with `N_`.
    """

    key: str
    label: str
    values: tuple[str, ...]
    default: str
    help: str
    # Whether it may be a list, with a value for each seat.
    per_seat: bool = False

    def parse(self, text: str) -> str:
        if self.per_seat:
            return ", ".join(self._parse_one(item) for item in text.split(","))
        return self._parse_one(text)

    def _parse_one(self, text: str) -> str:
        value = text.strip().lower()
        if value.isdigit():
            value = value.lstrip("0")
        if value not in self.values:
            raise InvalidInput(
                msg("{key} can be {range}, not {text}", key=self.key, range=self.range_text, text=quoted(text.strip()))
            )
        return value

    def value_name(self, value: str) -> Message | str:
        """A value as a player reads it. A word is a message, and numbers stay as they are."""
        is_known = value in self.values or value == self.default
        return Message(value) if is_known and not value.isdigit() else value

    @property
    def range_text(self) -> Message | Listed | str:
        """All the values, as in `1 to 20 or endless`."""
        numbers = [value for value in self.values if value.isdigit()]
        items: list[Message | str] = []
        if len(numbers) > 2:
            items.append(msg("{first} to {last}", first=numbers[0], last=numbers[-1]))
        else:
            items.extend(numbers)
        items.extend(self.value_name(value) for value in self.values if not value.isdigit())
        return items[0] if len(items) == 1 else Listed(tuple(items), alternatives=True)

    @property
    def range(self) -> str:
        """`range_text` in English."""
        return str(self.range_text)


def one_to(last: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, last + 1))


class Setup(NamedTuple):
    """With the moves, this fixes a game. `settings` holds only those that were chosen."""

    game: str
    players: tuple[str, ...]
    seed: str
    settings: tuple[tuple[str, str], ...] = ()
    deck: Cards = ()


class Position(Protocol):
    """What a state and each of its views agree on. Seats count from 0."""

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def to_act(self) -> int | None:
        """None once the game is over."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]: ...


class View(Position, Protocol):
    """All that one seat may know."""

    @property
    def game(self) -> str: ...

    @property
    def seat(self) -> int | None: ...


class State(Position, Protocol):
    """A game at one moment. It never changes: `apply` gives the next one."""

    def moves(self) -> Sequence[Move]:
        """The legal moves. Of those that differ only in suits or order, one is listed."""

    def apply(self, move: Move) -> tuple["State", Events]:
        """The state after the move, and what everyone saw. Raises IllegalMove."""

    def view(self, seat: int | None, *, open_hands: bool = False) -> View:
        """What `seat` sees; None is an onlooker."""


_REASONS = {
    "deal": N_("Deal: {why}"),
    "draw": N_("Draw: {why}"),
    "keep": N_("Keep: {why}"),
    "dump": N_("Dump: {why}"),
    "take": N_("Take: {why}"),
    "black": N_("Black: {why}"),
    "red": N_("Red: {why}"),
    "pass": N_("Pass: {why}"),
}


class Suggestion(NamedTuple):
    """A move and why. The reason can give a hand away: show it only as a hint or in review."""

    move: Move
    # A clause that is written to follow a colon.
    why: Message

    @property
    def reason(self) -> Message:
        """The whole sentence, as in `Deal: the next round is waiting`."""
        verb = self.move.verb
        if verb in _REASONS:
            return msg(_REASONS[verb], why=self.why)
        return msg("{verb}: {why}", verb=verb.title(), why=self.why)


class Advice(NamedTuple):
    """A suggestion as the public `advise` gives it, with its reason in English."""

    move: Move
    reason: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the coach makes of one move. Each game adds its own figures."""

    number: int
    seat: int
    move: Move
    # None if the move was good enough.
    better: Suggestion | None
    loss: float


class Best(NamedTuple):
    """A kind of personal best."""

    key: str
    # Picks the better of two marks.
    better: Callable[[int, int], int]
    # Words a mark, as in `longest run 3 cards`.
    describe: Callable[[int], Message]


class Feat(NamedTuple):
    """Something that a seat did, which may be a personal best."""

    seat: int
    best: Best
    mark: int


class Highlight(NamedTuple):
    """A moment that an evening's awards may remember. Of one kind, the greatest mark is the best."""

    seat: int
    kind: str
    mark: int


class Guessing(NamedTuple):
    """What a table needs to know of a game in which cards are guessed, so that the others can call them too."""

    verbs: tuple[str, ...]
    # For an event in which a card is turned, the verb that was right.
    answer: Callable[[Event], str | None]
    # How many cards hang on the next guess.
    stakes: Callable[[Any], int]


class Played(NamedTuple):
    """What came of one move, and whether a bot made it for a person."""

    events: Events
    stood_in: bool = False


_WRONG_SEATS = N_("{game} takes {fewest} to {most} players, not {given}")


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """All that shared code knows of a game. Where a function takes `Any`, that is the game's own state or view."""

    key: str
    title: str
    verbs: tuple[str, ...]
    settings: tuple[Setting, ...]
    seats: Callable[[Mapping[str, str]], range]
    start: Callable[[Setup], tuple[State, Events]]
    # The scoring seats, best first.
    ranking: Callable[[Any], list[int]]
    bots: Mapping[str, Callable[[Any, Random], Suggestion]]
    # The refusal for when the settings allow other seats than the defaults do, with the parts of `_WRONG_SEATS`.
    seats_reason: str = _WRONG_SEATS
    decks: Callable[[Mapping[str, str], int], int] = lambda settings, players: 1
    # Where the cards lie, for `check`.
    layout: Callable[[Any], dict[str, object]] = lambda state: {}
    # The coach's verdict on a move and its number; None where there was nothing to decide.
    judge: Callable[[Any, Move, int], Verdict | None] | None = None
    bests: tuple[Best, ...] = ()
    feats: Callable[[Iterable[Played]], Iterable[Feat]] = lambda moves: ()
    # Choices that change what a table shows, and not its play. A record does not hold them.
    options: tuple[Setting, ...] = ()
    # Moves that any player may make for the seat to act.
    anyones_verbs: tuple[str, ...] = ()
    between_rounds: Callable[[Any], bool] = lambda position: False
    endless: Callable[[Any], bool] = lambda position: False
    hidden_hands: bool = False
    # The seats of those who have left, and of those who could still win.
    absent: Callable[[Any], frozenset[int]] = lambda position: frozenset()
    contenders: Callable[[Any], Sequence[int]] = lambda state: range(len(state.players))
    # Whether play passes over someone who is away. Otherwise a bot plays for them.
    passes_over: bool = False
    # Whether a score is a count of penalties, in a unit that each player chooses.
    penalties: bool = False
    # How long people need to take in each kind of event, where that is not one beat.
    beats: Mapping[str, float] = field(default_factory=dict)
    guessing: Guessing | None = None
    # From a state, and the moves that led to it.
    highlights: Callable[[Any, Iterable[Played]], Iterable[Highlight]] = lambda state, moves: ()
    # Ready-made sets of settings, by names that are marked with `N_`.
    presets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def setting(self, key: str) -> Setting:
        for setting in self.settings:
            if setting.key == key:
                return setting
        known = ", ".join(setting.key for setting in self.settings)
        raise InvalidInput(
            msg("{game} has no setting {key}: it has {known}", game=Message(self.title), key=quoted(key), known=known)
        )

    @property
    def handicap(self) -> Setting | None:
        """The setting that each seat may have its own value of. A lower one is easier."""
        return next((setting for setting in self.settings if setting.per_seat), None)

    def check_handicaps(self, settings: Mapping[str, str], count: int) -> None:
        if self.handicap is None:
            return
        key = self.handicap.key
        given = len(settings.get(key, "").split(","))
        if given not in (1, count):
            raise InvalidInput(
                plural(
                    "{key} has {count} number for {players} players: give one, or one for each",
                    "{key} has {count} numbers for {players} players: give one, or one for each",
                    given,
                    key=key,
                    players=count,
                )
            )

    def check_seats(self, settings: Mapping[str, str], count: int) -> None:
        seats = self.seats(settings)
        if count not in seats:
            text = _WRONG_SEATS if seats == self.seats({}) else self.seats_reason
            raise InvalidInput(msg(text, game=Message(self.title), fewest=seats[0], most=seats[-1], given=count))


def with_defaults(settings: tuple[Setting, ...], chosen: Mapping[str, str]) -> dict[str, str]:
    return {setting.key: chosen.get(setting.key, setting.default) for setting in settings}


def added(numbers: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    """The numbers, with `amount` added to that of one seat."""
    changed = list(numbers)
    changed[seat] += amount
    return tuple(changed)
