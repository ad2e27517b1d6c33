"""What the review of Dump the Black says, under a graph of each player's chances."""

from rules.dump_the_black.coach import BLAMELESS, TurnVerdict
from rules.dump_the_black.stats import round_winners
from rules.messages import msg, plural
from tui.games.dump_the_black import skill
from tui.games.dump_the_black.words import move_text
from tui.screens.review import presenter as shared
from tui.tables.match import Match
from tui.values import Chart, Point, Series, Values
from tui.words.phrases import Mark, Percent, Text, by_window, spaced, warn


def _cells(verdict: TurnVerdict) -> tuple[Text, Text]:
    return move_text(verdict.move), warn(msg("{chance} lost", chance=Percent(verdict.loss)))


def _remark(match: Match, seat: int, own: list[TurnVerdict]) -> Text:
    if match.seats[seat].learner:
        return _praise(match, seat, own)
    chosen = [verdict for verdict in own if not match.stood_in(verdict.number)]
    figure = skill.in_words(match.seats[seat].name, skill.skill_in(chosen))
    consolation = "" if seat in match.state.winners else _consolation(match, seat, own)
    return spaced(figure, consolation) if figure or consolation else ""


def _praise(match: Match, seat: int, own: list[TurnVerdict]) -> Text:
    name = match.seats[seat].name
    moves = [verdict.move for verdict in own if not match.stood_in(verdict.number)]
    sums = [move for move in moves if any(card.red for card in move.cards)]
    if not sums:
        return msg("{name} played with no sums this time.", name=name)
    made = plural("{name} made {count} right sum.", "{name} made {count} right sums.", len(sums), name=name)
    return spaced(Mark.STAR, made)


def _consolation(match: Match, seat: int, own: list[TurnVerdict]) -> Text:
    """Which of their lost rounds were lost by luck."""
    name = match.seats[seat].name
    won = {number for number, winner in enumerate(round_winners(match.events()), 1) if winner == seat}
    lost = {verdict.round for verdict in own} - won
    given_away = [sum(verdict.loss for verdict in own if verdict.round == number) for number in lost]
    unlucky = sum(loss < BLAMELESS for loss in given_away)
    if not unlucky:
        return ""
    if len(lost) > 1:
        return msg(
            "Of the {rounds} rounds that {name} lost, {unlucky} went by luck alone.",
            rounds=len(lost),
            name=name,
            unlucky=unlucky,
        )
    return msg("{name} lost by luck.", name=name)


STYLE = shared.ReviewStyle(_cells, _remark)


def present(review: shared.Review[TurnVerdict], cursor: int, *, round_number: int) -> Values:
    picture_title = msg("chances in round {number}", number=round_number)
    chosen = review.listed[cursor] if review.listed else None
    return {"graph": _graph(review, round_number, chosen)} | shared.present(review, cursor, picture_title=picture_title)


def _graph(review: shared.Review[TurnVerdict], round_number: int, chosen: TurnVerdict | None) -> Chart | None:
    """It marks the turn of the chosen move if that is in this round, and otherwise the last turn."""
    turns = [verdict for verdict in review.verdicts if verdict.round == round_number and verdict.chances]
    if not turns:
        return None
    if chosen and chosen.round == round_number:
        marked = max(0, sum(turn.number <= chosen.number for turn in turns) - 1)
        caption = by_window(full=msg("before that turn, with every hand known"), short=msg("all hands known"))
    else:
        marked = len(turns) - 1
        caption = by_window(full=msg("before the last turn, with every hand known"), short=msg("all hands known"))
    # Those who joined after this round have no chances in it.
    names = review.match.state.players[: len(turns[0].chances)]
    series = (Series(name, tuple(Point(turn.chances[seat]) for turn in turns)) for seat, name in enumerate(names))
    return Chart("bands", tuple(series), caption=caption, marked=marked)
