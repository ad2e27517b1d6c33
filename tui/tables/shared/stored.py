"""The form in which a shared table outlasts a restart. Its game is stored apart."""

from msgspec import Struct

from tui.core.text import clean
from tui.people.preferences import PACES
from tui.tables.config import Chosen, Seat
from tui.tables.evening import Tonight
from tui.tables.match import Match
from tui.tables.saved import SavedConfig
from tui.tables.shared.absences import LastSeen
from tui.tables.shared.moderation import FormerSeat
from tui.tables.shared.suspense import HeldGuess
from tui.tables.shared.table import SharedTable
from tui.tables.view import ChatLine, SideCall, Stage


class SavedTable(Struct, frozen=True):
    """A field that is added needs a default."""

    plan: SavedConfig
    opener: str
    pace: str
    paused: bool
    used_at: float
    port: int
    game_id: int | None
    # Whether the tally has that game's result.
    counted: bool
    tonight: Tonight
    ended_at: float | None
    known: tuple[Seat, ...]
    # Each with the places that they get back if they are let in again.
    removed: tuple[tuple[Seat, tuple[FormerSeat, ...]], ...]
    muted: tuple[str, ...]
    locked: bool
    chat: tuple[ChatLine, ...]
    calls: tuple[SideCall, ...]
    calls_made_after: int
    # The settings of the games that are not being played just now, by their keys.
    settings_of: dict[str, Chosen] = {}
    sitting_out: tuple[str, ...] = ()
    asking: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    last_seen: dict[str, LastSeen] = {}
    lines_said: int = 0
    held_guess: HeldGuess | None = None
    # Which seats of the game are learners'. The plan does not say that of one who has left.
    learners: tuple[int, ...] = ()


def saved_table(table: SharedTable) -> SavedTable:
    moderation = table.moderation
    return SavedTable(
        plan=SavedConfig.of(table.config),
        opener=table.opener,
        pace=table.pace,
        paused=table.paused,
        used_at=table.used_at,
        port=table.port,
        game_id=table.match.id if table.match else None,
        counted=table.stage == Stage.OVER,
        tonight=table.evening.tonight,
        ended_at=table.evening.ended_at,
        known=tuple(moderation.known.values()),
        removed=tuple((seat, moderation.places.get(player_id, ())) for player_id, seat in moderation.removed.items()),
        muted=tuple(sorted(moderation.muted & moderation.known.keys())),
        locked=moderation.locked,
        chat=tuple(table.chat.lines),
        calls=table.side_calls.standing,
        calls_made_after=table.side_calls.made_after,
        settings_of=table.settings_of,
        sitting_out=tuple(sorted(table.sitting_out)),
        asking=tuple(moderation.asking),
        ready=tuple(sorted(table.ready)),
        last_seen=table.absences.last_seen,
        lines_said=table.chat.lines_said,
        held_guess=table.suspense.held_guess,
        learners=tuple(index for index, seat in enumerate(table.seats) if seat.learner),
    )


def restore_table(table: SharedTable, saved: SavedTable, match: Match | None) -> None:
    """The table has the saved config already."""
    table.opener = saved.opener
    table.used_at = saved.used_at
    table.port = saved.port
    if saved.pace in PACES:
        table.pace = saved.pace
    table.evening.tonight = saved.tonight
    table.evening.ended_at = saved.ended_at

    moderation = table.moderation
    moderation.known = {seat.player_id: seat for seat in saved.known}
    moderation.removed = {seat.player_id: seat for seat, _ in saved.removed}
    moderation.places = {seat.player_id: places for seat, places in saved.removed}
    moderation.muted = set(saved.muted)
    moderation.locked = saved.locked
    moderation.asking = [player_id for player_id in saved.asking if player_id in moderation.known]
    table.settings_of = dict(saved.settings_of)
    table.sitting_out = set(saved.sitting_out)
    table.ready = set(saved.ready)
    table.chat.lines.extend(line._replace(text=clean(line.text)) for line in saved.chat)

    if match and not match.called_off:
        for index in range(len(match.seats)):
            match.change_seat(index, learner=index in saved.learners)
        table.resume(match)
        table.side_calls.restore(saved.calls, made_after=saved.calls_made_after)
        # A kill may have come between saving its last move and saving the table.
        if match.finished and not saved.counted:
            table.evening.tonight = saved.tonight._replace(played_at=match.updated).counting(match)
    table.paused = saved.paused and table.stage == Stage.PLAYING
    table.chat.lines_said = saved.lines_said
    table.absences.last_seen = dict(saved.last_seen)
    for player_id in table.players:
        # They were there until the server was killed.
        if player_id not in saved.last_seen:
            table.absences.note_departure(player_id)
    table.chat.freshen(len(saved.chat), table.revision)
    if saved.held_guess:
        table.suspense.restore(saved.held_guess)
    table.announce()
