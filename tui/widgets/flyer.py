"""A card on its way from one place on the table to another."""

from textual.geometry import Offset, Size

from tui.values import Moment
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_back, draw_card
from tui.widgets.panel import Panel
from tui.widgets.sizes import is_compact, is_large


def _card_size(window: Size) -> Size:
    if is_large(window):
        return Size(11, 9)
    return Size(5, 3) if is_compact(window) else Size(7, 5)


class Flyer(Panel[Moment]):
    """It lies over the other widgets, and is hidden while nothing flies."""

    DEFAULT_CSS = "Flyer { layer: overlay; position: absolute; display: none; }"

    def show_at(self, moment: Moment, middle: Offset) -> None:
        window = self.app.size
        size = _card_size(window)
        x = min(middle.x - size.width // 2, window.width - size.width)
        # It keeps clear of the key bar.
        y = min(middle.y - size.height // 2, window.height - size.height - 2)
        self.value = moment
        self.styles.width, self.styles.height = size
        self.styles.offset = (max(0, x), max(0, y))
        self.display = True

    def hide(self) -> None:
        if self.display:
            self.display = False

    @classmethod
    def draw(cls, canvas: Canvas, value: Moment) -> None:
        if value.card:
            draw_card(canvas, canvas.size.region, value.card)
        else:
            draw_back(canvas, canvas.size.region)
