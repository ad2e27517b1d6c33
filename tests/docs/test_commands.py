"""The commands in the docs are run as a reader would type them."""

import re
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.real import PATIENCE, ROOT, Terminal, environment, hosting, run
from tests.rig import GUESS, keep, match, new_store, played

PAGES = {page.name: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# What shows that a command has started and is waiting for its user.
IS_READY = r"\? (Help|Ayuda)|q Quit|ctrl\+c|(?m:^> )"
STAYS_OPEN = re.compile(r"cardtable( --.*| (play|daily|sums|party|serve|replay)\b.*)?")


def commands_in(text):
    """Installing is left to .ci/run."""
    blocks = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
    return [re.sub(r"^python3 -m venv .*\.venv/bin/", "", line) for block in blocks for line in block.splitlines()]


def on_loopback(command):
    """Of two flags, the later counts."""
    if " serve" in command:
        command += " --port 0"
    if "--web-port" in command or " party" in command:
        command += " --web-port 0"
    return f"{command} --host 127.0.0.1" if "--port" in command or "--web-port" in command else command


def check_ssh(command, folder):
    *_, destination, invitation, code = shlex.split(command)
    name, _ = destination.split("@")
    patch = f"import tui.session.directory as module; module.new_table_code = lambda: {code!r}\n"
    patch += f"import tui.people.codes as codes; codes.new_invitation = lambda: {invitation!r}"
    with hosting(folder, patch=patch) as host, Terminal("Ann@127.0.0.1", invitation, command=host.ssh()) as ann:
        ann.wait("With friends")
        ann.press("n", code)
        with Terminal(f"{name}@127.0.0.1", code, invitation, command=host.ssh()) as friend:
            friend.wait("Waiting for Ann")


@pytest.mark.slow
@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if commands_in(text)])
def test_a_pages_commands_work_in_the_order_given(page, tmp_path):
    with closing(new_store(tmp_path / "xdg/cardtable")) as store:
        keep(store, played(match(GUESS)))
    path = f"{Path(sys.executable).parent}:{environment()['PATH']}"
    for command in commands_in(PAGES[page]):
        if command.startswith("ssh "):
            check_ssh(command, tmp_path / "server")
        elif STAYS_OPEN.fullmatch(command):
            with Terminal(command=shlex.split(on_loopback(command)), cwd=tmp_path, PATH=path) as terminal:
                terminal.wait(IS_READY)
                if " sums" in command and "--web-port" not in command:
                    terminal.press("h", "plays it")
                    terminal.press("\r", "Next")
                terminal.send("\x03")
                assert terminal.ended() == 0, command
        else:
            variables = environment(PATH=path)
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=variables, timeout=PATIENCE)
            assert done.returncode == 0, command


def test_every_command_and_flag_that_a_sentence_or_a_table_names_exists():
    flags_named = {}
    for text in PAGES.values():
        for command, rest in re.findall(r"`cardtable((?: [a-z]+)*)(?![\w.])([^`]*)`", text):
            flags_named.setdefault(command.strip(), set()).update(re.findall(r"--[a-z-]+", rest))
    listed = re.findall(r"^    (\w+)  ", run("--help").stdout, re.MULTILINE)
    assert len(listed) > 10 and set(listed) <= set(flags_named)
    for command, flags in flags_named.items():
        done = run(*command.split(), "--help")
        assert done.returncode == 0 and flags <= set(re.findall(r"--[a-z-]+", done.stdout)), command
