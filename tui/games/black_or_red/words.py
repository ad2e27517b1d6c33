"""Black or Red in words."""

from rules.black_or_red import stats
from rules.black_or_red.events import Missed, NewDealer, Passed, Reshuffled, Right, Stopped, called_red
from tui.core.text import counted
from tui.screens.kit import Chart
from tui.tables.match import Match
from tui.widgets.line import Line, chips, inked
from tui.widgets.look import Look

SIP = "sip"
RULES = (
    "Call the colour of the next card. If you are right, it joins the stack and your streak grows.",
    "A miss costs one {point} for each card in the stack, plus one. The stack goes, and so does your streak.",
    "With a streak of three you may pass, or guess on. The next player inherits the stack, but needs a streak "
    "of their own. When all have had their turns, fewest {point}s wins.",
)


def call(guess: Right | Missed) -> str:
    return "red" if called_red(guess) else "black"


def log_line(event: Missed | NewDealer | Passed | Reshuffled | Right | Stopped, name: str) -> Line:
    match event:
        case Right():
            return inked(f"{name}: {call(event)} ") + inked("✓ ", "good") + chips(event.cards)
        case Missed():
            cost = inked(f" +{event.cost}", "warn")
            return inked(f"{name}: {call(event)} ") + inked("✗ ", "warn") + chips(event.cards) + cost
        case Passed():
            return inked(f"{name} passed {counted(event.stack, 'card')}", "accent")
        case Reshuffled():
            return inked(f"{counted(event.pile, 'card')} reshuffled", "dim")
        case NewDealer():
            return inked(f"{name} deals now", "dim")
        case Stopped():
            return inked("The game was stopped", "accent")


def last_move(event: Missed | NewDealer | Passed | Reshuffled | Right | Stopped) -> Line:
    match event:
        case Right():
            return inked("✓ ", "good") + chips(event.cards)
        case Missed():
            return inked("✗ ", "warn") + chips(event.cards) + inked(f" +{event.cost}", "warn")
        case Passed():
            return inked(f"passed {event.stack}", "dim")
    return ()


def shared_unit(match: Match, look: Look) -> str:
    """The heading over everyone's penalties."""
    counting = {look.family or seat.points for seat in match.seats if not seat.bot} or {look.family}
    return "score" if len(counting) > 1 else "points" if True in counting else f"{SIP}s"


def chart(match: Match, look: Look) -> Chart:
    costs = stats.turn_costs(match.events(), ("miss", "passes") in match.setup.settings)
    marks, unit = {seat: [str(cost or "·") for cost in row] for seat, row in costs.items()}, shared_unit(match, look)
    how = "with the lowest score" if unit == "score" else f"with the fewest {unit}"
    return Chart(unit, "turn", marks, "best streak", stats.best_streaks(match.events()), how)
