"""The one use of asyncio's undocumented parts. It has a test."""

import asyncio

_READ_BYTES = 4096


def read_in_small_pieces(transport: asyncio.BaseTransport) -> None:
    """asyncio would take 256 KB for each key, and give back all but a few bytes.

    Those split the room that the next key needs, so a busy server's heap would grow for as long as it ran.
    """
    transport.max_size = _READ_BYTES  # type: ignore[attr-defined]
