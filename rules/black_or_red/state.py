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
    one_to,
    with_defaults,
)
from rules.messages import N_, msg, quoted
from rules.seating import Left, next_seat, padded, reseat, seats_after

KEY = "black-or-red"
VERBS = ("black", "red", "pass", "stop")
MOST_SEATS = 12

BLACK = Move("black")
RED = Move("red")
PASS = Move("pass")
STOP = Move("stop")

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
    # None in an endless game.
    turns: int | None
    dealer: str
    streak: int
    cap: int | None
    miss_passes: bool
    # The seats of those who have left.
    out: frozenset[int] = frozenset()

    def cost(self, stack: Cards) -> int:
        """What a miss on this stack costs."""
        cards = len(stack) + 1
        return min(cards, self.cap) if self.cap else cards

    @property
    def guessers(self) -> range:
        first = 1 if self.dealer == "stays" else 0
        return range(first, len(self.players))


class Turn(NamedTuple):
    """What is public and outlasts a right guess."""

    dealer: int | None
    scores: tuple[int, ...]
    # How many turns each seat has had.
    taken: tuple[int, ...]
    # The cards of missed stacks, which are out of play until the next shuffle.
    removed: Cards = ()
    # How many cards of the stack came from earlier guessers, and who passed them.
    inherited: int = 0
    giver: int | None = None
    # Whether the deck has ended during this turn.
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

    @property
    def next_to_act(self) -> int | None:
        """Who would guess next if the turn ended now."""
        if self.to_act is None:
            return None
        rules = self.rules
        state = State(rules, seed="", shuffles=0, turn=self.turn, to_act=self.to_act, pile=())
        after, _ = _end_turn(state, self.to_act, events=())
        return after.to_act

    def odds(self, guess: Move) -> float:
        """The chance that a guess is right."""
        matching = self.reds_left if guess == RED else self.blacks_left
        return matching / (self.reds_left + self.blacks_left)


class State(NamedTuple):
    rules: Rules
    seed: str
    # How many shuffles the game has had. With the seed, it fixes the next one.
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
        seat = self.to_act
        verb = move.verb
        if seat is None:
            raise IllegalMove(msg("the game is over"))
        if verb not in VERBS:
            if isinstance(move, Seating):
                return _reseat(self, move, guesser=seat)
            raise IllegalMove(
                msg(
                    "Black or Red has no move {verb}: it has {verbs}",
                    verb=quoted(verb, longest=20),
                    verbs=", ".join(VERBS),
                )
            )
        if move.cards:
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
            return _end_turn(self, seat, events=(Passed(seat, len(self.stack)),))
        if verb == "stop":
            if self.rules.turns:
                raise IllegalMove(msg("only an endless game can be stopped"))
            return self._replace(to_act=None), (Stopped(seat),)
        return _guess(self, seat, called_red=verb == "red")

    def view(self, seat: int | None, *, open_hands: bool = False) -> View:
        # Anyone can count these: the pile is the deck less the stack and the removed cards.
        reds_left = len([card for card in self.pile if card.red])
        return View(
            rules=self.rules,
            turn=self.turn,
            seat=seat,
            to_act=self.to_act,
            winners=self.winners,
            stack=self.stack,
            streak=self.streak,
            last=self.last,
            reds_left=reds_left,
            blacks_left=len(self.pile) - reds_left,
        )


def _guess(state: State, seat: int, *, called_red: bool) -> tuple[State, Events]:
    card = state.pile[0]
    turn = state.turn
    is_right = card.red == called_red
    if is_right:
        stack = (*state.stack, card)
        streak = state.streak + 1
        last: Right | Missed = Right(seat, (card,), streak)
    else:
        stack = ()
        streak = 0
        cost = state.rules.cost(state.stack)
        last = Missed(seat, (card,), cost)
        turn = Turn(
            dealer=turn.dealer,
            scores=added(turn.scores, seat, amount=cost),
            taken=turn.taken,
            removed=(*turn.removed, *state.stack, card),
            ran_out=turn.ran_out,
        )
    pile = state.pile[1:]
    # This runs on most moves, and keywords or `_replace` would slow every simulated game.
    state = State(state.rules, state.seed, state.shuffles, turn, seat, pile, stack, streak, last)
    events: Events = (last,)
    if not pile:
        state = _refill(state)
        events += (Reshuffled(seat, len(state.pile)),)
    if state.rules.miss_passes and not is_right:
        return _end_turn(state, seat, events=events)
    return state, events


