"""Who is known at a shared table besides its players: watchers, and those who were let in, muted or removed."""

from collections import deque
from typing import Any

from tui.core.bucket import Bucket
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.tables.config import Seat
from tui.tables.view import CHAT_LENGTH, Remark

CHAT_KEPT = 100
# A table forgets all but this many of those who have come, or been removed or muted.
_REMEMBERED = 200


def _latest(people: dict[str, Seat]) -> dict[str, Seat]:
    return dict(list(people.items())[-_REMEMBERED:])


class Company:
    def __init__(self) -> None:
        # Everyone who has been here. While the table is locked, nobody else gets in.
        self.known: dict[str, Seat] = {}
        self.locked = False
        self.removed: dict[str, Seat] = {}
        # Those of the removed who get a seat back with their place.
        self.had_seats: set[str] = set()
        self.muted: set[str] = set()
        # Watchers who want a seat, the first to ask first.
        self.asking: list[str] = []
        self.chat: deque[Remark] = deque(maxlen=CHAT_KEPT)

    def meet(self, person: Seat) -> None:
        self.known.pop(person.player_id, None)
        self.known = _latest(self.known | {person.player_id: person})

    def remove(self, person: Seat, had_seat: bool) -> None:
        self.removed = _latest(self.removed | {person.player_id: person})
        self.had_seats = (self.had_seats | {person.player_id} if had_seat else self.had_seats - {person.player_id}) & {
            *self.removed
        }
        self.stop_asking(person.player_id)

    def stop_asking(self, player_id: str) -> None:
        self.asking = [other for other in self.asking if other != player_id]

    def say(self, person: Seat, text: str, allowance: Bucket, now: float) -> None:
        text = clean(text).strip()
        if len(text) > CHAT_LENGTH:
            raise Refused(f"a chat line has at most {CHAT_LENGTH} characters")
        if text:
            if not allowance.take(now):
                raise Refused("that is too much chat at once: wait a moment")
            self.chat.append(Remark(text, self.known.get(person.player_id, person).name))

    def to_json(self) -> dict[str, Any]:
        return {
            "known": [seat._asdict() for seat in self.known.values()],
            "removed": [seat._asdict() for seat in self.removed.values()],
            "had_seats": sorted(self.had_seats),
            "muted": sorted(self.muted & self.known.keys()),
            "locked": self.locked,
            "chat": list(self.chat),
        }

    def restore(self, data: dict[str, Any]) -> None:
        self.known, self.removed = (
            {seat.player_id: seat for seat in (Seat(**fields) for fields in data.get(key, ()))}
            for key in ("known", "removed")
        )
        self.had_seats, self.muted = set(data.get("had_seats", ())), set(data.get("muted", ()))
        self.locked = bool(data.get("locked"))
        self.chat.extend(Remark(clean(text), clean(speaker)) for text, speaker in data.get("chat", ()))
