"""`history`, `export`, `backup` and `restore`: reading the store, and copying it."""

import json
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from rules.record import write_record
from tui.cli.shared import complain, data_folder, describe_outcome
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.store import FILE_NAME, Store, file
from tui.store.games import Summary, is_game_id
from tui.tables.match import Match

_LATEST = ("latest", "last")


@contextmanager
def reading(args: Namespace) -> Iterator[Store]:
    """Opens the store without changing it. Raises Refused at the end if it could not all be read."""
    with closing(Store(data_folder(args), read_only=True)) as store:
        try:
            yield store
        finally:
            # This is the cause of anything that was missing.
            if not store.database.sound:
                raise Refused(store.trouble or "")


def names_a_stored_game(text: str) -> bool:
    return (is_game_id(text) or text.lower() in _LATEST) and not os.path.isfile(text)


def stored_match(args: Namespace, which: str) -> Match:
    """`which` is its number, or `latest`."""
    with reading(args) as store:
        if which.lower() in _LATEST and (games := store.games.every(unreadable=_complain_of_unreadable)):
            game_id = games[0].id
        elif is_game_id(which):
            game_id = int(which)
        else:
            raise Refused("give a stored game's number, which `cardtable history` lists")
        match = store.games.load(game_id)
    if match.served and not match.finished:
        raise Refused(f"game {game_id} is still being played at a shared table: its seed would show every hand")
    if match.daily and not match.finished:
        raise Refused(f"game {game_id} is a try at a day's deal, and can be seen once it is over")
    return match


def _as_json(game: Summary) -> str:
    return json.dumps(
        {
            "id": game.id,
            "game": game.config.game.key,
            "players": [seat.name for seat in game.config.seats],
            "finished": game.finished,
            "winners": game.winners,
            "moves": game.moves,
        }
    )


def _as_text(game: Summary) -> str:
    when = datetime.fromtimestamp(game.updated)
    names = ", ".join(seat.name for seat in game.config.seats)
    outcome = describe_outcome(game.winners, finished=game.finished)
    return f"{game.id:>5}  {when:%Y-%m-%d %H:%M}  {game.config.game.key:<14}  {names}: {outcome}"


def _complain_of_unreadable(game_id: int) -> None:
    complain(f"stored game {game_id} cannot be read, and is left out")


def history(args: Namespace) -> int:
    describe = _as_json if args.json else _as_text
    with reading(args) as store:
        games = store.games.every(unreadable=_complain_of_unreadable)
        for game in games:
            print(describe(game))
    if not games and not args.json:
        print("No stored games yet.")
    return 0


def export(args: Namespace) -> int:
    match = stored_match(args, args.id)
    sys.stdout.write(write_record(match.record()))
    return 0


def backup(args: Namespace) -> int:
    store = (data_folder(args) / FILE_NAME).resolve()
    target = Path(args.file).expanduser()
    if not file.exists(store):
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


def restore(args: Namespace) -> int:
    copy = Path(args.file).expanduser().resolve()
    try:
        aside = file.restore(copy, (data_folder(args) / FILE_NAME).resolve())
    except file.Unusable as error:
        raise Refused(f"{error}. Nothing was restored") from None
    except sqlite3.Error as error:
        raise Refused(f"{copy} cannot be read as a store: {error}. Nothing was restored") from None
    print(clean(f"Restored the store from {copy}"))
    print(
        "People, cards and the invitation are as they were then. Erase or replace again any that you had ended since."
    )
    if aside:
        print(clean(f"The one that it replaced is in {aside}"))
    return 0