def _refill(state: State) -> State:
    """Shuffles the removed cards into a new pile, or the stack if it holds the whole deck."""
    cards = state.turn.removed
    stack = state.stack
    turn = state.turn._replace(removed=(), ran_out=True)
    if not cards:
        cards = stack
        stack = ()
        turn = turn._replace(inherited=0, giver=None)
    pile = shuffle(cards, state.seed, count=state.shuffles)
    return state._replace(pile=pile, stack=stack, shuffles=state.shuffles + 1, turn=turn)


def _reseat(state: State, move: Seating, *, guesser: int) -> tuple[State, Events]:
    rules = state.rules
    players, out, event = reseat(rules.players, rules.out, move=move, allowed=seats({"dealer": rules.dealer}))
    events: Events = (event,)
    dealer = state.turn.dealer
    if rules.dealer == "stays":
        # The house deals while the first player is away.
        dealer = None if 0 in out else 0
    elif dealer in out:
        dealer = next_seat(event.seat, len(players), out=out | {guesser})
        events += (NewDealer(dealer),)
    turn = state.turn._replace(
        dealer=dealer,
        scores=padded(state.turn.scores, len(players)),
        taken=padded(state.turn.taken, len(players)),
    )
    state = state._replace(rules=rules._replace(players=players, out=out), turn=turn)
    if event == Left(guesser):
        # A turn that was broken off is not counted, so they have it again if they come back.
        return _end_turn(state, guesser, events=events, counted=False)
    return state, events


def _end_turn(state: State, seat: int, *, events: Events, counted: bool = True) -> tuple[State, Events]:
    rules = state.rules
    turn = state.turn
    taken = added(turn.taken, seat, amount=1) if counted else turn.taken
    waiting = seats_after(seat, len(rules.players), out=rules.out)
    if rules.turns:
        waiting = [other for other in waiting if taken[other] < rules.turns]
    dealer = turn.dealer
    if dealer is not None and rules.dealer == "rotates":
        if turn.ran_out:
            dealer = next_seat(dealer, len(rules.players), out=rules.out)
        # Someone else must deal when only the dealer has turns left.
        if waiting == [dealer]:
            dealer = next_seat(dealer, len(rules.players), out=rules.out)
        if dealer != turn.dealer:
            events += (NewDealer(dealer),)
    if dealer in waiting:
        waiting.remove(dealer)
    # Someone who leaves before they have guessed has added nothing to what they were passed.
    giver = turn.giver if len(state.stack) == turn.inherited else seat
    next_turn = Turn(
        dealer=dealer,
        scores=turn.scores,
        taken=taken,
        removed=turn.removed,
        inherited=len(state.stack),
        giver=giver if state.stack else None,
    )
    guesser = waiting[0] if waiting else None
    state = State(
        rules=rules,
        seed=state.seed,
        shuffles=state.shuffles,
        turn=next_turn,
        to_act=guesser,
        pile=state.pile,
        stack=state.stack,
        streak=0,
        last=state.last,
    )
    return state, events


def seats(settings: Mapping[str, str]) -> range:
    fewest = 1 if settings.get("dealer", "house") == "house" else 2
    return range(fewest, MOST_SEATS + 1)


def _number_or_none(value: str) -> int | None:
    return int(value) if value.isdigit() else None


def start(setup: Setup) -> tuple[State, Events]:
    settings = with_defaults(SETTINGS, dict(setup.settings))
    rules = Rules(
        setup.players,
        turns=_number_or_none(settings["turns"]),
        dealer=settings["dealer"],
        streak=int(settings["streak"]),
        cap=_number_or_none(settings["cap"]),
        miss_passes=settings["miss"] == "passes",
    )
    house_deals = rules.dealer == "house"
    zeros = (0,) * len(setup.players)
    state = State(
        rules=rules,
        seed=setup.seed,
        shuffles=1,
        turn=Turn(dealer=None if house_deals else 0, scores=zeros, taken=zeros),
        to_act=0 if house_deals else 1,
        pile=shuffle(DECK, setup.seed, count=0, lifted=setup.deck),
    )
    return state, ()


def ranking(state: State) -> list[int]:
    """The guessers by their scores, with those who cannot win last."""
    able = contenders(state)
    return sorted(state.rules.guessers, key=lambda seat: (seat not in able, state.scores[seat]))


def contenders(state: State) -> list[int]:
    """The guessers who have had all their turns. Nobody wins by having had fewer."""
    turns = state.rules.turns or 0
    return [seat for seat in state.rules.guessers if state.turn.taken[seat] >= turns]


def layout(state: State) -> dict[str, object]:
    return {
        "draw_pile": len(state.pile),
        "stack": [str(card) for card in state.stack],
        "streak": state.streak,
        "dealer": None if state.turn.dealer is None else state.players[state.turn.dealer],
    }
