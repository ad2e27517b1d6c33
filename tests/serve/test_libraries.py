"""One use of each library that the program depends on. `.ci/lowest` runs these on their lowest versions."""

import json
import re
from types import SimpleNamespace

import pytest
from textual.geometry import Size

from tests.real import ROOT, Page, Terminal, hosting, run
from tests.rig import GUESS
from tui.cli import hosting as hosting_command
from tui.cli.hosting import sole_server
from tui.core.refusal import Refused
from tui.people.lookalikes import looks
from tui.render.page.messages import Malformed, parse
from tui.serve.web.network import room_addresses
from tui.widgets.qr_code import largest_code


async def test_a_server_seats_a_guest_at_each_door(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        guest = await host.guest("Ann", command=GUESS)
        await guest.wait("h Hint")
        page = await Page.named(host.link, "Bo")
        await page.tap("Play", "Hint")
    assert "Traceback" not in host.log


def test_sums_are_dealt_and_the_default_data_folder_is_read():
    with Terminal("sums", "--player", "Mia") as terminal:
        terminal.wait("Mia")
        terminal.send("\x03")
        assert terminal.ended() == 0
    assert run("history").returncode == 0


def test_a_folder_has_one_server(tmp_path):
    with sole_server(tmp_path), pytest.raises(Refused, match="another server"), sole_server(tmp_path):
        pass


def test_lookalike_letters_are_known():
    assert looks("Ann") == looks("\N{CYRILLIC CAPITAL LETTER A}nn")


def test_a_code_is_drawn_for_an_address_of_this_machine():
    assert largest_code(f"http://{room_addresses()[0]}:8080/t/KQ7P", Size(80, 24), blocks=True)


@pytest.mark.parametrize("message", ['["key", "\\ud800"]', json.dumps(["resize", 2**31, 1]), '["ping", 1]', "[" * 4000])
def test_a_malformed_message_is_refused(message):
    with pytest.raises(Malformed):
        parse(message)


def test_the_page_uses_nothing_that_a_television_of_2022_lacks():
    files = [path for path in (ROOT / "tui/render/page/static").rglob("*") if path.suffix in (".js", ".css")]
    too_new = re.compile(r"\.at\(|\binset:|:is\(|:where\(|findLast|structuredClone|Object\.hasOwn\(")
    assert len(files) > 20
    assert [(path.name, *found) for path in files if (found := too_new.findall(path.read_text("utf-8")))] == []


@pytest.mark.parametrize("shows_the_app", [True, False])
def test_the_laptop_is_asked_to_stay_awake_only_while_it_shows_what_it_hosts(shows_the_app):
    with hosting_command._awake(SimpleNamespace(shows_the_app=shows_the_app)) as mode:
        assert (mode is not None and mode.name == "keep.presenting") == shows_the_app
