"""Opening the page where phones are likeliest to find it."""

from contextlib import suppress

from tui.serve.ports import PortTaken
from tui.serve.web.door import WebDoor

# With none given, these are tried in turn, and then any that is free.
PORTS = range(8080, 8090)


async def open_on_a_usual_port(
    door: WebDoor, host: str, port: int | None, *, url: str | None, known_port: int = 0
) -> None:
    """A `port` that was asked for is the only one tried."""
    if port is None:
        # Phones come back by themselves only to the port that they know.
        for usual in (known_port, *PORTS) if known_port else PORTS:
            with suppress(PortTaken):
                await door.open(host, usual, url)
                return
    await door.open(host, port or 0, url)
