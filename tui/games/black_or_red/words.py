"""Black or Red in words."""

from rules.black_or_red import stats
from rules.black_or_red.events import Missed, NewDealer, Passed, Reshuffled, Right, Stopped, called_red
from rules.black_or_red.forecast import forecast
from rules.messages import N_, Message, msg, msg_in, plural
from tui.app.game_ui import Award, Penalty, Scorecard
from tui.tables.config import TableConfig
from tui.tables.match import Match
from tui.words.phrases import (
    Mark,
    Sentence,
    Text,
    accent,
    by_audience,
    by_renderer,
    by_window,
    dim,
    facts,
    good,
    spaced,
    warn,
)

AnyEvent = Missed | NewDealer | Passed | Reshuffled | Right | Stopped

# An estimate, with the beat of suspense and the room's comments. Nobody has timed a real party.
_SECONDS_A_GUESS = 4

SIPS = Penalty(
    amount=lambda count, number: plural("{number} sip", "{number} sips", count, number=number),
    tag=msg("counts sips"),
)
VERBS = {
    "black": msg_in("move", "black"),
    "red": msg_in("move", "red"),
    "pass": msg_in("move", "pass"),
    "stop": msg_in("move", "stop"),
}
BUTTONS = {"black": msg("Black"), "red": msg("Red"), "pass": msg("Pass")}
RULE_SUMMARIES = {
    "dealer": N_("dealer {value}"),
    "streak": N_("streak {value}"),
    "cap": N_("cap {value}"),
    "miss": N_("miss {value}"),
}
RULES = (
    msg("Call the colour of the next card. If you are right, it joins the stack and your streak grows."),
    spaced(
        by_audience(
            adults=msg("A miss costs one sip for each card in the stack, plus one."),
            family=msg("A miss costs one point for each card in the stack, plus one."),
        ),
        msg("The stack goes, and so does your streak."),
    ),
    spaced(
        msg("With a full streak, which is three in the classic game, you may pass or guess on."),
        msg("The next player inherits the stack, but needs a streak of their own."),
        by_audience(
            adults=msg("When all have had their turns, fewest sips wins."),
            family=msg("When all have had their turns, fewest points wins."),
        ),
    ),
)
AWARDS = {
    "streak": Award(msg("Longest streak"), lambda mark: plural("{count} in a row", "{count} in a row", mark), least=3),
    "nerve": Award(
        msg("Most nerve"), lambda mark: plural("pushed on {count} card", "pushed on {count} cards", mark), least=4
    ),
    "escape": Award(
        msg("Best escape"), lambda mark: plural("survived {count} card", "survived {count} cards", mark), least=2
    ),
    "gift": Award(
        msg("Worst neighbour"), lambda mark: plural("passed {count} card", "passed {count} cards", mark), least=4
    ),
}
_DEALERS = {
    "house": msg("The app deals, and everyone guesses."),
    "stays": msg("The first player deals, and never guesses."),
    "rotates": msg("A player deals until the deck runs out."),
}
_MISSES = {
    "retry": msg("Whoever misses guesses again."),
    "passes": msg("A miss ends your turn."),
}
_ODDS = {
    "off": msg("Count the cards yourself."),
    "on": msg("See the chance of each colour."),
}


def length(turns: str) -> Message:
    return plural("{count} turn each", "{count} turns each", int(turns)) if turns.isdigit() else msg("endless")


def in_prospect(config: TableConfig) -> Text:
    expected = forecast(dict(config.settings), len(config.seats))
    if expected is None:
        return ""
    minutes = max(1, round(expected.guesses * _SECONDS_A_GUESS / 60))
    cost = max(1, round(expected.cost_each))
    each = by_audience(
        adults=plural("{count} sip each", "{count} sips each", cost),
        family=plural("{count} point each", "{count} points each", cost),
    )
    time = plural("{count} min", "{count} min", minutes)
    return by_window(
        full=facts(msg("about {amount}", amount=time), msg("about {amount}", amount=each)), short=facts(time, each)
    )


def call(guess: Right | Missed) -> Message:
    return VERBS["red" if called_red(guess) else "black"]


