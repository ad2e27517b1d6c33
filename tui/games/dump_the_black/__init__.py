"""Dump the Black, on screen."""

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from tui.games.dump_the_black import words
from tui.games.dump_the_black.lesson import LESSON
from tui.screens.kit import Kit, LongGame, Screens


def _screens() -> Screens:
    from tui.games.dump_the_black.review import DumpReview
    from tui.games.dump_the_black.table import DumpTable

    return Screens(DumpTable, DumpReview)


KIT = Kit(
    GAME,
    blurb="Add up red cards to dump your black ones. Five reds win.",
    audience="2-8 players · age 6 and up",
    rules=words.RULES,
    screens=_screens,
    log_line=words.log_line,
    last_move=words.last_move,
    cards=parse_cards("9S 4H 5D"),
    move_line=words.move_line,
    length=lambda rounds: "one round" if rounds == "1" else f"first to {rounds}",
    long_game=LongGame(GAME.setting("rounds"), "8"),
    chart=words.chart,
    lesson=LESSON,
)
