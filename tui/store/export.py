"""Writing a game's record to a file."""

from pathlib import Path

from rules.messages import msg
from rules.record import write_record
from tui.core.refusal import Refused
from tui.tables.match import Match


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
