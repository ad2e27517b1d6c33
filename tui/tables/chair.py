"""One person's place at one table, and the only way to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from rules.bots import LEVELS
from rules.game import Advice, Game, Move, Setting
from tui.bucket import Bucket
from tui.refusal import Refused
from tui.tables.lesson import GuidedTable
from tui.tables.match import Match
from tui.tables.plan import Plan, Seat, bot_seat
from tui.tables.replay import ReplayTable
from tui.tables.table import Table, Wake
from tui.tables.view import May, Person, Role, Stage, TableView

if TYPE_CHECKING:
    from tui.tables.shared import SharedTable


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("the table had just moved on, so that did nothing")


def chat_allowance() -> Bucket:
    return Bucket(rate=0.5, burst=5)


class Chair:
    """Each command is checked against what this person may do now, and raises Refused if they may not.

    A table gives a right only if it has the matching method, which is what the casts below rely on.
    """

    def __init__(
        self,
        table: Table,
        person: Seat,
        chat: Bucket | None = None,
        remember: Callable[[Seat], None] = lambda seat: None,
    ) -> None:
        """`remember` is given this person's seats when their choices change, whoever changed them."""
        self._remember, self._plan = remember, table.plan
        self._table, self._person, self._who = table, person, person.who
        self._chat = chat or chat_allowance()
        self._wake: Wake = lambda: None
        # The seat whose hand may be seen. Between two people's turns there is none, and so nothing to leak.
        self._revealed: int | None = None
        self._deal = -1
        self._view: TableView | None = None

    def arrive(self, wake: Wake = lambda: None) -> None:
        """Take the place, from any earlier chair of this person's. `wake` is called after each change."""
        self._wake = wake
        self._table.arrive(self._person, self._woken)

    def leave(self) -> None:
        if self._here:
            self._table.cramped.discard(self._who)
            self._table.depart(self._who)

    def set_cramped(self, cramped: bool) -> None:
        """Whether this person's window is too small to play in, so that the others can be told why they wait."""
        if self._here and cramped != (self._who in self._table.cramped):
            self._table.cramped ^= {self._who}
            self._table.announce()

    @property
    def _here(self) -> bool:
        return self._table.present.get(self._who) == self._woken

    def _woken(self) -> None:
        self._view = None
        if self._plan is not self._table.plan:
            before, self._plan = {seat.who: seat.choices for seat in self._plan.seats}, self._table.plan
            for seat in self._plan.seats:
                if before.get(seat.who, seat.choices) != seat.choices:
                    self._remember(seat)
        self._draw_curtain()
        self._wake()

    def _draw_curtain(self) -> None:
        table, match = self._table, self._table.match
        if match is None:
            return
        held, to_act = table.held_by(self._who), match.state.to_act
        # Someone with no seat yet has not been dealt in, so their first seat counts as a new deal.
        if self._deal != table.deal:
            self._deal, self._revealed = table.deal if held else -1, held[0] if len(held) == 1 else None
        if to_act in held and (table.open_hands or not match.game.hidden_hands):
            self._revealed = to_act
        elif self._revealed not in held or (
            len(held) > 1 and (self._revealed != to_act or match.game.between_rounds(match.state))
        ):
            self._revealed = None

    def _farewell(self) -> str:
        return self._table.farewell(self._who) or ("" if self._here else "You have left this table.")

    def view(self) -> TableView:
        if self._view is None or not self._here:
            self._view = self._look()
        return self._view

    def _look(self) -> TableView:
        table, who, farewell = self._table, self._who, self._farewell()
        stage = Stage.GONE if farewell else table.stage
        may = frozenset(() if farewell else table.rights(who))
        match = table.match if stage in (Stage.PLAYING, Stage.OVER) else None
        held = table.held_by(who) if match else ()
        my_turn = bool(match and match.state.to_act in held and May.PLAY in may)
        return TableView(
            stage=stage,
            deal=table.deal,
            step=table.step,
            may=may,
            plan=table.plan,
            people=() if farewell else table.people(who),
            tonight=table.evening(),
            game=(match or table.plan).game,
            places=table.places() if match else (),
            paused=table.paused,
            held_up=table.held_up,
            position=match.state.view(self._revealed, open_hands=table.open_hands) if match else None,
            held=held,
            my_turn=my_turn,
            curtain=my_turn and self._curtained,
            log=() if farewell else tuple(table.log),
            options=table.options,
            motion=table.pace != "instant",
            open_hands=table.open_hands,
            farewell=farewell,
            **({} if farewell else table.particulars(who)),
        )

    @property
    def _curtained(self) -> bool:
        match = self._table.match
        return bool(match and self._revealed != match.state.to_act and not match.game.between_rounds(match.state))

    def _need(self, right: May, step: int | None = None) -> None:
        if farewell := self._farewell():
            raise Refused(farewell)
        if step not in (None, self._table.step):
            raise Stale
        if right not in self._table.rights(self._who):
            raise Refused(f"you cannot {right.value} just now")

    def _find(self, who: str) -> Person:
        for person in self._table.people(self._who):
            if person.seat.who == who:
                return person
        raise Refused("that player has gone")

    @property
    def _shared(self) -> "SharedTable":
        return cast("SharedTable", self._table)

    # The game. `step` is that of the view which the person was looking at.

    def _own_turn(self) -> int:
        table = self._table
        assert table.match and table.match.state.to_act is not None
        to_act = table.match.state.to_act
        if to_act not in table.held_by(self._who):
            raise Refused(f"it is {table.seats[to_act].name}'s turn")
        if self._curtained:
            raise Refused("show your hand first")
        return to_act

    @property
    def _mover(self) -> str:
        """Whoever plays is back, if it is their own turn."""
        table = self._table
        to_act = table.match.state.to_act if table.match else None
        return table.seats[to_act].who if to_act is not None and to_act in table.held_by(self._who) else ""

    def play(self, move: Move, step: int) -> None:
        self._need(May.PLAY, step)
        if move.verb not in self._table.plan.game.verbs:
            raise Refused("that is no player's move")
        if move.verb not in self._table.plan.game.anyones_verbs:
            self._own_turn()
        self._table.hand_over(self._mover, False)
        self._table.play(move)

    def hint(self, step: int) -> Advice:
        self._need(May.HINT, step)
        seat = self._own_turn()
        self._table.hand_over(self._mover, False)
        return self._table.hint(seat)

    def lift_curtain(self, step: int) -> None:
        self._need(May.PLAY, step)
        assert self._table.match
        if (to_act := self._table.match.state.to_act) not in self._table.held_by(self._who):
            raise Refused("it is not your turn")
        self._revealed, self._view = to_act, None

    def come_back(self) -> None:
        self._need(May.PLAY)
        for seat in [self._table.seats[at] for at in self._table.held_by(self._who)]:
            self._table.hand_over(seat.who, False)

    def start(self) -> None:
        self._need(May.START)
        self._table.begin()

    def rematch(self) -> None:
        self._need(May.REMATCH)
        self._table.rematch()

    def whole_game(self) -> Match:
        """The game with its seed, once that can spoil nothing."""
        self._need(May.STUDY)
        return self._table.whole_game()

    def undo(self) -> None:
        self._need(May.UNDO)
        self._table.undo()

    def wind(self, by: int) -> None:
        self._need(May.WIND)
        cast(ReplayTable, self._table).wind(by)

    def go_on(self) -> None:
        self._need(May.GO_ON)
        cast(GuidedTable, self._table).go_on()

    # Rules and seats.

    def choose(self, setting: Setting, value: str) -> Plan:
        plan = self._table.plan
        self._need(May.CHANGE_OPTIONS if setting in plan.game.options else May.CHANGE_RULES)
        if setting not in (*plan.game.settings, *self._table.options):
            raise Refused(f"this table has no setting {setting.key}")
        self._table.replan(plan.choosing(setting, value))
        return self._table.plan

    def arrange_seats(self, seats: tuple[Seat, ...]) -> None:
        self._need(May.ARRANGE_SEATS)
        if {seat.handicap for seat in seats} != {seat.handicap for seat in self._table.plan.seats}:
            self._table.tonight = self._table.tonight.evened()
        self._table.replan(self._table.plan.seating(seats))

    def change_game(self, game: Game) -> None:
        self._need(May.CHANGE_RULES)
        self._table.change_game(game)

    def add_person(self, seat: Seat) -> None:
        """Someone else at this keyboard."""
        self._need(May.SEAT_PEOPLE)
        person = self._person.person
        self._table.sit(Seat(seat.name, person=person, companion=person is not None, **seat.choices))

    def add_bot(self) -> None:
        self._need(May.SEAT_BOTS)
        self._table.sit(bot_seat("normal", self._table.plan.seats + self._table.seats))

    def set_level(self, who: str, level: str) -> None:
        self._need(May.SEAT_BOTS)
        self._need(May.CHANGE_RULES)
        if not self._find(who).seat.bot or level not in LEVELS:
            raise Refused("only a bot has a level: easy, normal or hard")
        self._table.replan(self._table.plan.changing(who, bot=level))

    def remove(self, who: str) -> None:
        self._need(May.REMOVE)
        if not (person := self._find(who)).may_remove:
            raise Refused(f"you cannot remove {person.seat.name}")
        self._table.remove(person)

    def hand_over(self, who: str, stand_in: bool) -> None:
        self._need(May.HAND_OVER)
        if not self._find(who).may_hand_over:
            raise Refused("only the host can do that for someone else")
        self._table.hand_over(who, stand_in)

    def count_points(self, who: str, points: bool) -> None:
        if self._farewell() or not (person := self._find(who)).own or person.role != Role.PLAYER:
            raise Refused("each player chooses what they count")
        self._table.change_choices(who, points=points)

    def _adjustable(self, who: str) -> Seat:
        if self._farewell() or not (person := self._find(who)).may_adjust:
            raise Refused("only the host can do that for someone else")
        return person.seat

    def set_handicap(self, who: str, handicap: str | None) -> None:
        self._adjustable(who)
        if (setting := self._table.plan.game.handicap) is None or handicap not in (None, *setting.values):
            raise Refused("this game has no such handicap")
        self._table.change_choices(who, handicap=handicap)

    def mark_learner(self, who: str, learner: bool) -> None:
        if self._adjustable(who).bot:
            raise Refused("a bot is no learner")
        self._table.change_choices(who, learner=learner)

    # The evening.

    def pause(self, paused: bool) -> None:
        self._need(May.PAUSE)
        self._table.pause(paused)

    def call_off(self, deal: int) -> None:
        """`deal` is that of the game which they were asked about."""
        self._need(May.CALL_OFF)
        if deal != self._table.deal:
            raise Stale
        self._table.call_off()

    def new_evening(self) -> None:
        self._need(May.NEW_EVENING)
        self._table.new_evening()

    def be_ready(self, ready: bool) -> None:
        self._need(May.BE_READY)
        self._shared.be_ready(self._who, ready)

    # Guests and their host.

    def sit_down(self) -> None:
        self._need(May.SIT_DOWN)
        self._shared.ask_for_a_seat(self._person)

    def give_up_seat(self) -> None:
        self._need(May.GIVE_UP_SEAT)
        self._table.unseat(self._who)

    def chat(self, text: str) -> None:
        self._need(May.CHAT)
        self._shared.chat(self._person, text, self._chat)

    def seat_watcher(self, who: str) -> None:
        self._need(May.MODERATE)
        if not (person := self._find(who)).asking:
            raise Refused(f"{person.seat.name} has not asked for a seat")
        self._table.sit(person.seat)

    def readmit(self, who: str) -> None:
        self._need(May.MODERATE)
        if self._find(who).role != Role.REMOVED:
            raise Refused("that player has not been removed")
        self._shared.readmit(who)

    def mute(self, who: str, muted: bool) -> None:
        self._need(May.MODERATE)
        if not (person := self._find(who)).may_mute:
            raise Refused(f"you cannot mute {person.seat.name}")
        self._shared.mute(who, muted)

    def lock(self, locked: bool) -> None:
        self._need(May.MODERATE)
        self._shared.lock(locked)
