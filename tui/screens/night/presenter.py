"""The end of the night: its podium, its awards, and each person's share of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.messages import Listed, msg, plural
from tui.app.game_ui import every_ui
from tui.app.presenter import passage, rows, title
from tui.screens.table import company
from tui.screens.table.company import avatar
from tui.screens.table.presenter import penalties
from tui.tables.config import Seat
from tui.tables.evening import Tally, Tonight
from tui.tables.view import Permission, TableView
from tui.values import Column, Heading, Moment, Passage, Podium, PodiumStep, Values
from tui.words.phrases import Joined, Text, accent, by_input, by_window, commas, dim, facts, strong, to_type

_STEPS = 3
_MOST_AWARDS = 8
# Someone gets a second award only while there are fewer than this.
_ENOUGH_AWARDS = 4
_LEAST_CALLS = 2
_PLACES_ON_THE_PODIUM = 3


class Placing(NamedTuple):
    place: int
    seat: Seat
    label: Text


def _merit(tally: Tally) -> tuple[int, int]:
    return tally.wins, tally.beaten


def places(tallies: Sequence[Tally]) -> list[tuple[int, Tally]]:
    """By wins, and then by how many players each has finished ahead of. Only a game with a winner counts."""
    if not any(tally.wins for tally in tallies):
        return []
    players = sorted((tally for tally in tallies if tally.games), key=_merit, reverse=True)
    merits = [_merit(tally) for tally in players]
    return [(1 + merits.index(_merit(tally)), tally) for tally in players]


def podium(view: TableView, placings: Sequence[Placing]) -> Podium | None:
    """Those who share a place share a step."""
    steps = []
    for place in range(1, _STEPS + 1):
        on_it = [placing for placing in placings if placing.place == place]
        if on_it:
            people = tuple(avatar(view, placing.seat.name) for placing in on_it)
            steps.append(PodiumStep(place, people, label=on_it[0].label))
    return Podium(tuple(steps)) if steps else None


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
    if calls.right >= _LEAST_CALLS:
        detail = msg("{right} of {made}", right=calls.right, made=calls.made)
        yield _Claim((calls.right, -calls.made), Prize(msg("Best caller"), seat, detail))
    for ui in every_ui():
        for kind, award in ui.awards.items():
            if marks.get(kind, 0) >= award.least:
                yield _Claim((marks[kind],), Prize(award.title, seat, award.detail(marks[kind])))
    if calls.best_streak >= _LEAST_CALLS:
        detail = plural("{count} call in a row", "{count} calls in a row", calls.best_streak)
        yield _Claim((calls.best_streak,), Prize(msg("Hottest run"), seat, detail))
    if calls.made >= _LEAST_CALLS:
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


def _wins(tally: Tally) -> Text:
    return plural("{count} win", "{count} wins", tally.wins)


def _figures(tally: Tally) -> list[Text]:
    played = plural("{wins} in {count} game", "{wins} in {count} games", tally.games, wins=_wins(tally))
    figures = [played if tally.games else "", *penalties(tally), company.count(tally.calls)]
    return figures if any(figures) else [msg("no game finished")]


def present(view: TableView, awards: list[Prize], *, cursor: int | None) -> Values:
    placings = [
        Placing(place, tally.seat, _wins(tally) if tally.wins else "") for place, tally in places(view.tonight.tallies)
    ]
    has_own_night = view.shared is not None and view.me is not None
    return {
        "heading": Heading(title(msg("That was the night"))),
        "yours": own_night(view.tonight, view.me.seat.player_id) if has_own_night and view.me else None,
        "podium": podium(view, placings),
        "list": rows(
            len(awards),
            lambda index: (accent(awards[index].title), strong(awards[index].winner.name), awards[index].detail),
            cursor=cursor,
            columns=(Column(is_large=True), Column(is_large=True), Column(gives_way=1)),
            avatar_at=lambda index: avatar(view, awards[index].winner.name),
            choosable=False,
        ),
        "prompt": passage(dim(_tie_break(view.tonight)), dim(_closing(view))),
        "moment": Moment("celebration") if view.animated else None,
    }


def _tie_break(tonight: Tonight) -> Text:
    """It is said only where equal wins stand on different steps."""
    steps = {place: tally.wins for place, tally in places(tonight.tallies) if place <= _PLACES_ON_THE_PODIUM}
    is_needed = len(set(steps.values())) < len(steps)
    return by_window(full=msg("With equal wins, whoever beat more players goes first."), short="") if is_needed else ""


def _closing(view: TableView) -> Text:
    if Permission.PLAY_ON not in view.permissions:
        return msg("Thank you for playing.")
    return by_input(
        keys=msg("Not done yet? Press p to play on."),
        lines=to_type(msg("Play on")),
        touch=msg("Not done yet? Tap Play on."),
    )


def own_night(tonight: Tonight, player_id: str) -> Passage | None:
    tally = next((tally for tally in tonight.tallies if tally.seat.player_id == player_id), None)
    if tally is None:
        return None
    ranked = places(tonight.tallies)
    place = next((place for place, other in ranked if other is tally), None)
    # Nobody needs telling that they came last.
    is_worth_saying = (
        place is not None and place <= max(_PLACES_ON_THE_PODIUM, len(ranked) // 2) and place < len(ranked)
    )
    standing = msg("number {place} of {players}", place=place, players=len(ranked)) if is_worth_saying else ""
    won = tuple(prize.title for prize in prizes(tonight.tallies) if prize.winner.player_id == player_id)
    return passage(
        facts(accent(msg("Your night, {name}", name=tally.seat.name)), strong(standing)),
        facts(*_figures(tally)),
        accent(plural("Your award: {awards}", "Your awards: {awards}", len(won), awards=Listed(won))) if won else "",
    )


def in_plain_words(tonight: Tonight) -> Text:
    """A line for each person, the best first, and one for each award."""
    if not tonight.tallies:
        return ""
    ranked = [tally for _, tally in places(tonight.tallies)]
    lines: list[Text] = [msg("Tonight at Card Table")]
    for tally in (*ranked, *(tally for tally in tonight.tallies if tally not in ranked)):
        lines.append(msg("{label}: {detail}", label=tally.seat.name, detail=commas(*_figures(tally))))
    for prize in prizes(tonight.tallies):
        lines.append(msg("{label}: {detail}", label=prize.title, detail=commas(prize.winner.name, prize.detail)))
    return Joined(tuple(lines), separator="\n  ")
