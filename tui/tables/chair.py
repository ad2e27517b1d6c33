"""One person's place at one table, and the only way to it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rules.bots import LEVELS
from rules.game import Game, Move, Setting
from rules.messages import msg
from tui.core.limits import Bucket
from tui.core.refusal import Refused
from tui.tables.config import AT_THE_SCREEN, Display, Seat, TableConfig, bot_seat
from tui.tables.match import Match
from tui.tables.shared.talk import chat_allowance, reaction_allowance
from tui.tables.table import OnChange, Table
from tui.tables.view import Hint, Member, Permission, Role, TableView
from tui.tables.viewing import Curtain, view_of
from tui.words.languages import ENGLISH
from tui.words.phrases import Mark, Text

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

_ONLY_THE_HOST = msg("only the host can do that for someone else")
# Given a seat, and those of its choices that have just been changed.
Remember = Callable[[Seat, dict[str, Any]], None]


class Stale(Refused):
    """The command was meant for a position that has gone."""

    def __init__(self) -> None:
        super().__init__(msg("the table had just moved on, so that did nothing"))


class Chair:
    """Each command raises Refused unless the person may give it.

    A `revision` is that of the view which the person was looking at, and a `game_number` that of its game.
    """

    def __init__(
        self,
        table: Table,
        viewer: Seat | Display,
        *,
        chat: Bucket | None = None,
        remember: Remember = lambda seat, choices: None,
    ) -> None:
        """`remember` is told of each choice that is made from this chair for one of its own seats."""
        # For sessions and tests. A screen uses only the commands and the view.
        self.table = table
        self.player_id = viewer.player_id
        self._viewer = viewer
        self._remember = remember
        self._chat_allowance = chat or chat_allowance()
        self._reaction_allowance = reaction_allowance()
        self._curtain = Curtain(table, self.player_id)
        self._on_change: OnChange = lambda: None
        # What the chair gave the table on arriving. A later chair of the same person puts its own in that place.
        self._listener: OnChange | None = None
        self._view: TableView | None = None

    def arrive(self, on_change: OnChange = lambda: None) -> None:
        """Take the place, from any earlier chair of this person's. `on_change` is called after each change."""
        self._on_change = on_change
        self._listener = self._table_changed
        self.table.arrive(self._viewer, self._listener)

    def another(self) -> Chair:
        """A new chair for the same person at the same table, as for their next connection."""
        return Chair(self.table, self._viewer, remember=self._remember)

    def leave(self) -> None:
        self._curtain.lower()
        if self._is_here:
            self.table.small_windows.discard(self.player_id)
            self.table.languages.pop(self.player_id, None)
            self.table.depart(self.player_id)
        # A chair that has been left must not keep its app alive.
        self._listener = None
        self._on_change = lambda: None

    def view(self) -> TableView:
        """It is the same object until something changes."""
        # A chair that is not at the table hears of no changes, so it cannot trust what it last saw.
        if self._view is None or not self._is_here:
            self._view = view_of(self.table, self.player_id, self._curtain, farewell=self._farewell())
        return self._view

    def set_window_too_small(self, too_small: bool) -> None:
        """The others are told of it, so that they know why they wait."""
        small_windows = self.table.small_windows
        was_too_small = self.player_id in small_windows
        if not self._is_here or too_small == was_too_small:
            return
        if too_small:
            small_windows.add(self.player_id)
        else:
            small_windows.discard(self.player_id)
        self.table.announce()

    def set_language(self, language: str) -> None:
        """A television shows the table in its host's."""
        languages = self.table.languages
        if self._is_here and languages.get(self.player_id, ENGLISH) != language:
            languages[self.player_id] = language
            self.table.announce()

    def _table_changed(self) -> None:
        self._view = None
        self._curtain.follow_table()
        self._on_change()

    # The checks that commands pass.

    @property
    def _person(self) -> Seat:
        """For a command that no display is given the permission for."""
        assert isinstance(self._viewer, Seat)
        return self._viewer

    @property
    def _is_here(self) -> bool:
        return self._listener is not None and self.table.listeners.get(self.player_id) is self._listener

    def _farewell(self) -> Text:
        """Why this chair is no longer at the table. It is empty while it is."""
        if farewell := self.table.farewell(self.player_id):
            return farewell
        return "" if self._is_here else msg("You have left this table.")

    def _require_presence(self) -> None:
        if farewell := self._farewell():
            raise Refused(farewell)

    def _require_game(self, game_number: int) -> None:
        if game_number != self.table.game_number:
            raise Stale

    def _require(self, permission: Permission, revision: int | None = None) -> None:
        self._require_presence()
        if revision is not None and revision != self.table.revision:
            raise Stale
        if permission not in self.table.permissions(self.player_id):
            raise Refused(permission.value)

    def _member(self, player_id: str) -> Member:
        """Find someone at the table, with what this person may do to them."""
        for member in self.table.members(self.player_id):
            if member.seat.player_id == player_id:
                return member
        raise Refused(msg("that player has gone"))

    # Playing.

    def play(self, move: Move, revision: int) -> None:
        self._require(Permission.PLAY, revision)
        game = self.table.config.game
        if move.verb not in game.verbs:
            raise Refused(msg("that is no player's move"))
        if move.verb not in game.anyones_verbs:
            self._require_own_turn()
        if self._own_seat_with_stand_in():
            # A move that the rules refuse must not take the seat back.
            self.table.current_match.check_legal(move)
            self._take_back_seat_to_act()
        self.table.submit(move)

    def hint(self, revision: int) -> Hint:
        self._require(Permission.HINT, revision)
        seat = self._require_own_turn()
        self._take_back_seat_to_act()
        return self.table.hint(seat)

    def _require_own_turn(self) -> int:
        """Returns the seat to act."""
        to_act = self.table.current_match.state.to_act
        assert to_act is not None
        if to_act not in self.table.own_seats(self.player_id):
            raise Refused(msg("it is {name}'s turn", name=self.table.seats[to_act].name))
        if self._curtain.hides_seat_to_act:
            raise Refused(msg("show your hand first"))
        return to_act

    def _take_back_seat_to_act(self) -> None:
        """Whoever acts on their own turn is back, and needs no stand-in."""
        if seat := self._own_seat_with_stand_in():
            self.table.hand_over(seat.player_id, stand_in=False)

    def _own_seat_with_stand_in(self) -> Seat | None:
        """The seat to act, if it is this person's and the game is going on without them."""
        seat = self.table.seat_to_act
        if seat and seat.stand_in and self.table.current_match.state.to_act in self.table.own_seats(self.player_id):
            return seat
        return None

    def lift_curtain(self, revision: int) -> None:
        self._require(Permission.PLAY, revision)
        if self.table.current_match.state.to_act not in self.table.own_seats(self.player_id):
            raise Refused(msg("it is not your turn"))
        self._curtain.lift()
        self._view = None

    def lower_curtain(self) -> None:
        self._require_presence()
        if not self._curtain.can_be_lowered:
            raise Refused(msg("there is no hand to hide just now"))
        self._curtain.lower()
        self._view = None

    def come_back(self) -> None:
        self._require(Permission.PLAY)
        seats = [self.table.seats[index] for index in self.table.own_seats(self.player_id)]
        for seat in seats:
            self.table.hand_over(seat.player_id, stand_in=False)

    def start(self) -> None:
        self._require(Permission.START)
        self.table.begin()

    def rematch(self) -> None:
        self._require(Permission.REMATCH)
        self.table.rematch()

    def whole_game(self) -> Match:
        """The game with its seed, once that can spoil nothing."""
        self._require(Permission.STUDY)
        return self.table.whole_game()

    def hurry(self) -> None:
        self._require(Permission.HURRY)
        self.table.hurry()

    def undo(self) -> None:
        self._require(Permission.UNDO)
        self.table.undo()

    def seek(self, move_number: int) -> None:
        """Show a replay after this many moves, or as near to that as it goes."""
        self._require(Permission.SEEK)
        self.table.seek(move_number)

    def go_on(self) -> None:
        self._require(Permission.GO_ON)
        self.table.go_on()

    def pause(self, *, paused: bool) -> None:
        self._require(Permission.PAUSE)
        self.table.pause(paused=paused)

    def stop(self, game_number: int) -> None:
        """End an endless game, with its totals and no winner."""
        self._require(Permission.STOP)
        self._require_game(game_number)
        self.table.stop()

    def call_off(self, game_number: int) -> None:
        self._require(Permission.CALL_OFF)
        self._require_game(game_number)
        self.table.call_off()

    def be_ready(self, *, ready: bool) -> None:
        table = self._require_shared(Permission.BE_READY)
        table.be_ready(self.player_id, ready=ready)

    def new_evening(self) -> None:
        self._require(Permission.NEW_EVENING)
        self.table.evening.start_afresh()

    def end_night(self) -> None:
        self._require(Permission.END_NIGHT)
        self.table.evening.end()

    def play_on(self) -> None:
        self._require(Permission.PLAY_ON)
        self.table.evening.play_on()

    # The rules.

    def choose(self, setting: Setting, value: str) -> TableConfig:
        config = self.table.config
        if setting in config.game.options:
            self._require(Permission.CHANGE_OPTIONS)
        else:
            self._require(Permission.CHANGE_RULES)
        if setting not in (*config.game.settings, *self.table.options()):
            raise Refused(msg("this table has no setting {key}", key=setting.key))
        self.table.choose(setting, value)
        return self.table.config

    def choose_next_preset(self) -> None:
        self._require(Permission.CHANGE_RULES)
        config = self.table.config
        if not config.game.presets:
            raise Refused(msg("this game has only one way to play"))
        self.table.reconfigure(config.with_preset(config.next_preset))

    def change_game(self, game: Game) -> None:
        self._require(Permission.CHANGE_RULES)
        self.table.change_game(game)

    def end_and_change_game(self, game: Game, game_number: int) -> None:
        """Stop an endless game or call off any other, and then change the game. Both happen, or neither does."""
        table = self.table
        self._require(Permission.CALL_OFF)
        self._require_game(game_number)
        # Any other table closes when its game is called off.
        if table.shared is None:
            raise Refused(msg("only a shared table can change its game before the end"))
        table.check_can_change_to(game)
        if table.stop_move:
            table.stop()
        else:
            table.call_off()
        table.change_game(game)

    # Seats.

    def arrange(self, seats: tuple[Seat, ...]) -> None:
        self._require(Permission.ARRANGE_SEATS)
        config = self.table.config.seating(seats)
        if {seat.handicap for seat in seats} != {seat.handicap for seat in self.table.config.seats}:
            self.table.evening.forget_losing_runs()
        before = {seat.player_id: seat.choices for seat in self.table.config.seats}
        self.table.reconfigure(config)
        for seat in config.seats:
            old = before.get(seat.player_id, seat.choices)
            self._remember(seat, {key: value for key, value in seat.choices.items() if value != old[key]})

    def add_person(self, seat: Seat) -> None:
        """Seat someone else at this keyboard."""
        self._require(Permission.SEAT_PEOPLE)
        viewer = self._viewer
        if self.table.shared:
            seat = seat._replace(via=viewer.person if isinstance(viewer, Seat) else AT_THE_SCREEN)
        self.table.sit(seat)

    def add_bot(self) -> None:
        self._require(Permission.SEAT_BOTS)
        self.table.sit(bot_seat("normal", self.table.config.seats + self.table.seats))

    def set_level(self, player_id: str, level: str) -> None:
        self._require(Permission.SEAT_BOTS)
        self._require(Permission.CHANGE_RULES)
        if not self._member(player_id).seat.bot or level not in LEVELS:
            raise Refused(msg("only a bot has a level: easy, normal or hard"))
        self.table.reconfigure(self.table.config.changing(player_id, bot=level))

    def remove(self, player_id: str) -> None:
        self._require(Permission.REMOVE)
        member = self._member(player_id)
        if not member.may_remove:
            raise Refused(msg("you cannot remove {name}", name=member.seat.name))
        self.table.remove(member)

    def hand_over(self, player_id: str, *, stand_in: bool) -> None:
        self._require(Permission.HAND_OVER)
        member = self._member(player_id)
        if not member.may_hand_over:
            raise Refused(_ONLY_THE_HOST)
        self.table.hand_over(player_id, stand_in=stand_in, by_choice=member.own)

    def count_points(self, player_id: str, *, points: bool) -> None:
        if self._farewell() or not self._is_own_player(player_id):
            raise Refused(msg("each player chooses what they count"))
        self._change_choices(player_id, points=points)

    def _is_own_player(self, player_id: str) -> bool:
        member = self._member(player_id)
        return member.own and member.role == Role.PLAYER

    def set_handicap(self, player_id: str, handicap: str | None) -> None:
        self._require_may_adjust(player_id)
        setting = self.table.config.game.handicap
        if setting is None or handicap not in (None, *setting.values):
            raise Refused(msg("this game has no such handicap"))
        self._change_choices(player_id, handicap=handicap)

    def mark_learner(self, player_id: str, *, learner: bool) -> None:
        self._require_may_adjust(player_id)
        if self._member(player_id).seat.bot:
            raise Refused(msg("a bot is no learner"))
        self._change_choices(player_id, learner=learner)

    def _change_choices(self, player_id: str, **choices: Any) -> None:
        """What a host chooses for a guest holds at this table only."""
        member = self._member(player_id)
        self.table.change_choices(player_id, **choices)
        if member.own:
            self._remember(member.seat, choices)

    def _require_may_adjust(self, player_id: str) -> None:
        if self._farewell() or not self._member(player_id).may_adjust:
            raise Refused(_ONLY_THE_HOST)

    def sit_down(self) -> None:
        self._require_shared(Permission.SIT_DOWN).ask_for_a_seat(self._person)

    def give_up(self) -> None:
        self._require(Permission.GIVE_UP_SEAT)
        self.table.unseat(self.player_id)

    # At a shared table.

    def _require_shared(self, permission: Permission, revision: int | None = None) -> SharedTable:
        """Only a shared table gives the permissions that these commands need."""
        self._require(permission, revision)
        table = self.table.shared
        assert table
        return table

    def say(self, text: str) -> None:
        self._require_presence()
        table = self.table.shared
        if table and self.player_id in table.moderation.muted:
            raise Refused(msg("the host has muted you"))
        table = self._require_shared(Permission.CHAT)
        table.say(self._person, text, allowance=self._chat_allowance)

    def react(self, reaction: Mark) -> None:
        table = self._require_shared(Permission.REACT)
        table.reactions.add(self.player_id, reaction, allowance=self._reaction_allowance)

    def call(self, verb: str, revision: int) -> None:
        table = self._require_shared(Permission.CALL, revision)
        guessing = table.current_match.game.guessing
        if guessing is None or verb not in guessing.verbs:
            raise Refused(msg("that is no call"))
        table.side_calls.make(table.as_known(self._person), verb)

    def seat_watcher(self, player_id: str) -> None:
        table = self._require_shared(Permission.MODERATE)
        member = self._member(player_id)
        if not member.asking:
            raise Refused(msg("{name} has not asked for a seat", name=member.seat.name))
        table.sit(member.seat)

    def let_in(self, player_id: str) -> None:
        """Agree that whoever is knocking is this person."""
        self._require_presence()
        table = self.table.shared
        knock = table.knocks.first_for(self.player_id) if table else None
        if table is None or knock is None or knock.seat.player_id != player_id:
            raise Stale
        table.knocks.agree(knock)

    def readmit(self, player_id: str) -> None:
        table = self._require_shared(Permission.MODERATE)
        if self._member(player_id).role != Role.REMOVED:
            raise Refused(msg("that player has not been removed"))
        table.readmit(player_id)

    def mute(self, player_id: str, *, muted: bool) -> None:
        table = self._require_shared(Permission.MODERATE)
        member = self._member(player_id)
        if not member.may_mute:
            raise Refused(msg("you cannot mute {name}", name=member.seat.name))
        table.mute(member.seat, muted=muted)

    def lock(self, *, locked: bool) -> None:
        table = self._require_shared(Permission.MODERATE)
        table.lock(locked=locked)
