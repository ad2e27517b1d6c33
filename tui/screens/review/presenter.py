"""The coach's review of a game: the moves that mattered most. Each game adds a picture of its own."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Generic, TypeVar

from rules.game import Verdict
from rules.messages import msg
from tui.app.game_ui import ui_of
from tui.app.presenter import passage, rows, title, verdict_lines
from tui.tables.match import Match
from tui.values import Column, Heading, Passage, Values
from tui.words.phrases import Text, accent, by_renderer, by_window, dim, good

GameVerdict = TypeVar("GameVerdict", bound=Verdict)

_MOST_MISTAKES = 5
_MOST_REMARKS = 2


@dataclass(frozen=True)
class ReviewStyle(Generic[GameVerdict]):
    """What a game decides about its review."""

    # A move, and what it gave away.
    cells: Callable[[GameVerdict], tuple[Text, Text]]
    # A sentence on how one seat played, given its verdicts, such as that its loss was luck; or "".
    remark: Callable[[Match, int, list[GameVerdict]], Text]
    # A mistake that gave away less than this is not worth a row.
    least_loss: float = 0.0


@dataclass(frozen=True)
class Review(Generic[GameVerdict]):
    match: Match
    style: ReviewStyle[GameVerdict]
    verdicts: list[GameVerdict]
    # The worst mistakes.
    listed: list[GameVerdict]
    remarks: Sequence[Text]


def review_of(
    match: Match, verdicts: list[GameVerdict], style: ReviewStyle[GameVerdict], *, own_seats: Collection[int]
) -> Review[GameVerdict]:
    people = [index for index, seat in enumerate(match.seats) if not seat.bot]
    mistakes = [verdict for verdict in verdicts if verdict.better and verdict.loss >= style.least_loss]
    if people:
        mistakes = [each for each in mistakes if each.seat in people and not match.stood_in(each.number)]
    # A learner plays what is pointed at, and is never told that it was a mistake.
    mistakes = [each for each in mistakes if not match.seats[each.seat].learner]
    worst = nlargest(_MOST_MISTAKES, mistakes, key=lambda verdict: verdict.loss)

    remarks = []
    # The viewer's own come first.
    for seat in sorted(people, key=lambda seat: seat not in own_seats):
        if match.had_take_backs and not match.seats[seat].learner:
            # With misses taken back, nothing can be put down to luck.
            continue
        if remark := style.remark(match, seat, [verdict for verdict in verdicts if verdict.seat == seat]):
            remarks.append(good(remark))
    if match.had_take_backs:
        remarks.append(dim(msg("Moves were taken back, so luck cannot be told from skill.")))
    return Review(match, style, verdicts, listed=worst, remarks=remarks[:_MOST_REMARKS])


def present_thinking(match: Match) -> Values:
    return {
        "heading": Heading(title(msg("Review"), ui_of(match.game).title)),
        "prompt": passage(msg("The coach is going through the game…")),
    }


def present(review: Review[GameVerdict], cursor: int, *, picture_title: Text) -> Values:
    ui = ui_of(review.match.game)
    lines = verdict_lines(ui, review.listed[cursor]) if review.listed else []
    return {
        "heading": Heading(title(msg("Review"), ui.title), aside=by_renderer(drawn=dim(picture_title), lines="")),
        "caption": _caption(review),
        "list": rows(
            len(review.listed),
            lambda index: _row(review, index),
            cursor=cursor,
            columns=(Column(), Column(gives_way=1)),
        ),
        "prompt": passage(*lines),
    }


def _caption(review: Review[GameVerdict]) -> Passage:
    # With little room, only the first remark is made.
    remarks = [*review.remarks[:1], *(by_window(full=remark, short="") for remark in review.remarks[1:])]
    if review.listed:
        return passage(*remarks, accent(msg("The moves that mattered most")))
    if any(seat.learner for seat in review.match.seats) or review.match.had_take_backs:
        return passage(*remarks)
    return passage(*remarks, good(msg("The coach would have played just as well.")))


def _row(review: Review[GameVerdict], index: int) -> tuple[Text, ...]:
    verdict = review.listed[index]
    number = verdict.number + 1
    name = review.match.seats[verdict.seat].name
    return by_window(full=msg("move {number}", number=number), short=number), name, *review.style.cells(verdict)
