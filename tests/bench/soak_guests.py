"""The soak's guests: one for each renderer."""

import asyncio
import json
import re
from contextlib import suppress

import asyncssh
from websockets.exceptions import WebSocketException

from tests.bench.clients import KEY
from tests.real import ESCAPE, Page
from tests.rig import DUMP, GUESS
from tui.games.black_or_red.words import call

CUT_OFF = (OSError, asyncssh.Error, WebSocketException)
# A hint says "draw 40%", which is not the pile.
_MARKS = {DUMP: r"draw (\d+)\b(?!%)", GUESS: r"(?s)(\w+) said (\w+): .*?(\d+) cards? left"}
_ENTER = r"plays\s+it|· tap \w+|enter (Scoreboard|Deal|Rematch|Ready|I'm back|Sit down)"


def mark(state):
    """What `_MARKS` finds on a screen that shows this position."""
    view = state.view(None)
    if view.game == DUMP:
        return (str(view.draw_pile),)
    cards_left = str(view.reds_left + view.blacks_left)
    if view.last is None:
        return (cards_left,)
    return (view.players[view.last.seat], str(call(view.last)), cards_left)


class English:
    """They read a screen's words and its keys."""

    def shown(self, game):
        found = re.search(_MARKS[game], self.text)
        return found and found.groups()

    async def play_on(self):
        text = self.text
        if re.search(_ENTER, text):
            await self.press("enter")
        elif "h Hint" in text:
            await self.press("h")


class Ssh(English):
    async def connect(self, host, name, command):
        self.guest = await host.guest(name, KEY, command)

    @property
    def text(self):
        self.guest.received = b""
        return self.guest.text

    async def press(self, key):
        self.guest.send({"enter": "~\r", "escape": ESCAPE}.get(key, key))

    async def say(self, words):
        # All at once, it would be a paste, which a table refuses.
        for keys in ("c", words, "\r"):
            self.guest.send(keys)
            await asyncio.sleep(0.3)

    @property
    def cut(self):
        return self.guest.connection.is_closed()

    def drop(self):
        self.guest.connection.abort()


class Browser(English):
    token = ""

    async def connect(self, host, name, table):
        self.page, self.name = await Page.open(host.link, narrow=False, table=table or "", token=self.token), name
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(*CUT_OFF):
            async for message in self.page.socket:
                self.page.take(message)
                self.token = self.page.state.get("token") or self.token
                if (json.loads(message).get("question") or {}).get("asks") == "Your name":
                    await self.page.send("answer", "Your name", self.name)

    @property
    def text(self):
        """With its buttons as a key bar would have them."""
        groups = self.page.state.get("buttons", {})
        buttons = [button for group in ("large", "small", "more") for button in groups.get(group, ())]
        return "\n".join([self.page.words, *(f"{each['key']} {each['name']}" for each in buttons if each["action"])])

    async def press(self, key):
        await self.page.send("key", key)

    async def say(self, words):
        await self.press("c")
        await self.page.send("answer", "Say", words)

    @property
    def cut(self):
        return self._reader.done()

    def drop(self):
        self.page.socket.transport.abort()


class SpanishLines(asyncssh.SSHClientSession):
    """Plain lines over SSH, read in Spanish."""

    async def connect(self, host, name, table):
        self.text = ""
        self.connection = await host.connect(name, KEY)
        options = {"term_type": "xterm", "env": {"LANG": "es_ES.UTF-8"}}
        self.channel, _ = await self.connection.create_session(lambda: self, host.invited(f"plain {table}"), **options)

    def data_received(self, data, datatype):
        self.text += data

    def shown(self, game):
        """They are told no count of the pile, by which to find their place in the store."""
        return

    async def press(self, line):
        self.channel.write(f"{line}\r")

    async def play_on(self):
        has_a_hint = re.search("vacía l. juega", self.text)
        self.text = ""
        # Whichever of these is not on offer is refused.
        lines = ["deal", "scoreboard", "rematch", "i'm back", "sit down", "hint"]
        for line in [""] if has_a_hint else lines:
            await self.press(line)

    @property
    def cut(self):
        return self.connection.is_closed()

    def drop(self):
        self.connection.abort()
