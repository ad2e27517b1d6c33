"""Games, tables and apps for tests, on a clock that moves only when told."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from textual import events

from rules import advise, read_record
from rules.games import GAMES
from tui.app import CardTable
from tui.room.door import Door
from tui.room.hall import Hall
from tui.room.match import Match
from tui.room.plan import Plan, Seat
from tui.room.store import Store
from tui.room.table import carry_on
from tui.room.visit import Guest, Visit
from tui.terminal.abilities import Abilities

DUMP, GUESS = "dump-the-black", "black-or-red"
NAMES = ["Ann", "Bo", "Cy", "Dee", "Eve", "Fay", "Gil", "Hana", "Ines", "Jo", "Kai", "Lu"]
AWKWARD_NAMES = [
    "Wolfeschlegelste",
    "山田太郎山田太郎山田太郎山田太郎",
    "Zoë",
    "Nguyễn q̣̃",
    "Mary Jo",
    "O'Neil-Smith",
    "Ωμέγα",
    "김민준",
]
NOW = 1_800_000_000
# Ann holds 9S 4H 5D KH QD and will draw 2H; Bo holds 2C 3C 7H 8S 6C.
DECK = "9S 2C 4H 3C 5D 7H KH 8S QD 6C 2H JC"


class Timer:
    def __init__(self, call):
        self.call = call

    def cancel(self):
        self.call = None


class FakeClock:
    def __init__(self):
        self.moment = 1000.0
        self._timers = []
        self._order = count()

    def now(self):
        return self.moment

    def later(self, delay, call):
        self._timers.append((self.moment + max(0, delay), next(self._order), timer := Timer(call)))
        return timer

    time, call_later = now, later

    @property
    def pending(self):
        return sum(timer.call is not None for *_, timer in self._timers)

    def advance(self, seconds=0.0):
        end = self.moment + seconds
        while self._timers and (first := min(self._timers))[0] <= end:
            self._timers.remove(first)
            self.moment = max(self.moment, first[0])
            if first[2].call:
                first[2].call()
        self.moment = end


def new_store(folder=None):
    store = Store(folder)
    ticks = count(NOW)
    store.games.now = lambda: next(ticks)
    return store


def record(game=DUMP, players=("Ann", "Bo"), moves="", seed="7", **settings):
    lines = [f"game = {game}", f"players = {', '.join(players)}", f"seed = {seed}"]
    lines += [f"{key.replace('_', '-')} = {value}" for key, value in settings.items()]
    return read_record("\n".join(lines + moves.split(";")))


def match(game=DUMP, players=("Ann", "Bo"), moves="", bots=(), **settings):
    made = Match.of(record(game, players, moves, **settings))
    made.seats = [seat._replace(bot="normal" if seat.name in bots else None) for seat in made.seats]
    return made


def played(game, moves=10**6, level="normal"):
    """The match, some moves on. A bot of this level plays every seat."""
    random = Random(1)
    while moves and (seat := game.state.to_act) is not None:
        game.play(advise(game.state.view(seat), level, random).move)
        moves -= 1
    return game


def plan(game=DUMP, names=("Ann",), bots=(), **settings):
    seats = [Seat(name) for name in names] + [Seat(name, "normal") for name in bots]
    return Plan(GAMES[game], seats, {key: str(value) for key, value in settings.items()})


def sit_at(game):
    def opening(app):
        app.visit.store.games.save(game)
        table = carry_on(game, app.visit.store, app.visit.clock)
        table.random = Random(1)
        app.sit(table)

    return opening


def make_app(game=None, *, store=None, opening=None, abilities=None, **flags):
    visit = Visit(store or new_store(), FakeClock(), {"pace": "instant", **flags})
    return CardTable(visit, abilities or Abilities(), opening=sit_at(game) if game else opening)


def new_hall(store=None):
    return Hall(store or new_store(), FakeClock(), "instant")


def guest_app(hall, user, key="a key", opening=None, door=None):
    guest = Guest(hall, door or Door(hall), user, key, lambda farewell: None)
    return CardTable(Visit(hall.store, hall.clock, {}, guest), opening=opening)


class Hands:
    """Plays an app by its keys."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def _drain(self):
        done = asyncio.Event()
        self.app.call_later(done.set)
        await asyncio.wait_for(done.wait(), 20)

    async def wait(self, seconds=0.0):
        """Move the clock, and let everything that is then due happen."""
        await self._drain()
        self.app.visit.clock.advance(seconds)
        await self._drain()
        while not getattr(self.app.screen, "_done", True):
            self.app.visit.clock.advance()
            await self._drain()

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, " " if key == "space" else key if len(key) == 1 else None))
            await self.wait()

    async def click(self, x, y):
        # The bottom rows hold the Quit button.
        self.app.post_message(
            events.MouseDown(None, x, min(y, self.app.page.key_bar.area.y - 1), 0, 0, 1, *[False] * 3)
        )
        await self.wait()

    async def type(self, text):
        await self.press(*["space" if character == " " else character for character in text], "enter")

    async def rows(self):
        await self.pilot.pause()
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def text(self):
        return "\n".join(await self.rows())

    @property
    def page(self):
        return type(self.app.screen).__name__.removesuffix("Page")

    @property
    def moves(self):
        return [str(move) for move in self.app.table.match.moves]


@asynccontextmanager
async def playing(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        hands = Hands(pilot)
        await hands.wait()
        yield hands
