"""One SSH session: a shortcut answered, or a terminal joined to the app."""

import asyncio
from contextlib import suppress

import asyncssh

from tui.core.refusal import Refused
from tui.core.text import clean
from tui.players.codes import any_code
from tui.serve.guest import Caller
from tui.serve.server import Server, Stay, log_caller
from tui.serve.ssh import shortcuts
from tui.serve.ssh.internals import unsent_to_tcp
from tui.terminal.abilities import abilities

# How long a client has to close its end once its session is over.
_GOODBYE_SECONDS = 2.0
# The same for a record, which may be going to a slow reader.
_DRAIN_SECONDS = 600.0


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, server: Server, caller: Caller, connection: asyncssh.SSHServerConnection) -> None:
        self._server, self._connection = server, connection
        self._stay = Stay(server, caller, self)
        self._command = ""
        self._patience = _GOODBYE_SECONDS

    # What the stay needs of a wire.

    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))

    def unsent(self) -> int:
        return self._channel.get_write_buffer_size() + unsent_to_tcp(self._connection)

    # What asyncssh tells a session.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = command.strip()
        return True

    def session_started(self) -> None:
        self._stay.begin(self._serve)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._stay.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._stay.link.resized()

    def eof_received(self) -> bool:
        self._stay.dismiss("")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._stay.dismiss("")

    async def _serve(self) -> None:
        stay, refused = self._stay, False
        try:
            await self._answer()
        except Refused as refusal:
            log_caller(stay.caller, f"refused {self._command.partition(' ')[0][:7]!r}: {refusal}")
            refused = True
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"{clean(str(refusal))}\r\n".encode())
        except Exception as error:
            stay.crash(error)
        finally:
            if stay.farewell:
                self._print(f"{stay.farewell}\n")
            await self._end(int(refused or stay.crashed))

    async def _end(self, status: int) -> None:
        """Success is reported only once the client has taken everything."""
        for _ in range(int(self._patience * 10)):
            if self._channel.is_closing() or not self._channel.get_write_buffer_size():
                self._channel.exit(status)
                break
            await asyncio.sleep(0.1)
        else:
            self._connection.abort()
        self._server.hall.clock.call_later(self._patience, self._connection.abort)

    def _print(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self._channel.get_terminal_type() else text)

    async def _answer(self) -> None:
        stay, server, (first, *rest) = self._stay, self._server, self._command.split() or [""]
        if first.lower() == "export":
            self._patience = _DRAIN_SECONDS
            self._print(await shortcuts.export(rest, stay.caller, server))
            return
        stay.caller = stay.caller._replace(code=any_code(self._command))
        opening = await shortcuts.opening("" if stay.caller.code else self._command, stay.caller, server)
        if self._channel.get_terminal_type() is None:
            raise Refused("Card Table needs a terminal: add -t, as in ssh -t ...")
        await stay.play(abilities(self._environment()), opening)

    def _environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        environment = {key.decode(errors="replace"): value.decode(errors="replace") for key, value in sent.items()}
        return environment | {"TERM": self._channel.get_terminal_type() or ""}
