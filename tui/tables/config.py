"""A game before it starts: who sits where, and by which rules."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Final, Literal, NamedTuple

from rules.game import Game, Setting, Setup
from rules.games import make_setup
from rules.messages import N_, Message, plural
from rules.names import LONGEST_NAME, name_key, parse_names
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people.person import PersonId, player_id_of

HINTS = Setting(
    "hints", N_("Hints"), values=("on", "off"), default="on", help=N_("Whether h suggests a move at this table.")
)
CLOCK = Setting(
    "clock",
    N_("Turn clock"),
    values=("off", "15", "30", "60", "120"),
    default="off",
    help=N_("Seconds until a bot stands in. With none, the game waits."),
)
LISTED = Setting(
    "listed", N_("Listed"), values=("on", "off"), default="on", help=N_("An unlisted table is found only by its code.")
)
# No form offers it. It is for a game with a child.
HANDS = Setting(
    "hands",
    N_("Hands"),
    values=("hidden", "open"),
    default="hidden",
    help=N_("With open hands, there is no curtain between turns."),
)
SHARED_OPTIONS = (HINTS, CLOCK, LISTED)

_BOT_NAMES = ("Otto", "Ivy", "Hal", "Uma", "Rex", "Kit", "Gus", "Zed", "Lux", "Ada", "Moe", "Nix", "Pia")
_SEED_BYTES = 16
# A space and two digits.
_NUMBER_LENGTH = 3

Chosen = tuple[tuple[str, str], ...]


class Display(NamedTuple):
    """A viewer who is nobody: a television, or a party's shared screen."""

    player_id: str

    @property
    def is_television(self) -> bool:
        return self != SHARED_SCREEN


AT_THE_SCREEN: Final = "screen"
SHARED_SCREEN = Display(AT_THE_SCREEN)


class Seat(NamedTuple):
    """It is stored by position, so a new field goes at the end."""

    name: str
    bot: str | None = None
    # Counts their penalties in points.
    points: bool = False
    # The game goes on without this person until they take the seat back: a bot plays for them, or they are passed over.
    stand_in: bool = False
    # None for a bot, and for a name in a record that was read from a file.
    person: PersonId | None = None
    # At a shared table, the guest or the screen whose connection they share, if they have none of their own.
    via: PersonId | Literal["screen"] | None = None
    # Their own value of a game's handicap, in place of the table's.
    handicap: str | None = None
    # A child who is learning to add.
    learner: bool = False

    @property
    def choices(self) -> dict[str, Any]:
        """What a person chooses for themselves, and is remembered from table to table."""
        return {"points": self.points, "handicap": self.handicap, "learner": self.learner}

    def as_in(self, prefs: Mapping[str, Any]) -> "Seat":
        """The seat with its person's remembered choices. A handicap that it has already is kept."""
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
    def player_id(self) -> str:
        """What tells it from the others, whatever becomes of its name."""
        if self.person is not None:
            return player_id_of(self.person)
        return f"bot/{self.name_key}" if self.bot else self.name_key

    @property
    def owner(self) -> str:
        """The player id of whoever speaks for this seat."""
        if self.via is None:
            return self.player_id
        return self.via if self.via == AT_THE_SCREEN else player_id_of(self.via)

    @property
    def companion(self) -> bool:
        return self.via is not None

    @property
    def is_guest(self) -> bool:
        """Whether, on a server, it is the seat of someone with a connection of their own."""
        return not (self.bot or self.companion)

    @property
    def played_by_bot(self) -> bool:
        return self.stand_in or self.bot is not None


def new_seed() -> str:
    return os.urandom(_SEED_BYTES).hex()


