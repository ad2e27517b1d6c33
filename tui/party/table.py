"""A table whose players are all in one room, and the directory that keeps it apart from a server's."""

from rules.game import Game
from rules.messages import msg
from tui.core.refusal import Refused
from tui.session.directory import TableDirectory
from tui.store import Store
from tui.tables.config import AT_THE_SCREEN, SHARED_SCREEN, Seat, TableConfig
from tui.tables.evening import IDLE_SECONDS
from tui.tables.relabelling import relabel_table
from tui.tables.shared.table import SharedTable
from tui.tables.view import Permission, SharedView, Stage, TableView


class Party(SharedTable):
    """The shared screen is its host. A phone that has dropped off is asleep, and its owner is still here."""

    @property
    def has_shared_screen(self) -> bool:
        return True

    @property
    def waits_for_people(self) -> bool:
        return False

    def is_here(self, seat: Seat) -> bool:
        return self.can_be_dealt_in(seat)

    def can_be_dealt_in(self, seat: Seat) -> bool:
        # Someone with no phone has nowhere to keep a hand.
        has_no_phone = seat.owner == SHARED_SCREEN.player_id
        return not (has_no_phone and self.config.game.hidden_hands)

    def is_asleep(self, seat: Seat) -> bool:
        return not seat.played_by_bot and seat.owner not in self.listeners

    def sit(self, seat: Seat) -> None:
        """At the shared screen, the name of a guest whose phone has gone, or who has left, means that guest."""
        tonights = (*self.config.seats, *self.seats, *(tally.seat for tally in self.evening.tonight.tallies))
        guest = next((other for other in tonights if other.is_guest and other.name_key == seat.name_key), None)
        if seat.via != AT_THE_SCREEN or guest is None:
            super().sit(seat)
            return
        if self.config.has(guest) and not self.is_asleep(guest):
            raise Refused(msg("{name} has a seat here already", name=guest.name))
        if self.config.has(guest):
            self.hand_over(guest.player_id, stand_in=False)
        else:
            super().sit(guest._replace(via=AT_THE_SCREEN, stand_in=False))
        relabel_table(
            self, lambda other: other._replace(via=AT_THE_SCREEN) if other.player_id == guest.player_id else other
        )

    @property
    def all_ready(self) -> bool:
        return self.ready.issuperset(self.players)

    @property
    def abandoned(self) -> bool:
        return False

    def permissions(self, player_id: str) -> set[Permission]:
        permissions = super().permissions(player_id)
        if player_id == SHARED_SCREEN.player_id:
            permissions -= {Permission.SIT_DOWN, Permission.CHAT, Permission.REACT, Permission.CALL}
            if not (self.config.game.hidden_hands or self.evening.is_over):
                permissions.add(Permission.SEAT_PEOPLE)
        return permissions

    def has_a_night_to_end(self) -> bool:
        return self.evening.has_begun

    def seats_to_deal(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        if not seats:
            raise Refused(msg("nobody is here yet"))
        here = tuple(seat for seat in seats if self.can_be_dealt_in(seat))
        if not here:
            raise Refused(msg("nobody is here yet with a phone"))
        return here

    def _shared_view(self, player_id: str) -> SharedView:
        view = super()._shared_view(player_id)
        return view._replace(
            must_stay=True, is_shared_screen=view.is_shared_screen or player_id == SHARED_SCREEN.player_id
        )

    def described(self, view: TableView, player_id: str) -> TableView:
        view = super().described(view, player_id)
        if player_id == SHARED_SCREEN.player_id:
            return view._replace(label=self.directory.directions(self.code).url.removeprefix("http://"))
        return view


class PartyDirectory(TableDirectory):
    def __init__(self, store: Store, pace: str = "normal") -> None:
        super().__init__(store, pace, kind="party")

    def _new_table(self, code: str, config: TableConfig, *, opener: str) -> SharedTable:
        if opener != SHARED_SCREEN.player_id:
            return super()._new_table(code, config, opener=opener)
        self.party = Party(code, config, archive=self.store.games, directory=self)
        self.party.opener = opener
        return self.party

    def save(self, table: SharedTable) -> None:
        super().save(table)
        # Those who are outside are shown their night, and not only whether they may come in.
        self.lobbies.notify_all()

    def tonights_party(self, game: Game | None, default: Game) -> SharedTable:
        """The party of the last run, if its evening is not over or it was paused for another day. Else a new one."""
        self.restore()
        if self.party and self._is_over(self.party):
            self.party.close()
        if self.party is None or self.party.closed:
            self.open_shared(TableConfig(game or default, ()), opener=SHARED_SCREEN.player_id)
        elif game and self._can_change_to(self.party, game):
            self.party.change_game(game)
        assert self.party
        self.party.pace = self.pace
        return self.party

    def _is_over(self, party: SharedTable) -> bool:
        last_used = max(party.used_at, party.evening.tonight.played_at)
        return not party.paused and self.clock.timestamp() - last_used >= IDLE_SECONDS

    @staticmethod
    def _can_change_to(party: SharedTable, game: Game) -> bool:
        most_seats = game.seats({})[-1]
        return party.stage != Stage.PLAYING and len(party.config.seats) <= most_seats
