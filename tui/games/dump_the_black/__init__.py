"""Dump the Black, on screen. Its screens and lesson are imported when first needed, so that the lobby is up sooner."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from rules.messages import msg, plural
from tui.games.dump_the_black import words
from tui.presenters.game_ui import Activity, GameUI, LongGame, Screens
from tui.words.phrases import facts

if TYPE_CHECKING:
    from tui.screens.base import CardScreen
    from tui.tables.lesson import Chapter


def _screens() -> Screens:
    from tui.games.dump_the_black.review_screen import DumpReview
    from tui.games.dump_the_black.table_screen import DumpTable

    return Screens(DumpTable, DumpReview)


def _lesson(bot: str) -> tuple[Chapter, ...]:
    from tui.games.dump_the_black.lesson import lesson

    return lesson(bot)


def _sums_screen() -> type[CardScreen]:
    from tui.games.dump_the_black.sums.screen import SumsScreen

    return SumsScreen


def _sums_report(notes: object) -> dict[str, Any]:
    from tui.games.dump_the_black.sums.tutor import report

    return report(notes)


def _note_mergers() -> Mapping[str, Callable[[object, object], object]]:
    from tui.games.dump_the_black.sums.merging import NOTE_MERGERS

    return NOTE_MERGERS


def _study_screen() -> type[CardScreen]:
    from tui.games.dump_the_black.study.screen import StudyScreen

    return StudyScreen


UI = GameUI(
    game=GAME,
    blurb=msg("Add up red cards to dump your black ones. Five reds win."),
    audience=facts(msg("2-8 players"), msg("age 6 and up")),
    rules=words.RULES,
    screens=_screens,
    log_line=words.log_line,
    last_move=words.last_move,
    cards=parse_cards("9S 4H 5D"),
    move_text=words.move_text,
    buttons=words.BUTTONS,
    verdict_aside=lambda verdict: words.chances_in_review(verdict.choices) if verdict.better else "",
    length=words.length,
    rule_summaries=words.RULE_SUMMARIES,
    handicap=lambda reds: plural("{count} red", "{count} reds", int(reds)),
    long_game=LongGame(GAME.setting("rounds"), "8"),
    scorecard=words.scorecard,
    lesson=_lesson,
    note_mergers=_note_mergers,
    activities=(
        Activity("sums", msg("Sums"), msg("learn to add"), screen=_sums_screen, report=_sums_report),
        Activity("puzzles", msg("Puzzles"), msg("from your own mistakes"), screen=_study_screen),
    ),
)
