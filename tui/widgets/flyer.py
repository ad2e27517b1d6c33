"""A card on its way from one place on the table to another."""

from typing import NamedTuple

from textual.geometry import Offset

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.cards import CardSize, draw_back, draw_card
from tui.widgets.panel import Panel
from tui.widgets.sizes import is_compact, is_large


class Flight(NamedTuple):
    # None flies face down.
    card: Card | None
    start: Offset
    end: Offset


class Flyer(Panel[tuple[Card | None]]):
    """It lies over the other widgets, and is hidden while nothing flies."""

    def fly(self, flight: Flight | None, progress: float) -> None:
        if self.display != (flight is not None):
            self.display = flight is not None
        if flight:
            window = self.app.size
            size = CardSize(11, 9) if is_large(window) else CardSize(5, 3) if is_compact(window) else CardSize(7, 5)
            x, y = flight.start.blend(flight.end, progress) - Offset(size.width // 2, size.height // 2)
            self.value, (self.styles.width, self.styles.height) = (flight.card,), size
            self.styles.offset = (
                max(0, min(x, window.width - size.width)),
                max(0, min(y, window.height - size.height - 2)),
            )

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Card | None]) -> None:
        size, (card,) = CardSize(canvas.width, canvas.height), value
        if card:
            draw_card(canvas, 0, 0, size, card)
        else:
            draw_back(canvas, 0, 0, size)
