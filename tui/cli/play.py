"""The commands that open the app in this terminal."""

from __future__ import annotations

import gc
import os
from argparse import Namespace
from contextlib import closing
from datetime import date
from itertools import cycle
from typing import TYPE_CHECKING

from rules.bots import parse_level
from rules.games import find_game
from rules.names import parse_names
from rules.record import RecordError
from tui.cli.shared import asks_for_plain, complain, data_folder, flags, is_plain, need_terminal, settings_asked_for
from tui.core.clock import Clock
from tui.core.collector import Collector
from tui.core.refusal import Refused, checked_by_the_rules
from tui.daily.tries import parse_day
from tui.session.lobby import Hosting
from tui.session.session import Session
from tui.store import Store
from tui.tables.config import Seat, TableConfig, bot_seat
from tui.tables.match import Match

if TYPE_CHECKING:
    from tui.app.card_table import CardTable
    from tui.app.navigator import Opening
    from tui.tables.chair import Chair


def _prefers_plain(args: Namespace) -> bool:
    """The store is opened for this only where there is no terminal, so that the usual start is no slower."""
    if os.isatty(0) and os.isatty(1):
        return False
    with closing(Store(data_folder(args), read_only=True)) as store:
        return store.people.keyboard.prefs.get("plain") == "on"


def run_app(args: Namespace, opening: Opening | None = None) -> int:
    """Run the app, and then any party or server that its lobby asks for. If that cannot start, the lobby says why."""
    if not asks_for_plain(args) and not _prefers_plain(args):
        need_terminal(or_else=", or --plain to play in plain lines")
    hosting = Hosting(args.host) if "host" in args else Hosting()
    while True:
        status = _run_at_keyboard(args, opening, hosting)
        if hosting.wish is None:
            return status
        from tui.cli.gathering import gather

        try:
            return gather(args, hosting)
        except Refused as refusal:
            hosting.wish = None
            opening = _refusing(refusal)


def _refusing(refusal: Refused) -> Opening:
    async def opening(session: Session) -> Chair:
        raise refusal

    return opening


def _run_at_keyboard(args: Namespace, opening: Opening | None, hosting: Hosting) -> int:
    # As in `main`, for Textual's imports. `run_here` turns it back on.
    gc.disable()
    import asyncio

    from tui.cli.here import run_here

    clock = Clock()
    with closing(Store(data_folder(args), clock)) as store, Collector(clock) as collector:

        def connect(app: CardTable) -> None:
            store.database.on_trouble = app.request_update
            app.collector = collector

        session = Session.at_keyboard(store, flags(args))
        session.hosting = hosting
        plain = is_plain(args, session.preferences.get("plain"))
        status = asyncio.run(
            run_here(session, in_plain_lines=plain, opening=opening, started=connect, is_hosting=False)
        )
    if store.trouble:
        complain(f"not everything could be saved: {store.trouble}")
    return status


def lobby(args: Namespace) -> int:
    return run_app(args)


def _items(text: str) -> list[str]:
    return text.split(",") if text.strip() else []


def _bot_levels(args: Namespace, *, people: int, fewest_seats: int) -> list[str]:
    if args.bots is not None:
        return _items(args.bots)
    needs_an_opponent = people == 1 and fewest_seats == 2
    if args.players is None or needs_an_opponent:
        return ["normal"]
    return []


def _config(args: Namespace, own_name: str) -> TableConfig:
    game = find_game(args.game)
    settings = settings_asked_for(game, args)
    names = [own_name] if args.players is None else _items(args.players)
    seats = [Seat(name) for name in parse_names(names)]
    levels = _bot_levels(args, people=len(seats), fewest_seats=game.seats(settings)[0])
    game.check_seats(settings, len(seats) + len(levels))
    for level in levels:
        seats.append(bot_seat(parse_level(level), seats))
    game.check_handicaps(settings, len(seats))
    if game.handicap and game.handicap.key in settings:
        # What is asked for here outranks what is remembered of each person.
        handicaps = settings[game.handicap.key].split(", ")
        seats = [seat._replace(handicap=handicap) for seat, handicap in zip(seats, cycle(handicaps))]
        if len(handicaps) > 1:
            del settings[game.handicap.key]
    return TableConfig(game, tuple(seats), settings=tuple(sorted(settings.items())))


def play(args: Namespace) -> int:
    async def opening(session: Session) -> Chair:
        return session.lobby.play(_config(args, session.player.name), args.seed)

    # Faults are told before the screen is taken over. The player's own name is known once the store is open.
    with checked_by_the_rules():
        _config(args, "Player").check_can_start(args.seed)
    return run_app(args, opening)


def replay(args: Namespace) -> int:
    from tui.cli.check import fault, read_file
    from tui.cli.records import names_a_stored_game, stored_match

    source: str = args.source
    if names_a_stored_game(source):
        match = stored_match(args, source)
    else:
        try:
            match = Match.of(read_file(source))
        except RecordError as error:
            raise Refused(fault(source, error)) from None
    return run_app(args, lambda session: session.practice.replay(match))


def daily(args: Namespace) -> int:
    async def opening(session: Session) -> str:
        return f"daily {args.day or ''}".strip()

    if args.day is not None:
        parse_day(args.day, date.today().isoformat())
    return run_app(args, opening)
