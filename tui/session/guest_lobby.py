"""A guest's lobby, whose entries are the server's tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import structs

from rules.game import Game
from rules.messages import msg_in
from tui.people.codes import table_code_in
from tui.session.directory import TableState, TableSummary, no_such_table
from tui.session.lobby import Entry, EntryAction, Lobby, Offer
from tui.tables.chair import Chair
from tui.tables.config import CLOCK, LISTED, SHARED_OPTIONS, TableConfig, against_a_bot
from tui.tables.shared.table import SharedTable
from tui.tables.shared.talk import chat_allowance
from tui.words.phrases import Text, facts

if TYPE_CHECKING:
    from tui.session.session import Session
    from tui.session.venue import Venue

_MOST_TABLES_LISTED = 40

_STATES = {
    TableState.WAITING: msg_in("a table in the lobby", "waiting"),
    TableState.PLAYING: msg_in("a table in the lobby", "playing"),
    TableState.FINISHED: msg_in("a table in the lobby", "finished"),
    TableState.RESTING: msg_in("a table in the lobby", "resting"),
}


def _own_entry(listing: TableSummary) -> Entry:
    return Entry(
        listing.code,
        listing.config,
        action=EntryAction.CARRY_ON if listing.unfinished else EntryAction.GO_BACK,
        state=facts(_STATES[listing.state], msg_in("a table in the lobby", "yours")),
        own=True,
        suggested=listing.unfinished or listing.here > 0,
        code=listing.code,
    )


def _other_entry(listing: TableSummary) -> Entry:
    if listing.open:
        access = msg_in("a table in the lobby", "join")
    elif listing.locked:
        access = msg_in("a table in the lobby", "locked")
    else:
        access = msg_in("a table in the lobby", "watch")
    return Entry(
        listing.code,
        listing.config,
        action=EntryAction.JOIN if listing.open else EntryAction.WATCH,
        state=facts(_STATES[listing.state], access),
        own=False,
        suggested=listing.open and listing.here > 0,
        code=listing.code,
    )


class GuestLobby(Lobby):
    options = SHARED_OPTIONS

    def __init__(self, session: Session, venue: Venue) -> None:
        super().__init__(session)
        self._venue = venue
        self._directory = venue.directory
        # One allowance serves all their tables.
        self._chat = chat_allowance()

    @property
    def _player_id(self) -> str:
        return self._session.player.player_id

    @property
    def invitation(self) -> Text:
        return self._venue.invitation_line() if self._session.door.is_local else ""

    def config(self, game: Game) -> TableConfig:
        """The rules last used for this game, and the guest against a bot."""
        fresh = against_a_bot(game, self._session.seat, level=self._preferences.bot_level)
        kept = self._kept_config(game.key)
        return kept._replace(seats=fresh.seats) if kept else fresh

    def keep(self, config: TableConfig) -> None:
        self._keep_config(config._replace(seats=()))

    @property
    def offers(self) -> set[Offer]:
        return {Offer.FRIENDS}

    def entries(self) -> list[Entry]:
        directory = self._directory
        player_id = self._player_id
        entries = self._own_entries()
        for listing in directory.listed()[: _MOST_TABLES_LISTED + len(entries)]:
            if player_id not in listing.players and player_id not in listing.removed:
                entries.append(_other_entry(listing))
        return entries

    def _own_entries(self) -> list[Entry]:
        """Those where it is their move come first, and of those the one that has waited longest."""
        entries = []
        for listing in self._directory.seated(self._player_id):
            entry = _own_entry(listing)
            table = self._directory.tables[listing.code]
            if waiting := table.waiting_for(self._player_id):
                waited = table.clock.timestamp() - table.evening.tonight.played_at
                entry = structs.replace(entry, waiting=tuple(seat.name for seat in waiting), waited=waited)
            entries.append(entry)
        return sorted(entries, key=lambda entry: (not entry.waiting, -entry.waited))

    def watch_entries(self, on_change: Callable[[], None], *, watching: bool) -> None:
        self._directory.lobbies.watch(on_change, watching=watching)

    def _chair_in(self, table: SharedTable) -> Chair:
        return self._session.chair_at(table, chat=self._chat)

    def first_chair(self) -> Chair | None:
        """A party's shared screen is always at the party."""
        if self._session.person is None:
            return self._chair_in(self._directory.party) if self._directory.party else None
        for entry in self._own_entries():
            if entry.action == EntryAction.CARRY_ON:
                return self._chair_in(self._directory.tables[entry.code])
        return None

    def _open_shared(self, config: TableConfig, *, locked: bool = False) -> SharedTable:
        """It goes at the server's pace, unless they have chosen their own."""
        has_own_pace = self._preferences.recall("pace") is not None
        pace = self._preferences.get("pace") if has_own_pace else None
        return self._directory.open_shared(config, pace=pace, locked=locked)

    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        """Nobody was invited, so it is unlisted; and if someone shares their keyboard, as a child does, locked."""
        config.check_can_start(seed)
        # Nobody is kept waiting at a table of one.
        private = config.choosing(CLOCK, "off").choosing(LISTED, "off")
        table = self._open_shared(private, locked=any(seat.companion for seat in config.seats))
        table.begin(seed)
        return self._chair_in(table)

    def open_table(self, config: TableConfig) -> Chair:
        return self._chair_in(self._open_shared(config.seating([self._session.seat])))

    async def open_entry(self, key: str, *, watch: bool = False) -> Chair:
        if self._session.person is None:
            table = self._directory.find(key)
            return self._session.chair_at(table, table.new_television())
        return self._chair_in(self._directory.join(key, self._session.seat, watch=watch))

    async def join(self, text: str, *, watch: bool = False) -> Chair:
        code = table_code_in(text).strip().upper()
        assert self._session.login
        address = self._session.login.caller.once_invited
        if not await self._venue.gate.guess(address, lambda: self._directory.tables.get(code)):
            raise no_such_table(code)
        return await self.open_entry(code, watch=watch)

    def give_up(self, key: str) -> None:
        table = self._directory.tables.get(key)
        if table and self._player_id in table.players:
            table.unseat(self._player_id)
