"""Dump the Black in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.cards import Cards
from rules.dump_the_black import stats
from rules.dump_the_black.events import Dealt, Drew, Dumped, Kept, RanOut, Redealt, Reshuffled, Won
from rules.game import Move
from tui.core.text import counted
from tui.screens.kit import Chart
from tui.tables.match import Match
from tui.widgets.line import DOT, Line, chips, inked, join
from tui.widgets.look import Look

if TYPE_CHECKING:
    from rules.dump_the_black.coach import Choice

RULES = (
    "Win a round by holding five or more red cards and no black one. An ace is 1; jack, queen and king are 10.",
    "On your turn, draw a card. Then keep your hand, or dump one group: two blacks of the same value, or "
    "one or two blacks with reds that add up to the same total (black 9 with red 4 and 5).",
    "If a red lies on top of the discards, you may take it in place of drawing, and dump a group with it "
    "in. The last red you pick lands on top, for the next player to take.",
    "A handicap in Seats lets a child win with fewer reds, or makes an adult need more.",
    "Dump the Black was invented by Family Game Shelf.",
)


def group_line(cards: Cards) -> Line:
    """`3♠ + 4♣ = 7♥`"""
    blacks, reds = [card for card in cards if not card.red], [card for card in cards if card.red]
    return chips(blacks, " + ") + inked(" = ") + chips(reds, " + ") if reds else chips(blacks, " and ")


def move_line(move: Move) -> Line:
    return inked(f"{move.verb} ") + group_line(move.cards) if move.cards else inked(move.verb)


def chances_line(choices: "Sequence[Choice]", most: int = 3) -> Line:
    """`keep 46% · 9♠=4♥+5♦ 41%`"""
    named = (
        (_tight(group_line(move.cards)) if move.cards else inked(move.verb, "dim")) + inked(f" {chance:.0%}", "dim")
        for move, chance in choices[:most]
    )
    return inked("To win: ", "dim") + join(DOT, named)


def _tight(line: Line) -> Line:
    return tuple((" " if text == " and " else text.strip(), ink) for text, ink in line)


def log_line(event: Dealt | Drew | Dumped | Kept | RanOut | Redealt | Reshuffled | Won, name: str) -> Line:
    match event:
        case Dumped():
            return inked(f"{name} took: " if event.kind == "take" else f"{name}: ") + group_line(event.cards)
        case Dealt():
            return inked(f"Round {event.round}: {name} starts", "accent")
        case Redealt():
            return inked(f"{name} was dealt only reds: deal again", "dim")
        case Drew():
            return inked(f"{name} drew a card", "dim")
        case Kept():
            return inked(f"{name} kept", "dim")
        case Reshuffled():
            return inked(f"{counted(event.pile, 'card')} reshuffled", "dim")
        case Won():
            return inked(f"{name} won the round" if event.kind == "win" else f"{name} won on the deal", "good")
        case RanOut():
            return inked("Out of cards: no winner", "warn")


def last_move(event: Dealt | Drew | Dumped | Kept | RanOut | Redealt | Reshuffled | Won) -> Line | None:
    match event:
        case Dealt():
            return None
        case Dumped():
            return _tight(group_line(event.cards))
        case Drew() | Kept():
            return inked("drew" if isinstance(event, Drew) else "kept", "dim")
        case Won():
            return inked("★ won", "accent")
    return ()


def chart(match: Match, look: Look) -> Chart:
    winners = stats.round_winners(match.events())
    marks = {seat: ["●" if seat == winner else "·" for winner in winners] for seat in range(len(match.seats))}
    return Chart("rounds", "round", marks, "blacks dumped", stats.blacks_dumped(match.events()))
