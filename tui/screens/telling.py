"""The words for each game: its blurb, its rules, and what happened at the table."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from rules.cards import Cards
from rules.game import Event, Move
from tui.room.plan import Plan, Seat
from tui.room.table import Remark
from tui.text import counted
from tui.widgets.line import Line, chips, join, say
from tui.widgets.look import Look

DOT = say(" · ", "dim")


class About(NamedTuple):
    blurb: str
    audience: str
    # `{point}` is the word for a penalty.
    rules: tuple[str, ...]
    # Left out in family mode.
    aside: str = ""
    # The setting for the long game, which the lobby offers on one key.
    long_game: tuple[str, str] | None = None


ABOUT = {
    "dump-the-black": About(
        "Add up red cards to dump your black ones. Five reds win.",
        "2-8 players · age 6 and up",
        (
            "Win a round by holding five or more red cards and no black one. An ace is 1; jack, queen and king are 10.",
            "On your turn, draw a card. Then keep your hand, or dump one group: two blacks of the same value, or "
            "one or two blacks with reds that add up to the same total (black 9 with red 4 and 5).",
            "If a red lies on top of the discards, you may take it in place of drawing, and dump a group with it "
            "in. The last red you pick lands on top, for the next player to take.",
            "Dump the Black was invented by Family Game Shelf.",
        ),
        long_game=("rounds", "8"),
    ),
    "black-or-red": About(
        "Call three colours in a row, then pass the stack or push your luck.",
        "1-12 players · party game",
        (
            "Call the colour of the next card. If you are right, it joins the stack and your streak grows.",
            "A miss costs one {point} for each card in the stack, plus one. The stack goes, and so does your streak.",
            "With a streak of three you may pass, or guess on. The next player inherits the stack, but needs a streak "
            "of their own. When all have had their turns, fewest {point}s wins.",
        ),
        "Any drink will do, and the cap in Rules limits what one miss can cost.",
    ),
}


def rules_summary(plan: Plan) -> str:
    """`first to 8 · dumps strict`"""
    length, *others = plan.game.settings
    value = plan.settings.get(length.key, length.default)
    if length.key == "rounds":
        words = ["one round" if value == "1" else f"first to {value}"]
    else:
        words = [f"{counted(int(value), 'turn')} each" if value.isdigit() else value]
    changed = [(other.key, plan.settings[other.key]) for other in others if other.key in plan.settings]
    return " · ".join(words + ([f"{key} {value}" for key, value in changed] or ["standard rules"]))


def seat_kind(seat: Seat) -> str:
    return f"{seat.bot} bot" if seat.bot else "person"


def day(moment: float, now: float) -> str:
    try:
        then = date.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return ""
    return {0: "today", 1: "yesterday"}.get((date.fromtimestamp(now) - then).days, then.isoformat())


def group_line(cards: Cards) -> Line:
    """`3♠ + 4♣ = 7♥`"""
    blacks, reds = [card for card in cards if not card.red], [card for card in cards if card.red]
    return chips(blacks, " + ") + say(" = ") + chips(reds, " + ") if reds else chips(blacks, " and ")


def move_line(move: Move) -> Line:
    return say(f"{move.verb} ") + group_line(move.cards) if move.cards else say(move.verb)


def shared_unit(seats: list[Seat], look: Look) -> str:
    """The heading over everyone's penalties."""
    return look.unit(all(seat.points for seat in seats)) + "s"


def penalty(number: int, seat: Seat, look: Look) -> str:
    return counted(number, look.unit(seat.points))


@lru_cache(maxsize=4096)
def log_line(entry: Event | Remark, seat: Seat | None, look: Look) -> Line:
    if isinstance(entry, Remark):
        if entry.speaker is None:
            return say(entry.text, "dim")
        text = entry.text.encode("ascii", "replace").decode() if look.ascii else entry.text
        return say(f"{entry.speaker}› ", "accent") + say(text, "strong")
    assert seat
    kind, _, cards, number = entry
    name = seat.name
    if kind in ("dump", "take"):
        return say(f"{name} took: " if kind == "take" else f"{name}: ") + group_line(cards)
    if kind in ("right", "miss"):
        right = kind == "right"
        called = "red" if cards[0].red == right else "black"
        mark = say("✓", "good") if right else say("✗", "warn")
        cost = () if right else say(f"+{number}", "warn")
        return join(say(" "), (say(f"{name}: {called}"), mark, chips(cards), cost))
    text, ink = {
        "deal": (f"Round {number}: {name} starts", "accent"),
        "redeal": (f"{name} was dealt five reds: deal again", "dim"),
        "draw": (f"{name} drew a card", "dim"),
        "keep": (f"{name} kept", "dim"),
        "reshuffle": (f"{counted(number, 'card')} reshuffled", "dim"),
        "win": (f"{name} won the round", "good"),
        "dealt-win": (f"{name} won on the deal", "good"),
        "no-winner": ("Out of cards: no winner", "warn"),
        "pass": (f"{name} passed {counted(number, 'card')}", "accent"),
        "dealer": (f"{name} deals now", "dim"),
        "stop": ("The game was stopped", "accent"),
    }[kind]
    return say(text, ink)
