"""Adding up two people's notes, when they turn out to be one person."""

from typing import Any

from tui.games.dump_the_black.sums.progress import Knowledge, Progress


def merge_progress(source_notes: object, target_notes: object) -> dict[str, Any]:
    """Every count is added. The level is one that a parent chose, or else the higher."""
    source = Progress.from_json(source_notes)
    target = Progress.from_json(target_notes)
    leader = max(target, source, key=lambda each: (each.pinned, each.level))
    merged = Progress(hands=source.hands + target.hands, level=leader.level, pinned=leader.pinned, run=leader.run)

    earlier, later = sorted((source, target), key=lambda each: max(each.days, default=""))
    merged.facts = dict(earlier.facts)
    for fact, known in later.facts.items():
        merged.facts[fact] = _added_knowledge(earlier.of(fact), known, hands_before=earlier.hands)

    for day in sorted(source.days.keys() | target.days.keys()):
        source_done, source_right = source.days.get(day, (0, 0))
        target_done, target_right = target.days.get(day, (0, 0))
        merged.days[day] = (source_done + target_done, source_right + target_right)
    return merged.to_json()


def _added_knowledge(earlier: Knowledge, later: Knowledge, *, hands_before: int) -> Knowledge:
    """It is as if all the later tries had followed the earlier ones."""
    streak = later.streak
    if not later.misses:
        streak += earlier.streak
    return Knowledge(
        tries=earlier.tries + later.tries,
        right=earlier.right + later.right,
        helped=earlier.helped + later.helped,
        streak=streak,
        met_at=hands_before + later.met_at,
        missed_on=max(earlier.missed_on, later.missed_on),
    )
