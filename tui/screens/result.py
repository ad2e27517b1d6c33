"""A finished game in figures: the ranking, and a chart of its rounds or turns."""

from collections import Counter
from typing import NamedTuple

from tui.room.match import Match
from tui.screens.telling import shared_unit
from tui.text import listed
from tui.widgets.line import Line, join, say
from tui.widgets.look import Look
from tui.widgets.sheet import Row


class Tally(NamedTuple):
    score: str
    step: str
    # For each seat, a mark for each round or turn.
    marks: list[list[str]]
    feat: str
    feats: Counter[int]


def _rounds(match: Match, look: Look) -> Tally:
    marks: list[list[str]] = [[] for _ in match.seats]
    dumped: Counter[int] = Counter()
    for _, events in match.record().play():
        for kind, seat, cards, _ in events:
            if kind in ("dump", "take"):
                dumped[seat] += sum(not card.red for card in cards)
            elif kind in ("win", "dealt-win", "no-winner"):
                for at, row in enumerate(marks):
                    row.append("●" if cards and at == seat else "·")
    return Tally("rounds", "round", marks, "blacks dumped", dumped)


def _turns(match: Match, look: Look) -> Tally:
    costs: list[list[int]] = [[] for _ in match.seats]
    best: Counter[int] = Counter()
    over, passes = True, ("miss", "passes") in match.setup.settings
    for _, events in match.record().play():
        for kind, seat, _, number in events:
            if kind in ("right", "miss"):
                costs[seat] += [0] * over
                costs[seat][-1] += number * (kind == "miss")
                best[seat] = max(best[seat], number * (kind == "right"))
            if kind in ("right", "miss", "pass"):
                over = kind == "pass" or (passes and kind == "miss")
    marks = [[str(cost or "·") for cost in row] for row in costs]
    return Tally(shared_unit(match.seats, look), "turn", marks, "best streak", best)


TALLIES = {"dump-the-black": _rounds, "black-or-red": _turns}


def headline(match: Match, tally: Tally) -> str:
    state = match.state
    names = [match.seats[seat].name for seat in state.winners]
    if len(names) != 1:
        return f"{listed(names)} share the win" if names else "Stopped: totals, and no winner"
    if tally.step == "turn":
        return f"{names[0]} wins with the fewest {tally.score}"
    scores = "-".join(str(state.scores[seat]) for seat in match.game.ranking(state))
    return f"{names[0]} wins {scores}" if 1 < len(match.seats) <= 4 else f"{names[0]} wins"


def _chart(tally: Tally, seats: list[int], room: int) -> list[Line]:
    """The heading and each seat's marks. Of a long game, the latest that fit."""
    steps = max(map(len, tally.marks))
    size = max([len(str(steps)), *(len(mark) for row in tally.marks for mark in row)])
    first = max(0, steps - (room + 1) // (size + 1))
    heading = say(" ".join(str(step + 1).rjust(size) for step in range(first, steps)), "dim")
    inked = ([say(m.rjust(size), "dim" if m == "·" else "accent") for m in tally.marks[seat][first:]] for seat in seats)
    return [heading, *(join(say(" "), row) for row in inked)]


def result_rows(match: Match, tally: Tally, columns: int, rows: int) -> tuple[tuple[Row, ...], tuple[Row, ...]]:
    """The ranking, and the chart. Where there is no room for both, the chart takes the place of the bars."""
    state, ranking, totals = match.state, match.game.ranking(match.state), match.totals()
    apart, wide = rows >= 2 * len(ranking) + 3, columns >= 80
    room = 16 if wide else 8
    chart = _chart(tally, ranking, columns - 24 if apart else room + 4)
    top = max(1, *state.scores)
    headings = (
        "",
        "",
        tally.score,
        "",
        tally.feat * wide,
        "games won",
        f"all {tally.score}" * wide,
    )
    table: list[Row] = [tuple(say(text, "dim") if text else () for text in headings)]
    if not apart:
        table[0] = (*table[0][:3], chart[0], *table[0][4:])
    for line, seat in zip(chart[1:], ranking, strict=True):
        score, total = state.scores[seat], totals[match.seats[seat].key]
        place = 1 + [state.scores[other] for other in ranking].index(score)
        ink = "accent" if seat in state.winners else "text"
        bar = say("█" * -(-score * room // top), "accent" if seat in state.winners else "dim")
        name = (say(str(place) if state.winners else "", "dim"), say(match.seats[seat].name, ink))
        extras = (
            say(str(tally.feats[seat]) * wide),
            say(f"{total.wins} of {total.games}"),
            say(str(total.score) * wide),
        )
        table.append((*name, say(str(score), "strong"), bar if apart else line, *extras))
    names = [say(tally.step, "dim"), *(say(match.seats[seat].name) for seat in ranking)]
    return tuple(table), tuple(zip(names, chart, strict=True)) if apart else ()
