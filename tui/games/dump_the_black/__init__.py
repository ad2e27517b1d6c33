"""Dump the Black, on screen. Its screens and lesson are imported when first needed, so that the lobby is up sooner."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from rules.messages import msg, plural
from tui.games.dump_the_black import awards, rule_meanings, words
from tui.games.dump_the_black.daily import tries
from tui.games.dump_the_black.daily.presenter import in_the_lobby
from tui.presenters.game_ui import Activity, GameUI, Length, Screens
from tui.words.phrases import Text, facts

if TYPE_CHECKING:
    from tui.people.person import Person
    from tui.screens.base import CardScreen
    from tui.session.session import Session
    from tui.store import Store
    from tui.tables.chair import Chair
    from tui.tables.teaching import Chapter


def _screens() -> Screens:
    from tui.games.dump_the_black.daily.screens import DailyTable
    from tui.games.dump_the_black.review_screen import DumpReview
    from tui.games.dump_the_black.study.table import PuzzleTable
    from tui.games.dump_the_black.table_screen import DumpTable

    return Screens(DumpTable, DumpReview, occasions={"daily": DailyTable, "puzzles": PuzzleTable})


def _lesson(bot: str) -> tuple[Chapter, ...]:
    from tui.games.dump_the_black.lesson import lesson

    return lesson(bot)


def _sums_screen() -> type[CardScreen]:
    from tui.games.dump_the_black.sums.screen import SumsScreen

    return SumsScreen


def _sums_report(store: Store, person: Person) -> dict[str, Any]:
    from tui.games.dump_the_black.sums.progress import progress_of
    from tui.games.dump_the_black.sums.tutor import report

    return report(progress_of(store, person))


def _study_screen() -> type[CardScreen]:
    from tui.games.dump_the_black.study.screen import StudyScreen

    return StudyScreen


async def _puzzles(session: Session) -> Chair:
    from tui.games.dump_the_black.study.puzzles import chair_at_puzzles

    return await chair_at_puzzles(session)


def _daily_result() -> type[CardScreen]:
    from tui.games.dump_the_black.daily.screens import DailyResultScreen

    return DailyResultScreen


async def _daily_table(session: Session) -> Chair | None:
    from tui.games.dump_the_black.daily.table import todays_chair

    return todays_chair(session)


def _daily_detail(session: Session) -> Text:
    return in_the_lobby(tries.tries_of(session.store, session.player), session.store.today)


def _daily_is_under_way(session: Session) -> bool:
    attempt = tries.tries_of(session.store, session.player).get(session.store.today)
    return attempt is not None and attempt.moves > 0 and attempt.scores is None


UI = GameUI(
    game=GAME,
    blurb=msg("Add up red cards to dump your black ones. Five reds win."),
    audience=facts(msg("2-8 players"), msg("age 6 and up")),
    rules=words.RULES,
    screens=_screens,
    log_line=words.log_line,
    last_move=words.last_move,
    begins_round=words.begins_round,
    cards=parse_cards("9S 4H 5D"),
    move_text=words.move_text,
    buttons=words.BUTTONS,
    verdict_aside=lambda verdict: words.chances_in_review(verdict.choices) if verdict.better else "",
    length=words.length,
    rule_summaries=words.RULE_SUMMARIES,
    rule_meanings=rule_meanings.MEANINGS,
    handicap=lambda reds: plural("{count} red", "{count} reds", int(reds)),
    long_game=Length(GAME.setting("rounds"), "8"),
    solo_game=Length(GAME.setting("rounds"), "2"),
    childs_handicap="3",
    scorecard=words.scorecard,
    lesson=_lesson,
    awards=awards.AWARDS,
    activities=(
        Activity("sums", screen=_sums_screen, report=_sums_report),
        Activity(
            "puzzles", screen=_study_screen, table=_puzzles, meanwhile=msg("The coach is going through your games…")
        ),
        Activity(
            "daily", screen=_daily_result, table=_daily_table, detail=_daily_detail, is_under_way=_daily_is_under_way
        ),
    ),
)
