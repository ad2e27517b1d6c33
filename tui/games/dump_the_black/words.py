"""Dump the Black in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.cards import Cards
from rules.dump_the_black import stats
from rules.dump_the_black.events import Dealt, Drew, Dumped, Kept, RanOut, Redealt, Reshuffled, Won
from rules.game import Move
from rules.messages import N_, Listed, Message, msg, msg_in, plural
from tui.app.game_ui import Award, Scorecard
from tui.tables.match import Match
from tui.words.phrases import Joined, Mark, Percent, Text, accent, by_renderer, dim, facts, good, spaced, warn
from tui.words.spoken import rank_name

if TYPE_CHECKING:
    from rules.dump_the_black.coach import Choice

AnyEvent = Dealt | Drew | Dumped | Kept | RanOut | Redealt | Reshuffled | Won

RULES = (
    msg("Win a round by holding five or more red cards and no black one. An ace is 1; jack, queen and king are 10."),
    msg(
        "On your turn, draw a card. Then keep your hand, or dump one group: two blacks of the same value, or "
        "one or two blacks with reds that add up to the same total (black 9 with red 4 and 5)."
    ),
    msg(
        "If a red lies on top of the discards, you may take it in place of drawing, and dump a group with it "
        "in. The last red you pick lands on top, for the next player to take."
    ),
    msg("A handicap in Seats lets a child win with fewer reds, or makes an adult need more."),
    msg("Dump the Black was invented by Family Game Shelf."),
)
BUTTONS = {"dump": msg("Dump"), "take": msg("Take"), "draw": msg("Draw"), "keep": msg("Keep")}
RULE_SUMMARIES = {
    "decks": N_("decks {value}"),
    "dumps": N_("dumps {value}"),
    "dealt-win": N_("dealt-win {value}"),
    "reds": N_("reds {value}"),
}
_MOVES_WITHOUT_CARDS = {"draw": msg_in("move", "draw"), "keep": msg_in("move", "keep"), "deal": msg_in("move", "deal")}
AWARDS = {
    "sum": Award(msg("Biggest sum"), lambda mark: msg("made {total}", total=mark), least=5),
    "sweep": Award(
        msg("Cleanest sweep"), lambda mark: plural("{count} card at once", "{count} cards at once", mark), least=4
    ),
    "takes": Award(
        msg("Sharpest eye"), lambda mark: plural("{count} take in a game", "{count} takes in a game", mark), least=2
    ),
}
_DECKS = {
    "auto": msg("One deck, or two from five players."),
    "1": msg("One deck, however many play."),
    "2": msg("Two decks, so that the reds last."),
}
_DUMPS = {
    "sums": msg("Two blacks can go with several reds."),
    "strict": msg("Two blacks can go with one red only."),
}
_DEALT_WIN = {
    "wins": msg("A hand that is dealt all red wins."),
    "redeal": msg("A hand that is all red is dealt again."),
}


def length(rounds: str) -> Message:
    return msg("one round") if rounds == "1" else msg("first to {rounds}", rounds=rounds)


def group_text(cards: Cards, *, short: bool = False) -> Text:
    """`3♠ + 4♣ = 7♥`, or in short `3♠+4♣=7♥`."""
    blacks = tuple(card for card in cards if not card.red)
    reds = tuple(card for card in cards if card.red)
    if not reds:
        return spaced(*blacks) if short else msg("{first} and {second}", first=blacks[0], second=blacks[1])
    plus, equals = ("+", "=") if short else (" + ", " = ")
    return Joined((Joined(blacks, plus), Joined(reds, plus)), equals)


def _in_words(cards: Cards) -> Text:
    """`black 9 with red 4 and 5`"""
    blacks = msg("black {ranks}", ranks=Listed(tuple(rank_name(card) for card in cards if not card.red)))
    reds = tuple(rank_name(card) for card in cards if card.red)
    return msg("{blacks} with {reds}", blacks=blacks, reds=msg("red {ranks}", ranks=Listed(reds))) if reds else blacks


def move_text(move: Move) -> Text:
    if move.verb == "dump":
        return msg("dump {group}", group=group_text(move.cards))
    if move.verb == "take":
        return msg("take {group}", group=group_text(move.cards))
    return _MOVES_WITHOUT_CARDS.get(move.verb, str(move))


def chances_in_review(choices: "Sequence[Choice]") -> Text:
    """They differ from the review's graph, which knows every hand, so they say what they rest on."""
    return _chances(msg("Seeing only their own hand:"), choices[:3])


