"""A party with no terminal to draw on, which is all that Wine allows. Textual's own driver runs it, as on Windows."""

import asyncio
import subprocess
from contextlib import suppress

from tests.real import COMMAND, PATIENCE, Page, environment, free_ports

HEADLESS = """
import tui.cli.here, tui.cli.hosting, tui.session.directory
tui.cli.hosting.need_terminal = lambda: None
tui.cli.here._own_link = lambda *_, **__: None
tui.session.directory.new_table_code = lambda: "KQ7P"
"""


async def join(url, name):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(ConnectionRefusedError):
                return await Page.named(url, name, table="KQ7P")
            await asyncio.sleep(0.05)


async def test_two_phones_join_and_see_each_other(tmp_path):
    (port,) = free_ports(1)
    command = [*COMMAND, "party", "--host", "127.0.0.1", "--web-port", str(port), "--data", tmp_path]
    variables = environment(TEST_PATCH=HEADLESS, TEXTUAL_DRIVER="textual.drivers.headless_driver:HeadlessDriver")
    with subprocess.Popen(command, env=variables, stdin=subprocess.DEVNULL) as party:
        try:
            ann = await join(f"http://127.0.0.1:{port}", "Ann")
            bo = await join(f"http://127.0.0.1:{port}", "Bo")
            await ann.wait('"Bo"')
            await bo.wait('"Ann"')
            assert party.poll() is None
        finally:
            party.kill()
