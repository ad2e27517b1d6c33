"""Tables of each kind, at which people give random commands, come and go, and let time pass."""

import inspect
import weakref
from collections import deque
from contextlib import suppress
from enum import Enum
from random import Random

from rules import Move, advise
from rules.game import Game
from rules.games import GAMES
from tests.rig import (
    DUMP,
    GUESS,
    NAMES,
    at_keyboard,
    at_once,
    config,
    guest_session,
    new_directory,
    new_store,
    peopled,
    person,
)
from tui.core.refusal import Refused
from tui.party.table import PartyDirectory
from tui.tables.chair import Chair
from tui.tables.config import SHARED_OPTIONS, SHARED_SCREEN, Seat
from tui.tables.waiting import held_up
from tui.words.phrases import Mark

GUESTS = ("Ann", "Bo", "Cy", "Dee")
TYPED_NAMES = (*NAMES, "Otto", "otto", "Ivy", "Mia", "", "a,b", "x" * 17)
TYPED_MOVES = ("red", "black", "pass", "stop", "draw", "keep", "deal", "dump 2C 2H", "take 9S", "leave Bo", "fly")
SETTINGS = [*SHARED_OPTIONS, *(setting for game in GAMES.values() for setting in (*game.settings, *game.options))]
WAITS = (0, 1, 1, 11, 31, 125)
# Bots play an endless game for as long as a wait lasts.
PACE = "slow"
# What a table is given from outside, and what it only caches.
NOT_STATE = {"clock", "directory", "archive", "_cached", "_cache_key", "_timer", "_timers"}


def commands_of(chair):
    """Every command, by its name."""
    others = ("_", "arrive", "another", "leave", "view", "set_window_too_small", "set_language")
    return {name: getattr(chair, name) for name in vars(Chair) if not name.startswith(others)}


def deep_copy(thing, seen):
    """Everything that can be reached from a table, as plain values."""
    if isinstance(thing, weakref.ProxyTypes) or id(thing) in seen:
        return None
    if thing is None or isinstance(thing, str | int | float | tuple | Enum | Game) or callable(thing):
        return thing
    if isinstance(thing, Random):
        return thing.getstate()
    if isinstance(thing, set):
        return frozenset(thing)
    if isinstance(thing, dict):
        return [(key, deep_copy(value, seen)) for key, value in thing.items()]
    if isinstance(thing, list | deque):
        return [deep_copy(item, seen) for item in thing]
    if not hasattr(thing, "__dict__"):
        return thing
    seen.add(id(thing))
    return {name: deep_copy(value, seen) for name, value in vars(thing).items() if name not in NOT_STATE}


def fresh_view(chair):
    chair._view = None
    return chair.view()


