"""Runs a command until it ends, or until this program's input does. So it ends even with a parent that is killed."""

import os
import subprocess
import sys
import threading


def _end_with_the_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    child.terminate()


if __name__ == "__main__":
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    threading.Thread(target=_end_with_the_input, args=(command,), daemon=True).start()
    try:
        sys.exit(command.wait())
    except KeyboardInterrupt:
        command.terminate()
