"""What keeps many apps in one process from slowing each other."""

import gc
from types import SimpleNamespace

from tests.real import RIGHT, Host, hosting, new_key
from tests.rig import FakeClock, new_hall
from tui.room.limits import key_bucket
from tui.ssh import sweeper
from tui.ssh.access import Access
from tui.ssh.server import Server


def test_a_burst_of_keys_is_cut_short_but_a_held_key_is_not():
    bucket = key_bucket()
    assert sum(bucket.take(0) for _ in range(10_000)) == 120
    assert all(bucket.take(1 + press / 30) for press in range(1000))


def test_a_full_collection_waits_for_a_quiet_moment(monkeypatch):
    clock, collections = FakeClock(), []
    monkeypatch.setattr(sweeper, "asyncio", SimpleNamespace(get_running_loop=lambda: clock))
    monkeypatch.setattr(sweeper, "time", SimpleNamespace(monotonic=clock.now))
    monkeypatch.setattr(
        sweeper,
        "gc",
        SimpleNamespace(collect=lambda: collections.append(1), get_count=lambda: (0, 0, 0), get_threshold=tuple),
    )
    broom = sweeper.Sweeper()
    for _ in range(20):
        broom.stirred(departure=True)
        clock.advance(0.5)
    assert collections == []
    clock.advance(1)
    assert (collections, clock.pending) == ([1], 0)


async def test_apps_start_one_at_a_time():
    server, thresholds = Server(new_hall(), Access(), {}, 10), gc.get_threshold()
    ((_, port),) = await server.listen("127.0.0.1", 0, new_key())
    assert gc.get_threshold()[2] > 10**6
    host = Host.__new__(Host)
    host.port = port
    async with server.starting:
        guest = await host.guest("Ann")
        assert not await guest.read(0.5)
    await guest.wait("n New table")
    await server.close()
    assert gc.get_threshold() == thresholds


async def test_a_guest_has_no_command_palette(tmp_path):
    with hosting(tmp_path) as host:
        guest = await host.guest("Ann")
        await guest.wait("n New table")
        await guest.rest()
        guest.send("\x10")
        assert not await guest.read(0.5)
        await guest.press(RIGHT, "┏━ Black or Red")
