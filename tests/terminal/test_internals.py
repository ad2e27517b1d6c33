"""Each use of a private part of Textual or asyncssh, and each workaround, has a test that fails without it."""

import asyncio
import gc
import sys
import weakref
from contextlib import contextmanager
from contextvars import Context

import asyncssh
import pytest
from rich.control import Control
from rich.segment import Segment
from textual.cache import FIFOCache, LRUCache
from textual.dom import DOMNode
from textual.strip import Strip

from tests.real import Terminal, hosting, new_key
from tests.rig import guest_app, make_app, match, new_directory, playing
from tui.serve.collector import Collector
from tui.serve.ssh.internals import unsent_to_tcp as unsent
from tui.terminal.internals.keys import key_name
from tui.terminal.internals.memory import LeanStrip, take_apart


@contextmanager
def no_collection():
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def alive(kind):
    return sum(type(each) is kind for each in gc.get_objects())


async def test_a_screen_holds_only_our_own_widgets():
    app, kinds = make_app(), set()

    async def look(pilot):
        await pilot.pause()
        kinds.update(type(child).__name__ for child in app.screen.children)
        app.exit()

    await app.run_async(headless=True, auto_pilot=look)
    assert "KeyBar" in kinds and not kinds & {"Tooltip", "ToastRack"}


def test_a_character_has_the_name_that_bindings_give_it():
    assert [key_name(character) for character in "?/a"] == ["question_mark", "slash", "a"]


async def test_guests_with_one_look_share_their_parsed_stylesheets():
    async def rules(**flags):
        async with playing(make_app(**flags)) as hands:
            return {id(rule) for rule in hands.app.stylesheet.rules}

    assert await rules() == await rules()
    assert not await rules() & await rules(theme="light")


async def test_a_screen_that_is_covered_causes_no_painting(monkeypatch):
    async with playing(make_app()) as hands:
        await hands.press("?")
        painted = []
        monkeypatch.setattr(hands.app, "_display", lambda screen, update: painted.append(update))
        below = hands.app.screen_stack[-2]
        below.refresh()
        await hands._processed(below.call_after_refresh)
        await hands.settle()
        assert not any(painted)


def test_the_first_frame_does_not_wait_for_the_frame_timer(tmp_path):
    program = "import textual.screen, tui.cli; textual.screen.UPDATE_PERIOD = 3600; tui.cli.main()"
    with Terminal(command=[sys.executable, "-c", program, "--data", str(tmp_path)]) as terminal:
        assert terminal.wait("q Quit")


def test_nor_does_a_key_that_changes_only_our_own_widgets(tmp_path):
    program = "import textual.screen, tui.cli; textual.screen.UPDATE_PERIOD = 3600; tui.cli.main()"
    with Terminal(command=[sys.executable, "-c", program, "--data", str(tmp_path)]) as terminal:
        terminal.wait("q Quit")
        assert terminal.press("8", "first to 8 · standard rules +press 8 for one round")


async def test_a_screen_is_styled_once_as_it_opens_and_the_one_at_the_bottom_is_never_laid_out(monkeypatch):
    app, styled = make_app(), []
    apply = app.stylesheet.apply
    monkeypatch.setattr(app.stylesheet, "apply", lambda node, **how: (styled.append(node), apply(node, **how)))
    async with playing(app):
        assert styled.count(app.screen.query_one("Menu")) == 1
        assert not app.screen_stack[0].outer_size


async def test_no_frame_is_made_in_a_batch_and_none_is_lost():
    async with playing(app := make_app()) as hands:
        painted = []
        app.on_painted = painted.extend
        with app.batch_update():
            app.screen._compositor._dirty_regions.add(app.screen.region)
            app.screen._compositor_refresh()
        await hands.press("8")
        assert {y for y, *_ in painted} == set(range(24))


async def test_the_felt_below_changed_rows_is_not_painted_and_a_cursor_move_is_built_once(monkeypatch):
    async with playing(make_app(match(bots=["Bo"]))) as hands:
        felt, screen, before = [], hands.app.screen, hands.text
        render_lines = screen.render_lines
        monkeypatch.setattr(screen, "render_lines", lambda crop: felt.append(rows := render_lines(crop)) or rows)
        with hands.app.one_frame():
            screen.action_move(1)
            screen.update_view()
        assert felt == [[]] and hands.text != before
    assert Control.move_to(3, 4) is Control.move_to(3, 4)


