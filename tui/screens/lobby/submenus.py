"""The menus that the lobby opens: With friends, With a child, and Learn."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import BACK, Command, bindings
from tui.app.game_ui import every_ui
from tui.app.screen import cycled
from tui.core.refusal import Refused
from tui.screens.lobby import presenter
from tui.screens.lobby.menu import JOIN, LESSON, NEW_TABLE, OPEN, PRACTISE, PUZZLES, SUMS, MenuScreen
from tui.screens.lobby.presenter import who_can_connect
from tui.screens.seats.presenter import next_game
from tui.screens.seats.screen import SeatsScreen
from tui.session.lobby import Gathering
from tui.tables.config import HANDS, Seat, against_a_bot
from tui.values import Choice, Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.hand import Hand
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt

# The key under which the choice of open or hidden hands is remembered.
_HANDS = "hands-with-a-child"


class Submenu(MenuScreen):
    DEFAULT_CSS = """
    Submenu {
        Hand { height: 1fr; max-height: 40%; }
        Menu { height: 1fr; }
        Prompt { min-height: 3; }
        &.-short Hand { max-height: 5; }
    }
    """
    BINDINGS = bindings(OPEN, BACK)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Hand(id="ornament")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    def start_hosting(self, gathering: Gathering, far_end: str = "") -> None:
        """The app makes way for whatever lets the others connect."""
        hosting = self.app.session.hosting
        assert hosting
        self.next_game.remember()
        hosting.wish = (gathering, self.next_game.ui.game)
        hosting.far_end = far_end
        self.app.leave()

    async def ask_to_host(self, gathering: Gathering) -> None:
        assert self.app.session.hosting
        question = who_can_connect(gathering, is_private=self.app.session.hosting.is_private)
        await self.app.questions.confirm(question, lambda: self.start_hosting(gathering))


class FriendsSeatsScreen(SeatsScreen):
    """The lobby's seats, from which enter starts the game."""

    BINDINGS = bindings(Command("enter", "play", msg("Start"), help=msg("start the game")))

    async def action_play(self) -> None:
        session = self.app.session
        session.preferences.remember("game", self.view.config.game.key)
        await self.app.navigator.sit(session.lobby.play(next_game(self.view)))


class FriendsScreen(Submenu):
    BINDINGS = bindings(NEW_TABLE, JOIN)

    @property
    def choices(self) -> list[Choice]:
        return presenter.with_friends(self.lobby.offers)

    def present(self) -> Values:
        return presenter.present_menu(msg("With friends"), self.next_game.ui, self.choices, self.cursor)

    async def action_at_this_keyboard(self) -> None:
        people = tuple(seat for seat in self.next_game.kept.seats if not seat.bot)
        if len(people) > 1:
            await self._show_seats()
            return

        async def seat_friend(name: str) -> None:
            self.next_game.seat((*people, self.app.session.seat_called(name)))
            await self._show_seats()

        await self.app.questions.ask(msg("Your friend's name"), seat_friend)

    async def _show_seats(self) -> None:
        if question := self.app.questions.being_typed:
            await question.close()
        chair = self.lobby.edit_seats(self.next_game.ui.game)
        chair.arrive()
        await self.app.push_screen(FriendsSeatsScreen(chair))

    async def action_host(self, name: str) -> None:
        await self.ask_to_host(Gathering[name])

    async def action_far_away(self) -> None:
        await self.app.open("far away", self.next_game.ui)


class FarAwayScreen(Submenu):
    def _last_used(self, gathering: Gathering) -> str:
        return str(self.app.session.preferences.recall(gathering.name) or "")

    @property
    def choices(self) -> list[Choice]:
        return presenter.far_away(relay=self._last_used(Gathering.RELAY), address=self._last_used(Gathering.ADDRESS))

    def present(self) -> Values:
        return presenter.present_menu(msg("Far away"), self.next_game.ui, self.choices, self.cursor)

    async def action_host(self, name: str) -> None:
        gathering = Gathering[name]
        asks = msg("Relay, such as you@example.org") if gathering == Gathering.RELAY else msg("Your address")

        def start(far_end: str) -> None:
            if not far_end.strip():
                raise Refused(msg("type it, or go back"))
            self.app.session.preferences.remember(gathering.name, far_end.strip())
            self.start_hosting(gathering, far_end.strip())

        await self.app.questions.ask(asks, start, limit=260, suggestion=self._last_used(gathering))


