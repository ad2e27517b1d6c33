"""What every game's table shares: whose turn it is, hints, the log, chat, replays and motion."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.widget import Widget

from rules.game import Move, View
from rules.messages import Message
from rules.seating import Joined, Left
from tui.core.text import listed
from tui.screens.motion import Motion
from tui.screens.phrases import heading, table_talk, verdict_lines
from tui.screens.seated import CHAT, PAUSE_BINDINGS, READ_CHAT, TO_LOBBY, SeatedScreen
from tui.screens.view_parts import clock_of, play_of, position_of, replay_of, room_of
from tui.tables.chair import Chair
from tui.tables.view import Permission, Role, Stage
from tui.widgets.flyer import Flight, Flyer
from tui.widgets.key_bar import KeyBar
from tui.widgets.letters import shortened
from tui.widgets.line import DOT, Line, inked, join, with_chips
from tui.widgets.places import Places, Spot
from tui.widgets.sizes import is_large
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue
from tui.widgets.words import Log

Position = TypeVar("Position", bound=View)

# A game's screen lists its own bindings, and then these. Textual would let its `enter` hide inherited ones.
TABLE_BINDINGS: list[BindingType] = [
    Binding("enter", "go_on", "Go on", priority=True),
    Binding("enter", "finish", "Lobby", priority=True),
    Binding("enter", "scores", "Scoreboard", priority=True),
    Binding("enter", "come_back", "I'm back", priority=True),
    Binding("enter", "pause(False)", "Carry on", priority=True),
    Binding("enter", "sit_down", "Sit down", tooltip="take a free seat, or ask for one"),
    Binding("h", "hint", "Hint", tooltip="suggest a move and say why[; enter then plays it|]"),
    Binding("u", "undo", "Undo", tooltip="take back your last move"),
    CHAT,
    Binding("s", "seats", "Seats", tooltip="come and go, hand a seat to a bot, or call the game off"),
    *PAUSE_BINDINGS,
    READ_CHAT,
    Binding("right,space", "wind(1)", "Step", key_display="←→", tooltip="one move on or back"),
    Binding("left", "wind(-1)", "Step back", show=False),
    Binding("down,pagedown", "wind(10)", "Ten moves", key_display="↑↓", tooltip="ten moves on or back"),
    Binding("up,pageup", "wind(-10)", "Ten back", show=False),
    Binding("home", "wind(-1_000_000_000)", "First", tooltip="the deal"),
    Binding("end", "wind(1_000_000_000)", "Last", tooltip="the last move"),
    Binding("enter,p", "play_on", "Play on", tooltip="play on from here against bots, unrated"),
    Binding("v", "review", "Review", tooltip="the coach's review"),
    Binding("escape", "cancel", "Cancel", tooltip="drop what is picked or hinted"),
    Binding("escape", "back", "Back", tooltip="go back"),
    TO_LOBBY,
]
_RIGHTS = {
    "go_on": Permission.GO_ON,
    "finish": Permission.FINISH,
    "scores": Permission.SEE_SCORES,
    "undo": Permission.UNDO,
    "wind": Permission.SEEK,
}


class TableScreen(SeatedScreen, Generic[Position]):
    """A game gives `compose_table`, `show_position` and `turn_line`, and binds keys to `play('verb')`."""

    DEFAULT_CSS = """
    TableScreen.-narrow Spotlight { display: none; }
    TableScreen.-short Prompt { max-height: 6; }
    TableScreen.-short.-teaching Prompt { max-height: 7; }
    TableScreen.-short.-teaching Places { max-height: 1; }
    """
    # How much of the window's height the players' places may take.
    PLACES_SHARE = 0.2

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.places, self.spotlight, self.event_log, self._flyer = (
            Places(self.PLACES_SHARE),
            Spotlight(),
            Log(),
            Flyer(),
        )
        self.absorbing = Permission.SEEK in self.view.permissions
        self.set_class(self.absorbing, "-replay")
        self.buttons = ("up", "left", "right", "down") if self.absorbing else self.buttons
        self.set_class(self.view.teaching, "-teaching")
        self.set_class(room_of(self.view).is_shared_screen, "-for-all")
        # The move that enter will play, and why.
        self.hinted: Move | None = None
        self._reason = ""
        self._chances: Line = ()
        self.motion = Motion(self)
        self._flight: Flight | None = None
        self._last_moves: dict[int, Line] = {}
        self._seen: object = None
        self._drawn: tuple[object, ...] = (None,)

    # What each game fills in.

    def compose_table(self) -> ComposeResult:
        yield self.event_log
        yield self.prompt

    def spot(self, seat: int) -> Spot:
        """What a player's place shows. A game adds their cards, and its own way of giving the score."""
        place, position = play_of(self.view).seats[seat], self.position
        tag = "out" if place.out else "bot" if place.seat.stand_in else "away" if place.away else ""
        lit, figure = seat == position.to_act or seat in position.winners, str(position.scores[seat])
        last = () if place.out else self._last_moves.get(seat, ())
        return Spot(
            place.seat.name,
            lit,
            seat in play_of(self.view).own_seats,
            tag,
            figure,
            inked(figure, "accent"),
            last_move=last,
        )

    def seats_shown(self) -> list[int]:
        """Those that have a place across the table. One who has left for good has none."""
        view = self.view
        return [at for at, place in enumerate(play_of(view).seats) if not place.out or view.config.has(place.seat)]

    def shouts(self) -> tuple[Shout, ...]:
        """What a large window says in large letters, in an unfinished game."""
        return ()

    def position_changed(self, before: Position) -> None:
        """Called before it is shown."""

    def show_position(self) -> None:
        """Assign the game's own widgets their values."""

    def progress(self) -> tuple[str, str]:
        """For the title bar: how far the game has got, and an aside."""
        return "", ""

    def turn_line(self) -> Line:
        """Whose turn it is in an unfinished game, and what they can do."""
        raise NotImplementedError

    def detail_line(self) -> Line:
        return ()

    def chances_line(self) -> Line:
        """Below a hint: the chances of the best few choices."""
        return ()

    def offers(self, verb: str) -> bool:
        """Whether the key bar should list this move on the player's own turn."""
        return True

    # Keys.

    @property
    def position(self) -> Position:
        return cast(Position, position_of(self.view))

    @property
    def acting(self) -> bool:
        view = self.view
        return view.my_turn and not play_of(view).curtain and not self.kit.game.between_rounds(position_of(view))

    @property
    def step_shown(self) -> int:
        """The step that the key being handled is an answer to. If it came before this one was drawn, an earlier one."""
        return self.view.revision - self.app.key_came_early

    @property
    def later(self) -> bool | None:
        """For `check_action`: None keeps a key in help, for those who play here, while the key bar leaves it out."""
        return None if play_of(self.view).own_seats and self.view.stage == Stage.PLAYING else False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "play":
                return (self.acting and self.offers(str(parameters[0]))) or self.later
            case "play_hint":
                return self.hinted is not None and self.hinted.verb == parameters[0]
            case "hint":
                return Permission.HINT in view.permissions and (self.acting or self.later)
            case "come_back":
                return Permission.PLAY in view.permissions and play_of(view).stood_in_for
            case "review":
                return Permission.SEEK in view.permissions and self.kit.game.judge is not None
            case "play_on":
                return replay_of(view).upcoming is not None and self.app.may_wander
            case "cancel":
                return self.hinted is not None
            case "seats":
                return view.stage == Stage.PLAYING and bool(
                    view.permissions & {Permission.HAND_OVER, Permission.SIT_DOWN}
                )
            case "back":
                return self.chair is not self.app.chair
        return _RIGHTS[action] in view.permissions if action in _RIGHTS else super().check_action(action, parameters)

    def unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "play" and self.acting:
            # The rules say why not.
            self.action_play(str(parameters[0]))

    def play(self, move: Move) -> None:
        self.chair.game.play(move, self.step_shown)

    def action_play(self, verb: str) -> None:
        self.play(Move(verb))

    def action_play_hint(self, verb: str) -> None:
        assert self.hinted
        self.play(self.hinted)

    def action_hint(self) -> None:
        self.hinted, reason = self.chair.game.hint(self.step_shown)
        self._reason = str(reason)
        self._chances = self.chances_line()

    def action_cancel(self) -> None:
        self.hinted = None

    def action_come_back(self) -> None:
        self.chair.game.come_back()

    def action_undo(self) -> None:
        self.chair.game.undo()

    def action_wind(self, by: int) -> None:
        self.chair.game.seek(replay_of(self.chair.view()).moves_made + by)

    def action_go_on(self) -> None:
        self.chair.game.go_on()

    async def action_finish(self) -> None:
        await self.app.action_lobby()

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_scores(self) -> None:
        from tui.screens.scores.result import ResultScreen

        await self.app.push_screen(ResultScreen(self.chair))

    async def action_seats(self) -> None:
        await self.app.push_screen(self.app.people_screen(self.chair))

    async def action_play_on(self) -> None:
        """In the seat to act; or, at a bot's turn, in their own."""
        view, to_act = self.view, self.position.to_act or 0
        seat = None if play_of(view).seats[to_act].seat.bot else to_act
        await self.app.sit(
            await self.app.session.practice.try_again(self.chair.game.whole_game(), replay_of(view).moves_made, seat)
        )

    async def action_review(self) -> None:
        async def see(number: int) -> None:
            self.chair.game.seek(number)
            await self.app.pop_screen()

        if review := self.kit.screens().review:
            await self.app.push_screen(review(self.chair.game.whole_game(), see))

    # Drawing.

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.places
        yield from self.compose_table()
        yield KeyBar()
        yield self._flyer

    def update_view(self) -> None:
        view = self.chair.view()
        if position_of(view) is None:
            return
        before, self.view = self.position, view
        if (seen := (view.revision, play_of(view).own_seats, play_of(view).curtain)) != self._seen:
            self._seen, self.hinted, self._flight = seen, None, None
            self.motion.stop()
            self.position_changed(before)
            if before.to_act is not None and self.position.to_act is None:
                self.start_motion("win", 10)
            self._note_last_moves()
        # A key that only moves a cursor leaves the view as it was.
        if view is not self._drawn[0] or (self.app.size, self.app.look) != self._drawn[1:]:
            self._drawn = view, self.app.size, self.app.look
            self.set_class(bool(room_of(view).chat), "-chatting")
            self.places.value = tuple(map(self.spot, self.seats_shown()))
            self.event_log.value = table_talk(view, self.app.size.height // 2, self.app.look)
        self.spotlight.value = self._spotlight() if room_of(view).is_shared_screen or is_large(self.app.size) else None
        self._flyer.fly(None if self.motion.of() is None else self._flight, self.motion.of() or 0)
        progress, aside = self.progress()
        clock = "" if clock_of(view).seconds_left is None else f"{clock_of(view).seconds_left} s"
        asides = [clock] if self.compact else [aside, self._watching(), clock]
        right = join(
            DOT, [*(inked(text, "dim") for text in asides if text), inked(str(view.label)) if str(view.label) else ()]
        )
        self.title_bar.show(heading(self.kit.game.title, progress), right, seated=bool(play_of(view).own_seats))
        self.prompt.show(*self._prompt_lines(), keep=1)
        self.show_position()

    def _watching(self) -> str:
        watchers = self.view.with_role(Role.WATCHER)
        return (
            "you are watching" if any(each.own for each in watchers) else f"{len(watchers)} watching" * bool(watchers)
        )

    def _prompt_lines(self) -> tuple[Line, ...]:
        view, to_act = self.view, self.position.to_act
        if view.replay and view.replay.upcoming and to_act is not None:
            move, verdict = view.replay.upcoming
            upcoming = inked(f"Next, {self.position.players[to_act]}: ", "strong") + self.kit.move_line(move)
            return upcoming, *(verdict_lines(self.kit, verdict) if verdict else [()])
        if self.hinted:
            how = self.worded(f" · [enter plays it|tap {self.hinted.verb.title()}]", "dim")
            reason = with_chips(self._reason, "good")
            # A phone on its side has no rows to spare.
            roomy = self._chances and (self.app.size.height >= 24 or self.app.size.width >= 80)
            return self._first_line(), *((reason, self._chances + how) if roomy else (reason + how,))
        return self._first_line(), self._aside_line() or self.detail_line()

    def _first_line(self) -> Line:
        view, to_act = self.view, self.position.to_act
        if str(view.guide):
            return with_chips(
                self.app.look.worded(str(view.guide).replace("{point}", self.kit.unit(self.app.look))), "accent"
            )
        if to_act is None:
            names = [self.position.players[seat] for seat in self.position.winners]
            return self.fanfare(
                f"{listed(names)} {'wins' if len(names) == 1 else 'share'} the game!" if names else "The game is over."
            )
        if play_of(view).held_up:
            return inked(str(play_of(view).held_up), "accent")
        if play_of(view).stood_in_for:
            how = "You are sitting out" if view.game.passes_over else "A bot is standing in for you"
            return self.worded(f"{how}. [Press enter|Tap I'm back] to take your seat back.", "warn")
        place = play_of(view).seats[to_act]
        if place.window_too_small and not view.my_turn:
            return inked(f"{place.seat.name}'s window is too small to play in.", "warn")
        if place.asleep:
            return inked(f"{place.seat.name}, it is your turn! Pick up your phone.", "accent")
        if place.away and not place.seat.stand_in:
            then = "They will be passed over soon." if view.game.passes_over else "A bot will stand in soon."
            return inked(f"{place.seat.name} is away. {then}")
        return self.turn_line() + (inked(" Ten seconds left!", "warn") if clock_of(view).hurry else ())

    def _aside_line(self) -> Line:
        view, to_act = self.view, self.position.to_act
        if to_act is None or view.my_turn:
            return ()
        if play_of(view).paused:
            return self.worded(
                "It keeps until another day. [Enter carries on|Or tap Carry on]."
                * (Permission.PAUSE in view.permissions)
            )
        slow = next(
            (each for each in view.members if each.seat.player_id == play_of(view).seats[to_act].seat.player_id), None
        )
        if play_of(view).held_up or (clock_of(view).slow and slow and slow.may_hand_over):
            return (
                self.worded("[Press s|Tap More, then Seats,] to go on without someone.", "dim")
                if Permission.HAND_OVER in view.permissions
                else ()
            )
        dealt_in = (
            any(not play_of(view).seats[seat].out for seat in play_of(view).own_seats) or play_of(view).stood_in_for
        )
        return (
            inked("You are dealt in next round.", "good")
            if Permission.GIVE_UP_SEAT in view.permissions and not dealt_in
            else ()
        )

    def _note_last_moves(self) -> None:
        self._last_moves = {}
        for event in reversed(self.view.log):
            if not isinstance(event, Message | Joined | Left) and event.seat not in self._last_moves:
                if (words := self.kit.last_move(event)) is None:
                    return
                if words:
                    self._last_moves[event.seat] = words

    def _spotlight(self) -> SpotlightValue:
        position = self.position
        if position.to_act is not None:
            return SpotlightValue((Shout("Paused"),) if play_of(self.view).paused else self.shouts())
        names = [self.large_name(seat) for seat in position.winners]
        shouts = (Shout(names[0], weight=2), Shout("wins!", "strong")) if len(names) == 1 else ()
        return SpotlightValue(shouts or (Shout("A tie!" if names else "Game over"),), (), self.motion.of("win") or 0.0)

    def large_name(self, seat: int) -> str:
        return shortened(play_of(self.view).seats[seat].seat.name, self.app.size.width * 2 // 5)

    def fanfare(self, words: str) -> Line:
        spread = 1 if self.compact else 1 + int(3 * (self.motion.of("win") or 0.9))
        return inked("★ " * spread + words + " ★" * spread, "accent")

    def start_motion(self, kind: str, frames: int, flight: Callable[[], Flight] | None = None) -> None:
        """`flight` is asked only if there is motion, and once the table has been laid out."""
        if self.view.animated and self.motion.start(kind, frames):
            self._flight = flight() if flight and self.places.value and self.places.outer_size else None

    def centre_of_place(self, seat: int, otherwise: Widget) -> Offset:
        shown = self.seats_shown()
        if seat in shown and len(shown) == len(self.places.value or ()):
            return self.places.centre_of(shown.index(seat))
        return centre(otherwise)


def centre(widget: Widget) -> Offset:
    return Offset(*map(int, widget.region.center))
