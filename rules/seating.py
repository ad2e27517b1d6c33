"""Joining and leaving: the moves of the table, which are the same in every game that allows them."""

from typing import Literal, NamedTuple

from rules.cards import Cards
from rules.game import IllegalMove, Seating
from rules.messages import msg, plural
from rules.names import name_key

# This counts those who have left too. Each seat makes every move slower, so a record cannot be allowed any number.
MOST_NAMES = 100


class Joined(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["join"] = "join"


class Left(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["leave"] = "leave"


class Reseated(NamedTuple):
    # Everyone who has played, and the seats of those who have left.
    players: tuple[str, ...]
    out: frozenset[int]
    event: Joined | Left


def reseat(players: tuple[str, ...], out: frozenset[int], *, move: Seating, allowed: range) -> Reseated:
    """Applies a join or a leave. `allowed` is how many the game may have at the table."""
    name = move.name
    seat = _seat_of(name, players)
    is_new = seat == len(players)
    is_playing = not is_new and seat not in out
    present = len(players) - len(out)
    if move.verb == "leave":
        if not is_playing:
            raise IllegalMove(msg("{name} is not in the game", name=name))
        if present - 1 not in allowed:
            raise IllegalMove(
                msg("{name} cannot leave: this game needs at least {fewest} at the table", name=name, fewest=allowed[0])
            )
        return Reseated(players, out=out | {seat}, event=Left(seat))
    if is_playing:
        raise IllegalMove(msg("{name} is in the game already", name=name))
    if present + 1 not in allowed:
        raise IllegalMove(
            msg("{name} cannot join: this game takes at most {most} at the table", name=name, most=allowed[-1])
        )
    if seat == MOST_NAMES:
        raise IllegalMove(
            plural(
                "{name} cannot join: one game holds at most {count} name",
                "{name} cannot join: one game holds at most {count} names",
                MOST_NAMES,
                name=name,
            )
        )
    if is_new:
        players = (*players, name)
    return Reseated(players, out=out - {seat}, event=Joined(seat))


def _seat_of(name: str, players: tuple[str, ...]) -> int:
    """The seat that this name has had, or else the next new one."""
    key = name_key(name)
    for seat, player in enumerate(players):
        if name_key(player) == key:
            return seat
    return len(players)


def padded(numbers: tuple[int, ...], seats: int) -> tuple[int, ...]:
    """Adds a zero for each new seat."""
    return numbers + (0,) * (seats - len(numbers))


def seats_after(seat: int, seats: int, out: frozenset[int]) -> list[int]:
    """The seats that are in the game, going round from the one after `seat` as far as `seat` itself."""
    going_round = [*range(seat + 1, seats), *range(seat + 1)]
    return [other for other in going_round if other not in out]


def next_seat(seat: int, seats: int, out: frozenset[int]) -> int:
    """The first seat after `seat` that is in the game."""
    following = (seat + 1) % seats
    while following in out:
        following = (following + 1) % seats
    return following
