"""Who is at a table. Before a shared game it is the waiting room; at any other time it is opened with s."""

from textual.app import ComposeResult
from textual.containers import Container

from rules.bots import LEVELS
from rules.game import Setting
from rules.messages import msg
from rules.names import name_key
from tui.app.commands import Command, Place, bindings, dial_commands
from tui.app.game_ui import ui_of
from tui.app.screen import cycled
from tui.app.scrolling import ListScreen
from tui.core.refusal import Refused
from tui.people.person import own_name
from tui.screens.seats import presenter
from tui.screens.seats.presenter import is_arranging
from tui.screens.table.seated import (
    CHAT,
    END_AND_CHANGE,
    END_NIGHT,
    NEXT_GAME_COMMANDS,
    PAUSE_COMMANDS,
    READ_CHAT,
    SIT_DOWN,
    TO_LOBBY,
    SeatedScreen,
)
from tui.tables.chair import Chair
from tui.tables.config import HANDS, Seat, TableConfig
from tui.tables.view import Member, Permission, Role, Stage
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.event_log import EventLog
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.sizes import is_narrow
from tui.widgets.spotlight import Spotlight
from tui.words.phrases import by_input, spaced, to_type

# A party's table is empty at first.
_NOBODY = Member(Seat(""))
_SWAP_KEYS = "space,left,right"
_SWAP = msg("let the game go on without this player, or have them back")
_LOCK = msg("keep out anyone who has not been here before, or open up again")
_MUTE = msg("keep the chosen guest out of the chat, or let them speak")
_ADD_PERSON = by_input(keys=msg("seat someone else at this keyboard"), touch=msg("seat someone else on this phone"))


class MemberList(ListScreen, SeatedScreen):
    ROW_KEY = "space"

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        # Whether the one under the cursor has just gone, so that x would hit whoever slid into their place.
        self._chosen_has_gone = False
        self.point_at(self._first_choice())

    def _first_choice(self) -> str:
        """The viewer's own seat; and of several, the one whose turn it is."""
        own = [member.seat.player_id for member in self.view.members if member.own]
        play = self.view.play
        if play and play.position.to_act is not None:
            to_act = play.seats[play.position.to_act].seat.player_id
            if to_act in own:
                return to_act
        return own[0] if own else ""

    @property
    def row_count(self) -> int:
        return len(self.view.members)

    @property
    def chosen(self) -> Member:
        return self.view.members[self.cursor] if self.view.members else _NOBODY

    def point_at(self, player_id: str) -> bool:
        """False if they are not listed. The cursor is then on the first row."""
        listed = [member.seat.player_id for member in self.view.members]
        self.cursor = listed.index(player_id) if player_id in listed else 0
        return player_id in listed

    def move_cursor_to(self, index: int) -> None:
        super().move_cursor_to(index)
        self._chosen_has_gone = False

    def after_own_change(self, cursor: int) -> None:
        """Read the seats again and put the cursor on this row. Nobody has gone from under it unawares."""
        self.view = self.chair.view()
        self.move_cursor_to(cursor)

    def read_state(self) -> None:
        player_id = self.chosen.seat.player_id
        super().read_state()
        if player_id and not self.point_at(player_id):
            self._chosen_has_gone = True

    def check_chosen_is_still_there(self) -> None:
        if self._chosen_has_gone:
            self._chosen_has_gone = False
            raise Refused(msg("that player has gone"))


