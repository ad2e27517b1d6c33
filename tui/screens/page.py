"""What every screen shares: a centred stage, a header, a table of keys, and a line to type on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip

from tui.room.match import Match
from tui.room.table import Table
from tui.room.visit import Visit
from tui.text import clean, sentence
from tui.widgets.line import Line, say, width
from tui.widgets.look import Look
from tui.widgets.panel import Change, Panel, cropped
from tui.widgets.stage import backdrop, stage_of
from tui.widgets.words import Bar, Header, HeaderValue, KeyBar, Message

SMALLEST = Size(50, 20)
_SHOWN = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}

Areas = dict[Panel[Any], Region]


class Key(NamedTuple):
    # Textual's names, with spaces between. The first is the one that is shown and clicked.
    names: str
    does: str
    action: Callable[[], object]
    # What help says of it.
    about: str = ""
    active: bool = True
    in_bar: bool = True
    shown: str = ""

    @property
    def label(self) -> str:
        first = self.names.split()[0]
        return self.shown or _SHOWN.get(first, first)


@dataclass
class Entry:
    question: str
    # Raises ValueError to refuse the answer, which then stays to be corrected.
    accept: Callable[[str], object]
    limit: int
    text: str = ""
    # A suggested answer, which typing replaces.
    suggested: bool = False


class Navigator(Protocol):
    visit: Visit
    look: Look

    def wake(self) -> None: ...
    def paint(self, changes: list[Change]) -> bool: ...
    def restyle(self) -> None: ...
    def show(self, page: "Page") -> None: ...
    def back(self) -> None: ...
    def sit(self, table: Table) -> None: ...
    def to_lobby(self, notice: str = "") -> None: ...
    def show_scores(self) -> None: ...
    def show_help(self) -> None: ...
    def replay(self, match: Match, at: int = 0) -> None: ...
    def welcome(self) -> None: ...
    def leave(self) -> None: ...


class Page(Screen[None]):
    DEFAULT_CSS = "Page { overflow: hidden hidden; }"
    AUTO_FOCUS = ""
    # The stage grows no further than this.
    LARGEST = Size(104, 34)

    def __init__(self, nav: Navigator) -> None:
        super().__init__()
        self.nav = nav
        self.visit = nav.visit
        self.header, self.key_bar, self.message = Header(), KeyBar(), Message()
        self.notice: Line = ()
        self.entry: Entry | None = None
        # The key of the game whose rules help should tell.
        self.topic: str | None = None
        self.compact = False
        self._areas: Areas = {}
        self._arranged: object = None
        self._window = Size()
        self._backdrop: list[Strip] = []
        # Whether the terminal shows this page in its present layout.
        self._showing = False

    # What each screen fills in.

    def panels(self) -> list[Panel[Any]]:
        return []

    def plan(self, body: Region) -> Areas:
        """Where each panel goes. One that is left out is hidden."""
        raise NotImplementedError

    def shape(self) -> object:
        """Whatever `plan` depends on besides the window."""
        return None

    def catch_up(self) -> None:
        """Read what has changed at the table, before keys or drawing use it."""

    def fill(self) -> None:
        """Assign each panel its value."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return []

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        pass

    def way_out(self) -> Key:
        return Key("escape", "Back", self.nav.back, "go back")

    # What they share.

    def all_panels(self) -> list[Panel[Any]]:
        return [self.header, self.key_bar, self.message, *self.panels()]

    def all_keys(self) -> list[Key]:
        way_out = self.way_out()
        return [
            *self.keys(),
            Key("?", "Help", self.nav.show_help, "this help"),
            *([way_out] if way_out.names != "q" else []),
            Key("q", "Quit", self.nav.leave, "quit, as does ctrl+c", in_bar=way_out.names == "q"),
        ]

    def head(self, left: Line, right: Line = (), *, seated: bool = False) -> None:
        trouble = self.visit.store.trouble
        # A guest is told that nothing is saved, but not where the host keeps things.
        cause = "the host's store has a fault" if self.visit.guest and not self.visit.guest.invitation else trouble
        warning = f"Not being saved: {clean(cause or '')}" if trouble else ""
        self.header.value = HeaderValue(
            left, right, warning, self.visit.guest.code if self.visit.guest and seated else ""
        )

    def tell(self, text: str, ink: str = "warn") -> None:
        self.notice = say(sentence(clean(text)), ink)

    def ask(self, question: str, accept: Callable[[str], object], limit: int = 40, suggestion: str = "") -> None:
        self.entry = Entry(question, accept, limit, suggestion, bool(suggestion))

    @property
    def too_small(self) -> bool:
        return self._window.width < SMALLEST.width or self._window.height < SMALLEST.height

    def sync(self, window: Size) -> None:
        """Bring every panel up to date. Those whose values are unchanged draw nothing."""
        self.catch_up()
        self._window = window
        arrangement = (window, self.nav.look, self.shape())
        if arrangement != self._arranged:
            self._arranged = arrangement
            self._lay_out(window, self.nav.look)
        if self.too_small:
            needed, now = f"{SMALLEST.width}x{SMALLEST.height}", f"{window.width}x{window.height}"
            self.message.value = (
                say("Too small", "accent"),
                say(f"Needs {needed}"),
                say(f"Now {now}", "dim"),
            )
        else:
            self.fill()
            self._fill_key_bar()
        changes = [change for panel in self.all_panels() for change in panel.take_changes()]
        if changes and not (self._showing and self.nav.paint(changes)):
            self.refresh(*[Region(x, y, width(line), 1) for x, y, line in changes])

    def _fill_key_bar(self) -> None:
        keys = tuple(
            (key.label, key.does, key.names.split()[0]) for key in self.all_keys() if key.active and key.in_bar
        )
        self.key_bar.value = Bar(keys, (self.entry.question, self.entry.text) if self.entry else None)

    def _lay_out(self, window: Size, look: Look) -> None:
        stage = stage_of(window, self.LARGEST)
        self._backdrop = backdrop(window, stage, look)
        self.compact = stage.width < 80 or stage.height < 24
        if self.too_small:
            self._areas = {self.message: window.region}
        else:
            head, body = stage.split_horizontal(1 if stage.height < 24 else 2)
            body, bar = body.split_horizontal(-2 if stage.width < 80 else -1)
            self._areas = {self.header: head, self.key_bar: bar, **self.plan(body)}
        for panel in self.all_panels():
            panel.place(self._areas.get(panel, Region()), look)
        self._showing = False
        self.header.refresh(layout=True)
        self.refresh()

    def press(self, name: str, character: str | None) -> None:
        self.catch_up()
        if self.too_small and name not in ("q", "Q"):
            return
        self.notice = ()
        try:
            if self.entry:
                self._type(self.entry, name, character)
                return
            name = character.lower() if character and character.isprintable() and character != " " else name
            key = next((key for key in self.all_keys() if key.active and name in key.names.split()), None)
            key.action() if key else self.unbound(name)
        except ValueError as refusal:
            self.refused(refusal)

    def unbound(self, name: str) -> None:
        """A key that does nothing just now."""

    def refused(self, refusal: ValueError) -> None:
        self.tell(str(refusal))

    def _type(self, entry: Entry, name: str, character: str | None) -> None:
        if name == "escape":
            self.entry = None
        elif name == "enter":
            entry.accept(entry.text)
            if self.entry is entry:
                self.entry = None
        elif name in ("backspace", "ctrl+u"):
            entry.text, entry.suggested = entry.text[:-1] if name == "backspace" else "", False
        elif character and character.isprintable():
            self._insert(entry, character)

    def _insert(self, entry: Entry, text: str) -> None:
        whole = clean(("" if entry.suggested else entry.text) + text)
        entry.text, entry.suggested = whole[: entry.limit], False
        if len(whole) > entry.limit:
            self.tell(f"this takes at most {entry.limit} characters")

    def paste(self, text: str) -> None:
        """Pasted text is only ever text. One whole line also answers the question."""
        if self.entry and not self.too_small:
            self._insert(self.entry, text.rstrip("\r\n"))
            if text.endswith(("\r", "\n")) and len(text.splitlines()) == 1:
                self.press("enter", None)

    def click(self, x: int, y: int) -> None:
        self.catch_up()
        for panel, area in self._areas.items():
            if area.contains(x, y) and not self.entry and (spot := panel.spot_at(x, y)) is not None:
                self.press(spot, None) if isinstance(spot, str) else self.clicked(panel, spot)
                return

    # Textual's side.

    def compose(self) -> ComposeResult:
        yield from self.all_panels()

    def process_layout(self, placements: list[WidgetPlacement]) -> list[WidgetPlacement]:
        return [WidgetPlacement(area, NULL_OFFSET, NULL_SPACING, panel) for panel, area in self._areas.items() if area]

    def on_screen_suspend(self) -> None:
        self._showing = False

    def render_lines(self, crop: Region) -> list[Strip]:
        self._showing = self.is_active
        return self._backdrop if crop == self._window.region else cropped(self._backdrop, crop, self._window)
