"""All that a screen knows of a table. It is frozen, and holds no seed or hidden card."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.game import Event, Move, Setting, Verdict, View
from tui.tables.plan import Plan, Seat

LOG_LENGTH = 100
CHAT_LENGTH = 200


class May(Enum):
    """What a person may do at a table just now. Each value is how a refusal names it."""

    PLAY = "play at this table"
    HINT = "have a hint at this table"
    HAND_OVER = "hand a seat to a bot"
    START = "start the game"
    REMATCH = "start a rematch"
    OPEN_SEATS = "open the seats again"
    CHANGE_RULES = "change the rules"
    CHANGE_OPTIONS = "change what the table shows"
    ARRANGE_SEATS = "rearrange the seats"
    SEAT_BOTS = "seat a bot"
    REMOVE = "remove a player"
    SIT_DOWN = "take a seat"
    GIVE_UP_SEAT = "give up a seat"
    CHAT = "chat at this table"
    SEE_SCORES = "see the scoreboard"
    STUDY = "see the whole game"
    UNDO = "take a move back"
    HIDE_SUMS = "hide the working"
    WIND = "step through the game"
    GO_ON = "go on"
    FINISH = "finish"


class Stage(Enum):
    WAITING = auto()
    PLAYING = auto()
    OVER = auto()
    # The table has closed, or this person is no longer at it.
    GONE = auto()


class Remark(NamedTuple):
    """A line of the log that is no move: chat if it has a speaker."""

    text: str
    speaker: str | None = None


class Place(NamedTuple):
    """A seat, as one person sees it."""

    seat: Seat
    # Whether this person speaks for it.
    own: bool = False
    away: bool = False
    hosts: bool = False
    may_hand_over: bool = False
    may_remove: bool = False


class Upcoming(NamedTuple):
    """The next move of a replay."""

    move: Move
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class TableView:
    stage: Stage
    # The one grows with each game, and the other with each change of position.
    deal: int
    step: int
    may: frozenset[May]
    # The next game's, which during a game is also this one's.
    plan: Plan
    places: tuple[Place, ...]
    position: View | None
    # The seats that this person plays.
    held: tuple[int, ...]
    my_turn: bool
    # The seat to act is theirs, but its hand stays hidden until they ask for it.
    curtain: bool
    log: tuple[Event | Remark, ...]
    # What the rules form offers besides the game's settings.
    options: tuple[Setting, ...]
    motion: bool
    open_hands: bool
    # What the header calls the table.
    label: str = ""
    code: str = ""
    watchers: int = 0
    resting: bool = False
    # The turn clock is about to run out.
    hurry: bool = False
    # Cards show their values, and a wrong try is met gently.
    teaching: bool = False
    # A lesson's words.
    guide: str = ""
    upcoming: Upcoming | None = None
    # Why the stage is GONE.
    farewell: str = ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(place.seat for place in self.places)

    @property
    def stood_in_for(self) -> bool:
        return any(self.places[seat].seat.stand_in for seat in self.held)
