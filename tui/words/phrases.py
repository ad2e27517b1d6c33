"""The pieces that a `Text` is built from, besides messages. They say what is meant, and hold no glyph."""

from enum import Enum
from typing import Literal, TypeAlias

from msgspec import Struct

from rules.cards import Card
from rules.messages import Listed, Message, msg

Tone = Literal["text", "strong", "dim", "accent", "good", "warn", "chosen"]


# Thousands are cached, and none can hold itself, so the collector need not go through them.
class Phrase(Struct, frozen=True, cache_hash=True, gc=False):
    def __str__(self) -> str:
        """In English, for logs and the command line."""
        from tui.words.wording import Reader, plain_text

        return plain_text(self, Reader())


class Mark(Enum):
    """A small sign. Each renderer draws it, or says it, in its own way."""

    RIGHT = "right"
    WRONG = "wrong"
    STAR = "star"
    # Before what someone has said.
    SAYS = "says"
    # In a row of rounds, games or facts.
    FULL = "full"
    HALF = "half"
    EMPTY = "empty"
    WIN = "win"
    LOSS = "loss"
    # The keys that move sideways.
    LEFT_RIGHT = "left-right"
    # What people react with.
    CLAP = "clap"
    LAUGH = "laugh"
    GASP = "gasp"
    CRY = "cry"
    FIRE = "fire"
    LOVE = "love"
    # What children know themselves by.
    CAT = "cat"
    FISH = "fish"
    FROG = "frog"
    PIG = "pig"
    OWL = "owl"
    SNAIL = "snail"
    MOUSE = "mouse"
    RABBIT = "rabbit"
    # On a child's buttons.
    DRAW = "draw"
    TAKE = "take"
    KEEP = "keep"
    CHECK = "check"
    HINT = "hint"
    LOOK = "look"
    AGAIN = "again"
    GO_ON = "go-on"
    DROP = "drop"


REACTIONS = (Mark.CLAP, Mark.LAUGH, Mark.GASP, Mark.CRY, Mark.FIRE, Mark.LOVE)
ANIMALS = (Mark.CAT, Mark.FISH, Mark.FROG, Mark.PIG, Mark.OWL, Mark.SNAIL, Mark.MOUSE, Mark.RABBIT)


# A plain string is shown as it is, to every reader: a name, a code, a line of chat.
Text: TypeAlias = str | int | Card | Mark | Message | Listed | Phrase


class Joined(Phrase, frozen=True):
    """Empty items are left out."""

    items: tuple[Text, ...]
    separator: str


class Facts(Phrase, frozen=True):
    """Short facts side by side, the most important first. Empty ones are left out."""

    items: tuple[Text, ...]


class Toned(Phrase, frozen=True):
    tone: Tone
    text: Text


class Sentence(Phrase, frozen=True):
    """A text that is written to follow a colon, standing alone with a capital letter."""

    text: Text


class Variant(Phrase, frozen=True):
    """One text for readers of whom `when` holds, and another for the rest. `Reader` says what each means."""

    when: Literal["touch", "compact", "tight", "family", "lines"]
    then: Text
    otherwise: Text


class Percent(Phrase, frozen=True):
    share: float


class Decimal(Phrase, frozen=True):
    number: float
    places: int = 1
    signed: bool = False


class Day(Phrase, frozen=True):
    """Dates are in ISO form. Today and yesterday are called so."""

    date: str
    today: str
    with_year: bool = True


class TallyMarks(Phrase, frozen=True):
    """So many out of so many, as a row of pips."""

    done: int
    total: int


class Dial(Phrase, frozen=True):
    """A value that can be stepped through."""

    text: Text


class Share(Phrase, frozen=True):
    """A bar for a score, against the greatest score."""

    score: int
    greatest: int


class Steps(Phrase, frozen=True):
    """One player's mark in each round or turn. `count` and `greatest` cover all the players, so that rows line up."""

    marks: tuple[int | Mark, ...]
    count: int
    greatest: int


class Typed(Phrase, frozen=True):
    """Free text that someone typed, which may hold any character."""

    text: str


def spaced(*items: Text) -> Joined:
    return Joined(items, " ")


def commas(*items: Text) -> Joined:
    return Joined(items, ", ")


def facts(*items: Text) -> Facts:
    return Facts(items)


def by_input(*, keys: Text, touch: Text, lines: Text | None = None) -> Variant:
    """Whoever types whole lines gets the words for keys, unless those name one: then `lines` is given."""
    return Variant("touch", then=touch, otherwise=keys if lines is None else by_renderer(drawn=keys, lines=lines))


def to_type(*words: Text) -> Message:
    """What is said in plain lines, where the others are told which key or button."""
    return msg("Type {words}.", words=spaced(*words))


def by_window(*, full: Text, short: Text) -> Variant:
    return Variant("compact", then=short, otherwise=full)


def by_audience(*, adults: Text, family: Text) -> Variant:
    return Variant("family", then=family, otherwise=adults)


def by_renderer(*, drawn: Text, lines: Text) -> Variant:
    return Variant("lines", then=lines, otherwise=drawn)


def strong(text: Text) -> Toned:
    return Toned("strong", text)


def dim(text: Text) -> Toned:
    return Toned("dim", text)


def accent(text: Text) -> Toned:
    return Toned("accent", text)


def good(text: Text) -> Toned:
    return Toned("good", text)


def warn(text: Text) -> Toned:
    return Toned("warn", text)


def chosen(text: Text) -> Toned:
    return Toned("chosen", text)
