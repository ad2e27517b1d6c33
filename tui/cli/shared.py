"""What several commands need."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from rules.game import Game
from rules.messages import Listed
from tui.app.abilities import asks_for_plain_lines
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.people.preferences import FLAGS

# No more than this of a faulty flag is said back.
_LONGEST_SHOWN = 24
SQLITE_HEADER = b"SQLite format 3\0"


def complain(message: str) -> None:
    print(f"cardtable: {clean(message)}", file=sys.stderr)


def _is_a_store(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def data_folder(args: Namespace) -> Path:
    if "data" in args:
        folder = Path(args.data).expanduser()
        if _is_a_store(folder):
            raise Refused(f"--data takes a folder: to read {folder}, put it in one under the name cardtable.db")
        return folder
    import platformdirs

    return platformdirs.user_data_path("cardtable", appauthor=False)


def flags(args: Namespace) -> dict[str, str]:
    """Returns the preferences that the command line sets for this run."""
    return {key: getattr(args, key) for key in (*(flag.preference for flag in FLAGS), "lang") if key in args}


def asks_for_plain(args: Namespace) -> bool:
    return "plain" in args or asks_for_plain_lines(os.environ)


def is_plain(args: Namespace, preference: str) -> bool:
    """`preference` is what Settings says."""
    return asks_for_plain(args) or preference == "on"


def need_terminal(*, or_else: str = "") -> None:
    for stream in (sys.stdin, sys.stdout):
        if stream is None or not stream.isatty():
            raise Refused(f"this needs a terminal for its input and output (over ssh, add -t){or_else}")


def _preset(game: Game, text: str | None) -> dict[str, str]:
    if text is None:
        return {}
    name = text.strip().lower()
    if not game.presets:
        raise Refused(f"{game.title} has no presets: use --rule")
    if name not in game.presets:
        known = Listed(tuple(game.presets), alternatives=True)
        raise Refused(f"--preset can be {known}, not {text[:_LONGEST_SHOWN]!r}")
    return dict(game.presets[name])


def settings_asked_for(game: Game, args: Namespace) -> dict[str, str]:
    """A rule overrides the preset."""
    settings: dict[str, str] = {}
    for rule in args.rule:
        key, equals, value = rule.partition("=")
        if not equals:
            raise Refused(f"--rule takes KEY=VALUE, not {rule[:_LONGEST_SHOWN]!r}")
        setting = game.setting(key.strip().lower())
        if setting.key in settings:
            raise Refused(f"--rule {setting.key} is given twice")
        settings[setting.key] = setting.parse(value)
    return _preset(game, args.preset) | settings


def describe_outcome(winners: list[str], *, finished: bool) -> str:
    if winners:
        return f"won by {Listed(tuple(winners))}"
    return "stopped" if finished else "unfinished"
