"""Dump the Black, on screen."""

from rules.cards import parse_cards
from rules.dump_the_black import GAME
from rules.messages import msg, plural
from tui.app.game_ui import GameUI, Length
from tui.games.dump_the_black import words
from tui.games.dump_the_black.lesson import lesson
from tui.tables.match import Match
from tui.words.phrases import Text, facts


async def _skill(match: Match, seat: int) -> Text:
    # The coach takes longer to load than the lobby may take to show.
    from tui.games.dump_the_black import skill

    return skill.in_words(match.seats[seat].name, skill.skill_in(await skill.verdicts_of(match, seat)))


UI = GameUI(
    game=GAME,
    blurb=msg("Add up red cards to dump your black ones. Five reds win."),
    audience=facts(msg("2-8 players"), msg("age 6 and up")),
    rules=words.RULES,
    log_line=words.log_line,
    by_ear=words.by_ear,
    last_move=words.last_move,
    begins_round=words.begins_round,
    only_begins_a_turn=words.only_begins_a_turn,
    skill=_skill,
    lengths=("1", "2", "3", "5", "8"),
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
