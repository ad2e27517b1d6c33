"""The commands that open the app in this terminal."""

import gc
import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from rules.bots import parse_level
from rules.games import find_game
from rules.names import parse_names
from rules.record import RecordError
from tui.cli.shared import data_folder, flags, need_terminal
from tui.room.clock import Clock
from tui.room.match import Match
from tui.room.plan import Plan, Seat, bot_seat
from tui.room.store import Store
from tui.room.store.games import is_game_id
from tui.room.visit import Visit

if TYPE_CHECKING:
    from tui.app import CardTable


def _run(args: Namespace, opening: Callable[["CardTable"], None] | None = None) -> int:
    need_terminal()
    # Importing makes no garbage, and collecting meanwhile costs a tenth of the start. `run_here` turns it back on.
    gc.disable()
    import asyncio

    from tui.cli.here import run_here

    with closing(Store(data_folder(args))) as store:
        return asyncio.run(run_here(Visit(store, Clock(), flags(args)), opening))


def lobby(args: Namespace) -> int:
    return _run(args)


def _items(text: str) -> list[str]:
    return text.split(",") if text.strip() else []


def _plan(args: Namespace, own_name: str) -> Plan:
    plan = Plan(find_game(args.game), [])
    for rule in args.rule:
        key, equals, value = rule.partition("=")
        if not equals:
            raise ValueError(f"--rule takes KEY=VALUE, not {rule[:24]!r}")
        setting = plan.game.setting(key.strip().lower())
        if setting.key in plan.settings:
            raise ValueError(f"--rule {setting.key} is given twice")
        plan.settings[setting.key] = setting.parse(value)
    plan.seats = [Seat(name) for name in parse_names([own_name] if args.players is None else _items(args.players))]
    alone = args.players is None or len(plan.seats) == plan.capacity[0] - 1 == 1
    levels = ["normal"] * alone if args.bots is None else _items(args.bots)
    plan.game.check_seats(plan.settings, len(plan.seats) + len(levels))
    for level in levels:
        plan.seats.append(bot_seat(parse_level(level), plan.seats))
    plan.setup(args.seed)
    return plan


def play(args: Namespace) -> int:
    # Faults are told before the screen is taken over. The player's own name is known once the store is open.
    _plan(args, "Player")
    return _run(args, lambda app: app.sit(app.visit.play(_plan(args, app.visit.name), args.seed)))


def replay(args: Namespace) -> int:
    from tui.cli.check import fault, read_file
    from tui.cli.records import stored_match

    source: str = args.source
    if is_game_id(source) and not os.path.isfile(source):
        match = stored_match(args, int(source))
    else:
        try:
            match = Match.of(read_file(source))
        except RecordError as error:
            raise ValueError(fault(source, error)) from None
    return _run(args, lambda app: app.replay(match))
