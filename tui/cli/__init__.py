"""The command line. Textual and asyncssh are imported only by the commands that need them."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module


def main(arguments: Sequence[str] | None = None) -> int:
    # Importing makes no garbage, and collecting meanwhile costs a tenth of the start.
    gc.disable()
    from tui.cli.arguments import parse
    from tui.cli.shared import complain
    from tui.core.refusal import Refused

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Records are UTF-8 whatever the locale, and a file's name may be any bytes.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = parse(arguments)
        module, _, function = args.run.partition(":")
        command = getattr(import_module(f"tui.cli.{module}"), function)
        gc.freeze()
    finally:
        gc.enable()
    try:
        status: int = command(args)
        sys.stdout.flush()
    except Refused as error:
        complain(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))
        return 1
    return status