class RandomTable:
    def __init__(self, seed):
        self.random = Random(seed)
        self.store = new_store()
        self.chairs = {}
        self._people = {name: person(self.store, f"Typed {number}") for number, name in enumerate(TYPED_NAMES)}
        game = self.random.choice([DUMP, GUESS])
        settings = self.random.choice(
            [{}, {"rounds": 2}] if game == DUMP else [{"turns": 1}, {"turns": "endless"}, {"dealer": "stays"}]
        )
        first = config(game, ["Ann", "Bo"], ["Otto"], **settings)
        self.open(first._replace(seats=peopled(self.store, first.seats)))

    def everything(self):
        """The table's state, every chair's view, and the store."""
        read = self.store.database.read
        names = [row["name"] for row in read("SELECT name FROM sqlite_master WHERE type = 'table'")]
        stored = {name: [tuple(row) for row in read(f"SELECT * FROM {name}")] for name in names}
        views = {name: fresh_view(chair) for name, chair in self.chairs.items()}
        return {"table": deep_copy(self.table, set()), "views": views, "store": stored}

    def random_command(self):
        """Its name, and a function that gives it."""
        chair = self.random.choice(list(self.chairs.values()))
        commands = commands_of(chair)
        name = self.random.choice([*commands, "play", "play", "start", "add_person"])
        arguments = {}
        for parameter in inspect.signature(commands[name]).parameters:
            arguments[parameter] = self.random.choice(self._values_for(parameter, arguments))
        return name, lambda: commands[name](**arguments)

    def _values_for(self, parameter, earlier):
        """A parameter that is new to the commands needs its values here."""
        table = self.table
        match parameter:
            case "revision":
                return [table.revision] * 9 + [table.revision - 1]
            case "game_number":
                return [table.game_number] * 3 + [table.game_number - 1]
            case "move":
                return [Move.parse(text) for text in TYPED_MOVES] + self._legal_moves() * 2
            case "player_id":
                known = [member.seat for chair in self.chairs.values() for member in chair.view().members]
                return [seat.player_id for seat in known] + ["nobody"]
            case "seat":
                return [self._person_named(name) for name in TYPED_NAMES]
            case "seats":
                seats = table.config.seats
                return [seats[::-1], *((*seats, self._person_named(name, handicap="3")) for name in ("Otto", ""))]
            case "game":
                return list(GAMES.values())
            case "setting":
                return SETTINGS
            case "value":
                return [*earlier["setting"].values, "nonsense"]
            case "level":
                return ["easy", "normal", "silly"]
            case "handicap":
                return [None, "2", "3", "99"]
            case "text":
                return ["hello", "", "x" * 244]
            case "verb":
                return ["black", "red", "pass"]
            case "reaction":
                return [Mark.CLAP, Mark.GASP, Mark.STAR]
            case "move_number":
                return [-1, 0, 5]
            case "paused" | "locked" | "muted" | "stand_in":
                return [True, False, False]
            case "ready" | "points" | "learner":
                return [True, True, False]
        raise AssertionError(f"no values to try for the parameter {parameter}")

    def _person_named(self, name, **choices):
        """Someone is stored for each name, even one that no table takes."""
        return Seat(name, person=self._people[name].id, **choices)

    def _legal_moves(self):
        return list(self.table.match.state.moves()) if self.table.match else []

    def something_happens(self):
        """Whatever is not a command: time passes, play goes on, or someone comes or goes."""
        self.random.choice([self._wait, self._play_on, self.come_or_go])()

    def _wait(self):
        self.store.clock.advance(self.random.choice(WAITS))

    def _play_on(self):
        for _ in range(self.random.choice([1, 5, 60])):
            match = self.table.match
            if self.table.closed or match is None or match.finished or held_up(self.table):
                return
            view = match.state.view(match.state.to_act)
            self.table.play(advise(view, "normal", self.random).move, by_bot=self.table.seat_to_act.played_by_bot)


class LocalTable(RandomTable):
    def open(self, table_config):
        self.session = at_keyboard(self.store, {"pace": PACE})
        self._sit(self.session.lobby.play(table_config))

    def _sit(self, chair):
        chair.arrive()
        self.chairs = {"keyboard": chair}
        self.table = chair.table

    def come_or_go(self):
        lobby = self.session.lobby
        self.chairs["keyboard"].leave()
        if entries := lobby.entries():
            self._sit(at_once(lobby.open_entry(entries[0].key)))
        else:
            self.chairs["keyboard"].arrive()


class SharedTable(RandomTable):
    def open(self, table_config):
        self.directory = new_directory(self.store)
        self.directory.pace = PACE
        self.sessions = {name: guest_session(self.directory, name) for name in GUESTS}
        self.chairs["Ann"] = self.sessions["Ann"].lobby.open_table(table_config)
        self.table = self.chairs["Ann"].table
        self.chairs["Ann"].arrive()
        self.chairs["Ann"].add_bot()
        self._come("Bo")

    def _come(self, name):
        with suppress(Refused):
            chair = at_once(self.sessions[name].lobby.open_entry("T000", watch=self.random.random() < 0.3))
            chair.arrive()
            self.chairs[name] = chair

    def come_or_go(self):
        name = self.random.choice(GUESTS)
        if name in self.chairs and self.random.random() < 0.4:
            self.chairs[name].leave()
        else:
            self._come(name)


class PartyTable(SharedTable):
    def open(self, table_config):
        self.directory = new_directory(self.store, kind=PartyDirectory)
        self.directory.pace = PACE
        self.table = self.directory.tonights_party(table_config.game, table_config.game)
        self.table.reconfigure(table_config._replace(seats=()))
        self.sessions = {name: guest_session(self.directory, name) for name in GUESTS}
        self.chairs["screen"] = Chair(self.table, SHARED_SCREEN)
        self.chairs["screen"].arrive()
        self._come("Ann")
