"""What both games' tables share: whose turn it is, hints, the log, chat, replays and motion."""

from functools import partial
from itertools import islice
from typing import Any

from textual.geometry import Size

from rules.game import Event, IllegalMove, Move
from rules.review import verdict
from tui.room import limits
from tui.room.clock import Timer
from tui.room.match import Match
from tui.room.prefs import HINTS
from tui.room.shared import SharedTable
from tui.room.study import LessonTable, PracticeTable, ReplayTable
from tui.room.table import Table
from tui.screens.page import Key, Navigator, Page
from tui.screens.review import ReviewPage, verdict_line
from tui.screens.seats import StandInPage
from tui.screens.telling import DOT, log_line, move_line
from tui.text import listed, sentence
from tui.widgets.line import Line, join, say, with_chips
from tui.widgets.panel import Panel
from tui.widgets.sheet import Sheet
from tui.widgets.words import Log

_FRAME_SECONDS = 0.06


def log_lines(table: Table, count: int, page: Page) -> tuple[Line, ...]:
    seats = table.match.seats if table.match else []
    entries = reversed(list(islice(reversed(table.log), count)))
    return tuple(
        log_line(entry, seats[entry.seat] if isinstance(entry, Event) else None, page.nav.look) for entry in entries
    )


def chat_key(page: Page, table: Table) -> list[Key]:
    guest = page.visit.guest
    if not (guest and isinstance(table, SharedTable)):
        return []
    ask = partial(page.ask, "Say", lambda text: table.say(page.visit.name, text, guest.chat), limits.CHAT_LENGTH)
    return [Key("c /", "Chat", ask, "say something to the table")]


