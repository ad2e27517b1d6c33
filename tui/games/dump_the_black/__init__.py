"""Dump the Black, on screen."""

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from rules.messages import msg, plural
from tui.app.game_ui import GameUI, Length
from tui.games.dump_the_black import words
from tui.games.dump_the_black.lesson import lesson
from tui.words.phrases import facts

UI = GameUI(
    game=GAME,
    blurb=msg("Add up red cards to dump your black ones. Five reds win."),
    audience=facts(msg("2-8 players"), msg("age 6 and up")),
    rules=words.RULES,
    log_line=words.log_line,
    last_move=words.last_move,
    begins_round=words.begins_round,
    cards=parse_cards("9S 4H 5D"),
    move_text=words.move_text,
    buttons=words.BUTTONS,
    verdict_aside=lambda verdict: words.chances_in_review(verdict.choices) if verdict.better else "",
    length=words.length,
    rule_summaries=words.RULE_SUMMARIES,
    rule_meanings=words.MEANINGS,
    handicap=lambda reds: plural("{count} red", "{count} reds", int(reds)),
    long_game=Length(GAME.setting("rounds"), "8"),
    solo_game=Length(GAME.setting("rounds"), "2"),
    childs_handicap="3",
    scorecard=words.scorecard,
    lesson=lesson,
    awards=words.AWARDS,
)
