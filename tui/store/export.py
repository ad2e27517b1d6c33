"""Writing a game's record to a file."""

from itertools import count
from pathlib import Path

from rules.record import write_record
from tui.core.refusal import Refused
from tui.tables.match import Match


def export(match: Match, data_folder: Path | None) -> Path:
    """Write to the current folder, or else the data folder. No file is ever replaced."""
    data = write_record(match.record()).encode()
    stem, cause = f"{match.game.key}-{match.id or 'practice'}", ""
    for folder in filter(None, (Path(), data_folder)):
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