def chances(choices: "Sequence[Choice]", *, most: int = 3) -> Text:
    return _chances(msg("To win:"), choices[:most])


def _chances(lead: Message, choices: "Sequence[Choice]") -> Text:
    """`To win: keep 46% · 9♠=4♥+5♦ 41%`"""
    items = []
    for move, chance in choices:
        name: Text = dim(move_text(move))
        if move.cards:
            name = by_renderer(drawn=group_text(move.cards, short=True), lines=move_text(move))
        items.append(spaced(name, dim(Percent(chance))))
    return spaced(dim(lead), facts(*items))


def log_line(event: AnyEvent, name: str) -> Text:
    match event:
        case Dumped(kind="take"):
            drawn = msg("{name} took: {group}", name=name, group=group_text(event.cards))
            return by_renderer(
                drawn=drawn, lines=msg("{name} took, and dumped {group}", name=name, group=_in_words(event.cards))
            )
        case Dumped():
            drawn = msg("{name}: {move}", name=name, move=group_text(event.cards))
            return by_renderer(drawn=drawn, lines=msg("{name} dumped {group}", name=name, group=_in_words(event.cards)))
        case Dealt():
            return accent(msg("Round {number}: {name} starts", number=event.round, name=name))
        case Redealt():
            return dim(msg("{name} was dealt only reds: deal again", name=name))
        case Drew():
            return dim(msg("{name} drew a card", name=name))
        case Kept():
            return dim(msg("{name} kept", name=name))
        case Reshuffled():
            return dim(plural("{count} card reshuffled", "{count} cards reshuffled", event.pile))
        case Won(kind="win"):
            return good(msg("{name} won the round", name=name))
        case Won():
            return good(msg("{name} won on the deal", name=name))
        case RanOut():
            return warn(msg("Out of cards: no winner"))


def by_ear(event: AnyEvent, name: str, is_own: bool) -> Text:
    if isinstance(event, Drew) or (is_own and isinstance(event, Kept | Dumped)):
        return ""
    return msg("{name} drew and kept", name=name) if isinstance(event, Kept) else log_line(event, name)


def only_begins_a_turn(event: AnyEvent) -> bool:
    return isinstance(event, Drew)


def begins_round(event: AnyEvent) -> bool:
    return isinstance(event, Dealt)


def last_move(event: AnyEvent) -> Text:
    match event:
        case Dumped():
            return group_text(event.cards, short=True)
        case Drew():
            return dim(msg("drew"))
        case Kept():
            return dim(msg("kept"))
        case Won():
            return accent(spaced(Mark.STAR, msg("won")))
    return ""


def scorecard(match: Match) -> Scorecard:
    winners = stats.round_winners(match.events())
    seats = range(len(match.seats))
    return Scorecard(
        unit=msg("rounds"),
        step=msg("round"),
        marks={seat: [Mark.FULL if winner == seat else Mark.EMPTY for winner in winners] for seat in seats},
        feat=msg("blacks dumped"),
        feats=stats.blacks_dumped(match.events()),
    )


def _rounds(value: str) -> Message:
    if value == "1":
        return msg("One round decides the game.")
    return plural("The first to win {count} round wins.", "The first to win {count} rounds wins.", int(value))


def _reds(value: str) -> Message:
    return plural("Hold {count} red and no black to win.", "Hold {count} reds and no black to win.", int(value))


MEANINGS = {
    "rounds": _rounds,
    "decks": lambda value: _DECKS[value],
    "dumps": lambda value: _DUMPS[value],
    "dealt-win": lambda value: _DEALT_WIN[value],
    "reds": _reds,
}
