"""Games, tables and apps for tests, on a clock that moves only when told."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from textual import events

from rules import advise, read_record
from rules.games import GAMES
from tui.app.abilities import Abilities
from tui.app.card_table import CardTable
from tui.app.layouts import key_name
from tui.render.cells.renderer import Cells
from tui.session.admission import Caller
from tui.session.directory import TableDirectory
from tui.session.door import SSH_DOOR
from tui.session.gate import Gate
from tui.session.login import Login
from tui.session.session import Session
from tui.session.venue import Venue
from tui.store import Store
from tui.tables.chair import Chair
from tui.tables.config import Seat, TableConfig
from tui.tables.directions import Directions, Reach
from tui.tables.match import Match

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
PATIENCE = 40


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
        self._ticks = count()

    def now(self):
        return self.moment

    def timestamp(self):
        """Never the same twice, so that lists have one order."""
        return NOW + self.moment + next(self._ticks) / 1000

    def call_later(self, delay, call):
        self._timers.append((self.moment + max(0, delay), next(self._order), timer := Timer(call)))
        return timer

    time = now

    @property
    def pending(self):
        return sum(timer.call is not None for *_, timer in self._timers)

    def advance(self, seconds=0.0):
        end = self.moment + seconds
        for _ in range(200_000):
            if not self._timers or (first := min(self._timers))[0] > end:
                self.moment = end
                return
            self._timers.remove(first)
            self.moment = max(self.moment, first[0])
            if first[2].call:
                first[2].call()
        raise AssertionError("timers never stop setting each other")


def new_store(folder=None, clock=None):
    return Store(folder, clock or FakeClock())


def record(game=DUMP, players=("Ann", "Bo"), moves="", seed="7", **settings):
    lines = [f"game = {game}", f"players = {', '.join(players)}", f"seed = {seed}"]
    lines += [f"{key.replace('_', '-')} = {value}" for key, value in settings.items()]
    return read_record("\n".join(lines + moves.split(";")))


def match(game=DUMP, players=("Ann", "Bo"), moves="", bots=(), **settings):
    made = Match.of(record(game, players, moves, **settings))
    made.seats = tuple(seat._replace(bot="normal" if seat.name in bots else None) for seat in made.seats)
    return made


def played(game, moves=20_000, level="normal"):
    """The match, some moves on. A bot of this level plays every seat."""
    random = Random(1)
    while moves and (seat := game.state.to_act) is not None:
        game.play(advise(game.state.view(seat), level, random).move)
        moves -= 1
    return game


def config(game=DUMP, names=("Ann",), bots=(), **settings):
    seats = [Seat(name) for name in names] + [Seat(name, "normal") for name in bots]
    return TableConfig(GAMES[game], tuple(seats), tuple(sorted((key, str(value)) for key, value in settings.items())))


def seat_at(table, name):
    """Someone who has no seat there has only a name."""
    return next((seat for seat in table.config.seats if seat.name == name), Seat(name))


def chair_at(table, name="Ann"):
    chair = Chair(table, seat_at(table, name))
    chair.arrive()
    return chair


def at_keyboard(store, flags=None):
    """It lasts as long as the store, since its parts refer to it only weakly."""
    session = Session.at_keyboard(store, flags)
    vars(store).setdefault("sessions", []).append(session)
    return session


def person(store, name):
    """One of the keyboard's people."""
    return Session.at_keyboard(store).household.called(name)


def remember(session, name, **choices):
    for key, value in choices.items():
        session.store.people.remember(session.household.called(name), key, value)


def choose_child(session, name):
    child = session.household.child_called(name)
    session.choose_child(child)
    return child


def peopled(store, seats):
    return tuple(
        seat if seat.bot or seat.person else seat._replace(person=person(store, seat.name).id) for seat in seats
    )


def add_person(chair, name, **choices):
    """Seats someone who shares this chair's keyboard, at a shared table."""
    (seat,) = peopled(chair.table.directory.store, [Seat(name, **choices)])
    chair.add_person(seat)


def keep(store, game):
    """Stores a game. A seat that has only a name is given to the keyboard's person of that name."""
    game.seats = peopled(store, game.seats)
    store.games.save(game)
    return game


def app_of(session, abilities=None, *, home=None, **options):
    return CardTable(session, Cells(abilities or Abilities()), home, **options)


def make_app(game=None, *, store=None, opening=None, abilities=None, **flags):
    """With `game`, the app opens on it as on a stored one."""
    store = store or new_store()
    session = Session.at_keyboard(store, {"pace": "instant", **flags})
    if game:
        keep(store, game)
    return app_of(session, abilities, opening=(lambda v: v.lobby.open_entry(str(game.id))) if game else opening)


