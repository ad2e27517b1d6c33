"""The gate, flow control, and what keeps many apps in one process from slowing each other. No transport is involved."""

import asyncio
import gc
import weakref
from functools import partial
from types import SimpleNamespace

from tests.real import Glass
from tests.rig import FakeClock, new_directory, new_store
from tui.app.abilities import Abilities
from tui.core import limits
from tui.serve.connection import Connection
from tui.serve.flow import RemoteLink
from tui.serve.server import Server
from tui.session.admission import Caller
from tui.session.door import SSH_DOOR
from tui.session.gate import Gate


class Wire(Glass):
    """A door's side of a guest, which is all that a connection needs."""

    def __init__(self):
        super().__init__((80, 24))
        self.backlog, self.news = 0, asyncio.Event()

    def size(self):
        return 80, 24

    def write(self, text):
        self.show(text.encode())
        self.news.set()

    def unsent(self):
        return self.backlog

    def pause_reading(self, *, paused):
        self.is_paused = paused

    async def wait(self, pattern):
        async with asyncio.timeout(40):
            while not self.find(pattern):
                self.news.clear()
                await self.news.wait()


async def log_in_and_play(connection):
    await connection.unless_dismissed(connection.start_login(SSH_DOOR).arrive())
    await connection.play(Abilities(), None)


async def turns_of_the_loop():
    for _ in range(200):
        await asyncio.sleep(0)


def test_a_burst_of_keys_is_cut_short_but_a_held_key_is_not():
    bucket = limits.key_bucket()
    assert sum(bucket.take(0) for _ in range(10_000)) == 120
    assert all(bucket.take(1 + press / 30) for press in range(1000))


def test_frames_for_a_guest_who_stops_reading_are_dropped_and_then_repainted():
    clock, wire, repaints = FakeClock(), Wire(), []
    link = RemoteLink(wire, new_store(clock=clock), print)
    link.attach(SimpleNamespace(TAKES_THE_SCREEN=True, feed=len, repaint=lambda: repaints.append(1)))
    wire.backlog = limits.BACKLOG + 1
    link.send("dropped")
    clock.advance(10)
    assert not repaints
    wire.backlog = 0
    clock.advance(1)
    link.send("sent")
    assert (repaints, wire.text.strip(), clock.pending) == ([1], "sent", 0)


def test_one_address_has_a_limit_unless_it_is_loopback():
    gate = Gate(FakeClock(), invitation=None)
    assert not any(map(gate.connect, ("a party", "127.0.0.1") * limits.CONNECTIONS_AN_ADDRESS))
    assert "at most 40 connections from one address" in gate.connect("a party")
    assert gate.connect("127.0.0.1") is gate.connect("another party") is None
    gate.disconnect("a party")
    assert gate.connect("a party") is None


async def test_wrong_passwords_queue_up_for_each_address():
    clock = FakeClock()
    gate = Gate(clock, invitation=None, password="sesame")
    guesses = (("a", "first"), ("b", "first"), ("sesame", "first"), ("sesame", "second"))
    tries = [asyncio.create_task(gate.guess(address, partial(gate.is_password, text))) for text, address in guesses]
    answered = []
    for _ in range(3):
        await turns_of_the_loop()
        answered.append([bool(each.result()) if each.done() else None for each in tries])
        clock.advance(1.5)
    assert answered == [[None, None, None, True], [False, None, None, True], [False, False, True, True]]


async def test_young_objects_are_swept_once_after_any_number_of_frames_and_never_while_idle(monkeypatch):
    directory, wire, swept = new_directory(), Wire(), []
    connection = Connection(
        server := Server(directory, Gate(directory.clock, invitation=None), {}), Caller("here", "Ann"), wire
    )
    monkeypatch.setattr(gc, "collect", lambda generation=2: swept.append(generation))
    connection.begin(partial(log_in_and_play, connection))
    await wire.wait("With friends")
    connection.receive(b"t")
    await wire.wait("Family mode")
    # Not long enough to be a quiet moment, which gets a full collection.
    directory.clock.advance(4)
    assert swept == [1]
    await server.close()


async def test_apps_start_one_at_a_time_behind_any_door():
    directory, wire = new_directory(), Wire()
    server = Server(directory, Gate(directory.clock, invitation=None), {})
    connection = Connection(server, Caller("here", "Ann"), wire)
    async with server.turn_to_arrive():
        connection.begin(partial(log_in_and_play, connection))
        await turns_of_the_loop()
        assert wire.received == b""
    await wire.wait("With friends")
    connection.receive(b"t")
    await wire.wait("Family mode")
    await server.close()
    assert wire.restored and not server.connections


async def test_a_guest_who_has_left_is_not_kept_by_one_who_came_after_them():
    directory = new_directory()
    server = Server(directory, Gate(directory.clock, invitation=None), {})

    async def arrive(name):
        wire = Wire()
        connection = Connection(server, Caller("here", name), wire)
        connection.begin(partial(log_in_and_play, connection))
        await wire.wait("With friends")
        return connection

    first = await arrive("Ann")
    her_app = weakref.ref(first._running_app)
    await arrive("Ben")
    her_visit = server.connections[first]
    first.dismiss("")
    await her_visit
    del first, her_visit
    # A cancelled timer of hers stays in the loop until it would have been due.
    for _ in range(100):
        gc.collect()
        if her_app() is None:
            break
        await asyncio.sleep(0.05)
    assert her_app() is None
    await server.close()
