"""Giving one person's place at a table to the person whom they were merged into."""

from tui.players.person import Person
from tui.tables.config import Seat
from tui.tables.room.room import Room
from tui.tables.tonight import CallCount, Tally


def knows(room: Room, player_id: str) -> bool:
    """Whether this person has a seat at the table, has been at it, or is in its tally."""
    moderation = room.moderation
    if player_id in moderation.known or player_id in moderation.removed or player_id in room.players:
        return True
    return any(tally.seat.player_id == player_id for tally in room.table.evening.tonight.tallies)


class RoomMerge:
    def __init__(self, source: Person, target: Person) -> None:
        self._source = source
        self._target = target

    def apply(self, room: Room) -> None:
        if not knows(room, self._source.player_id):
            return
        if room.opener == self._source.player_id:
            room.opener = self._target.player_id
        room.table.config = room.table.config._replace(seats=self._moved_seats(room.table.config.seats))
        self._move_in_match(room)
        self._add_up_tallies(room)
        self._move_in_moderation(room)
        # This also saves the table, and shows it to those who are there.
        room.rename(self._target.player_id, self._target.name)

    def _moved(self, seat: Seat) -> Seat:
        if seat.person == self._source.id:
            return seat._replace(person=self._target.id)
        return seat

    def _moved_seats(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """If both have a seat, the source's is given up."""
        if any(seat.player_id == self._target.player_id for seat in seats):
            seats = tuple(seat for seat in seats if seat.player_id != self._source.player_id)
        return tuple(self._moved(seat) for seat in seats)

    def _move_in_match(self, room: Room) -> None:
        """A game that both played in stays as it was."""
        match = room.table.match
        if match is None or any(seat.person == self._target.id for seat in match.seats):
            return
        match.seats = tuple(self._moved(seat) for seat in match.seats)

    def _add_up_tallies(self, room: Room) -> None:
        evening = room.table.evening
        tallies: dict[str, Tally] = {}
        for tally in evening.tonight.tallies:
            seat = self._moved(tally.seat)
            other = tallies.get(seat.player_id)
            tallies[seat.player_id] = _added(other, tally) if other else tally._replace(seat=seat)
        evening.tonight = evening.tonight._replace(tallies=tuple(tallies.values()))

    def _move_in_moderation(self, room: Room) -> None:
        """Being merged lifts no removal or muting, but it takes no seat away."""
        moderation = room.moderation
        source_id = self._source.player_id
        target_id = self._target.player_id
        for people in (moderation.known, moderation.removed):
            if source_id in people:
                people.setdefault(target_id, self._moved(people.pop(source_id)))
        if target_id in room.players:
            moderation.removed.pop(target_id, None)
        moderation.move_places(source_id, target_id, moved=self._moved)
        for player_ids in (moderation.muted, room.presence.ready):
            if source_id in player_ids:
                player_ids.remove(source_id)
                player_ids.add(target_id)
        moderation.stop_asking(source_id)


def _added(tally: Tally, other: Tally) -> Tally:
    for game, score in other.scores:
        tally = tally.adding(game, games=0, wins=0, score=score)
    for kind, mark in other.highlights:
        tally = tally.highlighting(kind, mark)
    calls = CallCount(
        made=tally.calls.made + other.calls.made,
        right=tally.calls.right + other.calls.right,
        best_streak=max(tally.calls.best_streak, other.calls.best_streak),
    )
    return tally._replace(
        games=tally.games + other.games, wins=tally.wins + other.wins, beaten=tally.beaten + other.beaten, calls=calls
    )
