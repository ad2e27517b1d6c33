"""What carries an app's input and output, near or far, and the Textual driver that uses it."""

from typing import Any, Protocol

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tui.app.abilities import clamped
from tui.app.card_table import CardTable


class AppLink(Protocol):
    def size(self) -> tuple[int, int]: ...

    def attach(self, driver: "LinkDriver") -> None:
        """Take over the terminal, and pass its input to the driver."""

    def detach(self) -> None:
        """Put the terminal back as it was. It may be called twice."""

    def send(self, text: str) -> None: ...

    def set_mouse(self, *, on: bool) -> None:
        """Whether the terminal reports clicks, or keeps them for selecting text."""

    def suspend(self) -> None:
        """Give the terminal back to the shell until `fg`, where there is one."""

    def pause_input(self, *, paused: bool) -> None:
        """Have the far end keep what else it has to send, where that is possible."""

    def admit_key(self) -> bool:
        """False while keys come faster than this link may send them."""


class LinkDriver(Driver):
    """Each renderer has its own kind. This one draws nothing, and takes no bytes."""

    # Whether it draws on a terminal's whole screen.
    TAKES_THE_SCREEN = False
    # Whether input that is not admitted waits, and is not dropped.
    HOLDS_INPUT = False

    def __init__(self, link: AppLink, app: CardTable, **options: Any) -> None:
        super().__init__(app, debug=False, mouse=False, size=clamped(*link.size()))
        self._link = link
        self.app = app

    def feed(self, data: bytes) -> None:
        """Take what has been typed."""

    def write(self, data: str) -> None:
        """Take what Textual has drawn."""

    def resized(self) -> None:
        size = Size(*clamped(*self._link.size()))
        self.app.post_message(events.Resize(size, size))

    def disable_input(self) -> None:
        """Nothing more is to be taken."""

    def end_input(self) -> None:
        """Nothing more will be typed."""
        self.app.leave()

    def repaint(self) -> None:
        self.app.post_message(events.Key("ctrl+l", None))

    def start_application_mode(self) -> None:
        self._link.attach(self)

    def stop_application_mode(self) -> None:
        self._link.detach()