def _outcome(guess: Right | Missed) -> Text:
    if isinstance(guess, Right):
        return spaced(good(Mark.RIGHT), *guess.cards)
    return spaced(warn(Mark.WRONG), *guess.cards, warn(f"+{guess.cost}"))


def _guess_in_words(guess: Right | Missed, name: str) -> Text:
    (card,) = guess.cards
    if isinstance(guess, Right):
        return msg("{name} said {colour}, and was right: {card}", name=name, colour=call(guess), card=card)
    return msg(
        "{name} said {colour}, and missed: {card}. That costs {cost}",
        name=name,
        colour=call(guess),
        card=card,
        cost=guess.cost,
    )


def log_line(event: AnyEvent, name: str) -> Text:
    match event:
        case Right() | Missed():
            drawn = spaced(msg("{name}: {move}", name=name, move=call(event)), _outcome(event))
            return by_renderer(drawn=drawn, lines=_guess_in_words(event, name))
        case Passed():
            return accent(plural("{name} passed {count} card", "{name} passed {count} cards", event.stack, name=name))
        case Reshuffled():
            return dim(plural("{count} card reshuffled", "{count} cards reshuffled", event.pile))
        case NewDealer():
            return dim(msg("{name} deals now", name=name))
        case Stopped():
            return accent(msg("The game was stopped"))


def by_ear(event: AnyEvent, name: str, is_own: bool) -> Text:
    match event:
        case Right() if is_own:
            return Sentence(msg("{card}: right", card=event.cards[0]))
        case Missed() if is_own:
            return Sentence(msg("{card}: a miss, costing {cost}", card=event.cards[0], cost=event.cost))
        case Right():
            return msg("{name}: {colour}, right", name=name, colour=call(event))
        case Missed():
            return msg("{name}: {colour}, wrong, costing {cost}", name=name, colour=call(event), cost=event.cost)
        case Passed() if is_own:
            return ""
    return log_line(event, name)


def last_move(event: AnyEvent) -> Text:
    match event:
        case Right() | Missed():
            return _outcome(event)
        case Passed():
            return dim(msg("passed {cards}", cards=event.stack))
    return ""


def _by_what_is_counted(match: Match, *, sips: Text, points: Text, both: Text) -> Text:
    """The words that suit what the people in this game count."""
    count_points = {seat.points for seat in match.seats if not seat.bot}
    if count_points == {True}:
        return points
    return by_audience(adults=both if True in count_points else sips, family=points)


def unit(match: Match) -> Text:
    """The heading over everyone's penalties."""
    return _by_what_is_counted(match, sips=msg("sips"), points=msg("points"), both=msg("score"))


def scorecard(match: Match) -> Scorecard:
    def headline(name: str) -> Text:
        return _by_what_is_counted(
            match,
            sips=msg("{name} wins with the fewest sips", name=name),
            points=msg("{name} wins with the fewest points", name=name),
            both=msg("{name} wins with the lowest score", name=name),
        )

    costs = stats.turn_costs(match.events(), miss_passes=("miss", "passes") in match.setup.settings)
    return Scorecard(
        unit=unit(match),
        step=msg("turn"),
        marks={seat: [cost or Mark.EMPTY for cost in turns] for seat, turns in costs.items()},
        feat=msg("best streak"),
        feats=stats.best_streaks(match.events()),
        headline=headline,
    )


def _turns(value: str) -> Message:
    if value == "endless":
        return msg("Play until you stop. Nobody wins.")
    return plural("Everyone has {count} turn.", "Everyone has {count} turns.", int(value))


def _streak(value: str) -> Message:
    return plural("Get {count} right to pass the stack.", "Get {count} right in a row to pass.", int(value))


def _cap(value: str) -> Message:
    if value == "none":
        return msg("A miss costs the whole stack.")
    return msg("No miss costs more than {most}.", most=int(value))


MEANINGS = {
    "turns": _turns,
    "dealer": lambda value: _DEALERS[value],
    "streak": _streak,
    "cap": _cap,
    "miss": lambda value: _MISSES[value],
    "odds": lambda value: _ODDS[value],
}
