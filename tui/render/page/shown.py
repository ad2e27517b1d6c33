"""What a page has been shown, so that it is sent only what has changed, and its taps can be checked."""

from collections import deque
from typing import NamedTuple

import msgspec
from msgspec import structs

from tui.values import Log, Value, Values
from tui.values.as_json import to_json
from tui.words.wording import Reader

# A tap for an older view than these is dropped.
_VIEWS_KEPT = 32
# The page has room for no more, and all of the chat has a screen of its own.
_LOG_LINES = 8


class Offered(NamedTuple):
    """What could be tapped at one moment."""

    # A number that changes with the screen, and with each question over it.
    screen: int
    revision: int
    # What each action was about.
    targets: dict[str, object]


def for_the_page(values: Values) -> dict[str, Value]:
    kept = {slot: value for slot, value in values.items() if value is not None}
    log = kept.get("log")
    if isinstance(log, Log):
        kept["log"] = structs.replace(log, news=log.news[-_LOG_LINES:], chat=log.chat[-_LOG_LINES:])
    return kept


class Shown:
    def __init__(self) -> None:
        self._number = 0
        self._views: deque[tuple[int, Offered]] = deque(maxlen=_VIEWS_KEPT)
        self._facts: dict[str, object] = {}
        self._values: dict[str, Value] = {}
        self._reader: Reader | None = None

    def forget(self) -> None:
        """The next message then says everything."""
        self._facts = {}
        self._values = {}

    @property
    def latest(self) -> Offered:
        _, view = self._views[-1]
        return view

    def view_numbered(self, number: int) -> Offered | None:
        return next((view for its_number, view in self._views if its_number == number), None)

    def message(
        self, view: Offered, *, facts: dict[str, object], values: dict[str, Value], reader: Reader, always: bool
    ) -> str:
        """It is empty if nothing has changed, unless the page must `always` be answered."""
        if reader != self._reader:
            self._values = {}
        facts = facts | {"slots": tuple(values)}
        news = {key: fact for key, fact in facts.items() if key not in self._facts or self._facts[key] != fact}
        changed = {slot: to_json(value, reader) for slot, value in values.items() if value != self._values.get(slot)}
        if changed or "slots" in news:
            news["values"] = changed
        if not news and not always and (view.screen, view.revision) == (self.latest.screen, self.latest.revision):
            return ""
        self._facts = facts
        self._values = values
        self._reader = reader
        self._number += 1
        # Most news leaves the offer as it was, and one copy of that will do.
        self._views.append((self._number, self.latest if self._views and view == self.latest else view))
        return msgspec.json.encode(news | {"view": self._number}).decode()
