"""What a game gives the shared screens, and the list of such games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.cards import Cards
from rules.game import Game, Move, Setting
from tui.tables.config import Seat, TableConfig
from tui.tables.lesson import Chapter
from tui.tables.match import Match
from tui.widgets.line import Line, inked
from tui.widgets.look import Look

if TYPE_CHECKING:
    from tui.screens.base import CardScreen
    from tui.screens.scores.review import ReviewScreen
    from tui.screens.table import TableScreen


class Screens(NamedTuple):
    table: "type[TableScreen[Any]]"
    review: "type[ReviewScreen[Any]] | None" = None


class Chart(NamedTuple):
    """A finished game, step by step."""

    # What a score counts, and what a step is called.
    unit: str = "points"
    step: str = ""
    # For each seat, a mark for each step.
    marks: Mapping[int, Sequence[str]] = {}
    # One more figure for each seat, and its heading.
    feat: str = ""
    feats: Mapping[int, int] = {}
    # How a sole winner won; by default the scores are given.
    how: str = ""


class LongGame(NamedTuple):
    """A setting that the lobby offers on one key."""

    setting: Setting
    value: str


class Room(NamedTuple):
    """A screen of a game's own, which the lobby offers on a key."""

    key: str
    name: str
    detail: str
    # A function, so that the lobby can be up before it is imported.
    screen: "Callable[[], type[CardScreen]]"
    # What a command tells of a person's notes from there.
    report: Callable[[object], dict[str, Any]] = lambda notes: {}


@dataclass(frozen=True, eq=False, repr=False)
class Kit:
    """Where a function takes `Any`, that is one of the game's own events or verdicts."""

    game: Game
    blurb: str
    audience: str
    # Paragraphs for help. `{point}` is the word for a penalty.
    rules: tuple[str, ...]
    # A function, so that the lobby can be up before they are imported.
    screens: Callable[[], Screens]
    # An event, and the name of its seat.
    log_line: Callable[[Any, str], Line]
    # The same in a few words, for that player's place; empty for what is no move of theirs, and None to clear them all.
    last_move: Callable[[Any], Line | None] = lambda event: ()
    # What the lobby shows of it.
    cards: Cards = ()
    move_line: Callable[[Move], Line] = lambda move: inked(str(move))
    # What is said of a judged move before the better one.
    verdict_line: Callable[[Any], Line] = lambda verdict: ()
    # What is said after it.
    verdict_aside: Callable[[Any], Line] = lambda verdict: ()
    # `first to 8`, from the value of the game's first setting.
    length: Callable[[str], str] = str
    long_game: LongGame | None = None
    chart: Callable[[Match, Look], Chart] = lambda match, look: Chart()
    lesson: Sequence[Chapter] = ()
    rooms: Sequence[Room] = ()
    # What adults count their penalties in, and a paragraph of help that family mode leaves out.
    penalty: str = "point"
    aside: str = ""

    def unit(self, look: Look, seat: Seat | None = None) -> str:
        return "point" if look.family or (seat and seat.points) else self.penalty

    def offers_points(self, look: Look) -> bool:
        """Whether there is a choice of what to count."""
        return self.unit(look) != "point"

    def summary(self, config: TableConfig) -> list[str]:
        """`first to 8`, `dumps strict`"""
        length = self.game.settings[:1]
        changed = [f"{key} {value}" for key, value in config.settings if key != length[0].key]
        return [self.length(config.choice(setting)) for setting in length] + (changed or ["standard rules"])


KITS: dict[str, Kit] = {}


def register(kit: Kit) -> None:
    KITS[kit.game.key] = kit


def rooms() -> dict[str, Room]:
    return {room.name.lower(): room for kit in KITS.values() for room in kit.rooms}
