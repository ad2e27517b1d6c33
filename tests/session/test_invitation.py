"""With no flags, a server lets in only the invited."""

import json
import math
import re
import stat

import asyncssh
import pytest

from tests.real import IS_UNIX, PATIENCE, Page, hosting, new_key, run
from tests.rig import GUESS, guest_login, guest_session, new_directory
from tests.session.test_names import after_the_gate, owner
from tests.store.test_store import sql
from tui.core import limits
from tui.people import codes
from tui.session.door import PAGE_DOOR
from tui.session.gate import Gate, Invitation

QUICK_GUESSES = "import tui.core.limits as limits; limits.WRONG_GUESS_SECONDS = 0"


def invited_only(store=None, **options):
    directory = new_directory(store)
    directory.venue.gate = Gate(directory.clock, invitation=Invitation(directory.store), **options)
    return directory


def everything_stored(folder):
    tables = [name for (name,) in sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: sql(folder, f"SELECT * FROM {table}") for table in tables}


async def open_a_table(host, name="Annika"):
    guest = await host.guest(name, new_key())
    await guest.wait("With friends")
    return guest, (await guest.press("n", r"with the code +(\w{4})"))[1]


def test_it_has_over_forty_bits_is_kept_and_is_replaced_on_request(tmp_path):
    made = [codes.new_invitation() for _ in range(200)]
    assert len(made[0]) * math.log2(len(set("".join(made)))) > 40
    first = owner(tmp_path, "invite").strip()
    assert json.loads(owner(tmp_path, "invite", "--json")) == {"code": first}
    with hosting(tmp_path) as host:
        assert host.invitation == first
    assert first != owner(tmp_path, "invite", "--new").strip() == owner(tmp_path, "invite").strip()


