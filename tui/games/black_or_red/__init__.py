"""Black or Red, on screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.black_or_red import GAME
from rules.cards import parse_cards
from rules.messages import msg
from tui.games.black_or_red import awards, rule_meanings, words
from tui.presenters.game_ui import GameUI, Screens
from tui.words.phrases import Percent, facts

if TYPE_CHECKING:
    from tui.tables.teaching import Chapter


def _screens() -> Screens:
    from tui.games.black_or_red.screens import GuessReview, GuessTable

    return Screens(GuessTable, GuessReview)


def _lesson(bot: str) -> tuple[Chapter, ...]:
    from tui.games.black_or_red.lesson import lesson

    return lesson(bot)


UI = GameUI(
    game=GAME,
    blurb=msg("Call three colours in a row, then pass the stack or push your luck."),
    audience=facts(msg("1-12 players"), msg("party game")),
    rules=words.RULES,
    rules_for_adults=(msg("Any drink will do, and the cap in Rules limits what one miss can cost."),),
    screens=_screens,
    log_line=words.log_line,
    last_move=words.last_move,
    cards=parse_cards("KC QH JS"),
    move_text=lambda move: words.VERBS.get(move.verb, str(move)),
    buttons=words.BUTTONS,
    verdict_lead=lambda verdict: msg("A {chance} chance.", chance=Percent(verdict.odds)),
    length=words.length,
    rule_summaries=words.RULE_SUMMARIES,
    rule_meanings=rule_meanings.MEANINGS,
    scorecard=words.scorecard,
    lesson=_lesson,
    penalty=words.SIPS,
    awards=awards.AWARDS,
    forecast=words.in_prospect,
)