async def test_a_widget_that_grows_has_the_screen_laid_out_once():
    async with playing(app := make_app()) as hands:
        layouts = []
        app.screen.screen_layout_refresh_signal.subscribe(app.screen, layouts.append, immediate=True)
        app.notify("a long notice " * 20)
        await hands.settle()
        assert (app.screen.prompt.outer_size.height, len(layouts)) == (4, 1)


async def test_a_change_of_layout_is_painted_though_someone_asked_where_a_widget_is():
    async with playing(make_app()) as hands:
        screen, compositor = hands.app.screen, hands.app.screen._compositor
        screen.query_one("GameTiles").display = False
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


def test_a_cache_that_is_cleared_leaves_no_ring_behind():
    class Entry:
        pass

    cache = LRUCache(4)
    cache["one"], cache["two"] = Entry(), Entry()
    entry = weakref.ref(cache["one"])
    cache.clear()
    assert entry() is None


async def test_a_list_that_is_scrolled_keeps_few_lines():
    async with playing(make_app()) as hands:
        await hands.press("t")
        for key in ("down", "up") * 15:
            await hands.press(key, "right")
        assert len(hands.app.focused._line_cache) <= 160


def test_a_strip_does_not_cache_itself():
    strip = Strip([Segment("abc")], 3)
    assert strip.divide([3]) == [strip]
    assert len(strip._divide_cache) == 0


def test_a_lean_strip_holds_no_cache_until_it_needs_one_and_then_works_as_any_other():
    segments = [Segment("black "), Segment("red")]
    lean, plain = LeanStrip(segments, 9), Strip(segments, 9)
    assert not any(isinstance(part, FIFOCache) for part in gc.get_referents(lean))
    assert lean.divide([4, 9]) == plain.divide([4, 9]) and lean.crop(2, 7) is lean.crop(2, 7)
    assert lean.cell_count == plain.cell_count and not hasattr(lean, "no_such_thing")


async def test_a_closed_app_is_freed():
    directory = new_directory()

    async def visit():
        async with playing(guest_app(directory, "Ann")) as hands:
            await hands.press("enter", "d", "right", "?", "escape", "c", "a", "escape", "s", "down")
            return weakref.ref(hands.app)

    # Each in a context of its own, as on a server: Textual leaves screens in context variables.
    gone = await asyncio.create_task(visit(), context=Context())
    await asyncio.create_task(asyncio.sleep(0))
    gc.collect()
    assert gone() is None


async def test_what_a_guest_leaves_behind_is_freed_with_no_collection():
    directory = new_directory()
    collector, screens = Collector(directory.clock, lambda: 100), []

    async def visit():
        app = guest_app(directory, "Ann")
        app.on_removed = collector.retire
        async with playing(app) as hands:
            for key in ("?", "escape", "enter", "s", "escape", "c", "a", "escape"):
                await hands.press(key)
                screens.append(weakref.ref(app.screen))
                await hands.wait(6)
            assert not any(screen() is not None and vars(screen()) for screen in screens[:2])
        collector.retire([app], departure=True)
        return weakref.ref(app)

    with no_collection():
        gone = await asyncio.create_task(visit(), context=Context())
        directory.clock.advance(10)
        assert gone() is None or not vars(gone())


async def test_restyling_and_closing_screens_leaves_no_style_nodes_in_circles():
    async with playing(make_app()) as hands:
        await hands.press("?", "escape")
        with no_collection():
            before = alive(DOMNode)
            await hands.press(*("?", "escape") * 3)
            assert 0 < alive(DOMNode) <= before


async def test_a_closed_screen_keeps_no_lines_and_no_widget_that_it_never_showed():
    async with playing(make_app()) as hands:
        await hands.press("?")
        unused, text = hands.app.screen.prompt, hands.app.screen.query_one("Static")
        screen, lines = hands.app.screen, text._styles_cache._cache
        await hands.press("escape")
        assert lines
        for node in (screen, text):
            take_apart(node)
        assert not lines and not vars(unused)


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


async def test_a_guest_is_offered_no_cbc_cipher(tmp_path):
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", new_key(), encryption_algs="*-ctr*")).wait("Quit")
        with pytest.raises(asyncssh.DisconnectError):
            await host.connect("Bo", new_key(), encryption_algs="*-cbc*")


async def test_a_guest_who_is_dismissed_in_mid_action_has_hit_no_bug():
    async def ask_too_late():
        app.leave()
        await app.ask("Name", print)

    async with playing(app := make_app()):
        app.call_later(ask_too_late)
        await app._task
    assert (app._exception, app.return_code) == (None, 0)
