"""Who is at the table. Before a game it is the waiting room; at any other time it is opened with s."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.bots import LEVELS
from tui.core.refusal import Refused
from tui.screens.forms import SEAT_CHOICES, dial, dial_bindings, turned
from tui.screens.kit import KITS
from tui.screens.phrases import heading, seat_kind, seat_tags, table_talk
from tui.screens.seated import CHAT, NEXT_GAME_BINDINGS, PAUSE_BINDINGS, READ_CHAT, TO_LOBBY, SeatedScreen
from tui.screens.view_parts import play_of, room_of
from tui.tables.chair import Chair
from tui.tables.config import CLOCK, HINTS, LISTED, Seat
from tui.tables.view import Member, Permission, Role, Stage
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.listing import Columns, Listing
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue
from tui.widgets.words import Log, Words

_SWAP = "let the game go on without this player, or have them back"
_LOCK = "keep out anyone who has not been here before, or open up again"
_MUTE = "keep the chosen guest out of the chat, or let them speak"
# A party's table is empty at first.
_NOBODY = Member(Seat(""))
_RIGHTS = {
    "add_person": Permission.SEAT_PEOPLE,
    "add_bot": Permission.SEAT_BOTS,
    "watch": Permission.GIVE_UP_SEAT,
    "call_off": Permission.CALL_OFF,
}


class PeopleScreen(SeatedScreen):
    DEFAULT_CSS = """
    PeopleScreen {
        #code { height: 5; }
        #summary { height: auto; }
        #room { height: 1fr; layout: horizontal; }
        #room .middle { width: 3fr; height: 100%; }
        Log { width: 2fr; margin: 1 0; }
        Prompt { min-height: 2; }

        &.-short #code, &.-narrow.-medium #code { height: 1; }
        &.-wide.-tall #code { height: 22%; }
        &.-narrow {
            #room { layout: vertical; }
            #room .middle { width: 100%; height: 2fr; }
            Log { width: 100%; height: 1fr; margin: 0; }
        }
        &.-at-home { #code, Log { display: none; } }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "sit_down", "Sit down", tooltip="take a free seat, or ask for one"),
        Binding("enter", "done", "Done", tooltip="go back"),
        Binding("enter", "start", "Start", tooltip="start the game"),
        Binding("enter", "ready(True)", "Ready", tooltip="tell the host that you are ready"),
        Binding("enter", "ready(False)", "Not ready"),
        Binding("space,left,right", "hand_over(True, False)", "Hand to a bot", tooltip=_SWAP),
        Binding("space,left,right", "hand_over(True, True)", "Sit out", tooltip=_SWAP),
        Binding("space,left,right", "hand_over(False, False)", "Give back", tooltip=_SWAP),
        Binding("space,left,right", "hand_over(False, True)", "Back in", tooltip=_SWAP),
        Binding("space", "seat_watcher", "Give a seat", tooltip="seat a watcher who has asked"),
        Binding("u", "readmit", "Let back in", tooltip="undo a removal"),
        Binding("b", "add_bot", "Add bot", tooltip="seat a bot"),
        Binding("a", "add_person", "Add person", tooltip="seat someone else [at this keyboard|on this phone]"),
        Binding("x", "remove", "Remove", tooltip="remove the chosen one from the table"),
        Binding("x", "leave", "Leave", tooltip="give up your seat, and go"),
        *NEXT_GAME_BINDINGS,
        Binding("e", "call_off", "Call off", tooltip="end this game with no result"),
        CHAT,
        *dial_bindings("change a bot's level"),
        Binding("p", "points", "Points", tooltip="count points"),
        *SEAT_CHOICES,
        Binding("m", "mute(True)", "Mute", tooltip=_MUTE),
        Binding("m", "mute(False)", "Unmute", tooltip=_MUTE),
        Binding("k", "lock(True)", "Lock", tooltip=_LOCK),
        Binding("k", "lock(False)", "Unlock", tooltip=_LOCK),
        Binding("w", "watch", "Only watch", tooltip="give up your seat, and stay to watch"),
        Binding("n", "me", "Me", tooltip="your name, and your other devices"),
        Binding("t", "tonight", "Tonight", tooltip="the table's tally"),
        *PAUSE_BINDINGS,
        READ_CHAT,
        Binding("escape", "done()", "Back", tooltip="go back"),
        TO_LOBBY,
    ]
    buttons = ("b", "o", "x", "c")

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._summary, self._list, self._log = (
            Words(id="summary"),
            Listing(Columns(optional=(2,), large=(0,)), second_click="space"),
            Log(),
        )
        self._code = Spotlight(id="code")
        # Whether the one under the cursor has just gone, so that x would hit whoever slid into their place.
        self._slipped = False

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._code
        yield self._summary
        yield Container(Container(self._list, classes="middle"), self._log, id="room")
        yield self.prompt
        yield KeyBar()

    def on_mount(self) -> None:
        self.update_view()
        view = self.view
        to_act = view.play.position.to_act if view.play else None
        own = [person.seat.player_id for person in view.members if person.own]
        playing = play_of(view).seats[to_act].seat.player_id if to_act is not None else None
        self._point_at(playing if playing in own else next(iter(own), None))

    def _point_at(self, player_id: str | None) -> bool:
        listed = [person.seat.player_id for person in self.view.members]
        self._list.index = listed.index(player_id) if player_id in listed else 0
        return player_id in listed

    @property
    def _chosen(self) -> Member:
        return self.view.members[self._list.index] if self.view.members else _NOBODY

    @property
    def _counter(self) -> Member | None:
        """Whose choice of points the key changes: the chosen player if it may, and otherwise the viewer."""
        return next(
            (each for each in (self._chosen, self.view.me) if each and each.own and each.role == Role.PLAYER), None
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, chosen = self.view, self._chosen
        match action:
            case "done":
                return view.stage != Stage.WAITING
            case "hand_over":
                return chosen.may_hand_over and parameters == (not chosen.seat.stand_in, view.game.passes_over)
            case "seat_watcher":
                return Permission.MODERATE in view.permissions and chosen.asking
            case "me":
                return room_of(view).must_stay and view.me is not None
            case "readmit":
                return bool(view.with_role(Role.REMOVED))
            case "remove":
                return Permission.REMOVE in view.permissions and chosen.may_remove
            case "leave":
                return Permission.GIVE_UP_SEAT in view.permissions and chosen.own
            case "turn":
                return {Permission.SEAT_BOTS, Permission.CHANGE_RULES} <= view.permissions and bool(chosen.seat.bot)
            case "points":
                return self._counter is not None and self.kit.offers_points(self.app.look)
            case "handicap":
                return chosen.may_adjust and view.config.game.handicap is not None
            case "learner":
                return chosen.may_adjust and not chosen.seat.bot
            case "mute":
                return chosen.may_mute and chosen.muted != parameters[0]
            case "lock":
                return Permission.MODERATE in view.permissions and room_of(view).locked != parameters[0]
        return _RIGHTS[action] in view.permissions if action in _RIGHTS else super().check_action(action, parameters)

    def _check_cursor(self) -> None:
        slipped, self._slipped = self._slipped, False
        if slipped:
            raise Refused("that player has gone")

    async def action_done(self) -> None:
        await self.app.pop_screen()

    def action_hand_over(self, stand_in: bool, passed_over: bool) -> None:
        self.chair.seats.hand_over(self._chosen.seat.player_id, stand_in=stand_in)

    def action_seat_watcher(self) -> None:
        self.chair.room.seat_watcher(self._chosen.seat.player_id)

    def action_add_bot(self) -> None:
        self.chair.seats.add_bot()

    async def action_add_person(self) -> None:
        await self.app.ask(
            "Name", lambda name: self.chair.seats.add_person(self.app.session.notes.as_known(Seat(name.strip())))
        )

    async def action_remove(self) -> None:
        self._check_cursor()
        person = self._chosen
        if person.own or person.seat.bot:
            self.chair.seats.remove(person.seat.player_id)
        else:
            await self.app.confirm(f"Remove {person.seat.name} from the table?", partial(self._remove_guest, person))

    def _remove_guest(self, person: Member) -> None:
        self.chair.seats.remove(person.seat.player_id)
        self.notify(
            f"{person.seat.name} is out."
            + self.app.look.worded(" [Press u to undo|Let back in undoes] that.") * (not person.seat.companion)
        )

    def action_readmit(self) -> None:
        person = self._chosen if self._chosen.role == Role.REMOVED else self.view.with_role(Role.REMOVED)[-1]
        self.chair.room.readmit(person.seat.player_id)
        self.notify(f"{person.seat.name} may come back.")

    async def action_leave(self) -> None:
        self._check_cursor()
        self.chair.seats.give_up()
        await self.app.action_lobby()

    def action_watch(self) -> None:
        self.chair.seats.give_up()

    def action_turn(self, by: int) -> None:
        seat = self._chosen.seat
        self.chair.seats.set_level(seat.player_id, turned(LEVELS, seat.bot or "", by))

    def action_points(self) -> None:
        assert self._counter
        seat = self._counter.seat
        self.chair.seats.count_points(seat.player_id, points=not seat.points)

    def action_handicap(self) -> None:
        seat, config = self._chosen.seat, self.view.config
        self.chair.seats.set_handicap(seat.player_id, handicap := config.turning_handicap(seat))
        assert config.game.handicap
        needs = f"{config.handicap_of(seat._replace(handicap=handicap))} {config.game.handicap.key}"
        self.notify(f"{seat.name} needs {needs} to win{', from the next game' * (self.view.stage == Stage.PLAYING)}.")

    def action_learner(self) -> None:
        seat = self._chosen.seat
        self.chair.seats.mark_learner(seat.player_id, learner=not seat.learner)
        self.notify(f"{seat.name} is {'no longer ' * seat.learner}a learner.")

    def action_mute(self, muted: bool) -> None:
        self.chair.room.mute(self._chosen.seat.player_id, muted=muted)

    def action_lock(self, locked: bool) -> None:
        self.chair.room.lock(locked=locked)

    async def action_call_off(self) -> None:
        await self.app.confirm(
            "Call this game off, with no result?", partial(self.chair.game.call_off, self.view.game_number)
        )

    async def action_me(self) -> None:
        from tui.screens.me import MeScreen

        await self.app.push_screen(MeScreen())

    async def action_tonight(self) -> None:
        from tui.screens.scores.tonight import TonightScreen

        await self.app.push_screen(TonightScreen(self.chair))

    def update_view(self) -> None:
        chosen, self.view = self._chosen.seat.player_id, self.chair.view()
        view, config = self.view, self.view.config
        self.topic = self.kit = KITS[config.game.key]
        taken = f"{len(config.seats)} of {config.capacity[-1]} seats"
        title = (
            heading(config.game.title, str(view.label)) if room_of(view).code else heading("Seats", config.game.title)
        )
        self.title_bar.show(title, inked(taken, "dim"), seated=Permission.GIVE_UP_SEAT in view.permissions)
        self.set_class(not room_of(view).code, "-at-home")
        self._list.room = self.room(self.app.size.height // 4 + 8 if room_of(view).code else 6, self._show_invitation())
        self._list.show([self._row(person) for person in view.members])
        self._list.display = bool(view.members)
        self._slipped = (bool(chosen) and not self._point_at(chosen)) or (self._slipped and not self._list.index)
        self._log.value = table_talk(view, self.app.size.height, self.app.look, moves=False)
        self.prompt.show(self._next_step())

    def _show_invitation(self) -> float:
        """Gives the share of the window's width that is left for the list."""
        view = self.view
        self._summary.value = (
            *(inked(line, "strong") for line in room_of(view).invitation.splitlines()),
            self._rules_line(),
        )
        words = "Join with the code " if self.compact else "Friends join with the code "
        self._code.value = SpotlightValue(
            (Shout(room_of(view).code),), inked(words) + inked(f" {room_of(view).code} ", "chosen")
        )
        return 0.6 if room_of(view).code and self.app.size.width >= 80 else 1

    def _rules_line(self) -> Line:
        view, config = self.view, self.view.config
        extras = (
            ["no clock" if config.choice(CLOCK) == "off" else f"{config.choice(CLOCK)} s a move"]
            if room_of(view).code
            else []
        )
        extras += ["no hints"] * (config.choice(HINTS) == "off") + ["unlisted"] * (config.choice(LISTED) == "off")
        return inked(" · ".join(self.kit.summary(config) + extras + ["locked"] * room_of(view).locked), "dim")

    def _state(self, person: Member) -> Line:
        seat, view = person.seat, self.view
        if seat.bot:
            return (
                dial(seat_kind(seat), 10)
                if Permission.CHANGE_RULES in view.permissions
                else inked(seat_kind(seat), "dim")
            )
        if person.role != Role.PLAYER:
            state = "removed" if person.role == Role.REMOVED else "asks for a seat" if person.asking else "watching"
            return inked(state, "warn" if person.asking else "dim")
        if seat.stand_in:
            return inked("sits out" if view.game.passes_over else "a bot stands in", "warn")
        if person.away or person.ready:
            return inked("away", "warn") if person.away else inked("✓ ready", "good")
        waiting = view.stage == Stage.PLAYING and all(
            place.out or place.seat.player_id != seat.player_id for place in play_of(view).seats
        )
        return inked("in next round" if waiting else "here", "dim")

    def _row(self, person: Member) -> Row:
        seat = person.seat
        points = seat.points and self.kit.offers_points(self.app.look)
        tags = (
            ["host"] * person.hosts + ["muted"] * person.muted + ["points"] * points + seat_tags(self.view.config, seat)
        )
        return inked(seat.name, "strong" if person.own else "text"), self._state(person), inked(", ".join(tags), "dim")

    def _next_step(self) -> Line:
        view = self.view
        if view.stage != Stage.WAITING:
            if view.my_turn and room_of(view).code:
                return inked("It is your turn.", "warn")
            return inked(str(play_of(view).held_up or "People can come and go at any time."))
        if Permission.SEAT_BOTS not in view.permissions:
            host = next((person.seat.name for person in view.members if person.hosts), "the host")
            return self.worded(
                f"Waiting for {host} to start."
                + " Or [press enter to start now|tap Start]." * (Permission.START in view.permissions)
            )
        if len(view.config.seats) < view.config.capacity[0]:
            return self.worded("Waiting for players. [Press b to add a bot|Or tap Add bot].", "strong")
        return self.worded("[Press enter to start|Tap Start] when everyone is here.", "strong")
