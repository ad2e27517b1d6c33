"""The use of asyncio's undocumented parts."""

from urllib.request import urlopen

from tests.real import free_ports, hosting, needs_unix

NOTE_READS = """
import pathlib, socket

def recv(self, size):
    pathlib.Path({folder!r}, f"read {{size}}").touch()
    return super(socket.socket, self).recv(size)

socket.socket.recv = recv
"""


@needs_unix("a loop that reads with recv")
async def test_neither_door_takes_a_large_buffer_for_each_read(tmp_path):
    patch = NOTE_READS.format(folder=str(tmp_path))
    with hosting(tmp_path, "--web-port", *free_ports(1), patch=patch) as host:
        await (await host.guest("Ann")).wait("With friends")
        urlopen(host.url).close()
    assert [path.name for path in tmp_path.glob("read *")] == ["read 4096"]
