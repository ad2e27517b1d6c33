"""Dump the Black, on screen."""

from typing import Any

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from tui.games.dump_the_black import words
from tui.games.dump_the_black.lesson import LESSON
from tui.screens.base import CardScreen
from tui.screens.kit import Kit, LongGame, Room, Screens


def _screens() -> Screens:
    from tui.games.dump_the_black.review import DumpReview
    from tui.games.dump_the_black.table import DumpTable

    return Screens(DumpTable, DumpReview)


def _sums() -> type[CardScreen]:
    from tui.games.dump_the_black.sums.screen import SumsScreen

    return SumsScreen


def _progress(notes: object) -> dict[str, Any]:
    from tui.games.dump_the_black.sums.tutor import report

    return report(notes)


def _study() -> type[CardScreen]:
    from tui.games.dump_the_black.study.screen import StudyScreen

    return StudyScreen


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
    verdict_aside=lambda verdict: words.chances_line(verdict.choices) if verdict.better else (),
    length=lambda rounds: "one round" if rounds == "1" else f"first to {rounds}",
    long_game=LongGame(GAME.setting("rounds"), "8"),
    chart=words.chart,
    lesson=LESSON,
    rooms=(
        Room("a", "Sums", "learn to add", _sums, _progress),
        Room("z", "Puzzles", "from your own mistakes", _study),
    ),
)
