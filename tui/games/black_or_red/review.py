"""What the review of Black or Red says, under a table of luck and skill."""

from rules.black_or_red.coach import GuessVerdict
from rules.messages import msg
from tui.app.presenter import rows
from tui.games.black_or_red.words import VERBS, unit
from tui.screens.review import presenter as shared
from tui.tables.match import Match
from tui.values import Column, Rows, Values
from tui.words.phrases import Decimal, Mark, Percent, Text, by_renderer, by_window, good, spaced, strong, warn

# A smaller risk than this, in expected score, was as good as a coin flip.
_NOTICEABLE = 0.2


def _cells(verdict: GuessVerdict) -> tuple[Text, Text]:
    mark = good(Mark.RIGHT) if verdict.right else warn(Mark.WRONG)
    guess = spaced(
        VERBS[verdict.move.verb], by_renderer(drawn=mark, lines=msg("was right") if verdict.right else msg("was wrong"))
    )
    chance = Percent(verdict.odds)
    risk = Decimal(verdict.loss)
    full = msg("{chance}, risked {risk} more", chance=chance, risk=risk)
    return guess, warn(by_window(full=full, short=msg("{chance}, +{risk}", chance=chance, risk=risk)))


def _remark(match: Match, seat: int, own: list[GuessVerdict]) -> Text:
    state = match.state
    has_lost = state.winners and seat not in state.winners and seat in match.game.contenders(state)
    if not (own and has_lost):
        return ""
    margin = state.scores[seat] - state.scores[state.winners[0]]
    avoidable = sum(verdict.loss for verdict in own)
    if avoidable >= margin / 3:
        return ""
    return msg(
        "{name} lost by luck: {margin} behind, and {avoidable} was avoidable.",
        name=match.seats[seat].name,
        margin=margin,
        avoidable=Decimal(avoidable),
    )


STYLE = shared.ReviewStyle(_cells, _remark, least_loss=_NOTICEABLE)


def luck_table(review: shared.Review[GuessVerdict]) -> Rows:
    match = review.match
    ranking = match.game.ranking(match.state)
    columns = (
        Column(is_large=True),
        Column(unit(match), align="right", is_large=True),
        Column(msg("expected"), align="right", gives_way=1),
        Column(msg("luck"), align="right", is_large=True),
        Column(msg("avoidable"), align="right"),
    )
    return rows(
        len(ranking),
        lambda index: _luck_row(review, ranking[index]),
        cursor=None,
        columns=columns,
        choosable=False,
    )


def _luck_row(review: shared.Review[GuessVerdict], seat: int) -> tuple[Text, ...]:
    own = [verdict for verdict in review.verdicts if verdict.seat == seat]
    expected = sum((1 - verdict.odds) * verdict.cost for verdict in own)
    taken = review.match.state.scores[seat]
    luck = Decimal(expected - taken, signed=True)
    return (
        strong(review.match.seats[seat].name),
        taken,
        Decimal(expected),
        good(luck) if expected >= taken else warn(luck),
        Decimal(sum(verdict.loss for verdict in own)),
    )


def present(review: shared.Review[GuessVerdict], cursor: int, *, luck: Rows) -> Values:
    """`luck` is the review's `luck_table`, which is too slow to make again for each key."""
    return {"luck": luck} | shared.present(review, cursor, picture_title=msg("luck and skill"))
