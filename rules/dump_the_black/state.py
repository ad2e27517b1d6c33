"""A position in Dump the Black, and the moves from it."""

from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from rules.cards import DECK, Card, Cards, in_hand_order, shuffle
from rules.dump_the_black.events import Dealt, Drew, Dumped, Kept, RanOut, Redealt, Reshuffled, Won
from rules.dump_the_black.groups import fault, group, shapes
from rules.game import (
    Event,
    Events,
    IllegalMove,
    Move,
    Seating,
    Setting,
    Setup,
    added,
    fast_constructor,
    one_to,
    with_defaults,
)
from rules.messages import N_, msg, quoted
from rules.seating import onward, padded, reseat

KEY = "dump-the-black"
VERBS = ("draw", "keep", "dump", "take", "deal")
SEATS = range(2, 9)
DEALT = 5
REDS_TO_WIN = 5
MOST_RESHUFFLES = 2

DRAW, KEEP, DEAL = Move("draw"), Move("keep"), Move("deal")
# How many cards of one colour a deck has. The index is the value.
_EACH_VALUE = (0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 8)
_IS_RED = attrgetter("red")

SETTINGS = (
    Setting(
        "rounds",
        label=N_("Rounds to win"),
        values=one_to(20),
        default="1",
        help=N_("Round wins needed. The long game is first to 8."),
    ),
    Setting(
        "decks",
        label=N_("Decks"),
        values=("1", "2"),
        default=N_("auto"),
        help=N_("One deck, or two from five players so that the reds last."),
    ),
    Setting(
        "dumps",
        label=N_("Dumps"),
        values=(N_("sums"), N_("strict")),
        default="sums",
        help=N_("With strict, two blacks go with a single red only."),
    ),
    Setting(
        "dealt-win",
        label=N_("Five reds dealt"),
        values=(N_("wins"), N_("redeal")),
        default="wins",
        help=N_("An all-red deal wins, or is dealt again."),
    ),
    Setting(
        "reds",
        label=N_("Reds to win"),
        values=("2", "3", "4", "5", "6", "7"),
        default="5",
        help=N_("For everyone who has no number of their own in Seats."),
        per_seat=True,
    ),
)


class Rules(NamedTuple):
    players: tuple[str, ...]
    rounds: int
    decks: int
    strict: bool
    redeal: bool
    # Whether the number of decks follows the number of players, from one deal to the next.
    auto_decks: bool = False
    out: frozenset[int] = frozenset()
    # The reds that each seat needs, and that a latecomer will.
    goals: tuple[int, ...] = ()
    latecomers_goal: int = REDS_TO_WIN


class Round(NamedTuple):
    """What is public and lasts longer than a turn."""

    number: int
    starter: int
    scores: tuple[int, ...]
    reshuffles: int = 0
    result: Won | RanOut | None = None


class View(NamedTuple):
    rules: Rules
    round: Round
    seat: int | None
    to_act: int | None
    winners: tuple[int, ...]
    # None for each hand that this seat may not see.
    hands: tuple[Cards | None, ...]
    sizes: tuple[int, ...]
    draw_pile: int
    discards: Cards
    has_drawn: bool
    drawn: Card | None
    turns: tuple[Kept | Dumped, ...]

    @property
    def game(self) -> str:
        return KEY

    @property
    def players(self) -> tuple[str, ...]:
        return self.rules.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self.round.scores

    @property
    def hand(self) -> Cards:
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def goal(self) -> int:
        return self.rules.goals[self.seat or 0]

    @property
    def others(self) -> list[int]:
        """The other seats in the game, in the order that they follow this one."""
        return [seat for seat in onward(self.seat or 0, len(self.players), self.rules.out) if seat != self.seat]

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def takeable(self) -> Card | None:
        """The red that the player to act could take in place of a draw."""
        top = self.top
        return top if top and top.red and not self.has_drawn and not self.round.result else None

    def unseen(self, *, red: bool) -> list[int]:
        """How many cards of one colour could still be drawn, as far as this seat knows. The index is the value."""
        counts = [count * self.rules.decks for count in _EACH_VALUE]
        for card in self.hand + self.discards:
            if card.red == red:
                counts[card.value] -= 1
        return counts