class SeatsScreen(MemberList):
    DEFAULT_CSS = """
    SeatsScreen {
        #code { height: 5; }
        #summary { height: auto; }
        #room { height: 1fr; layout: horizontal; }
        #room .middle { width: 3fr; height: 100%; }
        EventLog { width: 2fr; margin: 1 0; }
        Prompt { min-height: 2; }

        &.-short #code, &.-narrow.-medium #code { height: 1; }
        &.-wide.-tall #code { height: 22%; }
        &.-narrow {
            #room { layout: vertical; }
            #room .middle { width: 100%; height: 2fr; }
            EventLog { width: 100%; height: 1fr; margin: 0; }
            KeyBar { height: 3; }
        }
        &.-local { #code, EventLog { display: none; } }
        &.-local #summary { margin-top: 1; }
    }
    """
    BINDINGS = bindings(
        SIT_DOWN,
        Command("enter", "done", msg("Done"), help=msg("go back")),
        Command("enter", "start", msg("Start"), help=msg("start the game"), needs=Permission.START),
        Command(
            "enter",
            "ready(True)",
            msg("Ready"),
            help=msg("tell the host that you are ready"),
            needs=Permission.BE_READY,
        ),
        Command("enter", "ready(False)", msg("Not ready"), needs=Permission.BE_READY),
        Command(_SWAP_KEYS, "hand_to_a_bot", msg("Hand to a bot"), help=_SWAP),
        Command(_SWAP_KEYS, "sit_out", msg("Sit out"), help=_SWAP),
        Command(_SWAP_KEYS, "give_back", msg("Give back"), help=_SWAP),
        Command(_SWAP_KEYS, "back_in", msg("Back in"), help=_SWAP),
        Command(
            "space",
            "seat_watcher",
            msg("Give a seat"),
            help=msg("seat a watcher who has asked"),
            needs=Permission.MODERATE,
        ),
        Command("u", "readmit", msg("Let back in"), help=msg("undo a removal")),
        Command("i", "invite", msg("Invite"), help=msg("a message that brings a friend here"), place=Place.LEADING),
        Command("b", "add_bot", msg("Add bot"), help=msg("seat a bot"), needs=Permission.SEAT_BOTS, place=Place.SMALL),
        *NEXT_GAME_COMMANDS,
        Command("l", "next_length", msg("Length"), help=msg("a longer game, or a shorter one"), in_bar=False),
        Command(
            "h", "switch_hands", msg("Hands"), help=msg("open hands, with no curtain, or hidden ones"), in_bar=False
        ),
        CHAT.at(Place.SMALL),
        Command("a", "add_person", msg("Add person"), help=_ADD_PERSON, needs=Permission.SEAT_PEOPLE),
        Command(
            "x,delete,backspace",
            "remove",
            msg("Remove"),
            help=msg("remove the chosen one from the table"),
            needs=Permission.REMOVE,
            place=Place.SMALL,
        ),
        Command(
            "x",
            "leave",
            msg("Leave"),
            help=msg("give up your seat, and go"),
            needs=Permission.GIVE_UP_SEAT,
            place=Place.SMALL,
        ),
        Command("e", "call_off", msg("Call off"), help=msg("end this game with no result"), needs=Permission.CALL_OFF),
        END_AND_CHANGE,
        *dial_commands(msg("change a bot's level, or between games make a person a bot")),
        Command("p", "points", msg("Points"), help=msg("count points")),
        Command("r", "handicap", msg("Handicap"), help=msg("how much this player needs to win; it is remembered")),
        Command("y", "learner", msg("Learner"), help=msg("a young learner does their own sums, in family mode")),
        Command("m", "move_up", msg("Move up"), help=msg("move this seat earlier; the first seat starts")),
        Command("m", "mute(True)", msg("Mute"), help=_MUTE),
        Command("m", "mute(False)", msg("Unmute"), help=_MUTE),
        Command("k", "lock(True)", msg("Lock"), help=_LOCK, needs=Permission.MODERATE),
        Command("k", "lock(False)", msg("Unlock"), help=_LOCK, needs=Permission.MODERATE),
        Command(
            "w",
            "watch",
            msg("Only watch"),
            help=msg("give up your seat, and stay to watch"),
            needs=Permission.GIVE_UP_SEAT,
        ),
        Command("n", "rename", msg("Name"), help=msg("rename this seat")),
        Command("n", "me", msg("Me"), help=msg("your name, and your other devices")),
        Command("t", "tonight", msg("Tonight"), help=msg("the table's tally"), place=Place.CORNER),
        END_NIGHT,
        *PAUSE_COMMANDS,
        READ_CHAT,
        Command("escape", "done", msg("Back"), help=msg("go back")),
        TO_LOBBY,
    )

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Spotlight(id="code")
        yield Paragraph(id="summary")
        with Container(id="room"):
            yield Container(Listing(), classes="middle")
            yield EventLog(id="log")
        yield Prompt()
        yield KeyBar()

    def read_state(self) -> None:
        super().read_state()
        self.topic = ui_of(self.view.config.game)

    def lay_out(self) -> None:
        window = self.app.size
        arranging = is_arranging(self.view)
        self.set_class(self.view.shared is None, "-local")
        self.slots["code"].display = self.view.shared is not None and not self.view.shared.must_stay
        if arranging:
            room = self.room_for_a_list(rows_taken=7)
        elif self.view.shared:
            room = self.room_for_a_list(rows_taken=window.height // 4 + 8, share=1 if is_narrow(window) else 0.6)
        else:
            room = self.room_for_a_list(rows_taken=6)
        self.listing.list_layout = ListLayout(room)

    def present(self) -> Values:
        return presenter.present(self.view, self.cursor, seat_code=self.app.code_to_note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "add_person" and self._is_shared_screen and self.view.config.game.hidden_hands:
            # It must say why not, or the name that follows would be taken for keys.
            return None
        return super().check_action(action, parameters)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        chosen = self.chosen
        arranging = is_arranging(view)
        match action:
            case "done":
                return view.stage != Stage.WAITING or arranging
            case "change_game" | "next_preset" | "end_night" | "tonight" if arranging:
                # The screen below has them.
                return False
            case "next_length":
                return arranging and bool(ui_of(view.config.game).lengths)
            case "switch_hands":
                return arranging and HANDS in view.options
            case "invite":
                return view.shared is not None and not view.shared.must_stay
            case "me":
                return bool(view.shared and view.shared.must_stay and view.me)
            case "add_person" | "add_bot" if arranging and not self.view.config.has_room:
                return None
            case "remove":
                return chosen.may_remove
            case "rename":
                return arranging
            case "move_up":
                return arranging and self.cursor > 0
            case "turn":
                sets_levels = self.may(Permission.SEAT_BOTS) and self.may(Permission.CHANGE_RULES)
                return arranging or (sets_levels and bool(chosen.seat.bot))
            case "points":
                has_a_choice = ui_of(self.view.config.game).penalty and not self.app.look.reader.family
                return bool(has_a_choice and (arranging or self._counter))
            case "handicap":
                return chosen.may_adjust and self.view.config.game.handicap is not None
            case "learner":
                return chosen.may_adjust and not chosen.seat.bot
            # Each pair does the same, under the name that suits the game.
            case "hand_to_a_bot" | "sit_out":
                suits_the_game = view.game.passes_over == (action == "sit_out")
                return suits_the_game and chosen.may_hand_over and not chosen.seat.stand_in
            case "give_back" | "back_in":
                suits_the_game = view.game.passes_over == (action == "back_in")
                return suits_the_game and chosen.may_hand_over and chosen.seat.stand_in
            case "leave":
                return chosen.own
            case "seat_watcher":
                return chosen.asking
            case "readmit":
                return bool(view.with_role(Role.REMOVED))
            case "mute":
                return chosen.may_mute and chosen.muted != parameters[0]
            case "lock":
                return view.shared is not None and view.shared.locked != parameters[0]
        return super().allows(action, parameters)

    async def action_done(self) -> None:
        await self.app.pop_screen()

    def action_next_length(self) -> None:
        config = presenter.next_game(self.view)
        length = config.game.settings[0]
        self.chair.choose(length, cycled(ui_of(config.game).lengths, config.choice(length), 1))

    def action_switch_hands(self) -> None:
        self.chair.choose(HANDS, cycled(HANDS.values, self.view.config.choice(HANDS), 1))

    async def action_rules(self) -> None:
        def choose(setting: Setting, value: str) -> TableConfig:
            self.chair.choose(setting, value)
            return presenter.next_game(self.chair.view())

        await self.app.open("rules", presenter.next_game(self.view), self.view.options, choose)

    async def action_invite(self) -> None:
        await self.app.open("invitation", self.chair)

    async def action_me(self) -> None:
        await self.app.open("me")

    # Adding and removing seats, and changing what each one is.

    @property
    def _counter(self) -> Member | None:
        """Whose choice of points the key changes: the chosen player if it may, and otherwise the viewer."""
        for member in (self.chosen, self.view.me):
            if member and member.own and member.role == Role.PLAYER:
                return member
        return None

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "add_person" and self._is_shared_screen:
            raise Refused(msg("this screen shows no hand, so each player of this game needs a phone"))
        if action in ("add_person", "add_bot"):
            raise self.view.config.no_room
        super().explain_unavailable(action, parameters)

    def _arrange(self, config: TableConfig, *, cursor: int) -> None:
        self.chair.arrange(config.seats)
        self.after_own_change(cursor)

    def _put_in_place_of(self, old: Seat, new: Seat) -> None:
        self._arrange(self.view.config.changing(old.player_id, **new._asdict()), cursor=self.cursor)

    def _point_at_the_new_seat(self) -> None:
        if is_arranging(self.view):
            self.after_own_change(len(self.view.members))

    def action_add_bot(self) -> None:
        self.chair.add_bot()
        self._point_at_the_new_seat()

    @property
    def _is_shared_screen(self) -> bool:
        return self.view.shared is not None and self.view.shared.is_shared_screen

    def _guest_called(self, name: str) -> Seat | None:
        """At a party's own screen, the name of one of tonight's guests must not make a second person."""
        if not self._is_shared_screen:
            return None
        tonights = (*self.view.config.seats, *(tally.seat for tally in self.view.tonight.tallies))
        return next((seat for seat in tonights if seat.is_guest and seat.name_key == name_key(name.strip())), None)

    async def action_add_person(self) -> None:
        def add(name: str) -> None:
            self.chair.add_person(self._guest_called(name) or self.app.session.seat_called(name))
            self._point_at_the_new_seat()

        await self.app.questions.ask(msg("Name"), add)

    async def action_rename(self) -> None:
        seat = self.chosen.seat

        def seat_instead(name: str) -> None:
            session = self.app.session
            person = session.person_in(seat)
            if person and person.name == own_name() and session.household.find(name) is None:
                # They have only been called by their login name, so their record stays theirs.
                session.speak_for(person)
                session.rename(name)
            self._put_in_place_of(seat, seat._replace(name=name) if seat.bot else self.app.session.seat_called(name))

        await self.app.questions.ask(msg("Name"), seat_instead, suggestion=seat.name)

    def action_move_up(self) -> None:
        seats = list(self.view.config.seats)
        seats.insert(self.cursor - 1, seats.pop(self.cursor))
        self._arrange(self.view.config.seating(seats), cursor=self.cursor - 1)

    async def action_remove(self) -> None:
        self.check_chosen_is_still_there()
        member = self.chosen
        is_playing = self.view.stage == Stage.PLAYING and not member.seat.bot
        if (member.own or member.seat.bot) and not is_playing:
            self.chair.remove(member.seat.player_id)
            if is_arranging(self.view):
                self.after_own_change(self.cursor)
        else:
            question = msg("Remove {name} from the table?", name=member.seat.name)
            await self.app.questions.confirm(question, lambda: self._remove_guest(member.seat))

    def _remove_guest(self, seat: Seat) -> None:
        self.chair.remove(seat.player_id)
        undo = by_input(
            keys=msg("Press u to undo that."), lines=to_type(msg("Let back in")), touch=msg("Let back in undoes that.")
        )
        self.app.notice.tell(
            spaced(msg("{name} is out.", name=seat.name), undo if self.view.shared and not seat.companion else "")
        )

    def action_turn(self, step: int) -> None:
        seat = self.chosen.seat
        if is_arranging(self.view):
            level = cycled((None, *LEVELS), seat.bot, step)
            bot = seat._replace(bot=level, person=None, learner=False)
            self._put_in_place_of(seat, bot if level else self.app.session.seat_called(seat.name))
        else:
            self.chair.set_level(seat.player_id, cycled(LEVELS, seat.bot or "", step))

    def action_points(self) -> None:
        if is_arranging(self.view):
            seat = self.chosen.seat
            self._arrange(self.view.config.changing(seat.player_id, points=not seat.points), cursor=self.cursor)
        elif self._counter:
            seat = self._counter.seat
            self.chair.count_points(seat.player_id, points=not seat.points)

    def action_handicap(self) -> None:
        seat = self.chosen.seat
        config = self.view.config
        handicap = config.turning_handicap(seat)
        self.chair.set_handicap(seat.player_id, handicap)
        goal = ui_of(config.game).handicap(config.handicap_of(seat._replace(handicap=handicap)))
        if self.view.stage == Stage.PLAYING:
            self.app.notice.tell(msg("{name} needs {goal} to win, from the next game.", name=seat.name, goal=goal))
        else:
            self.app.notice.tell(msg("{name} needs {goal} to win.", name=seat.name, goal=goal))

    def action_learner(self) -> None:
        seat = self.chosen.seat
        self.chair.mark_learner(seat.player_id, learner=not seat.learner)
        if seat.learner:
            self.app.notice.tell(msg("{name} is no longer a learner.", name=seat.name))
        elif not is_arranging(self.view):
            self.app.notice.tell(msg("{name} is a learner.", name=seat.name))

    # Stepping out and back in, leaving, and what the host decides.

    def action_hand_to_a_bot(self) -> None:
        self.chair.hand_over(self.chosen.seat.player_id, stand_in=True)

    def action_give_back(self) -> None:
        self.chair.hand_over(self.chosen.seat.player_id, stand_in=False)

    action_sit_out = action_hand_to_a_bot
    action_back_in = action_give_back

    async def action_leave(self) -> None:
        async def leave() -> None:
            self.chair.give_up()
            await self.app.navigator.go_to_lobby()

        self.check_chosen_is_still_there()
        await self.app.questions.confirm(msg("Give up your seat, and leave the table?"), leave)

    async def action_watch(self) -> None:
        if self.view.stage == Stage.PLAYING:
            await self.app.questions.confirm(msg("Give up your seat in this game, and only watch?"), self.chair.give_up)
        else:
            # Sitting down again undoes it.
            self.chair.give_up()

    async def action_call_off(self) -> None:
        game_number = self.view.game_number
        await self.app.questions.confirm(
            msg("Call this game off, with no result?"), lambda: self.chair.call_off(game_number)
        )

    def action_seat_watcher(self) -> None:
        self.chair.seat_watcher(self.chosen.seat.player_id)

    def action_readmit(self) -> None:
        """The chosen one, or else whoever was removed last."""
        member = self.chosen if self.chosen.role == Role.REMOVED else self.view.with_role(Role.REMOVED)[-1]
        self.chair.readmit(member.seat.player_id)
        self.app.notice.tell(msg("{name} may come back.", name=member.seat.name))

    def action_mute(self, muted: bool) -> None:
        self.chair.mute(self.chosen.seat.player_id, muted=muted)

    def action_lock(self, locked: bool) -> None:
        self.chair.lock(locked=locked)
