"""The forms in which seats, configs and tallies are stored. They hold people's ids, and no person's name."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from rules.bots import parse_level
from rules.games import find_game
from tui.tables.config import Seat, TableConfig

Holder = TypeVar("Holder")
# Gives a seat as it should now be: under its person's present name, say.
Relabel = Callable[[Seat], Seat]


class SavedConfig(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...]
    settings: dict[str, str]
    options: dict[str, str]

    @staticmethod
    def of(config: TableConfig) -> "SavedConfig":
        return SavedConfig(config.game.key, config.seats, dict(config.settings), dict(config.options))

    def config(self) -> TableConfig:
        """Raises ValueError for a game, a setting or a level that there is not."""
        game = find_game(self.game)
        seats = tuple(seat._replace(bot=parse_level(seat.bot)) if seat.bot else seat for seat in self.seats)
        settings = sorted((key, game.setting(key).parse(value)) for key, value in self.settings.items())
        return TableConfig(game, seats, settings=tuple(settings), options=tuple(sorted(self.options.items())))


def with_seats(holder: Holder, relabel: Relabel) -> Holder:
    """A copy of any nest of structs and tuples, with each seat in it relabelled."""
    changed: Any
    match holder:
        case Seat():
            changed = relabel(holder)
        case Struct():
            fields = structs.asdict(holder).items()
            changed = structs.replace(holder, **{name: with_seats(field, relabel) for name, field in fields})
        case tuple():
            items = [with_seats(item, relabel) for item in holder]
            # A named tuple takes its fields one by one.
            changed = tuple(items) if type(holder) is tuple else type(holder)(*items)
        case _:
            return holder
    result: Holder = changed
    return result


def to_saved(holder: object) -> Any:
    """Gives what can be written as JSON."""
    unnamed = with_seats(holder, lambda seat: seat if seat.person is None else seat._replace(name=""))
    # By way of text, so that it compares equal to what is read back.
    return msgspec.json.decode(msgspec.json.encode(unnamed))


def from_saved(data: object, kind: type[Holder], named: Relabel) -> Holder:
    """`named` gives each seat its name. Raises ValueError if the data is garbled."""
    return with_seats(msgspec.convert(data, kind), named)
