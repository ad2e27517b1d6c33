"""A game before it starts: who sits where, and by which rules."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules.bots import parse_level
from rules.game import Game, Setting, Setup
from rules.games import find_game, make_setup
from rules.names import name_key, parse_name, parse_names
from tui.core.refusal import Refused, checked_by_the_rules

HINTS = Setting("hints", "Hints", ("on", "off"), "on", "Whether h suggests a move at this table.")
CLOCK = Setting("clock", "Turn clock", ("off", "15", "30", "60", "120"), "60", "Seconds until a bot stands in.")
LISTED = Setting("listed", "Listed", ("on", "off"), "on", "An unlisted table is found only by its code.")
SHARED_OPTIONS = (HINTS, CLOCK, LISTED)

_BOT_NAMES = ("Otto", "Ivy", "Hal", "Uma", "Rex", "Kit", "Gus", "Zed", "Lux", "Ada", "Moe", "Nix", "Pia")

Choices = tuple[tuple[str, str], ...]


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    # Counts their penalties in points.
    points: bool = False
    # The game goes on without this person until they take the seat back: a bot plays for them, or they are passed over.
    stand_in: bool = False
    # On a server, whose seat it is. A companion is someone else, who shares that person's connection.
    person: int | None = None
    companion: bool = False
    # Their own value of a game's handicap, in place of the table's.
    handicap: str | None = None
    # A child who is learning to add.
    learner: bool = False

    @property
    def choices(self) -> dict[str, Any]:
        """What a person chooses for themselves, and is remembered from table to table."""
        return {"points": self.points, "handicap": self.handicap, "learner": self.learner}

    def as_in(self, prefs: Mapping[str, Any]) -> "Seat":
        """With what is remembered. A handicap that it has already stands."""
        handicap = self.handicap or prefs.get("handicap")
        return self._replace(
            points=prefs.get("points", self.points) is True,
            handicap=handicap if isinstance(handicap, str) else None,
            learner=prefs.get("learner", self.learner) is True,
        )

    @property
    def name_key(self) -> str:
        return name_key(self.name)

    @property
    def owner(self) -> str:
        """Who speaks for it."""
        return self.name_key if self.person is None else f"#{self.person}"

    @property
    def player_id(self) -> str:
        """What tells it from the others, whatever becomes of its name."""
        return f"{'bot' if self.bot else self.owner}/{self.name_key}" if self.companion or self.bot else self.owner

    @property
    def played_by_bot(self) -> bool:
        return self.stand_in or self.bot is not None


def new_seed() -> str:
    return os.urandom(16).hex()


def bot_seat(level: str, others: Iterable[Seat]) -> Seat:
    taken = {name_key(seat.name) for seat in others}
    return Seat(next((name for name in _BOT_NAMES if name_key(name) not in taken), "Bot"), level)


class TableConfig(NamedTuple):
    """Each change gives a new plan, or raises Refused."""

    game: Game
    seats: tuple[Seat, ...]
    # Only those that differ from their defaults. The settings go in the record, and the options do not.
    settings: Choices = ()
    options: Choices = ()

    def choice(self, setting: Setting) -> str:
        return dict(self.settings if setting in self.game.settings else self.options).get(setting.key, setting.default)

    def choosing(self, setting: Setting, value: str) -> "TableConfig":
        is_rule = setting in self.game.settings
        chosen = dict(self.settings if is_rule else self.options)
        chosen.pop(setting.key, None)
        if value != setting.default:
            with checked_by_the_rules():
                chosen[setting.key] = setting.parse(value)
        choices = tuple(sorted(chosen.items()))
        return self._replace(settings=choices) if is_rule else self._replace(options=choices)

    @property
    def capacity(self) -> range:
        return self.game.seats(dict(self.settings))

    @property
    def has_room(self) -> bool:
        return len(self.seats) < self.capacity[-1]

    def has(self, seat: Seat) -> bool:
        return any(other.player_id == seat.player_id for other in self.seats)

    def seating(self, seats: Iterable[Seat]) -> "TableConfig":
        seats = tuple(seats)
        if len(seats) > self.capacity[-1]:
            raise Refused(f"{self.game.title} has only {self.capacity[-1]} seats")
        with checked_by_the_rules():
            names = parse_names(seat.name for seat in seats)
        return self._replace(seats=tuple(seat._replace(name=name) for seat, name in zip(seats, names, strict=True)))

    def adding(self, seat: Seat) -> "TableConfig":
        return self.seating((*self.seats, seat))

    def adding_a_bot(self) -> "TableConfig":
        return self.adding(bot_seat("normal", self.seats))

    def changing(self, player_id: str, **changes: Any) -> "TableConfig":
        return self.seating(seat._replace(**changes) if seat.player_id == player_id else seat for seat in self.seats)

    def without(self, player_id: str) -> "TableConfig":
        return self._replace(seats=tuple(seat for seat in self.seats if seat.player_id != player_id))

    def setup(self, seed: str | None = None) -> Setup:
        names, seed = [seat.name for seat in self.seats], new_seed() if seed is None else seed
        settings = dict(self.settings)
        if self.game.handicap and any(seat.handicap for seat in self.seats):
            each = [self.handicap_of(seat) for seat in self.seats]
            settings[self.game.handicap.key] = ", ".join(each) if len(set(each)) > 1 else each[0]
        with checked_by_the_rules():
            return make_setup(self.game.key, names, seed, settings)

    def handicap_of(self, seat: Seat) -> str:
        assert self.game.handicap
        own = seat.handicap or ""
        return own if own in self.game.handicap.values else self.choice(self.game.handicap)

    def with_handicaps_seated(self) -> "TableConfig":
        """A record lists them by seat. On the seats they follow their people, whoever sits first."""
        setting = self.game.handicap
        if setting is None or len(each := self.choice(setting).split(", ")) == 1:
            return self
        seats = (
            seat._replace(handicap=None if own == setting.default else own)
            for seat, own in zip(self.seats, each, strict=False)
        )
        return self.choosing(setting, setting.default)._replace(seats=(*seats, *self.seats[len(each) :]))

    def turning_handicap(self, seat: Seat) -> str | None:
        """The next that a key steps to: easier, and from the easiest to the hardest."""
        assert self.game.handicap
        values = self.game.handicap.values
        value = values[values.index(self.handicap_of(seat)) - 1]
        return None if value == self.choice(self.game.handicap) else value

    @property
    def has_learner(self) -> bool:
        return any(seat.learner for seat in self.seats)

    def to_json(self) -> dict[str, Any]:
        seats = [seat._asdict() for seat in self.seats]
        return {"game": self.game.key, "seats": seats, "settings": dict(self.settings), "options": dict(self.options)}

    @staticmethod
    def from_json(data: Any) -> "TableConfig":
        """Raises ValueError on anything that `to_json` would not have written."""
        try:
            game, read = find_game(data["game"]), [Seat(**seat) for seat in data["seats"]]
            seats = (seat._replace(name=parse_name(seat.name), bot=seat.bot and parse_level(seat.bot)) for seat in read)
            settings = sorted((key, game.setting(key).parse(value)) for key, value in data["settings"].items())
            options = sorted((key, str(value)) for key, value in data["options"].items())
            return TableConfig(game, tuple(seats), tuple(settings), tuple(options))
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"unreadable seats or settings ({error})") from None


def against_a_bot(game: Game, seat: Seat) -> TableConfig:
    return TableConfig(game, (seat,)).adding_a_bot()