def unused_name(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if another has it. A record knows people only by name."""
    taken = {name_key(other) for other in others}
    stem = name[: LONGEST_NAME - _NUMBER_LENGTH].strip()
    number = 1
    while name_key(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def bot_seat(level: str, others: Iterable[Seat]) -> Seat:
    taken = {name_key(seat.name) for seat in others}
    for name in _BOT_NAMES:
        if name_key(name) not in taken:
            return Seat(name, bot=level)
    return Seat("Bot", bot=level)


class TableConfig(NamedTuple):
    """Each change gives a new config, or raises Refused."""

    game: Game
    seats: tuple[Seat, ...]
    # Only those that differ from their defaults. The settings go in the record, and the options do not.
    settings: Chosen = ()
    options: Chosen = ()

    def choice(self, setting: Setting) -> str:
        choices = self.settings if setting in self.game.settings else self.options
        return dict(choices).get(setting.key, setting.default)

    def choosing(self, setting: Setting, value: str) -> "TableConfig":
        is_rule = setting in self.game.settings
        chosen = dict(self.settings if is_rule else self.options)
        chosen.pop(setting.key, None)
        if value != setting.default:
            with checked_by_the_rules():
                chosen[setting.key] = setting.parse(value)
        choices = tuple(sorted(chosen.items()))
        return self._replace(settings=choices) if is_rule else self._replace(options=choices)

    def choosing_outright(self, setting: Setting, value: str) -> "TableConfig":
        """A default is usually left out. A length that was would give way to the usual one against a bot."""
        config = self.choosing(setting, value)
        if (setting,) == self.game.settings[:1] and value == setting.default:
            return config._replace(settings=tuple(sorted((*config.settings, (setting.key, value)))))
        return config

    @property
    def preset(self) -> str | None:
        """The name of the preset that the settings come to, if they come to one."""
        return next((name for name, settings in self.game.presets.items() if settings == dict(self.settings)), None)

    def with_preset(self, name: str) -> "TableConfig":
        return self._replace(settings=tuple(sorted(self.game.presets[name].items())))

    @property
    def next_preset(self) -> str:
        """The one that a key steps to. The game must have some."""
        names = list(self.game.presets)
        return names[(names.index(self.preset) + 1) % len(names)] if self.preset else names[0]

    @property
    def capacity(self) -> range:
        return self.game.seats(dict(self.settings))

    @property
    def has_room(self) -> bool:
        return len(self.seats) < self.capacity[-1]

    @property
    def no_room(self) -> Refused:
        most, title = self.capacity[-1], Message(self.game.title)
        return Refused(plural("{game} has only {count} seat", "{game} has only {count} seats", most, game=title))

    def has(self, seat: Seat) -> bool:
        return any(other.player_id == seat.player_id for other in self.seats)

    def seating(self, seats: Iterable[Seat]) -> "TableConfig":
        seats = tuple(seats)
        if len(seats) > self.capacity[-1]:
            raise self.no_room
        with checked_by_the_rules():
            names = parse_names(seat.name for seat in seats)
        return self._replace(seats=tuple(seat._replace(name=name) for seat, name in zip(seats, names, strict=True)))

    def adding(self, seat: Seat) -> "TableConfig":
        return self.seating((*self.seats, seat))

    def check_can_seat(self, seat: Seat) -> None:
        """Raises Refused if the table is full, or the seat's name cannot be used at it."""
        self.adding(seat)

    def adding_a_bot(self) -> "TableConfig":
        return self.adding(bot_seat("normal", self.seats))

    def changing(self, player_id: str, **changes: Any) -> "TableConfig":
        return self.seating(seat._replace(**changes) if seat.player_id == player_id else seat for seat in self.seats)

    def without(self, player_id: str) -> "TableConfig":
        return self._replace(seats=tuple(seat for seat in self.seats if seat.player_id != player_id))

    def check_can_start(self, seed: str | None = None) -> None:
        """Raises Refused if a game cannot start with these seats and this seed."""
        self.setup(seed)

    def setup(self, seed: str | None = None) -> Setup:
        if seed is None:
            seed = new_seed()
        names = [seat.name for seat in self.seats]
        settings = dict(self.settings)
        if self.game.handicap and any(seat.handicap for seat in self.seats):
            handicaps = [self.handicap_of(seat) for seat in self.seats]
            all_alike = len(set(handicaps)) == 1
            settings[self.game.handicap.key] = handicaps[0] if all_alike else ", ".join(handicaps)
        with checked_by_the_rules():
            return make_setup(self.game.key, names, seed, settings)

    def handicap_of(self, seat: Seat) -> str:
        assert self.game.handicap
        own = seat.handicap or ""
        return own if own in self.game.handicap.values else self.choice(self.game.handicap)

    def with_handicaps_seated(self) -> "TableConfig":
        """Move a record's list of handicaps on to the seats, where they follow their people whoever sits first."""
        setting = self.game.handicap
        if setting is None:
            return self
        handicaps = self.choice(setting).split(", ")
        if len(handicaps) == 1:
            return self
        seats = list(self.seats)
        for index, handicap in enumerate(handicaps[: len(seats)]):
            seats[index] = seats[index]._replace(handicap=None if handicap == setting.default else handicap)
        return self.choosing(setting, setting.default)._replace(seats=tuple(seats))

    def turning_handicap(self, seat: Seat) -> str | None:
        """The handicap that a key steps to: one easier, and from the easiest round to the hardest."""
        assert self.game.handicap
        values = self.game.handicap.values
        value = values[values.index(self.handicap_of(seat)) - 1]
        return None if value == self.choice(self.game.handicap) else value

    @property
    def is_solo(self) -> bool:
        """Whether it is one person against bots."""
        people = [seat for seat in self.seats if not seat.bot]
        return len(people) == 1 and len(self.seats) > 1

    @property
    def bot_level(self) -> str:
        """That of its first bot. It must have one."""
        return next(seat.bot for seat in self.seats if seat.bot)

    def with_bots_at(self, level: str) -> "TableConfig":
        return self._replace(seats=tuple(seat._replace(bot=level) if seat.bot else seat for seat in self.seats))

    @property
    def has_learner(self) -> bool:
        return any(seat.learner for seat in self.seats)


def against_a_bot(game: Game, seat: Seat, *, level: str = "normal") -> TableConfig:
    return TableConfig(game, (seat,)).adding(bot_seat(level, [seat]))
