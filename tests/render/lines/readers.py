"""People who play in plain lines. They know only the words that they are sent."""

import asyncio
import re
import subprocess
from contextlib import suppress

from tests.real import COMMAND, PATIENCE, environment

# Escapes and other controls, arrows, frames, blocks, suits and pictures.
NOT_WORDS = re.compile("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f\u2190-\u2bff‹›·\U0001f000-\U0001faff]")


def piped(folder, *arguments, lines, **env):
    """What the program says when all these lines are piped in."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments), "--data", str(folder)],
        input=lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode(),
        capture_output=True,
        env=environment(**env),
        timeout=PATIENCE * 3,
    )
    said = done.stdout.decode()
    assert (done.returncode, done.stderr) == (0, b""), said
    assert not NOT_WORDS.search(said), said
    return said


class Listener:
    """Someone at the far end of a pair of streams."""

    def __init__(self, reading, writing):
        self._reading, self._writing = reading, writing
        self.heard = ""
        self._unread = ""

    def type(self, line):
        self._writing.write(f"{line}\n".encode())

    async def hear(self, pattern):
        """Returns the match. What came before it is not searched again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (found := re.search(pattern, self._unread)):
                    line = (await self._reading.readline()).decode()
                    assert line, f"it ended before {pattern!r}:\n{self.heard[-2000:]}"
                    assert not NOT_WORDS.search(line), line
                    self.heard += line
                    self._unread += line
                self._unread = self._unread[found.end() :]
                return found
        raise AssertionError(f"never heard {pattern!r}:\n{self.heard[-2000:]}")

    async def say(self, line, then):
        self.type(line)
        return await self.hear(then)