class ChildScreen(Submenu):
    DEFAULT_CSS = "ChildScreen Hand { max-height: 30%; } ChildScreen Menu { min-height: 6; }"
    BINDINGS = bindings(
        SUMS,
        Command("o", "switch_hands", msg("Hands"), help=msg("play together with open hands, or hidden ones")),
    )

    def __init__(self) -> None:
        super().__init__(next(ui for ui in every_ui() if ui.childs_handicap))
        self._household = self.app.session.household

    async def ask_first_question(self) -> None:
        """It is asked only the first time."""
        if not self._household.chosen:
            await self.action_name_child()

    def _choose_by_name(self, name: str) -> None:
        self._household.choose(self._household.child_called(name))

    @property
    def _hands(self) -> str:
        return "hidden" if self.app.session.preferences.recall(_HANDS) == "hidden" else "open"

    @property
    def choices(self) -> list[Choice]:
        session = self.app.session
        child = self._household.chosen
        return presenter.with_a_child(
            self.next_game.ui,
            child.name if child else "",
            open_hands=self._hands == "open",
            can_host=session.hosting is not None,
        )

    def read_state(self) -> None:
        self.app.session.speak_for(None)
        self.move_cursor_to(self.cursor)

    def present(self) -> Values:
        return presenter.present_menu(msg("With a child"), self.next_game.ui, self.choices, self.cursor)

    def action_switch_hands(self) -> None:
        self.app.session.preferences.remember(_HANDS, cycled(HANDS.values, self._hands, 1))

    async def action_name_child(self) -> None:
        if self._household.children or self._household.chosen:
            await self.app.open("children")
        else:
            await self.app.questions.ask(msg("The child's name"), self._choose_by_name)

    @property
    def _childs_seat(self) -> Seat:
        child = self._household.chosen
        assert child
        return self.app.session.seat_of(child)

    def _as_a_learner(self, seat: Seat) -> Seat:
        """With the handicap that is remembered for them, or else a child's."""
        seat = seat._replace(learner=True, handicap=seat.handicap or self.next_game.ui.childs_handicap)
        self.app.session.remember_choices(seat, seat.choices)
        return seat

    async def action_together(self) -> None:
        adult = self.app.session.seat
        if self._childs_seat.person == adult.person:
            raise Refused(msg("that is your own name: choose another child first"))
        child = self._as_a_learner(self._childs_seat)
        config = self.next_game.kept.seating((adult, child)).choosing(HANDS, self._hands)
        await self.app.navigator.sit(self.lobby.play(config))

    async def action_against_a_bot(self) -> None:
        game = self.next_game.ui.game
        config = against_a_bot(game, self._as_a_learner(self._childs_seat)._replace(via=None), level="easy")
        await self.app.navigator.sit(self.app.session.practice.play_unrated(config))

    async def action_childs_lesson(self) -> None:
        ui = self.next_game.ui
        assert ui.lesson
        pupil = self._childs_seat._replace(via=None, learner=True)
        await self.app.navigator.sit(self.app.session.practice.learn(ui.game, ui.lesson, pupil=pupil))

    async def action_on_a_tablet(self) -> None:
        await self.ask_to_host(Gathering.TABLET)


class LearnScreen(Submenu):
    BINDINGS = bindings(LESSON, PRACTISE, PUZZLES)

    async def action_earlier_deals(self) -> None:
        await self.app.open("earlier deals")

    @property
    def choices(self) -> list[Choice]:
        return presenter.learn(self.next_game.ui)

    def present(self) -> Values:
        return presenter.present_menu(msg("Learn"), self.next_game.ui, self.choices, self.cursor)
