"""The end of the night: the podium, the awards, one person's own night, and the tally in plain words."""

from rules.messages import Listed, msg, plural
from tui.presenters import calls
from tui.presenters.avatars import avatar
from tui.presenters.common import passage, rows, title
from tui.presenters.night.awards import Prize, prizes
from tui.presenters.night.podium import Placing, places, podium
from tui.presenters.scores.tonight import penalties
from tui.tables.tonight import Tally, Tonight
from tui.tables.view import Permission, TableView
from tui.values import Heading, Moment, Passage, Values
from tui.words.phrases import Joined, Text, accent, by_input, by_window, commas, dim, facts, strong

_PLACES_ON_THE_PODIUM = 3


def _wins(tally: Tally) -> Text:
    return plural("{count} win", "{count} wins", tally.wins)


def _figures(tally: Tally) -> list[Text]:
    played = plural("{wins} in {count} game", "{wins} in {count} games", tally.games, wins=_wins(tally))
    return [played if tally.games else "", *penalties(tally), calls.count(tally.calls)]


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
            minor=(2,),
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
    return by_window(full=msg("With equal wins, the better places go first."), short="") if is_needed else ""


def _closing(view: TableView) -> Text:
    if Permission.PLAY_ON not in view.permissions:
        return msg("Thank you for playing.")
    return by_input(keys=msg("Not done yet? Press p to play on."), touch=msg("Not done yet? Tap Play on."))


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
