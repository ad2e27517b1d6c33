"""All that a screen knows of a table. It is frozen, and holds no seed or hidden card."""

from enum import Enum, auto
from typing import NamedTuple

from rules.game import Event, Game, Move, Setting, Verdict, View
from rules.messages import Message, msg
from tui.tables.config import Seat, TableConfig
from tui.tables.directions import Directions
from tui.tables.evening import Tonight
from tui.words.phrases import Mark, Text

LOG_LENGTH = 100
CHAT_LENGTH = 200
_HURRY_SECONDS = 10


class Permission(Enum):
    """What a person may do at a table just now. Each value is what they are told if they may not."""

    PLAY = msg("you cannot play at this table just now")
    HINT = msg("you cannot have a hint at this table just now")
    # Let the game go on without someone, or have them back.
    HAND_OVER = msg("you cannot hand a seat to a bot just now")
    START = msg("you cannot start the game just now")
    REMATCH = msg("you cannot start a rematch just now")
    BE_READY = msg("you cannot be ready for the next game just now")
    PAUSE = msg("you cannot pause the game just now")
    STOP = msg("you cannot stop the game just now")
    CALL_OFF = msg("you cannot call the game off just now")
    NEW_EVENING = msg("you cannot start the tally afresh just now")
    END_NIGHT = msg("you cannot end the night just now")
    # Go back to the table after the end of the night.
    PLAY_ON = msg("you cannot play on just now")
    CHANGE_RULES = msg("you cannot change the rules just now")
    CHANGE_OPTIONS = msg("you cannot change what the table shows just now")
    ARRANGE_SEATS = msg("you cannot rearrange the seats just now")
    SEAT_BOTS = msg("you cannot seat a bot just now")
    SEAT_PEOPLE = msg("you cannot seat someone at this keyboard just now")
    MODERATE = msg("you cannot decide who is at this table just now")
    REMOVE = msg("you cannot remove a player just now")
    SIT_DOWN = msg("you cannot take a seat just now")
    GIVE_UP_SEAT = msg("you cannot give up a seat just now")
    CHAT = msg("you cannot chat at this table just now")
    REACT = msg("you cannot react at this table just now")
    # Make a side call on the next card.
    CALL = msg("you cannot call the next card just now")
    SEE_SCORES = msg("you cannot see the scoreboard just now")
    STUDY = msg("you cannot see the whole game just now")
    HURRY = msg("you cannot hurry anyone just now")
    UNDO = msg("you cannot take a move back just now")
    HIDE_SUMS = msg("you cannot hide the working just now")
    # Jump to any move of a replay.
    SEEK = msg("you cannot step through the game just now")
    # Go on to the next part of a lesson, or the next puzzle.
    GO_ON = msg("you cannot go on just now")
    FINISH = msg("you cannot finish just now")


class Stage(Enum):
    WAITING = auto()
    PLAYING = auto()
    OVER = auto()
    # The table has closed, or this person is no longer at it.
    GONE = auto()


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
    # Whether the viewer may give them a handicap, or mark them as a learner.
    may_adjust: bool = False
    # They have left the game on show, for now or for good.
    out: bool = False
    window_too_small: bool = False
    # They are in the room, but their phone has dropped off.
    asleep: bool = False
    # They have a seat but are not in the game on show, and no later round of it can deal them in.
    joins_next_game: bool = False
    reaction: Mark | None = None


class SideCall(NamedTuple):
    caller: Seat
    verb: str
    # None until the card has turned.
    right: bool | None = None


class ChatLine(NamedTuple):
    text: str
    speaker: Seat


class Hint(NamedTuple):
    move: Move
    reason: Text


class Upcoming(NamedTuple):
    """The next move of a replay."""

    move: Move
    verdict: Verdict | None


