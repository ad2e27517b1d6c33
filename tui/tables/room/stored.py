"""The form in which a shared table outlasts a restart. Its game is stored apart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tui.core.text import clean
from tui.players.preferences import PACES
from tui.tables.config import CLOCK, Seat, TableConfig
from tui.tables.match import Match
from tui.tables.room.moderation import Place
from tui.tables.tonight import Tonight
from tui.tables.view import ChatLine, Stage

if TYPE_CHECKING:
    from tui.tables.room.room import Room

# Older versions left the turn clock out of a document when it was at their default, which was this.
_UNWRITTEN_CLOCK = "60"


def read_config(data: dict[str, Any]) -> TableConfig:
    """Read the config from a table's document."""
    config = TableConfig.from_json(data["plan"])
    clock = dict(config.options).get(CLOCK.key, _UNWRITTEN_CLOCK)
    # A stand-in belongs to one game, and would otherwise play the next for someone who is here.
    seats = tuple(seat._replace(stand_in=False) for seat in config.seats)
    return config.choosing(CLOCK, clock)._replace(seats=seats)


def _config_to_json(config: TableConfig) -> dict[str, Any]:
    data = config.to_json()
    data["options"][CLOCK.key] = config.choice(CLOCK)
    return data


def _places_to_json(places: list[Place]) -> list[Any]:
    return [[place.position, place.seat._asdict()] for place in places]


def _seats_by_id(stored: list[dict[str, Any]]) -> dict[str, Seat]:
    seats = [Seat(**fields) for fields in stored]
    return {seat.player_id: seat for seat in seats}


class StoredRoom:
    def __init__(self, room: Room) -> None:
        self._room = room

    def to_json(self) -> dict[str, Any]:
        room = self._room
        table = room.table
        moderation = room.moderation
        return {
            "plan": _config_to_json(table.config),
            "opener": room.opener,
            "pace": table.pace,
            "paused": table.paused,
            "used_at": room.used_at,
            "game_id": table.match.id if table.match else None,
            "counted": table.stage == Stage.OVER,
            "tonight": table.evening.tonight.to_json(),
            "known": [seat._asdict() for seat in moderation.known.values()],
            "removed": [seat._asdict() for seat in moderation.removed.values()],
            "places": {player_id: _places_to_json(places) for player_id, places in moderation.places.items()},
            "muted": sorted(moderation.muted & moderation.known.keys()),
            "locked": moderation.locked,
            "chat": list(room.chat.lines),
            "side_calls": room.side_calls.to_json(),
            "ended_at": table.evening.ended_at,
        }

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        room = self._room
        table = room.table
        room.opener = data["opener"]
        room.used_at = float(data.get("used_at", 0))
        if data["pace"] in PACES:
            table.pace = data["pace"]
        table.evening.tonight = Tonight.from_json(data.get("tonight"))
        if data.get("ended_at") is not None:
            table.evening.ended_at = float(data["ended_at"])
        self._restore_moderation(data)
        for text, speaker in data.get("chat", ()):
            room.chat.lines.append(ChatLine(clean(text), clean(speaker)))
        if match and not match.called_off:
            table.resume(match)
            if "side_calls" in data:
                room.side_calls.restore(data["side_calls"])
            # A kill may have come between saving its last move and saving the table.
            if match.finished and not data.get("counted"):
                table.evening.tonight = table.evening.tonight._replace(played_at=match.updated).counting(match)
        table.paused = bool(data.get("paused")) and table.stage == Stage.PLAYING
        table.announce()

    def _restore_moderation(self, data: dict[str, Any]) -> None:
        moderation = self._room.moderation
        moderation.known = _seats_by_id(data.get("known", []))
        moderation.removed = _seats_by_id(data.get("removed", []))
        for player_id, places in dict(data.get("places", {})).items():
            moderation.places[player_id] = [Place(int(position), Seat(**fields)) for position, fields in places]
        # Older versions stored only who of the removed had had a seat.
        last_position = self._room.table.config.capacity[-1]
        for player_id in moderation.removed.keys() & data.get("had_seats", ()):
            moderation.places[player_id] = [Place(last_position, moderation.removed[player_id])]
        moderation.muted = set(data.get("muted", ()))
        moderation.locked = bool(data.get("locked"))
