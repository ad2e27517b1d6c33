"""Coming and going: the moves of the table, which are the same in every game that allows them."""

from typing import Literal, NamedTuple

from rules.cards import Cards
from rules.game import IllegalMove, Seating
from rules.messages import msg, plural
from rules.names import name_key

# With those who have left. Each move costs time by the seat, so a record cannot be allowed any number.
MOST_NAMES = 100


class Joined(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["join"] = "join"


class Left(NamedTuple):
    seat: int
    cards: Cards = ()
    kind: Literal["leave"] = "leave"


def reseat(
    players: tuple[str, ...], out: frozenset[int], move: Seating, allowed: range
) -> tuple[tuple[str, ...], frozenset[int], Joined | Left]:
    """Everyone who has played, and those of them who are out, after this move."""
    key, present = name_key(move.name), len(players) - len(out)
    seat = next((at for at, name in enumerate(players) if name_key(name) == key), len(players))
    playing = seat < len(players) and seat not in out
    if move.verb == "leave":
        if not playing:
            raise IllegalMove(msg("{name} is not in the game", name=move.name))
        if present - 1 not in allowed:
            raise IllegalMove(
                msg(
                    "{name} cannot leave: this game needs at least {fewest} at the table",
                    name=move.name,
                    fewest=allowed[0],
                )
            )
        return players, out | {seat}, Left(seat)
    if playing:
        raise IllegalMove(msg("{name} is in the game already", name=move.name))
    if present + 1 not in allowed:
        raise IllegalMove(
            msg("{name} cannot join: this game takes at most {most} at the table", name=move.name, most=allowed[-1])
        )
    if seat == MOST_NAMES:
        raise IllegalMove(
            plural(
                "{name} cannot join: one game holds at most {count} name",
                "{name} cannot join: one game holds at most {count} names",
                MOST_NAMES,
                name=move.name,
            )
        )
    return players + (move.name,) * (seat == len(players)), out - {seat}, Joined(seat)


def padded(numbers: tuple[int, ...], seats: int) -> tuple[int, ...]:
    return numbers + (0,) * (seats - len(numbers))


def onward(seat: int, seats: int, out: frozenset[int]) -> list[int]:
    """Those who are in, going round from the seat after this one as far as this one."""
    return [other for step in range(1, seats + 1) if (other := (seat + step) % seats) not in out]