class PlayView(NamedTuple):
    """The game on show."""

    position: View
    # In the order of the position's players.
    seats: tuple[Member, ...]
    # The seats that the viewer plays.
    own_seats: tuple[int, ...]
    my_turn: bool
    # The seat to act is theirs, but its hand stays hidden until they ask for it.
    curtain: bool
    open_hands: bool
    paused: bool
    # Why nobody is playing, in mid-game.
    held_up: Message | None
    # The viewer plays several seats, and the hand of one of them is on show.
    may_hide_hand: bool = False
    # Everyone whom the viewer speaks for must wait for the next game.
    joins_next_game: bool = False
    # The viewer may hand over the seat to act, and the game would then go on.
    can_go_on_without_someone: bool = False
    # Unlike the position's, it has nobody who was only left by all the others.
    winners: tuple[int, ...] = ()

    @property
    def stood_in_for(self) -> bool:
        """Whether the game is going on without the viewer: a bot plays their seat, or they are passed over."""
        return any(self.seats[index].seat.stand_in for index in self.own_seats)


class Missed(NamedTuple):
    events: tuple[Event, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    # Whether the events are those of a game that has begun since.
    is_another_game: bool = False


class SharedView(NamedTuple):
    """What only a shared table has."""

    code: str
    directions: Directions
    locked: bool
    chat: tuple[ChatLine, ...]
    # The end of the chat, if it is recent.
    fresh_chat: tuple[ChatLine, ...]
    # `must_stay` is a party, which has no lobby to wander off to.
    must_stay: bool = False
    # `is_shared_screen` is a screen that the whole room reads.
    is_shared_screen: bool = False
    # The host has muted the viewer.
    muted: bool = False
    side_calls: tuple[SideCall, ...] = ()
    # The verb of a guess that has been made, while its card has not yet turned.
    guess: str = ""
    # Empty while the table has no host.
    hosts_language: str = ""
    # Whom someone says they are, if the viewer may let them in.
    knock: Seat | None = None
    # The viewer waits for someone to agree that a seat is theirs.
    is_knocking: bool = False
    # What the viewer had missed when they came back.
    missed: Missed = Missed()


class ClockView(NamedTuple):
    # Rounded up, or None if the turn clock is not running.
    seconds_left: int | None
    # With no clock, this turn has taken long.
    slow: bool

    @property
    def hurry(self) -> bool:
        return self.seconds_left is not None and self.seconds_left <= _HURRY_SECONDS


class ReplayView(NamedTuple):
    moves_made: int
    upcoming: Upcoming | None


class TableView(NamedTuple):
    stage: Stage
    # `game_number` grows with each game.
    game_number: int
    # `revision` grows with each change of position.
    revision: int
    permissions: frozenset[Permission]
    # Who is at the table, and the next game's rules.
    config: TableConfig
    members: tuple[Member, ...]
    tonight: Tonight
    # The game on show, or else the next one.
    game: Game
    log: tuple[Event | Message, ...]
    # What the rules form offers besides the game's settings.
    options: tuple[Setting, ...]
    animated: bool
    # What the header calls the table.
    label: Text = ""
    # `occasion` names a kind of table for which a game has a screen of its own, such as "puzzles".
    occasion: str = ""
    # Cards show their values, and a wrong try is met gently.
    teaching: bool = False
    # A lesson's or a puzzle's words.
    guide: Text = ""
    # The move that a lesson is waiting for.
    lesson_move: Move | None = None
    # Why the stage is GONE.
    farewell: Text = ""
    play: PlayView | None = None
    shared: SharedView | None = None
    clock: ClockView | None = None
    replay: ReplayView | None = None
    # The next game is of the same kind as the one on show.
    next_is_rematch: bool = False
    night_is_over: bool = False

    @property
    def me(self) -> Member | None:
        for member in self.members:
            if member.own and not member.seat.companion:
                return member
        return None

    @property
    def my_turn(self) -> bool:
        return self.play is not None and self.play.my_turn

    def with_role(self, role: Role) -> list[Member]:
        return [member for member in self.members if member.role == role]
