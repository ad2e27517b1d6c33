"""Job control under a real shell, and the QR code on a terminal's own colours."""

import shlex
import signal

import numpy
import psutil
import pytest
import zxingcpp

from tests.real import COMMAND, Terminal
from tests.rig import DUMP

PLAY = ["play", DUMP, "--seed", "1", "--pace", "instant"]


@pytest.mark.parametrize(("launcher", "how"), [(False, "\x1a"), (True, "\x1a"), (False, "SIGTSTP")])
def test_suspending_gives_a_prompt_and_fg_brings_the_game_back(tmp_path, launcher, how):
    command = shlex.join([*COMMAND, *PLAY])
    if launcher:
        (tmp_path / "launch").write_text(f"{command}\nexit $?\n", "utf-8")
        command = "sh launch"
    with Terminal(command=["bash", "--norc", "-i"], cwd=tmp_path, PS1="ready> ", HISTFILE="/dev/null") as terminal:
        terminal.wait("ready>")
        terminal.press(f"{command}\r", "d Draw")
        jobs = psutil.Process(terminal.process.pid).children(recursive=True)
        try:
            if how == "SIGTSTP":
                jobs[0].send_signal(signal.SIGTSTP)
            else:
                terminal.send(how)
            terminal.wait("Stopped")
            assert terminal.received.rfind(b"\x1b[?1049l") > terminal.received.rfind(b"\x1b[?1049h")
            terminal.screen.reset()
            terminal.press("fg; echo status $?\r", "d Draw")
            terminal.press("d", "you drew")
            terminal.press("q", "status 0")
        finally:
            for job in jobs:
                if job.is_running():
                    job.kill()


def test_with_no_shell_to_go_back_to_ctrl_z_does_not_hang():
    with Terminal(*PLAY) as terminal:
        terminal.wait("d Draw")
        terminal.send("\x1a")
        terminal.until(lambda: terminal.received.count(b"\x1b[?1049h") == 2, "the screen taken again")
        terminal.press("d", "you drew")
        terminal.send("q")
        assert terminal.ended() == 0 and terminal.as_found


def scan(screen, *, background, obeys_colours):
    """Returns what a camera reads, where the terminal's own background has this brightness."""

    def halves(cell):
        named = {"white": 200, "black": 0} if obeys_colours else {}
        ink = named.get(cell.fg, 255 - background)
        paper = named.get(cell.bg, background)
        if cell.reverse:
            ink, paper = paper, ink
        return (paper, ink) if cell.data == "▄" else (paper, paper)

    rows = []
    for y in range(screen.lines):
        rows.extend(zip(*(halves(screen.buffer[y][x]) for x in range(screen.columns)), strict=True))
    picture = numpy.kron(rows, numpy.ones((6, 6))).astype(numpy.uint8)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


def test_the_code_scans_with_no_colour_on_any_background(tmp_path):
    with Terminal("party", "--host", "127.0.0.1", "--web-port", 0, "--data", tmp_path, NO_COLOR="1") as terminal:
        for background, obeys_colours in ((255, True), (0, True), (0, False)):
            options = {"background": background, "obeys_colours": obeys_colours}
            terminal.until(lambda options=options: scan(terminal.screen, **options), f"a code with {options}")
