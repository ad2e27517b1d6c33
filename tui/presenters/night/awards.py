"""Awards. Each goes only to someone who really holds that record, and they are spread as widely as that allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.messages import msg, plural
from tui.presenters.game_ui import GAME_UIS
from tui.tables.config import Seat
from tui.tables.tonight import Tally
from tui.words.phrases import Text

_MOST_AWARDS = 8
# Someone gets a second award only while there are fewer than this.
_ENOUGH_AWARDS = 4
_LEAST_RUN_OF_CALLS = 2


class Prize(NamedTuple):
    title: Text
    winner: Seat
    detail: Text


class _Claim(NamedTuple):
    # The greater wins.
    mark: tuple[int, ...]
    prize: Prize


def _claims(tally: Tally) -> Iterator[_Claim]:
    seat = tally.seat
    calls = tally.calls
    marks = dict(tally.highlights)
    if calls.right:
        detail = msg("{right} of {made}", right=calls.right, made=calls.made)
        yield _Claim((calls.right, -calls.made), Prize(msg("Best caller"), seat, detail))
    for ui in GAME_UIS.values():
        for kind, award in ui.awards.items():
            if kind in marks:
                yield _Claim((marks[kind],), Prize(award.title, seat, award.detail(marks[kind])))
    if calls.best_streak >= _LEAST_RUN_OF_CALLS:
        detail = plural("{count} call in a row", "{count} calls in a row", calls.best_streak)
        yield _Claim((calls.best_streak,), Prize(msg("Hottest run"), seat, detail))
    if calls.made:
        detail = plural("{count} call", "{count} calls", calls.made)
        yield _Claim((calls.made,), Prize(msg("Keenest caller"), seat, detail))


def _holders(tallies: Sequence[Tally]) -> list[list[Prize]]:
    """For each award, everyone who shares the record."""
    by_title: dict[Text, list[_Claim]] = {}
    for tally in tallies:
        if not tally.seat.bot:
            for claim in _claims(tally):
                by_title.setdefault(claim.prize.title, []).append(claim)
    holders = []
    for claims in by_title.values():
        record = max(claim.mark for claim in claims)
        holders.append([claim.prize for claim in claims if claim.mark == record])
    return holders


def prizes(tallies: Sequence[Tally]) -> list[Prize]:
    given: dict[Text, Prize] = {}
    won: Counter[str] = Counter()
    # A record that is shared can wait, and go to whichever of its holders has nothing yet.
    awards = sorted(_holders(tallies), key=len)
    for most_each, most_in_all in ((1, _MOST_AWARDS), (2, _ENOUGH_AWARDS)):
        for holders in awards:
            prize = min(holders, key=lambda prize: won[prize.winner.player_id])
            winner = prize.winner.player_id
            if prize.title not in given and won[winner] < most_each and len(given) < most_in_all:
                given[prize.title] = prize
                won[winner] += 1
    return list(given.values())
