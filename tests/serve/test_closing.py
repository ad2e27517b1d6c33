"""A dismissed guest's app does no more work, and holds nobody up. The clock never moves here."""

import asyncio
from functools import partial

from textual import events

from tests.rig import PATIENCE, new_directory
from tests.serve.test_sharing_a_process import Wire, log_in_and_play, turns_of_the_loop
from tui.serve import connection as connections
from tui.serve.connection import Connection
from tui.serve.server import Server
from tui.session.admission import Caller
from tui.session.gate import Gate


class Watched(Connection):
    def _renderer(self, *arguments):
        self.renderer = super()._renderer(*arguments)
        return self.renderer

    @property
    def app(self):
        return self.renderer.app


def new_server():
    directory = new_directory()
    return Server(directory, Gate(directory.clock, invitation=None), {})


def connect(server, name):
    wire = Wire()
    connection = Watched(server, Caller("here", name), wire)
    connection.begin(partial(log_in_and_play, connection))
    return connection, wire


async def ended(server):
    await asyncio.wait_for(asyncio.gather(*server.connections.values()), PATIENCE)


async def test_queued_input_is_dropped_without_waiting_for_a_turn_to_close(monkeypatch):
    monkeypatch.setattr(connections, "_LONGEST_CLOSE_SECONDS", 2 * PATIENCE)
    server = new_server()
    connection, wire = connect(server, "Ann")
    await wire.wait("With friends")
    handled = []
    handle = connection.app.input.handle
    monkeypatch.setattr(connection.app.input, "handle", lambda event: handled.append(event) or handle(event))
    async with server.closing:
        for _ in range(2000):
            connection.app.post_message(events.Key("right", None))
        connection.dismiss("")
        await ended(server)
    assert handled == [] and not connection.crashed


async def test_closing_does_not_wait_for_guests_who_are_held_at_the_gate(monkeypatch):
    monkeypatch.setattr(connections, "_LONGEST_CLOSE_SECONDS", 0.2)
    server = new_server()
    typing, wire = connect(server, "")
    await wire.wait("Your name")
    typing.app.post_message(events.Paste("2222-2222\r"))
    arriving, _ = connect(server, "3333-3333")
    await turns_of_the_loop()
    for connection in (typing, arriving):
        connection.dismiss("")
    await ended(server)
    assert wire.restored and not typing.crashed and not arriving.crashed
