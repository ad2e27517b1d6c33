"""Moments in time, as things to say."""

from datetime import date

from tui.words.phrases import Day


def day(moment: float, now: float) -> Day | str:
    """The day of a timestamp. It is "" for one that no calendar has, as a damaged store may hold."""
    try:
        then = date.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return ""
    return Day(date=then.isoformat(), today=date.fromtimestamp(now).isoformat())
