"""The keys file and the password file, as sshd and SSH would take them."""

import shutil
from itertools import count

import asyncssh
import pytest

from tests.real import Terminal, hosting, new_key
from tests.rig import GUESS
from tui.core.refusal import Refused
from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password

KEY, OTHER = new_key(), new_key()
LINE = KEY.export_public_key().decode().strip()
# 2027-01-15 08:00 UTC
NOW = 1_800_000_000


def read(text, now=lambda: NOW):
    return AuthorizedKeys("keys", f"# friends\n{OTHER.export_public_key().decode()}{text}", now)


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE} Zoë's 电脑",
        f"\ufeff{LINE}\r\n",
        LINE.replace(" ", "\u00a0"),
        KEY.export_public_key("rfc4716").decode(),
        f'FROM="10.0.0.0/8,192.0.2.*" {LINE}',
        f'expiry-time="20270116Z",No-Port-Forwarding,environment="A=b c" {LINE} ssh-rsa note',
        f"restrict,pty {LINE}",
    ],
    # The keys are new in each process.
    ids=count(),
)
def test_a_line_that_sshd_would_take_works(text):
    keys = read(text)
    assert keys.complaints == [] and keys(KEY.get_fingerprint(), "192.0.2.7")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f'expiry-time="20200101" {LINE}', "has expired"),
        (f'expiry-time="soon" {LINE}', "not YYYYMMDD"),
        (f'form="10.0.0.1" {LINE}', "option form"),
        (f"from=10.0.0.1 {LINE}", "double quotes"),
        (f'from="10.0.0.1/8" {LINE}', "no network"),
        (f'from="*",from="*" {LINE}', "option from"),
        (f'from="10.0.0.1 {LINE}', "not a whole public key"),
        (f"cert-authority {LINE}", "cannot honour cert-authority"),
        (f'command="ls" {LINE}', "cannot honour command"),
        (f"restrict {LINE}", "no terminal"),
        (f"{LINE[:40]}\n{LINE[40:]}", "not a whole public key"),
        ("ssh-ed25519 ééé", "not a whole public key"),
    ],
    # The keys are new in each process.
    ids=count(),
)
def test_any_other_line_is_named_and_admits_nobody(text, reason):
    keys = read(text)
    assert "keys, line 3 admits nobody" in keys.complaints[0] and reason in keys.complaints[0]
    assert not keys(KEY.get_fingerprint(), "192.0.2.7") and keys(OTHER.get_fingerprint(), "192.0.2.7")


def test_a_key_is_held_to_its_addresses_and_expires_while_the_server_runs():
    moments = [NOW]
    keys = read(f'From="192.0.2.*,!192.0.2.9",expiry-time="202701150900Z" {LINE}', lambda: moments[-1])
    assert [keys(KEY.get_fingerprint(), each) for each in ("::ffff:192.0.2.7", "192.0.2.9", "127.0.0.1")] == [
        True,
        False,
        False,
    ]
    moments.append(NOW + 3601)
    assert not keys(KEY.get_fingerprint(), "192.0.2.7")


@pytest.mark.parametrize("password", ["sesame ", "cards🃏", "סוד123", "a\tb", "\u00ad", "x" * 1024])
def test_a_password_that_nobody_could_send_is_refused(password):
    with pytest.raises(Refused, match="password"):
        sendable_password("file", password)


async def test_a_refused_key_is_logged_and_files_may_be_utf_16(tmp_path):
    (tmp_path / "keys").write_text(LINE, "utf-16")
    (tmp_path / "password").write_text("se\u00adsame\u00a01", "utf-16")
    with hosting(tmp_path, "--authorized-keys", tmp_path / "keys", "--password-file", tmp_path / "password") as host:
        await (await host.guest("Ann", KEY)).wait("With friends")
        await (await host.guest("Bo", password="sesame 1")).wait("With friends")
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect("Cy", stranger := new_key())
        assert f"refused the key {stranger.get_fingerprint()}" in host.log


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
@pytest.mark.parametrize(("name", "sees"), [("Ann😀", "What shall we call you"), ("דני2", "With friends")])
def test_no_user_name_is_cut_off(tmp_path, name, sees):
    with hosting(tmp_path) as host, Terminal("-l", name, "127.0.0.1", host.invitation, command=host.ssh()) as terminal:
        assert terminal.wait(sees)


@pytest.mark.skipif(not shutil.which("dbclient"), reason="needs Dropbear's client")
def test_dropbear_gets_in(tmp_path):
    with (
        hosting(tmp_path) as host,
        Terminal(
            "-y", "-t", "-p", host.port, "ann@127.0.0.1", host.invited(GUESS), command=["dbclient"], HOME=str(tmp_path)
        ) as terminal,
    ):
        assert terminal.wait("h Hint")
