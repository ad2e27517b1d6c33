"""Garbage is collected in full only when nobody is waiting, or when it must."""

import gc
import sys
from types import SimpleNamespace

import pytest

from tests.rig import FakeClock, make_app, playing
from tui.core.collector import Collector


@pytest.fixture
def server(monkeypatch):
    class Server:
        clock = FakeClock()
        blocks = 1_000_000
        full_collections = 0

        def collect(self, generation=2):
            self.full_collections += generation == 2

        def play(self, seconds):
            for _ in range(seconds):
                self.collector.note_activity()
                self.clock.advance(1)

    server = Server()
    monkeypatch.setattr(gc, "collect", server.collect)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: server.blocks)
    server.collector = Collector(server.clock)
    return server


def test_a_small_servers_garbage_waits_for_a_quiet_moment(server):
    server.collector.note_departure()
    server.collector.note_closed(widgets=500)
    server.blocks += 30_000
    server.play(60)
    assert server.full_collections == 0
    server.clock.advance(6)
    assert (server.full_collections, server.clock.pending) == (1, 0)


def test_a_server_that_is_never_quiet_collects_each_time_that_it_has_grown(server):
    collections = []
    for blocks in (1_100_000, 1_130_000, 1_200_000):
        server.collector.note_closed(widgets=500)
        server.blocks = blocks
        server.play(60)
        collections.append(server.full_collections)
    assert collections == [1, 1, 2]


def test_growth_with_no_closed_screens_causes_no_pause_until_it_is_very_large(server):
    collections = []
    for blocks in (1_500_000, 2_500_000):
        server.blocks = blocks
        server.play(60)
        collections.append(server.full_collections)
    assert collections == [0, 1]


async def test_the_collector_is_told_of_a_screen_that_closes():
    closed = []
    app = make_app()
    app.collector = SimpleNamespace(note_activity=lambda: None, note_closed=lambda widgets: closed.append(widgets))
    async with playing(app) as hands:
        await hands.press("?", "escape")
        assert len(closed) == 1 and closed[0] > 3


def test_a_crowd_that_comes_causes_no_pause_but_guests_who_come_and_go_are_collected(server):
    for _ in range(500):
        server.collector.note_arrival()
        server.blocks += 5_000
    server.play(60)
    assert server.full_collections == 0
    for _ in range(500):
        server.collector.note_closed(widgets=10)
        server.collector.note_departure()
        server.collector.note_arrival()
        server.blocks += 5_000
    server.play(60)
    assert server.full_collections == 1


def test_a_quiet_moment_with_no_garbage_costs_nothing(server):
    server.play(3)
    server.clock.advance(60)
    assert (server.full_collections, server.clock.pending) == (0, 0)
