"""Dump the Black for someone who hears it: the news, and the hand only when it has changed."""

from rules.cards import Card
from rules.dump_the_black.events import Dumped
from rules.dump_the_black.groups import values
from rules.messages import Listed, msg, plural
from tui.app.presenter import passage
from tui.app.screen import Answers
from tui.games.dump_the_black.selection import Selection, may_take, position_of
from tui.screens.table.presenter import play_of
from tui.tables.view import TableView
from tui.values import Values
from tui.words.phrases import Sentence, Text, spaced
from tui.words.spoken import by_colour, rank_name

_MOST_READ_AGAIN = 6


def present(view: TableView, selection: Selection, shared: Values) -> Values:
    """`shared` is what every table says."""
    position = position_of(view)
    own_turns = [turn for turn in position.turns if turn.seat == position.seat]
    is_new_to_them = position.hand and (not own_turns or len(play_of(view).own_seats) > 1 or view.guide)
    tells_the_hand = (view.replay or (is_new_to_them and not position.has_drawn)) and not position.round.result
    still_to_pick = what_can_be_played(view) if selection.is_taking and len(selection.cards) == 1 else ""
    has_dumped = own_turns and isinstance(own_turns[-1], Dumped) and not position.round.result
    prompt = shared.pop("prompt")
    return shared | {
        "hand": passage(_hand(view)) if tells_the_hand else None,
        "progress": passage(_progress(view)) if has_dumped and not (position.drawn or tells_the_hand) else None,
        "picked": passage(Listed(selection.cards), Sentence(still_to_pick))
        if selection.cards and not selection.hint
        else None,
        "prompt": prompt,
    }


def _hand(view: TableView) -> Text:
    """Their own; or where hands are open, that of whoever is to play."""
    position = position_of(view)
    seat = position.seat if position.seat is not None else position.to_act or 0
    cards = position.hands[seat]
    if not cards:
        return msg("You have no hand on show")
    if seat in play_of(view).own_seats and not view.replay:
        return msg("You hold {cards}", cards=by_colour(cards))
    return msg("{name} holds {cards}", name=position.players[seat], cards=by_colour(cards))


def _hand_with(drawn: Card, view: TableView) -> Text:
    """Of a large hand, only the colour that has changed is read."""
    hand = position_of(view).hand
    alike = tuple(card for card in hand if card.red == drawn.red)
    if len(hand) - len(alike) <= _MOST_READ_AGAIN:
        return _hand(view)
    return msg("You hold {cards}; the rest as before", cards=by_colour(alike))


def _progress(view: TableView) -> Text:
    position = position_of(view)
    blacks, reds = values(position.hand)
    return plural(
        "{count} black to go, {reds} of {goal} reds",
        "{count} blacks to go, {reds} of {goal} reds",
        len(blacks),
        reds=len(reds),
        goal=position.goal,
    )


def own_turn(view: TableView, selection: Selection) -> Text:
    position = position_of(view)
    if position.drawn:
        return spaced(Sentence(msg("{card}.", card=position.drawn)), _hand_with(position.drawn, view))
    if position.takeable and may_take(view, selection):
        return msg("Your turn: draw, or take the red {rank}", rank=rank_name(position.takeable))
    return msg("Your turn")


def what_can_be_played(view: TableView) -> Text:
    if position_of(view).has_drawn:
        return msg("type keep, or dump and its cards, as in dump 9 4 5")
    return msg("type draw, or take and its cards, as in take 2 3")


def answers(view: TableView) -> Answers:
    position = position_of(view)
    return {
        "hand": lambda: _hand(view),
        "top": lambda: msg("On top: {card}", card=position.top) if position.top else msg("Nothing has been dumped yet"),
    }
