"""One person's place at one table, and the only way to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from rules.bots import LEVELS
from rules.game import Advice, Game, Move, Setting
from tui.core.bucket import Bucket
from tui.core.refusal import Refused
from tui.tables.config import Seat, TableConfig, bot_seat
from tui.tables.lesson import GuidedTable
from tui.tables.match import Match
from tui.tables.replay import ReplayTable
from tui.tables.table import Table, Wake
from tui.tables.view import Member, Permission, Role, Stage, TableView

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
        self._remember, self._config = remember, table.config
        self._table, self._person, self._player_id = table, person, person.player_id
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
            self._table.cramped.discard(self._player_id)
            self._table.depart(self._player_id)

    def set_cramped(self, cramped: bool) -> None:
        """Whether this person's window is too small to play in, so that the others can be told why they wait."""
        if self._here and cramped != (self._player_id in self._table.cramped):
            self._table.cramped ^= {self._player_id}
            self._table.announce()

    @property
    def _here(self) -> bool:
        return self._table.present.get(self._player_id) == self._woken

    def _woken(self) -> None:
        self._view = None
        if self._config is not self._table.config:
            before, self._config = {seat.player_id: seat.choices for seat in self._config.seats}, self._table.config
            for seat in self._config.seats:
                if before.get(seat.player_id, seat.choices) != seat.choices:
                    self._remember(seat)
        self._draw_curtain()
        self._wake()

    def _draw_curtain(self) -> None:
        table, match = self._table, self._table.match
        if match is None:
            return
        held, to_act = table.held_by(self._player_id), match.state.to_act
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
        return self._table.farewell(self._player_id) or ("" if self._here else "You have left this table.")

    def view(self) -> TableView:
        if self._view is None or not self._here:
            self._view = self._look()
        return self._view

    def _look(self) -> TableView:
        table, player_id, farewell = self._table, self._player_id, self._farewell()
        stage = Stage.GONE if farewell else table.stage
        may = frozenset(() if farewell else table.rights(player_id))
        match = table.match if stage in (Stage.PLAYING, Stage.OVER) else None
        held = table.held_by(player_id) if match else ()
        my_turn = bool(match and match.state.to_act in held and Permission.PLAY in may)
        return TableView(
            stage=stage,
            deal=table.deal,
            step=table.step,
            may=may,
            config=table.config,
            people=() if farewell else table.people(player_id),
            tonight=table.evening(),
            game=(match or table.config).game,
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
            **({} if farewell else table.particulars(player_id)),
        )

    @property
    def _curtained(self) -> bool:
        match = self._table.match
        return bool(match and self._revealed != match.state.to_act and not match.game.between_rounds(match.state))

    def _need(self, right: Permission, step: int | None = None) -> None:
        if farewell := self._farewell():
            raise Refused(farewell)
        if step not in (None, self._table.step):
            raise Stale
        if right not in self._table.rights(self._player_id):
            raise Refused(f"you cannot {right.value} just now")

    def _find(self, player_id: str) -> Member:
        for person in self._table.people(self._player_id):
            if person.seat.player_id == player_id:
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
        if to_act not in table.held_by(self._player_id):
            raise Refused(f"it is {table.seats[to_act].name}'s turn")
        if self._curtained:
            raise Refused("show your hand first")
        return to_act

    @property
    def _mover(self) -> str:
        """Whoever plays is back, if it is their own turn."""
        table = self._table
        to_act = table.match.state.to_act if table.match else None
        return table.seats[to_act].player_id if to_act is not None and to_act in table.held_by(self._player_id) else ""

    def play(self, move: Move, step: int) -> None:
        self._need(Permission.PLAY, step)
        if move.verb not in self._table.config.game.verbs:
            raise Refused("that is no player's move")
        if move.verb not in self._table.config.game.anyones_verbs:
            self._own_turn()
        self._table.hand_over(self._mover, False)
        self._table.play(move)

    def hint(self, step: int) -> Advice:
        self._need(Permission.HINT, step)
        seat = self._own_turn()
        self._table.hand_over(self._mover, False)
        return self._table.hint(seat)

    def lift_curtain(self, step: int) -> None:
        self._need(Permission.PLAY, step)
        assert self._table.match
        if (to_act := self._table.match.state.to_act) not in self._table.held_by(self._player_id):
            raise Refused("it is not your turn")
        self._revealed, self._view = to_act, None

    def come_back(self) -> None:
        self._need(Permission.PLAY)
        for seat in [self._table.seats[at] for at in self._table.held_by(self._player_id)]:
            self._table.hand_over(seat.player_id, False)

    def start(self) -> None:
        self._need(Permission.START)
        self._table.begin()

    def rematch(self) -> None:
        self._need(Permission.REMATCH)
        self._table.rematch()

    def whole_game(self) -> Match:
        """The game with its seed, once that can spoil nothing."""
        self._need(Permission.STUDY)
        return self._table.whole_game()

    def undo(self) -> None:
        self._need(Permission.UNDO)
        self._table.undo()

    def wind(self, by: int) -> None:
        self._need(Permission.SEEK)
        cast(ReplayTable, self._table).wind(by)

    def go_on(self) -> None:
        self._need(Permission.GO_ON)
        cast(GuidedTable, self._table).go_on()

    # Rules and seats.

    def choose(self, setting: Setting, value: str) -> TableConfig:
        config = self._table.config
        self._need(Permission.CHANGE_OPTIONS if setting in config.game.options else Permission.CHANGE_RULES)
        if setting not in (*config.game.settings, *self._table.options):
            raise Refused(f"this table has no setting {setting.key}")
        self._table.reconfigure(config.choosing(setting, value))
        return self._table.config

    def arrange_seats(self, seats: tuple[Seat, ...]) -> None:
        self._need(Permission.ARRANGE_SEATS)
        if {seat.handicap for seat in seats} != {seat.handicap for seat in self._table.config.seats}:
            self._table.tonight = self._table.tonight.evened()
        self._table.reconfigure(self._table.config.seating(seats))

    def change_game(self, game: Game) -> None:
        self._need(Permission.CHANGE_RULES)
        self._table.change_game(game)

    def add_person(self, seat: Seat) -> None:
        """Someone else at this keyboard."""
        self._need(Permission.SEAT_PEOPLE)
        person = self._person.person
        self._table.sit(Seat(seat.name, person=person, companion=person is not None, **seat.choices))

    def add_bot(self) -> None:
        self._need(Permission.SEAT_BOTS)
        self._table.sit(bot_seat("normal", self._table.config.seats + self._table.seats))

    def set_level(self, player_id: str, level: str) -> None:
        self._need(Permission.SEAT_BOTS)
        self._need(Permission.CHANGE_RULES)
        if not self._find(player_id).seat.bot or level not in LEVELS:
            raise Refused("only a bot has a level: easy, normal or hard")
        self._table.reconfigure(self._table.config.changing(player_id, bot=level))

    def remove(self, player_id: str) -> None:
        self._need(Permission.REMOVE)
        if not (person := self._find(player_id)).may_remove:
            raise Refused(f"you cannot remove {person.seat.name}")
        self._table.remove(person)

    def hand_over(self, player_id: str, stand_in: bool) -> None:
        self._need(Permission.HAND_OVER)
        if not self._find(player_id).may_hand_over:
            raise Refused("only the host can do that for someone else")
        self._table.hand_over(player_id, stand_in)

    def count_points(self, player_id: str, points: bool) -> None:
        if self._farewell() or not (person := self._find(player_id)).own or person.role != Role.PLAYER:
            raise Refused("each player chooses what they count")
        self._table.change_choices(player_id, points=points)

    def _adjustable(self, player_id: str) -> Seat:
        if self._farewell() or not (person := self._find(player_id)).may_adjust:
            raise Refused("only the host can do that for someone else")
        return person.seat

    def set_handicap(self, player_id: str, handicap: str | None) -> None:
        self._adjustable(player_id)
        if (setting := self._table.config.game.handicap) is None or handicap not in (None, *setting.values):
            raise Refused("this game has no such handicap")
        self._table.change_choices(player_id, handicap=handicap)

    def mark_learner(self, player_id: str, learner: bool) -> None:
        if self._adjustable(player_id).bot:
            raise Refused("a bot is no learner")
        self._table.change_choices(player_id, learner=learner)

    # The evening.

    def pause(self, paused: bool) -> None:
        self._need(Permission.PAUSE)
        self._table.pause(paused)

    def call_off(self, deal: int) -> None:
        """`deal` is that of the game which they were asked about."""
        self._need(Permission.CALL_OFF)
        if deal != self._table.deal:
            raise Stale
        self._table.call_off()

    def new_evening(self) -> None:
        self._need(Permission.NEW_EVENING)
        self._table.new_evening()

    def be_ready(self, ready: bool) -> None:
        self._need(Permission.BE_READY)
        self._shared.be_ready(self._player_id, ready)

    # Guests and their host.

    def sit_down(self) -> None:
        self._need(Permission.SIT_DOWN)
        self._shared.ask_for_a_seat(self._person)

    def give_up_seat(self) -> None:
        self._need(Permission.GIVE_UP_SEAT)
        self._table.unseat(self._player_id)

    def chat(self, text: str) -> None:
        self._need(Permission.CHAT)
        self._shared.chat(self._person, text, self._chat)

    def seat_watcher(self, player_id: str) -> None:
        self._need(Permission.MODERATE)
        if not (person := self._find(player_id)).asking:
            raise Refused(f"{person.seat.name} has not asked for a seat")
        self._table.sit(person.seat)

    def readmit(self, player_id: str) -> None:
        self._need(Permission.MODERATE)
        if self._find(player_id).role != Role.REMOVED:
            raise Refused("that player has not been removed")
        self._shared.readmit(player_id)

    def mute(self, player_id: str, muted: bool) -> None:
        self._need(Permission.MODERATE)
        if not (person := self._find(player_id)).may_mute:
            raise Refused(f"you cannot mute {person.seat.name}")
        self._shared.mute(player_id, muted)

    def lock(self, locked: bool) -> None:
        self._need(Permission.MODERATE)
        self._shared.lock(locked)
