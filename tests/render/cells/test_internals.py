"""Each use of a private part of Textual or asyncssh, and each workaround, has a test that fails without it."""

import asyncio
import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from types import SimpleNamespace

import asyncssh
import pytest
from textual.strip import Strip

from tests.real import Terminal, hosting, new_key
from tests.rig import guest_app, make_app, new_directory, playing
from tui.serve.ssh.editor import LineEditor
from tui.serve.ssh.internals import unsent_to_tcp as unsent
from tui.widgets.look import Look
from tui.widgets.panel import to_strip


async def test_guests_with_one_look_share_their_parsed_stylesheets():
    async def rules(**flags):
        async with playing(make_app(**flags)) as hands:
            return {id(rule) for rule in hands.app.stylesheet.rules}

    assert await rules() == await rules()
    assert not await rules() & await rules(theme="light")


async def test_a_change_of_layout_is_painted_though_someone_asked_where_a_widget_is():
    async with playing(make_app()) as hands:
        screen, compositor = hands.app.screen, hands.app.screen._compositor
        screen.query_one("Tiles").display = False
        compositor._full_map_invalidated = True
        moved = screen.query_one("Menu").region
        compositor.reflow(screen, screen.size)
        assert any(region.contains_region(moved) for region in compositor._dirty_regions)


async def test_the_command_palette_is_off():
    async with playing(make_app()) as hands:
        await hands.press("ctrl+p")
        await hands.app.run_action("command_palette")
        assert hands.page == "Lobby"


async def test_an_app_never_leaves_the_shared_loop_with_eager_tasks(monkeypatch):
    def eager(loop, coroutine, **options):
        made.append(coroutine)
        return asyncio.Task(coroutine, loop=loop, **options)

    async def leave(pilot):
        pilot.app.exit()

    made = []
    # Python 3.11 has none, so this stands in on every version.
    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)
    await make_app().run_async(headless=True, auto_pilot=leave)
    assert (made, asyncio.get_running_loop().get_task_factory()) == ([], None)


async def test_a_screen_has_no_widget_for_tooltips_or_toasts():
    async def look(pilot):
        await pilot.pause()
        kinds.update(type(each).__name__ for screen in pilot.app.screen_stack for each in screen.children)
        pilot.app.exit()

    kinds = set()
    # Textual's test harness would turn them off by itself.
    await make_app().run_async(headless=True, auto_pilot=look)
    assert "KeyBar" in kinds
    assert not kinds & {"Tooltip", "ToastRack"}


def test_a_drawn_row_never_holds_itself():
    row = to_strip((("whole", "text"),), Look(), 5)
    holders = sys.getrefcount(row)
    assert [piece.text for piece in row.divide([5])] == ["whole"]
    assert [piece.text for piece in row.divide([2, 5])] == ["wh", "ole"]
    assert sys.getrefcount(row) == holders


async def test_a_crash_is_handed_over_and_not_rendered(capfd):
    app, crashes = make_app(), []
    app._on_crash = crashes.append
    with pytest.raises(ZeroDivisionError):
        async with app.run_test():
            app.call_later(lambda: 1 / 0)
            await asyncio.wait_for(app._exception_event.wait(), 40)
    assert [type(crash) for crash in crashes] == [ZeroDivisionError]
    assert "locals" not in capfd.readouterr().err


def test_no_pointer_shape_is_sent():
    with Terminal() as terminal:
        terminal.wait("Quit")
        assert b"\x1b]" not in terminal.received


async def test_a_closed_app_is_freed():
    directory = new_directory()

    async def visit():
        async with playing(guest_app(directory, "Ann")) as hands:
            await hands.press("enter", "d", "right", "?", "escape", "c", "a", "escape", "s", "down")
            return weakref.ref(hands.app)

    # Each in a context of its own, as on a server: Textual leaves screens in context variables.
    gone = await asyncio.create_task(visit(), context=Context())
    await asyncio.create_task(asyncio.sleep(0))
    # On Windows, Textual sleeps in threads, each of which remembers the app's stderr.
    loop = asyncio.get_running_loop()
    await loop.shutdown_default_executor()
    loop.set_default_executor(ThreadPoolExecutor())
    gc.collect()
    assert gone() is None


async def test_a_closed_screens_drawn_rows_are_freed():
    async with playing(make_app()) as hands:

        async def rows_kept_after_help():
            await hands.press("?", "escape")
            gc.collect()
            return sum(isinstance(each, Strip) for each in gc.get_objects())

        first, *_, last = [await rows_kept_after_help() for _ in range(5)]
        assert last <= first


async def test_bytes_that_tcp_has_not_taken_are_seen():
    class Open(asyncssh.SSHServer):
        def connection_made(self, connection):
            accepted.append(connection)

        def begin_auth(self, username):
            return False

    accepted = []
    async with (
        asyncssh.listen("127.0.0.1", 0, server_factory=Open, server_host_keys=[new_key()]) as server,
        asyncssh.connect(
            "127.0.0.1", server.get_port(), known_hosts=None, config=None, client_keys=None, agent_path=None
        ) as client,
    ):
        assert unsent(accepted[0]) == 0
        for _ in range(800):
            accepted[0].send_debug("x" * 30_000)
        assert unsent(accepted[0]) > 1_000_000
        client.abort()
        accepted[0].abort()


def test_line_editors_go_through_all_the_characters_only_once(monkeypatch):
    def new_editor():
        return LineEditor(SimpleNamespace(size=lambda: (80, 24), send=lambda text: None), "xterm", lines.append, print)

    lines = []
    new_editor()
    monkeypatch.setattr(asyncssh.editor.SSHLineEditor, "_build_printable", lambda editor: 1 / 0)
    new_editor().type("dump é\x179\r")
    assert lines == ["dump 9"]


async def test_a_guest_is_offered_no_cbc_cipher(tmp_path):
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", new_key(), encryption_algs="*-ctr*")).wait("Quit")
        with pytest.raises(asyncssh.DisconnectError):
            await host.connect("Bo", new_key(), encryption_algs="*-cbc*")


async def test_a_guest_who_is_dismissed_in_mid_action_has_hit_no_bug():
    async def ask_too_late():
        app.leave()
        await app.questions.ask("Name", print)

    async with playing(app := make_app()):
        app.call_later(ask_too_late)
        await app._task
    assert (app._exception, app.return_code) == (None, 0)
