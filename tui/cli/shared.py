"""What several commands need."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from tui.core.refusal import Refused
from tui.core.text import clean
from tui.terminal.abilities import asks_for_plain_lines


def complain(message: str) -> None:
    print(f"cardtable: {clean(message)}", file=sys.stderr)


def data_folder(args: Namespace) -> Path:
    if "data" in args:
        return Path(args.data).expanduser()
    import platformdirs

    return platformdirs.user_data_path("cardtable", appauthor=False)


def flags(args: Namespace) -> dict[str, str]:
    """Returns the preferences that the command line sets for this run."""
    return {key: getattr(args, key) for key in ("pace", "family", "symbols", "lang") if key in args}


def asks_for_plain(args: Namespace) -> bool:
    return "plain" in args or asks_for_plain_lines(os.environ)


def is_plain(args: Namespace, preference: str) -> bool:
    """`preference` is what Settings says."""
    return asks_for_plain(args) or preference == "on"


def need_terminal(*, or_else: str = "") -> None:
    for stream in (sys.stdin, sys.stdout):
        if stream is None or not stream.isatty():
            raise Refused(f"this needs a terminal for its input and output (over ssh, add -t){or_else}")
