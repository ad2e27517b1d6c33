"""A game before it starts: who sits where, and by which rules."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.bots import parse_level
from rules.game import Game, Setting, Setup
from rules.games import GAMES, find_game, make_setup
from rules.names import name_key, parse_name, parse_names

_BOT_NAMES = ("Otto", "Ivy", "Hal", "Uma", "Rex", "Kit", "Gus", "Zed", "Lux", "Ada", "Moe", "Nix", "Pia")


class Refused(ValueError):
    """Something a player asked for cannot be done. The message says why."""


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    # Counts points in Black or Red.
    points: bool = False
    # A bot plays for this person until they take the seat back.
    stand_in: bool = False

    @property
    def key(self) -> str:
        return name_key(self.name)


def bot_seat(level: str, others: Iterable[Seat]) -> Seat:
    taken = {seat.key for seat in others}
    return Seat(next((name for name in _BOT_NAMES if name_key(name) not in taken), "Bot"), level)


@dataclass
class Plan:
    game: Game
    seats: list[Seat]
    settings: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)

    def option(self, option: Setting) -> str:
        return self.options.get(option.key, option.default)

    @property
    def capacity(self) -> range:
        return self.game.seats(self.settings)

    def add(self, seat: Seat) -> None:
        if len(self.seats) >= self.capacity[-1]:
            raise Refused(f"{self.game.title} has only {self.capacity[-1]} seats")
        parse_names([*(other.name for other in self.seats), seat.name])
        self.seats.append(seat)

    def setup(self, seed: str | None = None) -> Setup:
        """Raises ValueError, with the reason, if this cannot be played."""
        names = [seat.name for seat in self.seats]
        return make_setup(self.game.key, names, secrets.token_hex(16) if seed is None else seed, self.settings)

    def copy(self) -> "Plan":
        return Plan(self.game, list(self.seats), dict(self.settings), dict(self.options))

    def to_json(self) -> dict[str, Any]:
        seats = [seat._asdict() for seat in self.seats]
        return {"game": self.game.key, "seats": seats, "settings": self.settings, "options": self.options}

    @staticmethod
    def from_json(data: Any) -> "Plan":
        """Raises ValueError on anything that `to_json` would not have written."""
        try:
            game = find_game(data["game"])
            seats = [Seat(**seat) for seat in data["seats"]]
            seats = [
                seat._replace(name=parse_name(seat.name), bot=seat.bot and parse_level(seat.bot)) for seat in seats
            ]
            settings = {key: game.setting(key).parse(value) for key, value in data["settings"].items()}
            return Plan(game, seats, settings, {key: str(value) for key, value in data["options"].items()})
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"unreadable seats or settings ({error})") from None


def against_a_bot(game: str, seat: Seat) -> Plan:
    return Plan(GAMES[game], [seat, bot_seat("normal", [seat])])
