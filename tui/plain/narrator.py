"""Saying only what is new."""

from collections.abc import Sequence

from rules.messages import msg
from tui.plain import menus
from tui.plain.describe import describe
from tui.plain.said import sentence
from tui.values import Cards, Log, Value, Values
from tui.words.phrases import Text
from tui.words.wording import Reader

# On coming to a table, so many lines of its past are said.
_RECENT_LINES = 3
# These only decorate a screen, or draw what its lists say.
_ORNAMENTS = ("ornament", "sample", "steps")


def _added(before: Sequence[Text], now: Sequence[Text]) -> Sequence[Text]:
    """A log gains lines at its end, and when it is full it loses them at its start."""
    for lost in range(len(before)):
        kept = len(before) - lost
        if now[:kept] == before[lost:]:
            return now[kept:]
    # It has been cut back, as by a move that was taken back.
    shared = next((index for index, (old, new) in enumerate(zip(before, now, strict=False)) if old != new), len(now))
    return now if not before else now[shared:][-_RECENT_LINES:]


class Narrator:
    def __init__(self) -> None:
        # What each slot was last found to say.
        self._known: dict[str, list[str]] = {}
        self._log: Log | None = None
        self._says_all = True

    def start_again(self) -> None:
        """The next news is then the whole screen."""
        self._known = {}
        self._says_all = True

    def forget_the_prompt(self) -> None:
        """A new turn is told, although its words may be the last one's."""
        self._known.pop("prompt", None)

    def forget_the_log(self) -> None:
        self._log = None

    def happenings(self, values: Values, reader: Reader) -> list[str]:
        log = values.get("log")
        if not isinstance(log, Log):
            return []
        before = self._log
        self._log = log
        if before is None:
            lines = [*log.news[-_RECENT_LINES:], *log.chat[-_RECENT_LINES:]]
        else:
            lines = [*_added(before.news, log.news), *_added(before.chat, log.chat)]
        return [sentence(line, reader) for line in lines]

    def news(self, values: Values, reader: Reader, *, is_waiting: bool) -> list[str]:
        says_all = self._says_all
        self._says_all = False
        items = menus.items(values, reader)
        lines = []
        for slot in sorted(values, key=lambda slot: (slot == "prompt", slot != "log" and slot != "heading")):
            value = values[slot]
            if slot == "log":
                lines += self.happenings(values, reader)
            elif value is None or slot in _ORNAMENTS:
                self._known.pop(slot, None)
            elif says_all or not _is_held_back(slot, value, is_waiting=is_waiting):
                listed = [_numbered(item, reader) for item in items if item.slot == slot]
                brief = [sentence(text, reader) for text in describe(value, in_full=False)] + listed
                known = self._known.get(slot, ())
                self._known[slot] = brief
                if says_all:
                    lines += [sentence(text, reader) for text in describe(value, in_full=True)] + listed
                elif slot == "prompt":
                    # A hint shortens the prompt, which is no news.
                    lines += [line for line in brief if not any(old.startswith(line.rstrip(".")) for old in known)]
                else:
                    lines += [line for line in brief if line not in known]
                if listed and menus.next_page(values) and listed != list(known):
                    lines.append(sentence(msg("Type more for the rest"), reader))
        return [line for line in lines if line]


def _is_held_back(slot: str, value: Value, *, is_waiting: bool) -> bool:
    """Their hand is told as their turn begins. The prompt names a card that they then draw."""
    has_just_drawn = isinstance(value, Cards) and value.new is not None
    return has_just_drawn or (is_waiting and slot in ("hand", "own"))


def _numbered(item: menus.Item, reader: Reader) -> str:
    return sentence(f"{item.number}. {item.words}" if item.number else item.words, reader)
