"""Phones in a real Chromium, and a party in a real terminal."""

import re
import socket
import threading
import time
from contextlib import ExitStack, closing, contextmanager

import numpy
import zxingcpp

from tests.real import MOST_KEYS, PATIENCE, Terminal, hosting
from tui.store import Store

# Under a name, plain http lacks what it lacks on a real network. 127.0.0.1 would count as secure.
NAME = socket.gethostname().lower().partition(".")[0] + ".local"
# The page tells a double tap by this clock, so a test can say that time has passed in place of waiting.
_CLOCK = (
    "{ const now = performance.now.bind(performance); window.skew = 0; performance.now = () => now() + window.skew }"
)
_READ = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.innerText);
  const buttons = document.querySelectorAll(
    "#actions button:enabled, #apart button, .back, .tabs button, .option .label");
  return {
    content: texts("header .titles, header .warning, .zone"),
    buttons: [...buttons].map((each) => each.textContent),
    notes: texts("#offline, #outside > p, #question p, #question label").filter(Boolean),
  };
}"""


def launch(playwright, path):
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


def scan(screen):
    """What a camera would read off a terminal's cells."""

    def light(colour):
        return 255 * (colour in ("ffffff", "white"))

    cells = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    halves = [
        [light(cell.fg if lower and cell.data == "▄" else cell.bg) for cell in row] for row in cells for lower in (0, 1)
    ]
    found = zxingcpp.read_barcodes(numpy.kron(halves, numpy.ones((6, 6))).astype(numpy.uint8), try_invert=False)
    return found[0].text if found else None


class Room(ExitStack):
    """All that one test has open. Waiting goes through it, so that no terminal's output is left to back up."""

    def __init__(self, browser, folder):
        super().__init__()
        self.browser, self.folder = browser, folder
        self.terminals, self.errors = [], []

    def terminal(self, *arguments, **options):
        self.terminals.append(terminal := self.enter_context(Terminal(*arguments, **options)))
        return terminal

    def party(self, *arguments, port=("--web-port", 0), **options):
        flags = ("--host", "127.0.0.1", *port, "--pace", "instant", "--data", self.folder)
        return self.terminal("party", *arguments, *flags, **options)

    def server(self, *arguments, port=0, **options):
        return self.enter_context(hosting(self.folder, "--web-port", port, *arguments, **options))

    def phone(self, url, name=None, size=(360, 640), touch=True, **options):
        options |= {"is_mobile": touch, "has_touch": touch, "ignore_https_errors": True}
        context = self.browser.new_context(viewport=dict(zip(("width", "height"), size, strict=True)), **options)
        self.callback(context.close)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(_CLOCK)
        phone = Phone(self, context, url.replace("127.0.0.1", NAME))
        if name:
            phone.answer("Your name", name)
            phone.wait_gone("Your name")
        return phone

    @contextmanager
    def reading_terminals(self):
        """For a call that blocks: a party whose terminal is full answers no phone."""
        done = threading.Event()

        def read():
            while not done.wait(0.01):
                for terminal in self.terminals:
                    terminal.read(0)

        reader = threading.Thread(target=read)
        reader.start()
        try:
            yield
        finally:
            done.set()
            reader.join()

    def stored_game(self, number=1):
        with closing(Store(self.folder, read_only=True)) as store:
            return store.games.load(number)

    def until(self, condition, complaint):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, complaint()
            if not any([terminal.read(0) for terminal in self.terminals]):  # noqa: C419
                time.sleep(0.01)
        return result

    def follow_hints(self, *players):
        """Each plays by hints until all of them are at the scoreboard."""
        for _ in range(MOST_KEYS):
            if all(player.find("Rematch") for player in players):
                return
            for player in players:
                player.take_a_hint()
            while any([terminal.read(0) for terminal in self.terminals]):  # noqa: C419
                pass
        raise AssertionError("never reached the scoreboard:\n" + "\n".join(player.text for player in players))


class Phone:
    def __init__(self, room, context, url):
        self.room, self.page, self.heard = room, context.new_page(), []
        self.page.on("pageerror", lambda error: room.errors.append(error))
        self.page.on("console", lambda line: "Security Policy" in line.text and room.errors.append(line.text))
        self.page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: self.heard.append(frame)))
        with room.reading_terminals():
            self.page.goto(url)

    def second_tab(self):
        return Phone(self.room, self.page.context, self.page.url)

    @property
    def text(self):
        """The screen's words; then each button that works, as [Name]; then what the page itself says."""
        seen = self.page.evaluate(_READ)
        return "\n".join([*seen["content"], "".join(f"[{name}]" for name in seen["buttons"]), *seen["notes"]])

    @property
    def hand(self):
        return self.page.locator(".held").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")

    def find(self, pattern):
        return re.search(pattern, self.text)

    def wait(self, pattern):
        return self.room.until(lambda: self.find(pattern), lambda: f"never saw {pattern!r} in\n{self.text}")

    def wait_gone(self, pattern):
        self.room.until(lambda: not self.find(pattern), lambda: f"never saw the end of {pattern!r} in\n{self.text}")

    def button(self, name, within="body"):
        exactly = name if isinstance(name, re.Pattern) else re.compile(f"^{re.escape(name)}$")
        return self.page.locator(within).get_by_role("button", name=exactly, disabled=False).last

    def tap(self, name, then=None, within="body"):
        self.page.evaluate("window.skew += 1000")
        button = self.button(name, within)
        with self.room.reading_terminals():
            button.tap() if self.page.evaluate("navigator.maxTouchPoints") else button.click()
        return then and self.wait(then)

    def choose(self, name, then=None):
        """A button that is in view, or else behind More."""
        if self.button(name, "#actions").count():
            return self.tap(name, then)
        self.tap("More")
        return self.tap(name, then, "#menu")

    def open_a_table(self):
        """From the lobby. Returns its code."""
        self.tap(re.compile("^With friends"))
        return self.tap(re.compile("^Open a table"), r"table (\w{4})")[1]

    def answer(self, asks, text, then=None):
        self.wait(f"(?m)^{asks}")
        self.page.get_by_role("textbox").or_(self.page.locator("[type=password]")).fill(text)
        return self.tap("Done", then, "#question")

    def take_a_hint(self):
        """One tap towards the scoreboard, if there is one to make."""
        text = self.text
        if found := re.search(r"·\s+tap\s+(\w+)|\[(Scoreboard|Deal)]", text):
            self.tap(found[1] or found[2], within="#actions")
            self.wait_gone(re.escape(found[0]))
        elif "[Hint]" in text:
            self.tap("Hint", r"·\s+tap|moved on")
