"""`history` and `export`: reading the store."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime

from rules.record import write_record
from tui.cli.check import progress
from tui.cli.shared import complain, data_folder
from tui.core.refusal import Refused
from tui.store import Store
from tui.tables.match import Match


@contextmanager
def reading(args: Namespace) -> Iterator[Store]:
    with closing(Store(data_folder(args), read_only=True)) as store:
        try:
            yield store
        finally:
            # This is the cause of anything that was missing.
            if not store.database.sound:
                raise Refused(store.trouble or "")


def stored_match(args: Namespace, game_id: int) -> Match:
    with reading(args) as store:
        match = store.games.load(game_id)
    if match.served and not match.finished:
        raise Refused(f"game {game_id} is still being played at a shared table: its seed would show every hand")
    return match


def history(args: Namespace) -> int:
    with reading(args) as store:
        games = store.games.every(lambda game_id: complain(f"stored game {game_id} cannot be read, and is left out"))
        for game in games:
            names, key = [seat.name for seat in game.config.seats], game.config.game.key
            if args.json:
                facts = {"finished": game.finished, "winners": game.winners, "moves": game.moves}
                print(json.dumps({"id": game.id, "game": key, "players": names, **facts}))
            else:
                when = f"{datetime.fromtimestamp(game.updated):%Y-%m-%d %H:%M}"
                print(f"{game.id:>5}  {when}  {key:<14}  {', '.join(names)}: {progress(game.winners, game.finished)}")
    if not games and not args.json:
        print("No stored games yet.")
    return 0


def export(args: Namespace) -> int:
    sys.stdout.write(write_record(stored_match(args, args.id).record()))
    return 0
