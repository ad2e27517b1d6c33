"""All that a screen knows of a table. It is frozen, and holds no seed or hidden card."""

from enum import Enum, auto
from typing import NamedTuple

from rules.game import Event, Game, Move, Setting, Verdict, View
from tui.tables.config import Seat, TableConfig
from tui.tables.tonight import Tonight

LOG_LENGTH = 100
CHAT_LENGTH = 200


class Permission(Enum):
    """What a person may do at a table just now. Each value is how a refusal names it."""

    PLAY = "play at this table"
    HINT = "have a hint at this table"
    HAND_OVER = "hand a seat to a bot"
    START = "start the game"
    REMATCH = "start a rematch"
    BE_READY = "be ready for the next game"
    PAUSE = "pause the game"
    CALL_OFF = "call the game off"
    NEW_EVENING = "start the tally afresh"
    CHANGE_RULES = "change the rules"
    CHANGE_OPTIONS = "change what the table shows"
    ARRANGE_SEATS = "rearrange the seats"
    SEAT_BOTS = "seat a bot"
    SEAT_PEOPLE = "seat someone at this keyboard"
    MODERATE = "decide who is at this table"
    REMOVE = "remove a player"
    SIT_DOWN = "take a seat"
    GIVE_UP_SEAT = "give up a seat"
    CHAT = "chat at this table"
    SEE_SCORES = "see the scoreboard"
    STUDY = "see the whole game"
    UNDO = "take a move back"
    HIDE_SUMS = "hide the working"
    SEEK = "step through the game"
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
    """A seat in the game on show."""

    seat: Seat
    away: bool = False
    # They have left it, for now or for good.
    out: bool = False
    # Their window is too small to play in.
    cramped: bool = False
    # They are in the room, but their phone has dropped off.
    asleep: bool = False


class Role(Enum):
    PLAYER = auto()
    WATCHER = auto()
    REMOVED = auto()


class Member(NamedTuple):
    """Someone at the table, as the viewer sees them."""

    seat: Seat
    role: Role = Role.PLAYER
    # Whether the viewer speaks for them.
    own: bool = False
    away: bool = False
    hosts: bool = False
    ready: bool = False
    # A watcher who would like a seat.
    asking: bool = False
    muted: bool = False
    may_hand_over: bool = False
    may_remove: bool = False
    may_mute: bool = False
    # Give them a handicap, or mark them as a learner.
    may_adjust: bool = False


class Upcoming(NamedTuple):
    """The next move of a replay."""

    move: Move
    verdict: Verdict | None


class TableView(NamedTuple):
    stage: Stage
    # The one grows with each game, and the other with each change of position.
    deal: int
    step: int
    may: frozenset[Permission]
    # Who is at the table, and the next game's rules.
    config: TableConfig
    people: tuple[Member, ...]
    tonight: Tonight
    # The game on show, and its seats.
    game: Game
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
    paused: bool
    # Why nobody is playing, in mid-game.
    held_up: str
    # What the header calls the table.
    label: str = ""
    code: str = ""
    # What brings a friend here: a line for each door.
    invitation: str = ""
    locked: bool = False
    # Others in the room would wait for them, so there is no way off to a lobby but to leave.
    stays: bool = False
    # It is a screen that the whole room reads.
    for_all: bool = False
    chat: tuple[Remark, ...] = ()
    # On the turn clock, rounded up.
    seconds_left: int | None = None
    # With no clock, this turn has taken long.
    slow: bool = False
    # Cards show their values, and a wrong try is met gently.
    teaching: bool = False
    # A lesson's words.
    guide: str = ""
    # In a replay.
    upcoming: Upcoming | None = None
    moves_made: int = 0
    # Why the stage is GONE.
    farewell: str = ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(place.seat for place in self.places)

    @property
    def hurry(self) -> bool:
        return self.seconds_left is not None and self.seconds_left <= 10

    @property
    def me(self) -> Member | None:
        return next((person for person in self.people if person.own and not person.seat.companion), None)

    def those(self, role: Role) -> list[Member]:
        return [person for person in self.people if person.role == role]

    @property
    def stood_in_for(self) -> bool:
        return any(self.places[seat].seat.stand_in for seat in self.held)
