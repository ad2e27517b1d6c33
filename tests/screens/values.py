"""What must hold of any screen's values."""

import json
import re
from functools import cache

from msgspec import Struct, structs

from rules.messages import Listed, Message
from tests.rig import AWKWARD_NAMES, NAMES
from tests.words.catalogues import forms, source_messages
from tui.values import Link, Moment, Value
from tui.values.as_json import to_json
from tui.words.phrases import Day, Typed
from tui.words.wording import Reader

GLYPHS = re.compile("[\u2190-\u2193\u2500-\u27bf‹›]")
# Fields that hold an identifier, or what someone is typing.
NOT_WORDS = {"action", "tab_action", "layout", "counts", "tone", "when", "key", "colour", "align"}
NOT_ENGLISH = re.compile(
    "|".join(
        [*map(re.escape, (*AWKWARD_NAMES, *NAMES)), "Leo|Mia|Otto|Ivy|ann", r"ssh .*|\S*192\.168\S*", r"[A-Z0-9-]+"]
    )
)


@cache
def marked_texts():
    return {text for message, _ in source_messages() for text in forms(message)}


def leaves(item):
    """The messages and the bare strings in a value."""
    match item:
        case Typed() | Day() | Link() | Moment():
            pass
        case Message():
            yield item
            for _, part in item.parts:
                yield from leaves(part)
        case Listed():
            yield from leaves(item.items)
        case Struct():
            for name, field in structs.asdict(item).items():
                if name not in NOT_WORDS and not (name == "text" and hasattr(item, "suggested")):
                    yield from leaves(field)
        case tuple():
            for each in item:
                yield from leaves(each)
        case str():
            yield item


def check_values(values):
    """They are frozen, can be written as JSON, hold no glyph, and have no English that gettext would miss."""
    assert len(values) > 1
    for value in filter(None, values.values()):
        assert json.loads(bytes(to_json(value, Reader())))["is"] == type(value).__name__.lower()
        assert isinstance(value, Value) and isinstance(hash(value), int)
        for leaf in leaves(value):
            if isinstance(leaf, Message):
                assert leaf.text in marked_texts()
                assert not GLYPHS.search(leaf.text), leaf
            else:
                assert not re.search("[a-z]", NOT_ENGLISH.sub("", leaf)), leaf
                assert not GLYPHS.search(leaf), leaf
