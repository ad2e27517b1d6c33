"""What a screen says, before it is drawn. Presenters make these values, and each renderer draws them its own way.

They know no game, and hold no glyph, size or animation frame. An `action` is the name of a screen's action.
People's text never goes in one.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.cards import Card
from tui.words.phrases import Mark, Text, Tone


class Value(Struct, frozen=True, cache_hash=True):
    """One of the kinds below. The plain `Struct`s are their parts."""


# Each of a screen's values, by the name of its slot. A widget shows the slot that has its id.
Values: TypeAlias = dict[str, Value | None]


class Heading(Value, frozen=True):
    title: Text
    aside: Text = ""
    tabs: tuple[Text, ...] = ()
    current_tab: int = 0
    # Run with the index of the tab that is chosen.
    tab_action: str = ""
    is_logo: bool = False
    # Why nothing is being saved.
    warning: Text = ""


class Term(Struct, frozen=True):
    """A key or a button, and what it does."""

    meaning: Text
    key: str = ""
    button: Text = ""


class Passage(Value, frozen=True):
    """Lines or paragraphs of text. An empty one is a break."""

    lines: tuple[Text, ...]
    terms: tuple[Term, ...] = ()
    # In a prompt: how many lines stay in view while the app shows a notice.
    kept_lines: int = 0
    # Whether new lines come at the end, which should stay in view.
    follows_the_end: bool = False


class Shout(Struct, frozen=True):
    text: Text
    tone: Tone = "accent"
    # A player's name matters most, and may be shortened to fit.
    is_name: bool = False


class Banner(Value, frozen=True):
    """A few words to be read from across a room. A caption says the same in a sentence."""

    shouts: tuple[Shout, ...]
    caption: Text = ""
    celebrating: bool = False


class Log(Value, frozen=True):
    """What has happened and what has been said, each with the newest last."""

    news: tuple[Text, ...]
    chat: tuple[Text, ...] = ()
    # Whether the news is of moves, which chat must not bury.
    in_play: bool = True


class CardGroup(Struct, frozen=True):
    """The next `count` cards of a stack, and whose they are."""

    count: int
    label: Text


class Callout(Struct, frozen=True):
    """News that takes the place of some cards for a moment."""

    headline: Text
    sentence: Text


class Cards(Value, frozen=True):
    layout: Literal["hand", "turned", "stack", "sum", "pips"]
    cards: tuple[Card, ...] = ()
    # How many more lie face down, and how many places are still to be filled.
    face_down: int = 0
    empty_places: int = 0
    # These are indexes into `cards`.
    cursor: int | None = None
    picked: tuple[int, ...] = ()
    new: int | None = None
    # Those that a child is shown to touch next.
    pointed: tuple[int, ...] = ()
    # Run with the index of the card that is chosen.
    action: str = ""
    # Whether a child can find each card's value by counting.
    countable: bool = False
    # Whether the guess or the sum that they show was right.
    right: bool | None = None
    celebrating: bool = False
    # A card that lies face down is about to be turned.
    in_suspense: bool = False
    captions: tuple[Text, ...] = ()
    groups: tuple[CardGroup, ...] = ()
    callouts: tuple[Callout, ...] = ()


class Pile(Struct, frozen=True):
    label: Text
    # All that someone who cannot see it needs to know.
    description: Text
    action: str
    top: Card | None = None
    face_down: bool = False
    pointed: bool = False


class Piles(Value, frozen=True):
    piles: tuple[Pile, ...]
    countable: bool = False
    celebrating: bool = False


# How many colours a renderer has for people.
COLOURS = 16


class Avatar(Struct, frozen=True):
    name: str
    colour: int


class Player(Struct, frozen=True):
    name: str
    colour: int = 0
    # `active` is their turn, or they have won.
    active: bool = False
    own: bool = False
    # Such as `away`.
    tag: Text = ""
    # The score as a bare figure, and in full.
    figure: str = ""
    score: Text = ""
    # Their hand: how many cards lie face down, or the cards themselves.
    face_down: int | None = None
    cards: tuple[Card, ...] = ()
    last_move: Text = ""
    reaction: Mark | None = None


class Players(Value, frozen=True):
    players: tuple[Player, ...]


class Backer(Struct, frozen=True):
    name: str
    colour: int
    # None until the card has turned.
    right: bool | None = None


class Side(Value, frozen=True):
    """One of the things that the next card may be, with those who say that it will."""

    name: Text
    colour: Literal["black", "red"]
    backers: tuple[Backer, ...] = ()


class PodiumStep(Struct, frozen=True):
    place: int
    people: tuple[Avatar, ...]
    label: Text = ""


class Podium(Value, frozen=True):
    """The first three places, best first. After a tie, one is missing."""

    steps: tuple[PodiumStep, ...]


class Meter(Struct, frozen=True):
    """A count of something, towards a total if it has one."""

    counts: Literal["blacks", "reds", "stars"]
    count: int
    total: int | None
    label: Text
    # The same in a word or two.
    headline: Text = ""
    complete: bool = False


class Meters(Value, frozen=True):
    meters: tuple[Meter, ...]
    owner: Player | None = None


class Column(Struct, frozen=True, omit_defaults=True):
    heading: Text = ""
    align: Literal["left", "right"] = "left"
    # Where there is too little room, those that have a number give way, beginning with 1.
    gives_way: int = 0
    # In a terminal: whether it gets large letters where there is room, and the most cells that it may take.
    is_large: bool = False
    most_width: int = 0


class Rows(Value, frozen=True):
    """A list. Of a long one, `rows` holds only those from index `first`, round the cursor."""

    rows: tuple[tuple[Text, ...], ...]
    total: int
    first: int = 0
    # Whether there may be more than `total`, which moving to the last would bring in.
    has_more: bool = False
    # Those that are left out at the end are plain.
    columns: tuple[Column, ...] = ()
    # Where the rows are people: one for each of `rows`.
    avatars: tuple[Avatar, ...] = ()
    # Whether it matters more to see all of them at once than to read across.
    is_roster: bool = False
    cursor: int | None = None
    # Run with the index of the row that is chosen. With none, the rows are only for reading.
    action: str = ""

    @property
    def headings(self) -> tuple[Text, ...]:
        headings = tuple(column.heading for column in self.columns)
        return headings if any(headings) else ()


class Choice(Struct, frozen=True):
    label: Text
    action: str
    key: str = ""
    detail: Text = ""
    note: Text = ""
    cards: tuple[Card, ...] = ()
    # Something about it that can be changed without choosing it, such as a bot's level.
    setting: "Choice | None" = None
    picture: Mark | None = None


class Choices(Value, frozen=True):
    choices: tuple[Choice, ...]
    current: int | None = None
    # An explained one gives each choice's note, where there is room.
    layout: Literal["rows", "explained", "tiles", "pictures"] = "rows"
    # False while the cursor is in another part of the screen.
    active: bool = True


class Point(Struct, frozen=True):
    number: float
    label: Text = ""
    mark: Mark | None = None
    muted: bool = False


class Series(Struct, frozen=True):
    name: Text
    points: tuple[Point, ...]


class Chart(Value, frozen=True):
    layout: Literal["bands", "columns", "grid"]
    series: tuple[Series, ...]
    title: Text = ""
    caption: Text = ""
    # For someone who cannot see it.
    description: Text = ""
    # The index of the point that the caption is about.
    marked: int = 0


class Link(Value, frozen=True):
    """An address for another device to open."""

    url: str


class Question(Value, frozen=True):
    """With no `limit` on its length, the answer is yes or no."""

    asks: Text
    limit: int | None = None
    text: str = ""
    # Whether typing would replace the text.
    suggested: bool = False


class Speech(Value, frozen=True):
    """What a renderer that has a voice says aloud, once."""

    words: Text
    # Tells it from the last, where the words are the same.
    key: str = ""
    # What is said on request, if not the same.
    again: Text = ""
    # Whether later words wait for its end, as for praise.
    is_heard_out: bool = False
    # What a voice that sends its words to a server says in its place, if it has anyone's name.
    unnamed: "Speech | None" = None


class Spot(Struct, frozen=True):
    """Somewhere on the screen: a slot, or one of the players or piles in it."""

    slot: str
    index: int | None = None


class Moment(Value, frozen=True):
    """What has just happened, for a renderer to show in motion. It is already in force, so no key waits for it."""

    kind: Literal[
        "deal", "draw", "sum", "pair", "win", "right", "miss", "pass", "solved", "wrong", "celebration", "suspense"
    ]
    # Tells it from the last moment of the same kind.
    key: str = ""
    # A card that went from one place to another. None goes face down.
    card: Card | None = None
    source: Spot | None = None
    target: Spot | None = None
    # How many have gone right in a row.
    streak: int = 0
