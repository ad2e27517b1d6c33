"""What a parent reads about a child's progress."""

from rules.messages import Message, msg, plural
from tui.games.dump_the_black.sums.hands import FACTS, LEVELS, fact_name, facts_up_to
from tui.games.dump_the_black.sums.progress import Progress
from tui.games.dump_the_black.sums.tutor import to_practise
from tui.presenters.common import passage, rows, title
from tui.values import Chart, Heading, Point, Series, Values
from tui.words.phrases import (
    Day,
    Dial,
    Joined,
    Mark,
    Text,
    accent,
    by_renderer,
    by_window,
    commas,
    dim,
    good,
    spaced,
)

_MARKS = {"new": Mark.EMPTY, "learning": Mark.HALF, "known": Mark.FULL}
_DAYS_SHOWN = 7


def present_progress(name: str, progress: Progress, *, today: str) -> Values:
    hands = plural("{count} hand", "{count} hands", progress.hands)
    next_facts = spaced(msg("Next:"), accent(_next_facts(progress)))
    level_name = Message(LEVELS[progress.level])
    level = msg("{label}: {detail}", label=progress.level if progress.pinned else msg("auto"), detail=level_name)
    days = list(reversed(progress.days.items()))[:_DAYS_SHOWN]
    no_hands = () if days else ("", dim(msg("No hands yet.")))
    return {
        "heading": Heading(title(msg("Progress"), name), aside=dim(hands)),
        "grid": _grid(progress),
        "summary": passage(_legend(progress), "", next_facts, *no_hands),
        "days": rows(len(days), lambda index: _day_row(*days[index], today=today), cursor=None, choosable=False),
        "prompt": passage(spaced(by_window(full=msg("Level"), short=""), Dial(level))),
    }


def _next_facts(progress: Progress) -> Text:
    """Those to practise that this level deals."""
    dealt = facts_up_to(progress.level)
    if not dealt:
        return msg("matching numbers")
    names = [fact_name(fact) for fact in to_practise(progress) if fact in dealt]
    return Joined(tuple(names[:4]), separator="  ") if names else msg("all known here")


def _grid(progress: Progress) -> Chart:
    numbers = range(1, 11)
    series = []
    for row in numbers:
        points = []
        for column in numbers:
            status = progress.of((min(row, column), max(row, column))).status
            points.append(Point(row + column, label="" if status == "new" else row + column, mark=_MARKS[status]))
        series.append(Series(row, tuple(points)))
    learning = [fact_name(fact) for fact in FACTS if progress.of(fact).status == "learning"]
    description = msg("Being learnt: {facts}", facts=commas(*learning)) if learning else msg("Being learnt: none")
    return Chart("grid", tuple(series), title="+", description=description)


def _legend(progress: Progress) -> Text:
    statuses = [progress.of(fact).status for fact in FACTS]
    marks = {status: by_renderer(drawn=mark, lines="") for status, mark in _MARKS.items()}
    return spaced(
        dim(msg("{mark}{facts} new", mark=marks["new"], facts=statuses.count("new"))),
        accent(msg("{mark}{facts} learning", mark=marks["learning"], facts=statuses.count("learning"))),
        good(msg("{mark}{facts} known", mark=marks["known"], facts=statuses.count("known"))),
    )


def _day_row(day: str, counts: tuple[int, int], *, today: str) -> tuple[Text, ...]:
    done, right = counts
    return dim(Day(day, today, with_year=False)), msg("{right} of {done} first try", right=right, done=done)
