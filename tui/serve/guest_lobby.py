"""A guest's lobby, whose entries are the server's tables."""

from collections.abc import Callable

from rules.game import Game
from rules.messages import msg_in
from tui.serve.directory import Listing, ListingState, TableDirectory, no_such_table
from tui.serve.gate import Gate
from tui.session.configs import ConfigCache, bot_level_of, last_game_of
from tui.session.identity import Identity
from tui.session.lobby import Entry, EntryAction, Lobby, Offer
from tui.session.notes import Notes
from tui.session.preferences import Preferences
from tui.tables.chair import Chair
from tui.tables.config import CLOCK, SHARED_OPTIONS, TableConfig, against_a_bot
from tui.tables.room.chat import chat_allowance
from tui.tables.room.room import Room
from tui.words.phrases import facts

_MOST_TABLES_LISTED = 40

_STATES = {
    ListingState.WAITING: msg_in("a table in the lobby", "waiting"),
    ListingState.PLAYING: msg_in("a table in the lobby", "playing"),
    ListingState.FINISHED: msg_in("a table in the lobby", "finished"),
    ListingState.RESTING: msg_in("a table in the lobby", "resting"),
}


def _own_entry(listing: Listing) -> Entry:
    return Entry(
        listing.code,
        listing.config,
        action=EntryAction.CARRY_ON if listing.unfinished else EntryAction.GO_BACK,
        state=facts(_STATES[listing.state], msg_in("a table in the lobby", "yours")),
        own=True,
        suggested=listing.unfinished or listing.here > 0,
        code=listing.code,
    )


def _other_entry(listing: Listing) -> Entry:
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

    def __init__(
        self,
        directory: TableDirectory,
        *,
        gate: Gate,
        address: str,
        identity: Identity,
        preferences: Preferences,
        notes: Notes,
    ) -> None:
        self._directory = directory
        self._gate = gate
        self._address = address
        self._identity = identity
        self._preferences = preferences
        self._notes = notes
        self._configs = ConfigCache()
        # One allowance serves all their tables.
        self._chat = chat_allowance()

    @property
    def _player_id(self) -> str:
        return self._identity.player.player_id

    @property
    def last_game(self) -> Game:
        return last_game_of(self._identity.player)

    def config(self, game: Game) -> TableConfig:
        """The rules last used for this game, and the guest against a bot."""
        fresh = against_a_bot(game, self._identity.seat, level=bot_level_of(self._identity.player))
        kept = self._configs.read(self._identity.player, game.key)
        return kept._replace(seats=fresh.seats) if kept else fresh

    def keep(self, config: TableConfig) -> None:
        self._preferences.remember(config.game.key, config.to_json())

    @property
    def offers(self) -> set[Offer]:
        return {Offer.FRIENDS}

    def entries(self) -> list[Entry]:
        directory = self._directory
        player_id = self._player_id
        entries = [_own_entry(listing) for listing in directory.seated(player_id)]
        for listing in directory.listed()[: _MOST_TABLES_LISTED + len(entries)]:
            if player_id not in listing.players and player_id not in listing.removed:
                entries.append(_other_entry(listing))
        return entries

    def watch_entries(self, on_change: Callable[[], None] | None) -> None:
        self._directory.lobbies.watch(self, on_change)

    def _chair_in(self, room: Room) -> Chair:
        return Chair(room.table, self._identity.seat, chat=self._chat, on_choices_changed=self._notes.note_choices)

    def first_chair(self) -> Chair | None:
        for listing in self._directory.seated(self._player_id):
            if listing.unfinished:
                return self._chair_in(self._directory.rooms[listing.code])
        return None

    def _open_room(self, config: TableConfig) -> Room:
        """It goes at the server's pace, unless they have chosen their own."""
        has_own_pace = "pace" in self._identity.player.prefs
        return self._directory.open_room(config, pace=self._preferences.get("pace") if has_own_pace else None)

    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        config.check_can_start(seed)
        # Nobody is kept waiting at a table of one.
        room = self._open_room(config.choosing(CLOCK, "off"))
        room.table.begin(seed)
        return self._chair_in(room)

    def open_table(self, config: TableConfig) -> Chair:
        return self._chair_in(self._open_room(config.seating([self._identity.seat])))

    async def open_entry(self, key: str, *, watch: bool = False) -> Chair:
        return self._chair_in(self._directory.join(key, self._identity.seat, watch=watch))

    async def join(self, code: str, *, watch: bool = False) -> Chair:
        code = code.strip().upper()
        if not await self._gate.guess(self._address, lambda: self._directory.rooms.get(code)):
            raise no_such_table(code)
        return await self.open_entry(code, watch=watch)

    def give_up(self, key: str) -> None:
        room = self._directory.rooms.get(key)
        if room and self._player_id in room.players:
            room.seating.unseat(self._player_id)
