"""What the table of Dump the Black shows: the places, the piles and the hand."""

from msgspec import structs

from rules.dump_the_black.events import Dumped, Won
from rules.dump_the_black.groups import values
from rules.dump_the_black.state import REDS_TO_WIN, View
from rules.messages import msg, plural
from tui.games.dump_the_black import prompts, speech
from tui.games.dump_the_black import selection as pointing
from tui.games.dump_the_black.selection import Selection, is_teaching, may_pick, position_of
from tui.screens.table import presenter
from tui.tables.view import TableView
from tui.values import Cards, Meter, Meters, Moment, Pile, Piles, Player, Players, Spot, Values
from tui.words.phrases import (
    Mark,
    TallyMarks,
    Text,
    accent,
    by_renderer,
    by_window,
    chosen,
    commas,
    dim,
    good,
    spaced,
    strong,
)

# With more rounds to win, the score is given in figures.
_MOST_PIPS = 8
_DRAW_PILE = Spot("piles", 0)
_DISCARDS = Spot("piles", 1)


def present(view: TableView, selection: Selection) -> Values:
    seats = _seats_across_the_table(view)
    players = {seat: _with_cards(player, view, seat) for seat, player in presenter.players(view).items()}
    places = Players(tuple(players[seat] for seat in seats))
    shared = presenter.present(view, prompts.words(view, selection), hint=selection.hint, places=places)
    pointer = pointing.pointer(view, selection)
    return shared | {
        "piles": None if selection.wrong_try else _piles(view, selection, pointed=pointer.pile),
        "counted": Cards("pips", selection.wrong_try) if selection.wrong_try else None,
        "hand": structs.replace(_hand(view, selection), pointed=pointer.cards),
        "speech": speech.speech(view, selection, pointer),
        "own": _own_place(view, players),
        "moment": presenter.moment(view, _latest_moment(position_of(view), seats)),
    }


def _round_winner(position: View) -> int | None:
    result = position.round.result
    return result.seat if isinstance(result, Won) else None


def _seats_across_the_table(view: TableView) -> list[int]:
    """Someone who plays one seat sits below, with the others across from them in the order of play."""
    seats = presenter.seats_in_game(view)
    own_seats = presenter.play_of(view).own_seats
    if len(own_seats) != 1 or own_seats[0] not in seats:
        return seats
    own = seats.index(own_seats[0])
    return seats[own + 1 :] + seats[:own]


def _with_cards(player: Player, view: TableView, seat: int) -> Player:
    position = position_of(view)
    wins = position.scores[seat]
    rounds = position.rules.rounds
    figure = ""
    score: Text = ""
    if rounds > 1:
        figure = f"{wins}/{rounds}"
        score = TallyMarks(wins, rounds) if rounds <= _MOST_PIPS else accent(figure)
    has_handicaps = set(position.rules.goals) != {REDS_TO_WIN}
    goal = msg("needs {reds}", reds=position.rules.goals[seat]) if has_handicaps else ""
    cards = position.hands[seat] if presenter.play_of(view).open_hands else None
    return structs.replace(
        player,
        active=seat == (_round_winner(position) if position.round.result else position.to_act),
        tag=player.tag or goal,
        figure=figure,
        score=score,
        cards=cards or (),
        face_down=None if cards else position.sizes[seat],
    )


def _piles(view: TableView, selection: Selection, *, pointed: int | None) -> Piles:
    position = position_of(view)
    draw_pile = Pile(
        dim(msg("draw {cards}", cards=position.draw_pile)),
        description=plural("draw pile, {count} card", "draw pile, {count} cards", position.draw_pile),
        action="play('draw')",
        face_down=position.draw_pile > 0,
        pointed=pointed == pointing.DRAW_PILE,
    )
    top = commas(position.top, msg("taken") if selection.is_taking else "") if position.top else msg("empty")
    discards = Pile(
        chosen(msg("taken")) if selection.is_taking else dim(msg("discard")),
        description=msg("discards: {top}", top=top),
        action="take",
        top=position.top,
        pointed=pointed == pointing.DISCARDS,
    )
    return Piles((draw_pile, discards), countable=is_teaching(view), celebrating=_round_winner(position) is not None)


def _hand(view: TableView, selection: Selection) -> Cards:
    """The winner's once the round is won; until then the viewer's own, or else that of the seat to act."""
    position = position_of(view)
    result = position.round.result
    if isinstance(result, Won):
        return Cards("hand", result.cards, countable=is_teaching(view), celebrating=True)
    seat = (position.to_act or 0) if position.seat is None else position.seat
    cards = position.hands[seat]
    if cards is None:
        return Cards("hand", face_down=position.sizes[seat])
    return Cards(
        "hand",
        cards,
        cursor=selection.cursor if may_pick(view) else None,
        action="pick" if may_pick(view) else "",
        picked=selection.picked,
        new=cards.index(position.drawn) if position.drawn and seat == position.to_act else None,
        countable=is_teaching(view),
    )


def _own_place(view: TableView, players: dict[int, Player]) -> Meters | None:
    position = position_of(view)
    own_seats = presenter.play_of(view).own_seats
    seat = own_seats[0] if len(own_seats) == 1 else position.seat
    # Below another's winning hand, it would seem to describe those cards.
    if seat is None or seat not in players or _round_winner(position) not in (None, seat):
        return None
    hand = position.hands[seat]
    if hand is None:
        return Meters((), owner=players[seat])
    blacks, reds = values(hand)
    meters = (_blacks_meter(len(blacks)), _reds_meter(len(reds), position.rules.goals[seat]))
    return Meters(meters, owner=players[seat])


def _blacks_meter(count: int) -> Meter:
    if not count:
        none = msg("no black")
        return Meter("blacks", 0, total=None, label=good(spaced(Mark.RIGHT, none)), headline=none, complete=True)
    to_go = plural("{number} to go", "{number} to go", count, number=strong(count))
    to_dump = plural("{number} black to dump", "{number} black to dump", count, number=strong(count))
    return Meter("blacks", count, total=None, label=by_window(full=to_dump, short=to_go), headline=to_go)


def _reds_meter(count: int, goal: int) -> Meter:
    headline = msg("{reds} of {goal}", reds=count, goal=goal)
    label: Text = by_window(full=headline, short=f"{count}/{goal}")
    label = by_renderer(drawn=label, lines=msg("{reds} of the {goal} reds that you need", reds=count, goal=goal))
    if count > goal:
        label = headline = plural("{count} red", "{count} reds", count)
    complete = count >= goal
    toned = good(label) if complete else strong(label)
    return Meter("reds", count, total=goal, label=toned, headline=headline, complete=complete)


def _latest_moment(position: View, seats: list[int]) -> Moment | None:
    key = f"round {position.round.number}, turn {len(position.turns)}"
    if position.round.result:
        return None if _round_winner(position) is None else Moment("win", key)
    if position.has_drawn:
        drawer = Spot("hand") if position.drawn else presenter.place_of(position.to_act or 0, seats, otherwise="hand")
        return Moment("draw", key, position.drawn, source=_DRAW_PILE, target=drawer)
    if not position.turns:
        return Moment("deal", key, source=_DRAW_PILE)
    turn = position.turns[-1]
    if not isinstance(turn, Dumped):
        return None
    top = turn.cards[-1]
    dumper = presenter.place_of(turn.seat, seats, otherwise="hand")
    return Moment("sum" if top.red else "pair", key, top, source=dumper, target=_DISCARDS)