def new_directory(store=None, codes=(), kind=TableDirectory):
    store = store or new_store()
    directory = kind(store, "instant")
    directory.new_code = iter([*codes, *(f"T{number:03}" for number in range(1000))]).__next__
    host = "cards.example.org"
    directory.directions = lambda code: Directions(f"ssh -t -p 2222 NAME@{host} {code}", "", host, Reach.ANYWHERE)
    directory.venue = Venue(directory, Gate(store.clock, invitation=None))
    directory.dismissed = []
    return directory


def open_shared(directory, config):
    """A seat that has only a name is given a person."""
    return directory.open_shared(config._replace(seats=peopled(directory.store, config.seats)))


def at_once(coroutine):
    """The result of something async that has nothing to wait for."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("it waited")


def guest_login(directory, name, key="a key", code="", *, door=SSH_DOOR, is_television=False, address="here", **holds):
    """A connection that has yet to arrive."""
    return Login(
        directory.venue,
        Caller(address, name, key, code, **holds),
        door,
        dismiss=lambda why: directory.dismissed.append((name, str(why))),
        is_television=is_television,
    )


def guest_session(directory, name, key="a key", code="", **options):
    login = guest_login(directory, name, key, code, **options)
    at_once(login.arrive())
    return login.session


def answered(session, text):
    """The session that a guest has after typing this at the door."""
    login = session.login
    at_once(login.answer(text))
    return login.session


def hang_up(session):
    """Ends a guest's connection. Returns the seat code that it had, if any."""
    code = session.login.seat_code
    session.login.end()
    return code


def guests_config(directory, game, names, bots=(), **settings):
    """With people whom the server knows, each by a key."""
    seats = [guest_session(directory, name).seat for name in names]
    return config(game, (), bots, **settings)._replace(seats=(*seats, *config(game, (), bots).seats))


def guest_app(directory, name, key="a key", table=None):
    return app_of(
        guest_session(directory, name, key), opening=table and (lambda session: session.lobby.open_entry(table))
    )


class Hands:
    """Plays an app by its keys."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def _busy(self):
        nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
        if not self.app.renderer.draws_cells:
            return any(node.message_queue_size or node._next_callbacks for node in nodes)
        # A scrollbar that is refreshed before it has started keeps its flag, and is painted by the layout.
        bars = [bar for node in nodes[1:] for bar in node._get_virtual_dom()]
        return (
            self.app.screen._dirty_widgets
            or self.app._resize_event
            or any(node.message_queue_size or node._next_callbacks for node in nodes + bars)
            or any(node._layout_required or node._repaint_required or node._scroll_required for node in nodes[1:])
        )

    async def _processed(self, schedule):
        done = asyncio.Event()
        if schedule(done.set):
            waits = [asyncio.create_task(event.wait()) for event in (done, self.app._exception_event)]
            ended, rest = await asyncio.wait(waits, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            for task in rest:
                task.cancel()
            assert ended, "the app is stuck"
        if self.app._exception:
            raise self.app._exception

    async def settle(self):
        """Until every message has been handled and drawn."""
        for _ in range(1000):
            await self._processed(self.app.call_later)
            if self.app.return_code is not None:
                return
            await self.app.workers.wait_for_complete()
            await self.pilot._wait_for_screen()
            await self._processed(self.app.screen.call_after_refresh)
            if not self._busy():
                return
        raise AssertionError("the app never came to rest")

    async def wait(self, seconds=0.0):
        """Move the clock, and let everything that is then due happen."""
        await self._processed(self.app.call_later)
        self.app.session.clock.advance(seconds)
        await self.settle()

    def send(self, *keys):
        """As if typed ahead: all at once, with no wait."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(key_name(key) if len(key) == 1 else key, character))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.wait()

    async def type(self, text):
        await self.press(*["space" if character == " " else character for character in text], "enter")

    async def click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, *[False] * 3))
        await self.settle()
        await self.wait()

    async def click_on(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        await self.click(row.index(text), y)

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        await self.settle()

    async def follow_hints(self):
        for _ in range(600):
            if self.page == "Result":
                return
            await self.press("h", "enter")
        raise AssertionError(f"never reached the scoreboard:\n{self.text}")

    @property
    def rows(self):
        """As Textual would paint them, with what lies under a question."""
        with self.app._context():
            update = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
            return ["".join(strip.text for strip in row) for row in update.strips]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def page(self):
        return type(self.app.page).__name__.removesuffix("Screen")

    @property
    def table(self):
        return self.app.navigator.chair.table

    @property
    def moves(self):
        return [str(move) for move in self.table.match.moves]


@asynccontextmanager
async def playing(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        hands = Hands(pilot)
        await hands.wait()
        yield hands
