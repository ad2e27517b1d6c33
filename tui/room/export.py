"""Writing a game's record to a file."""

from itertools import count
from pathlib import Path

from rules.record import write_record
from tui.room.match import Match
from tui.room.plan import Refused


def export(match: Match, folders: list[Path | None]) -> Path:
    """Write to the first folder that takes it. No file is ever replaced."""
    data = write_record(match.record()).encode()
    stem, cause = f"{match.game.key}-{match.id or 'practice'}", ""
    for folder in filter(None, folders):
        try:
            for number in count(1):
                path = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.txt").absolute()
                if not path.exists():
                    with path.open("xb") as file:
                        file.write(data)
                    return path
                if path.is_file() and path.read_bytes() == data:
                    return path
        except OSError as error:
            cause = f"{error.strerror}: {folder}"
    raise Refused(f"the record could not be written: {cause}")
