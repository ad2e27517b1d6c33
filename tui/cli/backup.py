"""`backup`: copying the store, which a server may be using."""

import sqlite3
from argparse import Namespace
from pathlib import Path

from tui.cli.shared import data_folder
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.store import FILE_NAME, file


def backup(args: Namespace) -> int:
    store = (data_folder(args) / FILE_NAME).resolve()
    target = Path(args.file).expanduser()
    if not store.exists():
        raise Refused(f"there is no store to copy: {store}")
    if not target.parent.is_dir():
        raise Refused(f"there is no folder {target.parent}")
    try:
        file.back_up(store, target)
    except FileExistsError as error:
        raise Refused(f"{error.filename} is already there, and is left as it is: choose another name") from None
    except file.Unusable as error:
        raise Refused(str(error)) from None
    except sqlite3.Error as error:
        raise Refused(f"cannot copy {store} to {target}: {error}") from None
    print(clean(f"Copied the store to {target}"))
    return 0
