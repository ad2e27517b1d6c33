"""One SSH session: a shortcut answered, or a terminal joined to the app."""

import asyncio
from contextlib import suppress
from functools import partial

import asyncssh

from rules.messages import msg
from tui.app.abilities import abilities, asks_for_plain_lines
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.render.lines.renderer import Typist
from tui.serve.connection import Connection
from tui.serve.server import Server, log_refusal
from tui.serve.ssh import shortcuts
from tui.serve.ssh.editor import LineEditor
from tui.serve.ssh.internals import unsent_to_tcp
from tui.session.admission import Caller
from tui.session.door import SSH_CARD_DOOR, SSH_DOOR
from tui.session.login import Login
from tui.words.languages import ENGLISH
from tui.words.phrases import spaced
from tui.words.wording import Reader, plain_text

# How long a client has to close its end once its session is over.
_GOODBYE_SECONDS = 2.0
# The same for a record or a script's answers, which may be going to a slow reader.
_DRAIN_SECONDS = 600.0
_POLL_SECONDS = 0.1
_OR_PLAIN = msg("Or put plain after the host, to play in plain lines.")


class SshConnection(asyncssh.SSHServerSession[bytes]):
    def __init__(self, server: Server, caller: Caller, ssh: asyncssh.SSHServerConnection) -> None:
        self._server = server
        self._ssh = ssh
        self._connection = Connection(server, caller, self)
        self._command = ""
        self._patience = _GOODBYE_SECONDS

    # What the connection needs of a wire.

    def size(self) -> tuple[int, int]:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return columns, rows

    def write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))

    def unsent(self) -> int:
        return self._channel.get_write_buffer_size() + unsent_to_tcp(self._ssh)

    def pause_reading(self, *, paused: bool) -> None:
        if paused:
            self._channel.pause_reading()
        else:
            self._channel.resume_reading()

    # What asyncssh tells a session.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = command.strip()
        return True

    def session_started(self) -> None:
        self._connection.begin(self._serve)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._connection.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._connection.link.resized()

    def eof_received(self) -> bool:
        # Lines that came through a pipe may still have to be played.
        self._connection.link.end_input()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.dismiss("")

    async def _serve(self) -> None:
        connection = self._connection
        refused = False
        try:
            await self._answer()
        except Refused as refusal:
            refused = True
            self._report(refusal)
        except Exception as error:
            connection.crash(error)
        finally:
            if connection.farewell:
                self._print(plain_text(connection.farewell, connection.reader) + "\n")
            await self._end(status=1 if refused or connection.crashed else 0)

    def _report(self, refusal: Refused) -> None:
        log_refusal(self._connection.caller, refusal)
        reason = clean(plain_text(refusal.reason, self._connection.reader))
        with suppress(BrokenPipeError):
            self._channel.write_stderr(f"{reason}\r\n".encode())

    async def _end(self, *, status: int) -> None:
        """Success is reported only once the client has taken everything."""
        if await self._drain():
            self._channel.exit(status)
        else:
            self._ssh.abort()
        self._server.directory.clock.call_later(self._patience, self._ssh.abort)

    async def _drain(self) -> bool:
        """Wait until there is nothing left to send. Returns False if the client takes too long."""
        for _ in range(round(self._patience / _POLL_SECONDS)):
            if self._channel.is_closing() or not self._channel.get_write_buffer_size():
                return True
            await asyncio.sleep(_POLL_SECONDS)
        return False

    def _print(self, text: str) -> None:
        if self._channel.get_terminal_type():
            text = text.replace("\n", "\r\n")
        self.write(text)

    async def _answer(self) -> None:
        connection = self._connection
        environment = self._environment()
        theirs = abilities(environment)
        connection.reader = Reader(theirs.language, ascii=not theirs.unicode and theirs.language != ENGLISH)
        caller = connection.caller
        command = shortcuts.parse(self._command)
        if caller.code:
            # A card that was given for the password opens Sums, whatever is asked for.
            command = shortcuts.Shortcut("sums", caller.code, is_plain=command.is_plain)
        first_word, *others = command.words.split() or [""]
        if first_word == "export":
            self._patience = _DRAIN_SECONDS
            self._print(await shortcuts.export([*others, *command.code.split()], caller, self._server))
            return
        connection.wants_lines = command.is_plain or asks_for_plain_lines(environment)
        opening = shortcuts.opening(command)
        if (terminal := self._channel.get_terminal_type()) is not None:
            connection.new_editor = partial(LineEditor, connection.link, terminal or "dumb")
        else:
            connection.typist = Typist.SCRIPT
            if not connection.wants_lines:
                raise Refused(spaced(msg("Card Table needs a terminal: add -t, as in ssh -t ..."), _OR_PLAIN))
        connection.caller = caller._replace(code=command.code, invitation=command.invitation, table=command.table)
        login = connection.start_login(SSH_CARD_DOOR if command.is_a_card else SSH_DOOR)
        await connection.unless_dismissed(self._arrive(login))
        if connection.typist == Typist.SCRIPT and login.admission.is_admitted:
            self._patience = _DRAIN_SECONDS
        await connection.play(theirs, opening)

    async def _arrive(self, login: Login) -> None:
        await self._server.wait_to_log_in()
        await login.come_to_the_gate()
        # A mistyped table must not cost them the connection that they already have.
        if login.caller.table and login.may_hear_of_tables:
            await shortcuts.check_table(login.caller.table, login.caller, self._server)
        await login.go_in()

    def _environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        environment = {key.decode(errors="replace"): value.decode(errors="replace") for key, value in sent.items()}
        return environment | {"TERM": self._channel.get_terminal_type() or ""}
