"""Why the last key did nothing, or what it did. Each screen's prompt shows it."""

from collections.abc import Callable

from tui.core.refusal import Refused
from tui.words.phrases import Sentence, Text, good, warn


class Notice:
    def __init__(self, *, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self.text: Text = ""
        # The text that was made of the last refusal, and how to ask whether its reason still holds.
        self._refusal_text: Text = ""
        self._refusal_holds: Callable[[], bool] = lambda: True

    def tell(self, text: Text) -> None:
        self.text = good(Sentence(text))
        self._on_change()

    def warn(self, text: Text) -> None:
        self.text = warn(Sentence(text))
        self._on_change()

    def show_refusal(self, refusal: Refused) -> None:
        self.warn(refusal.reason)
        self._refusal_text = self.text
        self._refusal_holds = refusal.holds

    def drop_outdated_refusal(self) -> None:
        if self.text is self._refusal_text and not self._refusal_holds():
            self.text = ""
