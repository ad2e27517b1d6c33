"""What is said of today's deal: in the lobby, and once it is over."""

from rules.messages import msg, plural
from tui.app.presenter import passage, rows, title
from tui.daily.tries import Tries, day_to_play, run_before
from tui.store.games import Try
from tui.values import Banner, Column, Heading, Moment, Rows, Shout, Values
from tui.words.phrases import Percent, Text, accent, by_input, by_window, dim, facts, good, spaced, strong


def _run(days: int) -> Text:
    return plural("played {count} day in a row", "played {count} days in a row", days)


def _score(attempt: Try) -> Text:
    assert attempt.scores
    own, bots = attempt.scores
    if attempt.won:
        return msg("won {own}-{bots}", own=own, bots=bots)
    return msg("lost {own}-{bots}", own=own, bots=bots)


def _best_choices(attempt: Try) -> Text:
    return msg("{best} of {choices}", best=attempt.daily.best_choices, choices=attempt.daily.choices)


def in_the_lobby(tries: Tries, today: str) -> Text:
    day = day_to_play(tries, today)
    attempt = tries.get(day)
    if attempt and attempt.scores:
        return facts(msg("done: {score}", score=_score(attempt)), by_window(full=_run(attempt.daily.run), short=""))
    if attempt and attempt.moves:
        return accent(msg("carry on"))
    if run := run_before(tries, day):
        return by_window(full=facts(_run(run), accent(msg("keep it going"))), short=msg("day {day}", day=run + 1))
    return by_window(full=msg("the same cards for everyone"), short=msg("new each day"))


def lines_to_share(day: str, attempt: Try) -> tuple[Text, Text, Text]:
    """They name no card and no move."""
    return (
        msg("Card Table daily {day}", day=day),
        msg("I {score} against the hard bot", score=_score(attempt)),
        msg("{best} best moves, day {day} of my run", best=_best_choices(attempt), day=attempt.daily.run),
    )


def _how_well(attempt: Try) -> Text:
    if not attempt.daily.choices:
        return msg("The cards left you no choice to make.")
    if attempt.daily.best_choices == attempt.daily.choices:
        return good(msg("The coach knew no better at any of your choices."))
    return msg(
        "You found the best move {best} times. Each of the others cost {chance} of your chance to win, on average.",
        best=strong(_best_choices(attempt)),
        chance=Percent(attempt.daily.given_away / (attempt.daily.choices - attempt.daily.best_choices)),
    )


def _others(results: list[tuple[str, Try]], cursor: int) -> Rows | None:
    if not results:
        return None

    def row(index: int) -> tuple[Text, ...]:
        name, attempt = results[index]
        return strong(name), _score(attempt), _best_choices(attempt), dim(attempt.daily.run)

    columns = (
        Column(msg("also today")),
        Column(),
        Column(msg("best move"), align="right", gives_way=2),
        Column(msg("days"), align="right", gives_way=1),
    )
    return rows(len(results), row, cursor=cursor, columns=columns, choosable=False)


def best_first(results: list[tuple[str, Try]]) -> list[tuple[str, Try]]:
    return sorted(results, key=lambda result: (not result[1].won, result[1].daily.given_away))


def present(day: str, attempt: Try, others: list[tuple[str, Try]], cursor: int) -> Values:
    """`others` has the name and the finished try of everyone else on this server."""
    shout = msg("You won!") if attempt.won else msg("Good try")
    copying = by_input(keys=by_window(full=msg("Press y to copy these lines for a friend."), short=""), touch="")
    return {
        "heading": Heading(title(msg("Today's deal"), day)),
        "banner": Banner(
            (Shout(shout),), accent(facts(_score(attempt), _run(attempt.daily.run))), celebrating=attempt.won
        ),
        "summary": passage(_how_well(attempt)),
        "share": passage(*map(strong, lines_to_share(day, attempt))),
        "list": _others(others, cursor),
        "prompt": passage(dim(spaced(copying, msg("There is a new deal tomorrow.")))),
        "moment": Moment("celebration") if attempt.won else None,
    }
