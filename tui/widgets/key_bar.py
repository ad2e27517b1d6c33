"""The keys that work now. Textual's Footer makes a widget of each, and took thirty times as long for a move."""

from typing import NamedTuple

from textual.screen import Screen

from tui.terminal.internals.keys import active_bindings
from tui.widgets.canvas import Canvas
from tui.widgets.panel import Panel

# The id of a binding that only moves a cursor. A finger has no use for one.
CURSOR = "cursor"
# The main key leads, and help and the way out close the line.
_PLACES = {"enter": -1, "down": 1, "question_mark": 2, "escape": 3, "q": 3}


class Cap(NamedTuple):
    shown: str
    does: str
    key: str


class KeyBar(Panel[tuple[Cap, ...]]):
    INK = "bar"

    def on_mount(self) -> None:
        if self.display:
            self.screen.bindings_updated_signal.subscribe(self, self._read_bindings, immediate=True)

    def _read_bindings(self, screen: Screen[object]) -> None:
        caps: dict[str, Cap] = {}
        for _, binding, enabled, _ in active_bindings(screen).values():
            if enabled and binding.show and binding.action not in caps:
                caps[binding.action] = Cap(self.app.get_key_display(binding), binding.description, binding.key)
        self.value = tuple(sorted(caps.values(), key=lambda cap: _PLACES.get(cap.key, 0)))

    def clicked(self, action: str) -> None:
        self.app.simulate_key(action)

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Cap, ...]) -> None:
        caps = list(value)
        # Help and the way out stay. Help lists whatever is left off here.
        while (places := cls._places(caps, canvas)) is None:
            del caps[max(0, len(caps) - 3)]
        for (shown, does, key), (x, y) in zip(caps, places, strict=True):
            end = canvas.put(canvas.put(x, y, shown, "key") + 1, y, does, "bar")
            canvas.spot(x, y, end - x, 1, key)

    @staticmethod
    def _places(caps: list[Cap], canvas: Canvas) -> list[tuple[int, int]] | None:
        places, x, y = [], 1, 0
        for shown, does, _ in caps:
            size = len(shown) + 1 + len(does)
            if x + size > canvas.width:
                x, y = 1, y + 1
            places.append((x, y))
            x += size + 2
        return places if y < canvas.height else None