class State(NamedTuple):
    rules: Rules
    seed: str
    shuffles: int
    round: Round
    to_act: int | None
    hands: tuple[Cards, ...]
    pile: Cards
    discards: Cards = ()
    drawn: Card | None = None
    # How each turn of this round ended.
    turns: tuple[Kept | Dumped, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return self.rules.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self.round.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.to_act is not None else (self.scores.index(self.rules.rounds),)

    def moves(self) -> list[Move]:
        if self.to_act is None:
            return []
        if self.round.result:
            return [DEAL]
        hand, strict = self.hands[self.to_act], self.rules.strict
        if self.drawn:
            return [KEEP, *[_move(("dump", group(hand, shape))) for shape in shapes(hand, strict)]]
        if not self.discards or not (top := self.discards[-1]).red:
            return [DRAW]
        return [DRAW, *[_move(("take", group(hand, shape, top))) for shape in shapes(hand, strict, top)]]

    def apply(self, move: Move) -> tuple["State", Events]:
        seat, verb, cards = self.to_act, move.verb, move.cards
        if seat is None:
            raise IllegalMove(msg("the game is over"))
        if verb not in VERBS:
            if isinstance(move, Seating):
                return _reseat(self, move)
            raise IllegalMove(
                msg(
                    "Dump the Black has no move {verb}: it has {verbs}",
                    verb=quoted(verb, longest=20),
                    verbs=", ".join(VERBS),
                )
            )
        if cards and verb not in ("dump", "take"):
            raise IllegalMove(msg("{verb} names no cards", verb=verb))
        if self.round.result:
            if verb != "deal":
                raise IllegalMove(msg("this round is over: deal the next one"))
            return _deal(self.rules, self.seed, self.shuffles, Round(self.round.number + 1, seat, self.scores))
        if verb == "deal":
            raise IllegalMove(msg("this round is not over yet"))
        if self.drawn:
            if verb == "keep":
                return _end_turn(self, self.hands, self.discards, _kept((seat, (), "keep")))
            if verb == "dump":
                return _dump(self, seat, move, self.hands[seat], self.discards)
            raise IllegalMove(msg("you have drawn already: dump a group, or keep your hand"))
        if verb == "draw":
            return _draw(self, seat)
        if verb == "take":
            return _take(self, seat, move)
        if verb == "keep":
            raise IllegalMove(msg("draw a card before you keep"))
        raise IllegalMove(msg("draw a card before you dump"))

    def view(self, seat: int | None, *, open_hands: bool = False) -> View:
        result = self.round.result
        winner = result.seat if result and result.cards else None
        return View(
            self.rules,
            self.round,
            seat,
            self.to_act,
            self.winners,
            tuple(hand if open_hands or at in (seat, winner) else None for at, hand in enumerate(self.hands)),
            tuple(map(len, self.hands)),
            len(self.pile),
            self.discards,
            self.drawn is not None,
            self.drawn if open_hands or seat == self.to_act else None,
            self.turns,
        )


_move, _state = fast_constructor(Move), fast_constructor(State)
_drew, _kept, _dumped = fast_constructor(Drew), fast_constructor(Kept), fast_constructor(Dumped)


def _has_won(hand: Cards, goal: int) -> bool:
    # Blacks sort first.
    return len(hand) >= goal and hand[0].red


def _with_hand(hands: tuple[Cards, ...], seat: int, hand: Cards) -> tuple[Cards, ...]:
    changed = list(hands)
    changed[seat] = hand
    return tuple(changed)


def _deal(rules: Rules, seed: str, shuffles: int, round_: Round, lifted: Cards = ()) -> tuple[State, Events]:
    starter, order = round_.starter, onward(round_.starter - 1, len(rules.players), rules.out)
    count = len(order)
    if rules.auto_decks and rules.decks != decks({}, count):
        rules = rules._replace(decks=decks({}, count))
    events: list[Event] = [Dealt(starter, round_.number)]
    while True:
        pile = shuffle(DECK * rules.decks, seed, shuffles, lifted)
        shuffles += 1
        dealt: list[Cards] = [()] * len(rules.players)
        for place, seat in enumerate(order):
            dealt[seat] = in_hand_order(pile[place : DEALT * count : count])
        hands = tuple(dealt)
        state = State(rules, seed, shuffles, round_, starter, hands, pile[DEALT * count :])
        lucky = [seat for seat in order if _has_won(hands[seat], rules.goals[seat])]
        if not lucky:
            return state, tuple(events)
        if not rules.redeal:
            return _end_round(state, tuple(events), Won(lucky[0], hands[lucky[0]], "dealt-win"))
        events.append(Redealt(lucky[0]))


def _draw(state: State, seat: int) -> tuple[State, Events]:
    rules, seed, shuffles, round_, _, hands, pile, discards, _, turns = state
    events: Events = (_drew((seat, (), "draw")),)
    if not pile:
        if round_.reshuffles == MOST_RESHUFFLES or len(discards) < 2:
            return _end_round(state, (), RanOut(seat, round_.reshuffles))
        round_ = round_._replace(reshuffles=round_.reshuffles + 1)
        pile, discards = shuffle(discards[:-1], seed, shuffles), discards[-1:]
        shuffles += 1
        events = (Reshuffled(seat, len(pile)), *events)
    hand = in_hand_order((*hands[seat], pile[0]))
    hands = _with_hand(hands, seat, hand)
    state = _state((rules, seed, shuffles, round_, seat, hands, pile[1:], discards, pile[0], turns))
    return _end_round(state, events, Won(seat, hand, "win")) if _has_won(hand, rules.goals[seat]) else (state, events)


def _take(state: State, seat: int, move: Move) -> tuple[State, Events]:
    if not state.discards:
        raise IllegalMove(msg("there is no discard to take yet"))
    top = state.discards[-1]
    if not top.red:
        raise IllegalMove(msg("only a red can be taken, and {top} lies on top", top=top))
    if top not in move.cards:
        raise IllegalMove(msg("a take must use the top red, {top}", top=top))
    return _dump(state, seat, move, (*state.hands[seat], top), state.discards[:-1])


def _dump(state: State, seat: int, move: Move, hand: Cards, discards: Cards) -> tuple[State, Events]:
    left = list(hand)
    for card in move.cards:
        if card not in hand:
            raise IllegalMove(msg("{name} does not hold {card}", name=state.players[seat], card=card))
        if card not in left:
            raise IllegalMove(msg("{name} does not hold another {card}", name=state.players[seat], card=card))
        left.remove(card)
    if reason := fault(move.cards, state.rules.strict):
        raise IllegalMove(reason)
    # The sort is stable: blacks and then reds, each in the order named.
    landed = tuple(sorted(move.cards, key=_IS_RED))
    hands = _with_hand(state.hands, seat, in_hand_order(left))
    return _end_turn(state, hands, discards + landed, _dumped((seat, landed, move.verb)))


def _end_turn(state: State, hands: tuple[Cards, ...], discards: Cards, turn: Kept | Dumped) -> tuple[State, Events]:
    rules, seed, shuffles, round_, _, _, pile, _, _, turns = state
    seat, turns = turn.seat, (*turns, turn)
    following = onward(seat, len(hands), rules.out)[0] if rules.out else (seat + 1) % len(hands)
    state = _state((rules, seed, shuffles, round_, following, hands, pile, discards, None, turns))
    if _has_won(hands[seat], rules.goals[seat]):
        return _end_round(state, (turn,), Won(seat, hands[seat], "win"))
    return state, (turn,)


def _end_round(state: State, events: Events, result: Won | RanOut) -> tuple[State, Events]:
    scores = added(state.scores, result.seat, 1) if result.cards else state.scores
    to_act = None if state.rules.rounds in scores else onward(state.round.starter, len(scores), state.rules.out)[0]
    round_ = state.round._replace(scores=scores, result=result)
    return state._replace(round=round_, to_act=to_act, drawn=None), (*events, result)


def _reseat(state: State, move: Seating) -> tuple[State, Events]:
    if not state.round.result:
        if move.verb == "join":
            raise IllegalMove(msg("players join between rounds, and this one is not over yet"))
        raise IllegalMove(msg("players leave between rounds, and this one is not over yet"))
    players, out, event = reseat(state.players, state.rules.out, move, SEATS)
    goals = state.rules.goals + (state.rules.latecomers_goal,) * (len(players) - len(state.players))
    return state._replace(
        rules=state.rules._replace(players=players, out=out, goals=goals),
        round=state.round._replace(scores=padded(state.scores, len(players))),
        hands=state.hands + ((),) * (len(players) - len(state.hands)),
        to_act=onward(state.round.starter, len(players), out)[0],
    ), (event,)


def decks(settings: Mapping[str, str], players: int) -> int:
    return int(settings.get("decks", 2 if players >= 5 else 1))


def start(setup: Setup) -> tuple[State, Events]:
    chosen = dict(setup.settings)
    full, count = with_defaults(SETTINGS, chosen), len(setup.players)
    strict, redeal = full["dumps"] == "strict", full["dealt-win"] == "redeal"
    rules = Rules(setup.players, int(full["rounds"]), decks(chosen, count), strict, redeal, "decks" not in chosen)
    goals = tuple(map(int, full["reds"].split(",")))
    if len(goals) == 1:
        rules = rules._replace(goals=goals * count, latecomers_goal=goals[0])
    else:
        rules = rules._replace(goals=goals)
    return _deal(rules, setup.seed, 0, Round(1, 0, (0,) * count), setup.deck)


def ranking(state: State) -> list[int]:
    return sorted(range(len(state.players)), key=lambda seat: (seat in state.rules.out, -state.scores[seat]))


def layout(state: State) -> dict[str, object]:
    return {
        "draw_pile": len(state.pile),
        "hands": {name: sorted(map(str, hand)) for name, hand in zip(state.players, state.hands, strict=True)},
        "top": str(state.discards[-1]) if state.discards else None,
    }