class TablePage(Page):
    LARGEST = Size(320, 96)

    def __init__(self, nav: Navigator, table: Table) -> None:
        super().__init__(nav)
        self.table = table
        self.topic = table.plan.game.key
        self.seat_list, self.event_log = Sheet(), Log()
        # The step that is on show. A key is an answer to that one, and to no later one.
        self.step = -1
        self.held: list[int] = []
        # The move that enter will play, and why.
        self.hinted: Move | None = None
        self.reason = ""
        # The frames of a motion that are still to show, each as how far it has got.
        self.motion: list[float] = []
        self._motion_timer: Timer | None = None
        self._note: Line = ()

    # What each game fills in.

    def game_keys(self) -> list[Key]:
        raise NotImplementedError

    def moved(self) -> None:
        """The position, or the seats that this visitor holds, changed."""
        raise NotImplementedError

    def prompt(self) -> Line:
        """Whose turn it is, and what they can do."""
        raise NotImplementedError

    def detail(self) -> Line:
        return ()

    def set_up(self, move: Move) -> None:
        """Make a hinted move ready for enter."""

    # What they share.

    @property
    def match(self) -> Match:
        assert self.table.match
        return self.table.match

    @property
    def lesson_over(self) -> bool:
        return isinstance(self.table, LessonTable) and self.table.expected is None

    @property
    def my_turn(self) -> bool:
        return self.match.state.to_act in self.held and not self.lesson_over

    def message_rows(self, spare: int) -> int:
        """A lesson's words and a refusal must both fit."""
        return 3 + spare // 8 + 2 * (self.compact and isinstance(self.table, LessonTable))

    def panels(self) -> list[Panel[Any]]:
        return [self.seat_list, self.event_log]

    def catch_up(self) -> None:
        held = self.table.held_by(self.visit.who)
        if (self.table.step, held) != (self.step, self.held):
            self.step, self.held = self.table.step, held
            self.hinted, self.reason, self.motion = None, "", []
            if not self.entry:
                self.notice = ()
            self._note = self._replay_note()
            self.moved()

    def press(self, name: str, character: str | None) -> None:
        self.motion = []
        # A key that was pressed before the latest move showed must not answer it.
        stale = self.table.step != self.step and name == "enter"
        if not stale:
            super().press(name, character)

    def play(self, move: Move) -> None:
        to_act = self.match.state.to_act
        seat = to_act if to_act is not None and (to_act in self.held or not self.held) else self.held[0]
        self._come_back()
        try:
            self.table.submit(seat, move, self.step)
        finally:
            # Before a refusal is told, or the new position would wipe it.
            self.catch_up()

    def _come_back(self) -> None:
        for seat in self.held:
            self.table.hand_over(seat, False)

    def hint(self) -> None:
        assert self.match.state.to_act is not None
        self._come_back()
        self.hinted, self.reason = self.table.hint(self.match.state.to_act)
        self.set_up(self.hinted)

    def hint_key(self, active: bool) -> Key:
        allowed = self.table.plan.option(HINTS) == "on"
        return Key("h", "Hint", self.hint, "suggest a move and say why; enter then plays it", active, allowed)

    def refused(self, refusal: ValueError) -> None:
        if isinstance(refusal, IllegalMove):
            self.notice = with_chips(sentence(str(refusal)), "warn")
        else:
            super().refused(refusal)

    def keys(self) -> list[Key]:
        table = self.table
        if isinstance(table, ReplayTable):
            return self._replay_keys(table)
        keys = []
        if isinstance(table, LessonTable):
            does, action = ("Lobby", self.nav.to_lobby) if table.last_chapter else ("Go on", table.turn_page)
            keys.append(Key("enter", does, action, active=self.lesson_over))
        elif self.match.finished:
            keys.append(Key("enter", "Scoreboard", self.nav.show_scores))
        elif any(self.match.seats[seat].stand_in for seat in self.held):
            keys.append(Key("enter", "I'm back", self._come_back))
        keys += self.game_keys()
        if isinstance(table, PracticeTable):
            keys.append(Key("u", "Undo", table.undo, "take back your last move", bool(table.undoable)))
        keys += chat_key(self, table)
        seats = partial(self._show_seats, table)
        playing = not (self.match.finished or isinstance(table, LessonTable)) and (bool(self.held) or not table.served)
        return [*keys, Key("s", "Seats", seats, "hand a seat to a bot, or take it back", playing)]

    def _show_seats(self, table: Table) -> None:
        self.nav.show(StandInPage(self.nav, table))

    def way_out(self) -> Key:
        if isinstance(self.table, ReplayTable):
            return super().way_out()
        return Key(
            "escape",
            "Lobby",
            self.nav.to_lobby,
            "drop what is picked; or leave for the lobby, keeping your seat",
        )

    def _replay_keys(self, table: ReplayTable) -> list[Key]:
        def wind(by: int) -> Any:
            return lambda: table.wind(table.at + by)

        total = len(table.whole.moves)
        return [
            Key("right space", "Step", wind(1), "one move on or back", shown="←→"),
            Key("left", "", wind(-1), in_bar=False),
            Key("down pagedown", "Ten moves", wind(10), "ten moves on or back", shown="↑↓"),
            Key("up pageup", "", wind(-10), in_bar=False),
            Key("home", "First", wind(-total), "the deal"),
            Key("end", "Last", wind(total), "the last move"),
            Key(
                "v",
                "Review",
                lambda: self.nav.show(ReviewPage(self.nav, table.whole, table)),
                "the coach's review",
            ),
        ]

    def _replay_note(self) -> Line:
        table = self.table
        if not isinstance(table, ReplayTable) or table.at == len(table.whole.moves):
            return ()
        return verdict_line(verdict(self.match.state, table.whole.moves[table.at], table.at))

    def animate_for(self, frames: int) -> None:
        """Start a brief motion. The position is already in force, so no key waits for it."""
        if self.visit.pref("pace") == "instant" or self.table.pace == "instant":
            return
        guest = self.visit.guest
        if guest and not guest.hall.motions.take(self.visit.clock.now()):
            return
        # Half as many frames cross a network.
        frames = (frames + 1) // 2 if self.table.served else frames
        self.motion = [(frame + 1) / (frames + 1) for frame in range(frames)]
        if self._motion_timer:
            self._motion_timer.cancel()
        self._motion_timer = self.visit.clock.later(_FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        if self.motion:
            del self.motion[0]
            self._motion_timer = self.visit.clock.later(_FRAME_SECONDS, self._next_frame)
            self.nav.wake()

    def fill_shared(self, progress: str, aside: str = "") -> None:
        table = self.table
        title = say(self.match.game.title, "accent") + DOT + say(progress)
        self.head(
            title,
            join(DOT, (say(aside, "dim") if aside and not self.compact else (), self._place())),
            seated=table.served and bool(self.held),
        )
        self.event_log.value = log_lines(table, self.event_log.area.height, self)
        news = self.notice or (self.reason and say(self.reason, "good") + say(" · enter plays it", "dim"))
        if isinstance(table, ReplayTable) and table.at < len(table.whole.moves):
            name = self.match.seats[self.match.state.to_act or 0].name
            self.message.value = (
                say(f"Next, {name}: ", "strong") + move_line(table.whole.moves[table.at]),
                self._note,
            )
        elif isinstance(table, LessonTable):
            self.message.value = (
                say(table.guide.replace("{point}", self.nav.look.unit()), "accent"),
                news or self.detail(),
            )
        else:
            self.message.value = (self._urgent() or self.prompt(), news or self.detail())

    def _place(self) -> Line:
        table = self.table
        if isinstance(table, SharedTable):
            watching = f"{table.watchers} watching" if self.held else "you are watching"
            parts = (say(watching, "dim") if table.watchers else (), say(f"table {table.code}"))
            return join(DOT, parts[1:] if self.compact else parts)
        if isinstance(table, ReplayTable):
            return say(f"move {table.at} of {len(table.whole.moves)}")
        return say("lesson" if isinstance(table, LessonTable) else "practice") if table.store is None else ()

    def _urgent(self) -> Line:
        table, to_act = self.table, self.match.state.to_act
        if to_act is None or not isinstance(table, SharedTable):
            return ()
        if any(self.match.seats[seat].stand_in for seat in self.held):
            return say("A bot is standing in for you. Press enter to take your seat back.", "warn")
        seat = self.match.seats[to_act]
        if not (seat.bot or seat.stand_in or table.is_here(seat.key)):
            return say(
                f"{seat.name} is away. " + ("The table rests." if table.resting else "A bot will stand in soon.")
            )
        return self.prompt() + say(" Ten seconds left!", "warn") if table.hurry else ()

    def name_cell(self, at: int, active: bool) -> Line:
        seat, table = self.match.seats[at], self.table
        away = isinstance(table, SharedTable) and not (seat.bot or table.is_here(seat.key))
        tag = "(bot)" if seat.stand_in else "(away)" if away else ""
        name = say(seat.name, "accent" if active else "strong" if at in self.held else "text")
        # The tag comes first, so that a long name cannot push it out of sight.
        return say("▸ " if active else "  ", "accent") + join(say(" "), (say(tag, "warn") if tag else (), name))

    def result_line(self) -> Line:
        names = [self.match.seats[seat].name for seat in self.match.state.winners]
        words = f"{listed(names)} {'wins' if len(names) == 1 else 'share'} the game!" if names else "The game is over."
        return self.fanfare(words)

    def fanfare(self, words: str) -> Line:
        spread = 3 - min(2, len(self.motion))
        return say("★ " * spread + words + " ★" * spread, "accent")
