"""Black or Red, on screen."""

from rules.black_or_red import GAME
from rules.cards import parse_cards
from tui.core.text import counted
from tui.games.black_or_red import words
from tui.games.black_or_red.lesson import LESSON
from tui.screens.kit import Kit, Screens
from tui.widgets.line import inked


def _screens() -> Screens:
    from tui.games.black_or_red.review import GuessReview
    from tui.games.black_or_red.table import GuessTable

    return Screens(GuessTable, GuessReview)


KIT = Kit(
    GAME,
    blurb="Call three colours in a row, then pass the stack or push your luck.",
    audience="1-12 players · party game",
    rules=words.RULES,
    screens=_screens,
    log_line=words.log_line,
    last_move=words.last_move,
    cards=parse_cards("KC QH JS"),
    verdict_line=lambda verdict: inked(f"A {verdict.odds:.0%} chance. "),
    length=lambda turns: f"{counted(int(turns), 'turn')} each" if turns.isdigit() else turns,
    chart=words.chart,
    lesson=LESSON,
    penalty=words.SIP,
    aside="Any drink will do, and the cap in Rules limits what one miss can cost.",
)
