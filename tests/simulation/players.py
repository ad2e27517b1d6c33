"""The people of the simulation, and their devices. Each goes through a real door, with a wire that is only memory."""

import asyncio
import json
from contextvars import Context
from types import SimpleNamespace

from textual import events
from websockets.datastructures import Headers

from tests.real import Page
from tui.app.abilities import Abilities
from tui.app.card_table import CardTable
from tui.party.shared_screen import SharedScreen
from tui.render.lines import menus
from tui.render.lines.renderer import PlainLines, Typist
from tui.render.page.messages import Answer, Hello, Tap
from tui.serve.connection import Connection
from tui.serve.ssh.session import SshConnection
from tui.serve.web.files import page_version
from tui.serve.web.session import PageConnection
from tui.session.admission import Caller
from tui.session.session import Session
from tui.values.targets import targets_in

LOCALES = {"en": "en_GB.UTF-8", "de": "de_DE.UTF-8", "fr": "fr_FR.UTF-8", "es": "es_ES.UTF-8"}


def do_nothing(*arguments, **options):
    pass


class Player:
    """`names` are those that they type for other people, and `child` is one that they give only to their child."""

    def __init__(self, name, *, language="en", key=None, names=(), child="", card=""):
        self.name, self.language, self.key, self.names, self.child, self.card = name, language, key, names, child, card
        # Their seat code, as they noted it or as their browser keeps it.
        self.code = ""
        self.connection = None
        # What has reached them since the checks last looked.
        self.news = []

    def __repr__(self):
        holds = "a card" if self.card else "a key" if self.key else "no key"
        return f"{self.name} ({type(self).__name__}, {self.language}, {holds})"

    @property
    def app(self):
        """None while they have none that is running."""
        app = self.connection and self.connection._running_app
        return app if app and not app.is_leaving else None

    @property
    def person(self):
        return self.app.session.person

    def offers(self):
        """How to give each action that is on offer, by that action."""
        top = self.app.top
        keys = {active.binding.action: key for key, active in reversed(top.keys.items()) if active.enabled}
        keys = {action: key for action, key in keys.items() if action != "repaint" and "ctrl+" not in key}
        return {action: lambda key=key: self.press(key) for action, key in keys.items()} | self.other_offers()

    def note_code(self):
        if self.app and self.app.login and self.app.session.person and not self.card:
            self.code = self.app.login.seat_code or self.code

    def cut(self):
        self.connection.dismiss("")


class OverSsh(Player):
    command = ""

    def connect(self, world, table=""):
        """Someone with no key adds their code to the line that they were sent."""
        words = f"{self.card} {table or 'sums'}" if self.card else f"{self.code} {world.invitation} {table}"
        self._ssh = SshConnection(world.server, Caller("here", self.name, self.key), SimpleNamespace(abort=do_nothing))
        self._ssh.unsent = lambda: 0
        self._ssh.connection_made(self._channel())
        self._ssh.exec_requested(f"{self.command} {words}")
        self._ssh.session_started()
        self.connection = self._ssh._connection

    def _channel(self):
        return SimpleNamespace(
            get_terminal_size=lambda: (80, 24, 0, 0),
            get_terminal_type=lambda: "xterm-256color",
            get_environment_bytes=lambda: {b"LANG": LOCALES[self.language].encode()},
            get_write_buffer_size=lambda: 0,
            is_closing=lambda: False,
            write=lambda data: self.news.append(data.decode()),
            write_stderr=lambda data: self.news.append(data.decode()),
            pause_reading=do_nothing,
            resume_reading=do_nothing,
            exit=do_nothing,
        )


class InCells(OverSsh):
    def press(self, key):
        """They have seen the screen, whether or not its last frame is out."""
        self.app.input.note_drawn()
        self.app.post_message(events.Key(key, " " if key == "space" else key if len(key) == 1 else None))

    def answer(self, text):
        self.app.post_message(events.Paste(f"{text}\r"))

    def other_offers(self):
        """What can be clicked."""
        app = self.app
        app.input.came_early = False
        actions = (action for action in targets_in(app.top.values) if action and "click_key" not in action)
        return {action: lambda action=action: app.call_later(app.perform, action, app.top) for action in actions}


class InLines(OverSsh):
    command = "plain"

    def press(self, key):
        if key == "escape" and self.app.questions.being_typed:
            # A line cannot cancel a question that has a suggestion.
            self.app.call_later(self.app.perform, "cancel", self.app.top)
        else:
            self.answer("" if key == "enter" else key)

    def answer(self, text):
        self.connection.receive(f"{text}\r".encode())

    def other_offers(self):
        rows = menus.items(self.app.top.values, self.app.look.reader)
        return {row.action: lambda row=row: self.answer(row.number) for row in rows if row.action}


class AtTheKeyboard(InLines):
    """Someone at the machine itself. That is nobody's connection, so it is run here."""

    @property
    def person(self):
        """The one who plays there. A party's screen is nobody's."""
        session = self.app.session
        return session.person and session.player

    def _session_and_home(self, world):
        return Session.at_keyboard(world.store, {"pace": "instant"}), None

    def connect(self, world, table=""):
        self.connection = Connection(world.server, Caller(""), self)
        renderer = PlainLines(Abilities(), self.connection.link, typist=Typist.NEAR)
        session, home = self._session_and_home(world)

        async def run():
            app = CardTable(session, renderer, home, on_crash=self.connection.crash)
            self.connection._running_app = app
            await self.connection._wait_for_end(asyncio.create_task(app.run_async()))
            self.connection._running_app = None

        Context().run(self.connection.begin, run)

    def size(self):
        return 80, 24

    def write(self, text):
        self.news.append(text)

    def unsent(self):
        return 0

    pause_reading = do_nothing


class AtThePartysScreen(AtTheKeyboard):
    def _session_and_home(self, world):
        return world.server.venue.shared_screen({"pace": "instant"}), SharedScreen()


class OnAPage(Player):
    page = None

    def connect(self, world, table=""):
        kept = self.page.state if self.page else {}
        at_table, watching = (table, False) if table else kept.get("seat") or ("", False)
        self.page = page = Page()
        socket = SimpleNamespace(
            request=SimpleNamespace(headers=Headers({"Accept-Language": self.language})),
            transport=SimpleNamespace(get_write_buffer_size=lambda: 0, abort=do_nothing),
            close=lambda code: asyncio.sleep(0),
        )

        def hear(text):
            if text:
                page.take(text)
                self.news.append(json.dumps(json.loads(text), ensure_ascii=False))

        self.connection = PageConnection(world.server, socket, Caller("here"), visits=world.visits)
        self.connection.write = hear
        self.connection.begin(self.connection._serve)
        hello = Hello(
            page_version(),
            narrow=True,
            touch=True,
            table=at_table,
            watching=watching,
            token=self.code,
            ticket="",
            fragment=self.card or world.invitation,
            place="sums" if self.card else "",
        )
        self.connection._take(hello)

    def press(self, key):
        """By its button."""
        self.offers()[self.app.top.keys[key].binding.action]()

    def answer(self, text):
        self.connection._take(Answer(self.page.state["question"]["asks"], text))

    def offers(self):
        return self.other_offers()

    def other_offers(self):
        view = self.page.state["view"]
        actions = filter(None, self.app.renderer._shown.latest.targets)
        return {action: lambda action=action: self.connection._take(Tap(action, view)) for action in actions}
