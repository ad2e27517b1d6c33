"""A position in Black or Red, and the moves from it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.black_or_red.events import Missed, NewDealer, Passed, Reshuffled, Right, Stopped
from rules.cards import DECK, Cards, shuffle
from rules.game import (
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
from rules.seating import Left, onward, padded, reseat

KEY = "black-or-red"
VERBS = ("black", "red", "pass", "stop")
BLACK, RED, PASS, STOP = Move("black"), Move("red"), Move("pass"), Move("stop")

SETTINGS = (
    Setting(
        "turns",
        label=N_("Turns each"),
        values=(*one_to(20), N_("endless")),
        default="2",
        help=N_("Turns for each guesser. Endless has no winner."),
    ),
    Setting(
        "dealer",
        label=N_("Dealer"),
        values=(N_("house"), N_("stays"), N_("rotates")),
        default="house",
        help=N_("The house deals; or the first player, for good or until the deck ends."),
    ),
    Setting(
        "streak",
        label=N_("Streak to pass"),
        values=one_to(5),
        default="3",
        help=N_("Right guesses in a row before you may pass the stack on."),
    ),
    Setting(
        "cap",
        label=N_("Cap"),
        values=(N_("none"), *one_to(52)),
        default="none",
        help=N_("The most that one miss can cost."),
    ),
    Setting(
        "miss",
        label=N_("After a miss"),
        values=(N_("retry"), N_("passes")),
        default="retry",
        help=N_("The same player tries again, or the turn passes."),
    ),
)


class Rules(NamedTuple):
    players: tuple[str, ...]
    turns: int | None
    dealer: str
    streak: int
    cap: int | None
    miss_passes: bool
    out: frozenset[int] = frozenset()

    def cost(self, stack: Cards) -> int:
        """What a miss on this stack costs."""
        return min(len(stack) + 1, self.cap) if self.cap else len(stack) + 1

    @property
    def guessers(self) -> range:
        return range(self.dealer == "stays", len(self.players))


class Turn(NamedTuple):
    """What is public and outlasts a right guess."""

    dealer: int | None
    scores: tuple[int, ...]
    taken: tuple[int, ...]
    removed: Cards = ()
    # How many cards of the stack came from earlier guessers, and who passed them.
    inherited: int = 0
    giver: int | None = None
    ran_out: bool = False


class View(NamedTuple):
    rules: Rules
    turn: Turn
    seat: int | None
    to_act: int | None
    winners: tuple[int, ...]
    stack: Cards
    streak: int
    last: Right | Missed | None
    reds_left: int
    blacks_left: int

    @property
    def game(self) -> str:
        return KEY

    @property
    def players(self) -> tuple[str, ...]:
        return self.rules.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self.turn.scores

    @property
    def may_pass(self) -> bool:
        return self.streak >= self.rules.streak

    @property
    def cost(self) -> int:
        return self.rules.cost(self.stack)

    def odds(self, guess: Move) -> float:
        """The chance that a guess is right."""
        return (self.reds_left if guess == RED else self.blacks_left) / (self.reds_left + self.blacks_left)


class State(NamedTuple):
    rules: Rules
    seed: str
    shuffles: int
    turn: Turn
    to_act: int | None
    pile: Cards
    stack: Cards = ()
    streak: int = 0
    last: Right | Missed | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return self.rules.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self.turn.scores

    @property
    def winners(self) -> tuple[int, ...]:
        if self.to_act is not None or self.rules.turns is None:
            return ()
        able = contenders(self)
        fewest = min((self.scores[seat] for seat in able), default=0)
        return tuple(seat for seat in able if self.scores[seat] == fewest)

    def moves(self) -> tuple[Move, ...]:
        if self.to_act is None:
            return ()
        moves = (BLACK, RED, PASS) if self.streak >= self.rules.streak else (BLACK, RED)
        return moves if self.rules.turns else (*moves, STOP)

    def apply(self, move: Move) -> tuple["State", Events]:
        seat, verb, cards = self.to_act, move.verb, move.cards
        if seat is None:
            raise IllegalMove(msg("the game is over"))
        if verb not in VERBS:
            if isinstance(move, Seating):
                return _reseat(self, seat, move)
            raise IllegalMove(
                msg(
                    "Black or Red has no move {verb}: it has {verbs}",
                    verb=quoted(verb, longest=20),
                    verbs=", ".join(VERBS),
                )
            )
        if cards:
            raise IllegalMove(msg("{verb} names no cards", verb=verb))
        if verb == "pass":
            if self.streak < self.rules.streak:
                raise IllegalMove(
                    msg(
                        "a pass needs {needed} right in a row, and you have {streak}",
                        needed=self.rules.streak,
                        streak=self.streak,
                    )
                )
            return _end_turn(self, seat, (Passed(seat, len(self.stack)),))
        if verb == "stop":
            if self.rules.turns:
                raise IllegalMove(msg("only an endless game can be stopped"))
            return self._replace(to_act=None), (Stopped(seat),)
        return _guess(self, seat, verb == "red")

    def view(self, seat: int | None, *, open_hands: bool = False) -> View:
        # Anyone can count these: the pile is the deck less the stack and the removed cards.
        reds = sum([card.red for card in self.pile])
        rules, _, _, turn, to_act, pile, stack, streak, last = self
        return View(rules, turn, seat, to_act, self.winners, stack, streak, last, reds, len(pile) - reds)


_right, _missed = fast_constructor(Right), fast_constructor(Missed)
_turn, _state = fast_constructor(Turn), fast_constructor(State)


def _guess(state: State, seat: int, red: bool) -> tuple[State, Events]:
    rules, seed, shuffles, turn, _, pile, stack, streak, _ = state
    turned = pile[:1]
    right = pile[0].red == red
    if right:
        last: Right | Missed = _right((seat, turned, streak + 1, "right"))
        state = _state((rules, seed, shuffles, turn, seat, pile[1:], stack + turned, streak + 1, last))
    else:
        last = _missed((seat, turned, rules.cost(stack), "miss"))
        scores, removed = added(turn.scores, seat, last.cost), turn.removed + stack + turned
        turn = _turn((turn.dealer, scores, turn.taken, removed, 0, None, turn.ran_out))
        state = _state((rules, seed, shuffles, turn, seat, pile[1:], (), 0, last))
    events: Events = (last,)
    if not state.pile:
        state = _refill(state)
        events += (Reshuffled(seat, len(state.pile)),)
    return _end_turn(state, seat, events) if rules.miss_passes and not right else (state, events)


def _refill(state: State) -> State:
    cards, turn = state.turn.removed, state.turn._replace(removed=(), ran_out=True)
    if not cards:
        cards, turn, state = state.stack, turn._replace(inherited=0, giver=None), state._replace(stack=())
    return state._replace(pile=shuffle(cards, state.seed, state.shuffles), shuffles=state.shuffles + 1, turn=turn)


def _reseat(state: State, guesser: int, move: Seating) -> tuple[State, Events]:
    rules, turn = state.rules, state.turn
    players, out, event = reseat(rules.players, rules.out, move, seats({"dealer": rules.dealer}))
    events: Events = (event,)
    dealer = turn.dealer
    if rules.dealer == "stays":
        dealer = None if 0 in out else 0
    elif dealer in out:
        dealer = next(seat for seat in onward(event.seat, len(players), out) if seat != guesser)
        events += (NewDealer(dealer),)
    turn = turn._replace(
        dealer=dealer, scores=padded(turn.scores, len(players)), taken=padded(turn.taken, len(players))
    )
    state = state._replace(rules=rules._replace(players=players, out=out), turn=turn)
    # A turn that was broken off is not counted, so they have it again if they come back.
    return _end_turn(state, guesser, events, counted=False) if event == Left(guesser) else (state, events)


def _end_turn(state: State, seat: int, events: Events, *, counted: bool = True) -> tuple[State, Events]:
    rules, turn, count = state.rules, state.turn, len(state.players)
    taken, dealer = added(turn.taken, seat, counted), turn.dealer
    after = onward(seat, count, rules.out)
    waiting = [other for other in after if not rules.turns or taken[other] < rules.turns]
    if dealer is not None and rules.dealer == "rotates":
        if turn.ran_out:
            dealer = onward(dealer, count, rules.out)[0]
        if waiting == [dealer]:
            dealer = onward(dealer, count, rules.out)[0]
        if dealer != turn.dealer:
            events += (NewDealer(dealer),)
    guesser = next((other for other in waiting if other != dealer), None)
    turn = Turn(dealer, turn.scores, taken, turn.removed, len(state.stack), seat if state.stack else None)
    return state._replace(turn=turn, to_act=guesser, streak=0), events


def seats(settings: Mapping[str, str]) -> range:
    return range(1 if settings.get("dealer", "house") == "house" else 2, 13)


def start(setup: Setup) -> tuple[State, Events]:
    full, zeros = with_defaults(SETTINGS, dict(setup.settings)), (0,) * len(setup.players)
    turns, cap = (int(full[key]) if full[key].isdigit() else None for key in ("turns", "cap"))
    rules = Rules(setup.players, turns, full["dealer"], int(full["streak"]), cap, full["miss"] == "passes")
    dealer, first = (None, 0) if rules.dealer == "house" else (0, 1)
    return State(rules, setup.seed, 1, Turn(dealer, zeros, zeros), first, shuffle(DECK, setup.seed, 0, setup.deck)), ()


def ranking(state: State) -> list[int]:
    able = contenders(state)
    return sorted(state.rules.guessers, key=lambda seat: (seat not in able, state.scores[seat]))


def contenders(state: State) -> list[int]:
    """Nobody wins by having had fewer turns."""
    return [seat for seat in state.rules.guessers if state.turn.taken[seat] >= (state.rules.turns or 0)]


def layout(state: State) -> dict[str, object]:
    return {
        "draw_pile": len(state.pile),
        "stack": [str(card) for card in state.stack],
        "streak": state.streak,
        "dealer": None if state.turn.dealer is None else state.players[state.turn.dealer],
    }
