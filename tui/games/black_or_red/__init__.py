"""Black or Red, on screen."""

from rules.black_or_red import GAME
from rules.cards import parse_cards
from rules.messages import msg
from tui.app.game_ui import GameUI
from tui.games.black_or_red import words
from tui.games.black_or_red.lesson import lesson
from tui.words.phrases import Percent, facts

UI = GameUI(
    game=GAME,
    blurb=msg("Call three colours in a row, then pass the stack or push your luck."),
    audience=facts(msg("1-12 players"), msg("party game")),
    rules=words.RULES,
    rules_for_adults=(msg("Any drink will do, and the cap in Rules limits what one miss can cost."),),
    log_line=words.log_line,
    by_ear=words.by_ear,
    last_move=words.last_move,
    lengths=("1", "2", "3", "endless"),
    cards=parse_cards("KC QH JS"),
    move_text=lambda move: words.VERBS.get(move.verb, str(move)),
    buttons=words.BUTTONS,
    verdict_lead=lambda verdict: msg("A {chance} chance.", chance=Percent(verdict.odds)),
    length=words.length,
    rule_summaries=words.RULE_SUMMARIES,
    rule_meanings=words.MEANINGS,
    scorecard=words.scorecard,
    lesson=lesson,
    penalty=words.SIPS,
    awards=words.AWARDS,
    forecast=words.in_prospect,
)
