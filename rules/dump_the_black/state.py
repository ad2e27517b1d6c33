"""A position in Dump the Black, and the moves from it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.cards import DECK, Card, Cards, in_hand_order, shuffle
from rules.dump_the_black.events import Dealt, Drew, Dumped, Kept, RanOut, Redealt, Reshuffled, Won
from rules.dump_the_black.groups import fault, group, shapes
from rules.game import (
    Events,
    IllegalMove,
    Move,
    Seating,
    Setting,
    Setup,
    added,
    one_to,
    with_defaults,
)
from rules.messages import N_, msg, quoted
from rules.seating import next_seat, padded, reseat, seats_after

KEY = "dump-the-black"
VERBS = ("draw", "keep", "dump", "take", "deal")
SEATS = range(2, 9)
DEALT = 5
REDS_TO_WIN = 5
MOST_RESHUFFLES = 2
# With this many players or more, one deck has too few reds.
PLAYERS_FOR_TWO_DECKS = 5

DRAW = Move("draw")
KEEP = Move("keep")
DEAL = Move("deal")

# How many cards of one colour a deck has. The index is the value.
_EACH_VALUE = (0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 8)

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
    # The seats of those who have left.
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
        if self.seat is None:
            return ()
        return self.hands[self.seat] or ()

    @property
    def goal(self) -> int:
        return self.rules.goals[self.seat or 0]

    @property
    def others(self) -> list[int]:
        """The other seats in the game, in the order that they follow this one."""
        seats = seats_after(self.seat or 0, len(self.players), out=self.rules.out)
        return [seat for seat in seats if seat != self.seat]

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def takeable(self) -> Card | None:
        """The red that the player to act could take in place of a draw."""
        if self.has_drawn or self.round.result:
            return None
        top = self.top
        return top if top and top.red else None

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
    # How many shuffles the game has had. With the seed, it fixes the next one.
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
        if self.to_act is not None:
            return ()
        return (self.scores.index(self.rules.rounds),)

    def moves(self) -> list[Move]:
        if self.to_act is None:
            return []
        if self.round.result:
            return [DEAL]
        hand = self.hands[self.to_act]
        if self.drawn:
            moves = [KEEP]
            for shape in shapes(hand, strict=self.rules.strict):
                moves.append(Move("dump", group(hand, shape)))
            return moves
        moves = [DRAW]
        if self.discards and self.discards[-1].red:
            top = self.discards[-1]
            for shape in shapes(hand, strict=self.rules.strict, taken=top):
                moves.append(Move("take", group(hand, shape, taken=top)))
        return moves

    def apply(self, move: Move) -> tuple["State", Events]:
        seat = self.to_act
        verb = move.verb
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
        if move.cards and verb not in ("dump", "take"):
            raise IllegalMove(msg("{verb} names no cards", verb=verb))
        if self.round.result:
            if verb != "deal":
                raise IllegalMove(msg("this round is over: deal the next one"))
            next_round = Round(self.round.number + 1, starter=seat, scores=self.scores)
            return _deal(self.rules, next_round, seed=self.seed, shuffles=self.shuffles)
        if verb == "deal":
            raise IllegalMove(msg("this round is not over yet"))
        if self.drawn:
            if verb == "keep":
                return _end_turn(self, Kept(seat), hands=self.hands, discards=self.discards)
            if verb == "dump":
                return _dump(self, move, seat=seat, hand=self.hands[seat], discards=self.discards)
            raise IllegalMove(msg("you have drawn already: dump a group, or keep your hand"))
        if verb == "draw":
            return _draw(self, seat)
        if verb == "take":
            return _take(self, move, seat=seat)
        if verb == "keep":
            raise IllegalMove(msg("draw a card before you keep"))
        raise IllegalMove(msg("draw a card before you dump"))

    def view(self, seat: int | None, *, open_hands: bool = False) -> View:
        shown = {seat}
        if isinstance(self.round.result, Won):
            shown.add(self.round.result.seat)
        return View(
            rules=self.rules,
            round=self.round,
            seat=seat,
            to_act=self.to_act,
            winners=self.winners,
            hands=tuple(hand if open_hands or owner in shown else None for owner, hand in enumerate(self.hands)),
            sizes=tuple(len(hand) for hand in self.hands),
            draw_pile=len(self.pile),
            discards=self.discards,
            has_drawn=self.drawn is not None,
            drawn=self.drawn if open_hands or seat == self.to_act else None,
            turns=self.turns,
        )


def _has_won(hand: Cards, goal: int) -> bool:
    # Blacks sort first, so a hand that starts with a red has none.
    return len(hand) >= goal and hand[0].red


def _with_hand(hands: tuple[Cards, ...], seat: int, hand: Cards) -> tuple[Cards, ...]:
    changed = list(hands)
    changed[seat] = hand
    return tuple(changed)


def _deal(rules: Rules, round_: Round, *, seed: str, shuffles: int, lifted: Cards = ()) -> tuple[State, Events]:
    """Deals a round, and deals again for as long as someone has a winning hand that does not count."""
    order = seats_after(round_.starter - 1, len(rules.players), out=rules.out)
    if rules.auto_decks and rules.decks != _usual_decks(len(order)):
        rules = rules._replace(decks=_usual_decks(len(order)))
    cards_dealt = DEALT * len(order)
    events: Events = (Dealt(round_.starter, round=round_.number),)
    while True:
        pile = shuffle(DECK * rules.decks, seed, count=shuffles, lifted=lifted)
        shuffles += 1
        hands: list[Cards] = [()] * len(rules.players)
        for place, seat in enumerate(order):
            hands[seat] = in_hand_order(pile[place : cards_dealt : len(order)])
        state = State(
            rules=rules,
            seed=seed,
            shuffles=shuffles,
            round=round_,
            to_act=round_.starter,
            hands=tuple(hands),
            pile=pile[cards_dealt:],
        )
        lucky_seats = [seat for seat in order if _has_won(hands[seat], rules.goals[seat])]
        if not lucky_seats:
            return state, events
        lucky = lucky_seats[0]
        if not rules.redeal:
            return _end_round(state, Won(lucky, hands[lucky], kind="dealt-win"), events=events)
        events += (Redealt(lucky),)


def _draw(state: State, seat: int) -> tuple[State, Events]:
    events: Events = (Drew(seat),)
    if not state.pile:
        if not _can_reshuffle(state):
            return _end_round(state, RanOut(seat, state.round.reshuffles), events=())
        state = _reshuffle(state)
        events = (Reshuffled(seat, len(state.pile)), *events)
    drawn = state.pile[0]
    hand = in_hand_order((*state.hands[seat], drawn))
    hands = _with_hand(state.hands, seat, hand)
    pile = state.pile[1:]
    # This runs on most moves, and keywords or `_replace` would slow every simulated game.
    state = State(
        state.rules, state.seed, state.shuffles, state.round, seat, hands, pile, state.discards, drawn, state.turns
    )
    if _has_won(hand, state.rules.goals[seat]):
        return _end_round(state, Won(seat, hand, kind="win"), events=events)
    return state, events


def _can_reshuffle(state: State) -> bool:
    # The top discard stays where it is, so a new pile needs at least one more.
    if len(state.discards) < 2:
        return False
    return state.round.reshuffles < MOST_RESHUFFLES


def _reshuffle(state: State) -> State:
    return state._replace(
        round=state.round._replace(reshuffles=state.round.reshuffles + 1),
        pile=shuffle(state.discards[:-1], state.seed, count=state.shuffles),
        discards=state.discards[-1:],
        shuffles=state.shuffles + 1,
    )


def _take(state: State, move: Move, *, seat: int) -> tuple[State, Events]:
    if not state.discards:
        raise IllegalMove(msg("there is no discard to take yet"))
    top = state.discards[-1]
    if not top.red:
        raise IllegalMove(msg("only a red can be taken, and {top} lies on top", top=top))
    if top not in move.cards:
        raise IllegalMove(msg("a take must use the top red, {top}", top=top))
    hand = in_hand_order((*state.hands[seat], top))
    return _dump(state, move, seat=seat, hand=hand, discards=state.discards[:-1])


def _dump(state: State, move: Move, *, seat: int, hand: Cards, discards: Cards) -> tuple[State, Events]:
    """Moves a group from `hand` onto `discards`. For a take, the top red has already gone from one to the other."""
    left = list(hand)
    blacks = []
    reds = []
    for card in move.cards:
        if card not in left:
            if card in hand:
                raise IllegalMove(msg("{name} does not hold another {card}", name=state.players[seat], card=card))
            raise IllegalMove(msg("{name} does not hold {card}", name=state.players[seat], card=card))
        left.remove(card)
        if card.red:
            reds.append(card)
        else:
            blacks.append(card)
    if reason := fault(move.cards, strict=state.rules.strict):
        raise IllegalMove(reason)
    landed = (*blacks, *reds)
    turn = Dumped(seat, landed, kind="take" if move.verb == "take" else "dump")
    hands = _with_hand(state.hands, seat, tuple(left))
    return _end_turn(state, turn, hands=hands, discards=discards + landed)


def _end_turn(state: State, turn: Kept | Dumped, *, hands: tuple[Cards, ...], discards: Cards) -> tuple[State, Events]:
    seat = turn.seat
    rules = state.rules
    to_act = next_seat(seat, len(hands), out=rules.out)
    drawn = None
    turns = (*state.turns, turn)
    # This runs on most moves, and keywords or `_replace` would slow every simulated game.
    state = State(rules, state.seed, state.shuffles, state.round, to_act, hands, state.pile, discards, drawn, turns)
    if _has_won(hands[seat], rules.goals[seat]):
        return _end_round(state, Won(seat, hands[seat], kind="win"), events=(turn,))
    return state, (turn,)


def _end_round(state: State, result: Won | RanOut, *, events: Events) -> tuple[State, Events]:
    scores = state.scores
    if isinstance(result, Won):
        scores = added(scores, result.seat, amount=1)
    is_game_over = state.rules.rounds in scores
    to_act = None if is_game_over else next_seat(state.round.starter, len(scores), out=state.rules.out)
    round_ = state.round._replace(scores=scores, result=result)
    return state._replace(round=round_, to_act=to_act, drawn=None), (*events, result)


def _reseat(state: State, move: Seating) -> tuple[State, Events]:
    if not state.round.result:
        if move.verb == "join":
            raise IllegalMove(msg("players join between rounds, and this one is not over yet"))
        raise IllegalMove(msg("players leave between rounds, and this one is not over yet"))
    players, out, event = reseat(state.players, state.rules.out, move=move, allowed=SEATS)
    goals = state.rules.goals
    hands = state.hands
    if len(players) > len(state.players):
        goals = (*goals, state.rules.latecomers_goal)
        hands = (*hands, ())
    state = state._replace(
        rules=state.rules._replace(players=players, out=out, goals=goals),
        round=state.round._replace(scores=padded(state.scores, len(players))),
        hands=hands,
        to_act=next_seat(state.round.starter, len(players), out=out),
    )
    return state, (event,)


def _usual_decks(players: int) -> int:
    return 2 if players >= PLAYERS_FOR_TWO_DECKS else 1


def decks(settings: Mapping[str, str], players: int) -> int:
    return int(settings["decks"]) if "decks" in settings else _usual_decks(players)


def start(setup: Setup) -> tuple[State, Events]:
    chosen = dict(setup.settings)
    settings = with_defaults(SETTINGS, chosen)
    seats = len(setup.players)
    goals = tuple(int(goal) for goal in settings["reds"].split(","))
    latecomers_goal = REDS_TO_WIN
    if len(goals) == 1:
        latecomers_goal = goals[0]
        goals *= seats
    rules = Rules(
        setup.players,
        rounds=int(settings["rounds"]),
        decks=decks(chosen, seats),
        strict=settings["dumps"] == "strict",
        redeal=settings["dealt-win"] == "redeal",
        auto_decks="decks" not in chosen,
        goals=goals,
        latecomers_goal=latecomers_goal,
    )
    first_round = Round(number=1, starter=0, scores=(0,) * seats)
    return _deal(rules, first_round, seed=setup.seed, shuffles=0, lifted=setup.deck)


def ranking(state: State) -> list[int]:
    """The seats by their wins, with those who have left last."""
    return sorted(range(len(state.players)), key=lambda seat: (seat in state.rules.out, -state.scores[seat]))


def contenders(state: State) -> list[int]:
    return [seat for seat in range(len(state.players)) if seat not in state.rules.out]


def layout(state: State) -> dict[str, object]:
    return {
        "draw_pile": len(state.pile),
        "hands": {name: sorted(map(str, hand)) for name, hand in zip(state.players, state.hands, strict=True)},
        "top": str(state.discards[-1]) if state.discards else None,
    }
