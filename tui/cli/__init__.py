"""The command line. Textual and asyncssh are imported only by the commands that need them."""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

_FAILED = 1
# What a shell reports for a program that ctrl+c has ended.
_INTERRUPTED = 130

Handler = Callable[[Namespace], int]


def main(arguments: Sequence[str] | None = None) -> int:
    # Importing makes no garbage, and collecting meanwhile costs a tenth of the start.
    gc.disable()
    # Textual reads this as it is imported. At its usual 60 frames a second, a key could wait 17 ms to be drawn.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    try:
        from tui.cli.arguments import parse

        _write_utf8()
        args = parse(arguments)
        command = _import_command(args.run)
        gc.freeze()
    finally:
        gc.enable()
    return _run(command, args)


def _write_utf8() -> None:
    """Records are UTF-8 whatever the locale, and a file's name may be any bytes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _import_command(name: str) -> Handler:
    """`name` is `module:function`, within this package."""
    module_name, _, function_name = name.partition(":")
    module = import_module(f"tui.cli.{module_name}")
    command: Handler = getattr(module, function_name)
    return command


def _drop_unwritten_output() -> None:
    """Python would try again, and complain, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(command: Handler, args: Namespace) -> int:
    """Returns the exit status. An error that is no bug becomes one line on stderr."""
    from tui.cli.shared import complain
    from tui.core.refusal import Refused

    try:
        status = command(args)
        sys.stdout.flush()
    except Refused as error:
        complain(str(error))
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`.
        _drop_unwritten_output()
        return _FAILED
    except OSError as error:
        if error.errno == errno.ENOSPC and not error.filename:
            _drop_unwritten_output()
        if error.filename:
            complain(f"{error.filename}: {error.strerror}")
        else:
            complain(error.strerror or str(error))
        return _FAILED
    return status
