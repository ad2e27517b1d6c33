"""Past games, and the standings that they make."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from rules.game import Game
from rules.messages import msg
from rules.record import write_record
from tui.core.refusal import Refused
from tui.store.games import Summary
from tui.store.standings import Rival, Standing
from tui.tables.match import Match
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.session.session import Session


class History:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store

    def page(self, limit: int, offset: int) -> list[Summary]:
        """Some of their finished games, the newest first. A keyboard and a shared screen have everyone's there."""
        session = self._session
        if session.door.has_keyboards_people:
            return self._store.games.finished(limit, offset, served=session.served)
        return self._store.games.finished(limit, offset, guest=session.person.id) if session.person else []

    def export(self, match: Match) -> Text:
        """Get the record to them, and say where it is."""
        session = self._session
        self._store.database.flush()
        if session.door.is_local:
            return msg("Written to {path}", path=str(export(match, self._store.folder)))
        assert session.login
        if match.id is None or all(seat.owner != session.player.player_id for seat in match.seats):
            raise Refused(msg("only a stored game that you played in can be exported"))
        if session.door.is_page:
            name = f"{match.game.key}-{match.id}.txt"
            session.login.download(name, write_record(match.record()))
            return msg("Sent to your browser as {name}", name=name)
        command = f"export {match.id} {session.login.seat_code}".strip()
        return msg("Add this to your ssh command to print the record: {command}", command=command)

    async def past_game(self, game_id: int) -> Match:
        """Whoever is a learner now is one in it."""
        match = await self._store.games.load_in_slices(game_id)
        for index, seat in enumerate(match.seats):
            person = self._store.people.by_id(seat.person)
            match.change_seat(index, learner=bool(person and person.prefs.get("learner")))
        return match

    def standings(self, game: Game) -> list[Standing]:
        return self._store.standings.of(game.key, served=self._session.served)

    def rivals(self, standing: Standing, game: Game) -> list[Rival]:
        return self._store.standings.rivals(standing.player_id, game.key)


def export(match: Match, data_folder: Path | None) -> Path:
    """Writes to the current folder, or else the data folder. No file is ever replaced."""
    data = write_record(match.record()).encode()
    stem = f"{match.game.key}-{match.id or 'practice'}"
    folders = [Path()]
    if data_folder:
        folders.append(data_folder)
    cause = ""
    for folder in folders:
        try:
            return _write_new_file(folder, stem=stem, data=data)
        except OSError as error:
            cause = f"{error.strerror}: {folder}"
    raise Refused(msg("the record could not be written: {cause}", cause=cause))


def _write_new_file(folder: Path, *, stem: str, data: bytes) -> Path:
    """Numbers the name until it is free. A file that already holds this data will do as well."""
    path = (folder / f"{stem}.txt").absolute()
    number = 1
    while path.exists():
        if path.is_file() and path.read_bytes() == data:
            return path
        number += 1
        path = path.with_name(f"{stem}-{number}.txt")
    with path.open("xb") as file:
        file.write(data)
    return path
