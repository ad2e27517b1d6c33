"""One figure for how well someone played. Each choice is judged on what they could see, so luck does not count."""

from collections.abc import Iterator, Sequence
from typing import cast

from rules.dump_the_black.coach import SKILL_OF_BOTS, TurnVerdict, judge, skill
from rules.dump_the_black.state import State
from rules.game import Seating
from rules.messages import msg
from tui.core.slices import in_slices
from tui.tables.match import Match
from tui.words.phrases import Text, by_window, strong


def _own_verdicts(match: Match, seat: int) -> Iterator[TurnVerdict | None]:
    """One item for each move, so that the work can be done in slices. It is None unless they chose the move."""
    for number, (move, (state, _)) in enumerate(zip(match.moves, match.record().play(), strict=False)):
        is_theirs = state.to_act == seat and not isinstance(move, Seating) and not match.stood_in(number)
        # A learner who has made the cards add up has done what was asked.
        is_excused = match.seats[seat].learner and move.cards
        yield judge(cast(State, state), move, number, graphed=False) if is_theirs and not is_excused else None


async def verdicts_of(match: Match, seat: int) -> list[TurnVerdict]:
    return [verdict for verdict in await in_slices(_own_verdicts(match, seat)) if verdict]


def skill_in(verdicts: Sequence[TurnVerdict]) -> int | None:
    """It is None for someone who never had a choice."""
    return skill(sum(len(each.choices) > 1 for each in verdicts), sum(each.loss for each in verdicts))


def among_the_bots(figure: int) -> Text:
    easy, normal, hard = SKILL_OF_BOTS.values()
    if figure >= hard:
        return msg("level with the hard bot")
    if figure >= normal:
        return msg("between the normal bot's {normal} and the hard bot's {hard}", normal=normal, hard=hard)
    if figure >= easy:
        return msg("between the easy bot's {easy} and the normal bot's {normal}", easy=easy, normal=normal)
    return msg("below the easy bot's {easy}", easy=easy)


def in_words(name: str, figure: int | None) -> Text:
    if figure is None:
        return ""
    in_short = msg("skill {figure}", figure=strong(figure))
    in_full = msg("{name}'s skill: {figure}, {place}.", name=name, figure=strong(figure), place=among_the_bots(figure))
    return by_window(full=in_full, short=msg("{label}: {detail}", label=name, detail=in_short))
