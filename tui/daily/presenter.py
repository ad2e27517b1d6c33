"""What is said of today's deal: in the lobby, and once it is over."""

from collections import defaultdict
from collections.abc import Sequence

from rules.dump_the_black.coach import CLEAR_LEAD, TurnVerdict, skill
from rules.messages import msg, plural
from tui.app.presenter import passage, rows, title
from tui.daily.tries import Tries, score_in_words
from tui.games.dump_the_black.skill import in_words
from tui.store.games import Try
from tui.values import Banner, Column, Heading, Moment, Rows, Shout, Values
from tui.words.phrases import (
    Day,
    Text,
    Typed,
    accent,
    by_input,
    by_renderer,
    by_window,
    dim,
    facts,
    spaced,
    strong,
)

_SQUARES = ("🟩", "🟨", "🟥")
_MARKS = ("+", "~", "x")
# From this many on, the time is given in hours.
_MINUTES_TOLD = 90


def _skill(attempt: Try) -> int | None:
    return skill(attempt.daily.choices, attempt.daily.given_away)


def _skill_in_short(attempt: Try) -> Text:
    figure = _skill(attempt)
    return "" if figure is None else msg("skill {figure}", figure=figure)


def lines_to_share(attempt: Try, verdicts: Sequence[TurnVerdict], *, has_colour: bool) -> tuple[Text, ...]:
    """A square for each choice, and a row for each round. They name no card, no move and no server."""
    best, near, poor = _SQUARES if has_colour else _MARKS
    grid: dict[int, str] = defaultdict(str)
    for verdict in verdicts:
        if len(verdict.choices) > 1:
            grid[verdict.round] += best if verdict.better is None else near if verdict.loss < CLEAR_LEAD else poor
    day, run, *_ = attempt.daily
    result = facts(
        spaced(msg("Card Table"), day),
        score_in_words(attempt),
        _skill_in_short(attempt),
        msg("day {day}", day=run) if run else "",
    )
    return result, *map(Typed, grid.values()), Typed(f"cardtable daily {day}")


def _others(results: list[tuple[str, Try]], cursor: int) -> Rows | None:
    if not results:
        return None

    def row(index: int) -> tuple[Text, ...]:
        name, attempt = results[index]
        return strong(name), score_in_words(attempt), dim(_skill_in_short(attempt))

    columns = (Column(msg("also played")), Column(), Column(gives_way=1))
    return rows(len(results), row, cursor=cursor, columns=columns, choosable=False)


def _next_deal(minutes_left: int | None) -> Text:
    if minutes_left is None:
        return msg("There is a new deal tomorrow.")
    if minutes_left < _MINUTES_TOLD:
        return plural("The next deal is in {count} minute.", "The next deal is in {count} minutes.", minutes_left)
    return plural("The next deal is in {count} hour.", "The next deal is in {count} hours.", round(minutes_left / 60))


def present(
    name: str,
    attempt: Try,
    to_share: tuple[Text, ...],
    others: list[tuple[str, Try]],
    cursor: int,
    *,
    minutes_left: int | None,
) -> Values:
    """`others` has the name and the finished try of everyone else on this server."""
    shout = msg("You won!") if attempt.won else msg("Good try")
    keys = by_window(full=msg("Press y to copy these lines for a friend."), short="")
    result, *picture = to_share
    return {
        "heading": Heading(
            title(msg("Today's deal") if attempt.daily.run else msg("Earlier deals"), attempt.daily.day)
        ),
        "banner": Banner((Shout(shout),), celebrating=attempt.won),
        "summary": passage(in_words(name, _skill(attempt)) or msg("The cards left you no choice to make.")),
        "share": passage(strong(result), *(by_renderer(drawn=strong(line), lines="") for line in picture)),
        "list": _others(others, cursor),
        "prompt": passage(dim(spaced(by_input(keys=keys, touch="", lines=""), _next_deal(minutes_left)))),
        "moment": Moment("celebration") if attempt.won else None,
    }


def present_earlier(days: list[str], tries: Tries, cursor: int, *, today: str) -> Values:
    def row(index: int) -> tuple[Text, ...]:
        attempt = tries.get(days[index])
        day = Day(days[index], today)
        if attempt and attempt.scores:
            return day, score_in_words(attempt), dim(_skill_in_short(attempt))
        return day, accent(msg("carry on")) if attempt and attempt.moves else dim(msg("not played")), ""

    return {
        "heading": Heading(title(msg("Earlier deals"))),
        "list": rows(len(days), row, cursor=cursor),
        "prompt": passage(dim(msg("Each can be played once. It does not count for your run of days."))),
    }