async def test_every_line_and_link_that_is_shown_carries_it(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        guest, code = await open_a_table(host)
        await guest.wait(f"ssh -t -p {host.port} NAME@127.0.0.1 {host.invitation} {code}")
        await guest.wait(f"{host.url}/t/{code}#{host.invitation}")
        assert host.link == f"{host.url}/#{host.invitation}"


async def test_over_ssh_it_goes_in_any_case_on_either_side_of_a_shortcut(tmp_path):
    with hosting(tmp_path) as host:
        _, code = await open_a_table(host)
        word = host.invitation.lower()
        for name, command, sees in (
            ("Bo", word, "With friends"),
            ("Cy", f"{code} {word}", "Waiting for Annika"),
            ("Dee", f"{word.title()} {code.lower()}", "Waiting for Annika"),
            ("Eve", f"{GUESS} {word}", "black or red"),
            ("Fay", f"{word} sums", "Sums"),
        ):
            await (await host.stranger(name, None, command)).wait(sees)


async def test_a_stranger_learns_nothing_and_leaves_nothing(tmp_path):
    with hosting(tmp_path, "--web-port", 0, patch=QUICK_GUESSES) as host:
        annika, code = await open_a_table(host)
        await annika.press("b", "Otto")
        before = everything_stored(tmp_path)
        heard = []
        for name, command in (("Annika", None), ("Eve", code), ("Eve", "ZZZZ"), ("Eve", "sums"), ("Eve", GUESS)):
            stranger = await host.stranger(name, new_key(), command)
            await stranger.wait("Invitation or code")
            heard.append(stranger.text)
            await stranger.press(f"{code}\r", "wrong")
            stranger.connection.close()
        for table, place in ((code, ""), ("ZZZZ", ""), (code, "screen")):
            page = await Page.open(host.url, table=table, place=place)
            await page.wait("Invitation or code")
            heard.append(page.text)
            await page.send("answer", "Invitation or code", "Annika")
            await page.wait("wrong")
            await page.socket.close()
        assert len(set(heard)) == 2 and not re.search(f"Annika|{code}", "".join(heard))
        assert everything_stored(tmp_path) == before


async def test_someone_known_needs_none_and_a_new_one_ends_the_old_while_the_server_runs(tmp_path):
    key = new_key()
    with hosting(tmp_path, "--web-port", 0, patch=QUICK_GUESSES) as host:
        await (await host.guest("Ann", key)).wait("With friends")
        bo = await host.guest("Bo")
        await bo.wait("With friends")
        seat_code = (await bo.press("m", r"\b\w{4}-\w{4}\b"))[0]
        token = (await Page.named(host.link, "Cy")).state["token"]

        new = owner(tmp_path, "invite", "--new").strip()

        await (await host.guest("Eve")).wait("wrong, or too old")
        await (await Page.open(host.link)).wait("wrong, or too old")
        await (await host.stranger("Eve", None, new)).wait("With friends")
        await (await host.stranger("Ann", key)).wait("With friends")
        await (await Page.open(host.url, token=token)).wait('(?s)Cy.*"Play"|"Play".*Cy')
        again = await host.stranger("anyone")
        await again.wait("Invitation or code")
        await again.press(f"{seat_code}\r", "Bo")


async def test_a_whole_pasted_line_is_an_answer_and_a_wrong_one_is_slowed():
    directory = invited_only()
    invitation = directory.venue.gate.invitation()
    login = guest_login(directory, "Ann")
    await login.arrive()
    assert await after_the_gate(directory, login.answer("BBBBBBBBB2")) == (True, "")
    assert not login.admission.is_admitted
    await login.answer(f"ssh -t -p 2222 cards.example.org KQ7P {invitation.lower()}")
    assert login.session.player.name == "Ann"


async def test_a_connection_gets_only_so_many_guesses():
    directory = invited_only()
    login = guest_login(directory, "Eve")
    await login.arrive()
    for _ in range(limits.WRONG_CODES):
        await after_the_gate(directory, login.answer("guess"))
    assert directory.dismissed == [("Eve", "Too many wrong tries.")]


async def test_open_lets_anyone_in(tmp_path):
    with hosting(tmp_path, "--open", "--web-port", 0) as host:
        await (await host.stranger("Eve")).wait("With friends")
        await Page.named(host.url, "Bo")
        assert "#" not in host.link
    assert "neither" in run("serve", "--open", "--password-file", "x", "--host", "127.0.0.1").stderr


async def test_a_password_is_not_asked_for_where_others_could_read_it():
    directory = invited_only(password="sesame")
    login = guest_login(directory, "", None, door=PAGE_DOOR, is_overheard=True)
    await login.arrive()
    assert str(login.admission.question.asks) == "Invitation"
    await after_the_gate(directory, login.answer("sesame"))
    assert not login.admission.is_admitted
    invitation = directory.venue.gate.invitation(is_overheard=True)
    await login.answer(invitation)
    assert login.admission.is_admitted
    private = guest_session(directory, "", None, door=PAGE_DOOR, invitation=invitation).login
    assert not private.admission.is_admitted and str(private.admission.question.asks) == "Password"


async def test_the_invitation_does_not_stand_in_for_the_password_over_ssh(tmp_path):
    (tmp_path / "password").write_text("sesame", "utf-8")
    invitation = owner(tmp_path, "invite").strip()
    with hosting(tmp_path, "--password-file", tmp_path / "password", patch=QUICK_GUESSES) as host:
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect("Eve", password=invitation)
        await (await host.stranger("Ann", password="sesame")).wait("With friends")


async def test_the_log_has_no_part_of_any_code_and_only_its_owner_reads_it(tmp_path):
    with hosting(tmp_path, patch=QUICK_GUESSES) as host:
        for name, command in (("Ann", "K72B-F6M8"), ("K72B-F6M8", None), ("Ann", f"what K72BF6M8 {host.invitation}")):
            async with host.connect(name) as connection:
                await connection.run(command, timeout=PATIENCE)
        assert host.log.count("refused") == 3 and not re.search(f"(?i)K72|F6M|{host.invitation[:4]}", host.log)
        # On Windows, it is the user's folder that is private.
        assert not IS_UNIX or stat.S_IMODE((tmp_path / "server.log").stat().st_mode) == 0o600
