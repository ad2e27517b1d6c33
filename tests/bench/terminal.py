"""Start-up and memory, in a real pseudo-terminal: python -m tests.bench.terminal"""

import os
import sys
import tempfile
import time
from compileall import compile_dir
from pathlib import Path
from statistics import median

import psutil

from tests.real import PLAIN, ROOT, Terminal

EMPTY = (
    "from textual.app import App; from textual.widgets import Static\n"
    "class Empty(App):\n def compose(self): yield Static('ready')\n"
    "Empty().run()"
)


def until(terminal, marker):
    """Raw bytes only: pyte would take longer than the program does."""
    seen = b""
    while marker.encode() not in seen:
        seen += os.read(terminal.master, 1 << 16)


def rest(terminal, seconds=0.3):
    """Read until nothing has come for this long."""
    for _ in range(10_000):
        if not terminal.read(seconds):
            return


def compile_the_source():
    """As an installation does."""
    for package in ("rules", "tui"):
        compile_dir(ROOT / package, quiet=1)


def starts(folder):
    programs = {
        "Card Table": ([*PLAIN, "--data", folder], "Quit"),
        "empty Textual app": ([sys.executable, "-c", EMPTY], "ready"),
        "usolitaire": ([str(Path(sys.executable).with_name("usolitaire"))], "╭"),
    }
    results = {name: [] for name in programs}
    for _ in range(101):
        for name, (command, marker) in programs.items():
            began = time.perf_counter()
            with Terminal(command=command) as terminal:
                until(terminal, marker)
                seconds = time.perf_counter() - began
                rest(terminal, 0.2)
                results[name].append((seconds, psutil.Process(terminal.process.pid).memory_info().rss / 1e6))
    empty = median(seconds for seconds, _ in results["empty Textual app"])
    for name, runs in results.items():
        seconds, memory = map(median, zip(*runs, strict=True))
        print(f"{name:18} first frame {seconds * 1000:4.0f} ms ({seconds / empty:.2f}x), {memory:.1f} MB resident")


def main():
    compile_the_source()
    with tempfile.TemporaryDirectory() as folder:
        starts(folder)


if __name__ == "__main__":
    main()
