"""A run of Sums, a child's progress, and choosing whose turn it is."""

from collections.abc import Callable
from random import Random

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.messages import msg
from tui.app.commands import BACK, DONE, Command, Place, bindings, digit_commands
from tui.app.presenter import passage
from tui.app.screen import Answers, CardScreen, Timeout
from tui.app.scrolling import ListScreen
from tui.core.refusal import Refused
from tui.games.dump_the_black import aloud
from tui.people.person import Person
from tui.store.progress import SumsRow
from tui.sums import presenter
from tui.sums.hands import LEVELS
from tui.sums.presenter import picture_of, present_progress, present_run
from tui.sums.progress import Progress, progress_of
from tui.sums.run import Run
from tui.sums.tutor import HANDS_IN_A_RUN
from tui.tables import config
from tui.values import Choice, Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.charts import Grid
from tui.widgets.hand import Hand
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.menu import Menu
from tui.widgets.meters import Stars
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.spotlight import Spotlight
from tui.widgets.sums import CountedOut, Sum
from tui.words.phrases import Mark, by_input, spaced
from tui.words.spoken import by_colour

_CHEER_SECONDS = 1.44
_CHECK = by_input(
    keys=msg("pick a card, or try the picked cards; after a run, start another"),
    touch=msg("try the picked cards; after a run, start another"),
)
_PICK_A_CARD = by_input(keys=msg("pick a card first"), touch=msg("tap a card first"))
_PICK_ANOTHER = by_input(keys=msg("pick another card first"), touch=msg("tap another card first"))


class SumsScreen(CardScreen):
    DEFAULT_CSS = """
    SumsScreen {
        Stars { height: 1; }
        Sum { height: 1fr; min-height: 5; }
        CountedOut { height: 2; }
        Prompt { min-height: 2; }
        Hand { height: 1fr; min-height: 7; }
        Spotlight { height: 1fr; display: none; }
        &.-standard.-medium Stars, &.-wide.-medium Stars, &.-long Stars, &.-tall Stars { height: 3; }
        &.-standard.-medium Prompt, &.-wide.-medium Prompt { min-height: 1; }
        &.-standard.-medium Hand, &.-wide.-medium Hand { min-height: 9; }
        &.-over { Sum, CountedOut, Hand { display: none; } Spotlight { display: block; } }
    }
    """
    BINDINGS = bindings(
        Command("enter", "pick_next", help=_CHECK),
        Command("enter", "check", msg("Check"), help=_CHECK, picture=Mark.CHECK),
        Command("enter", "again", msg("Again"), help=_CHECK, picture=Mark.AGAIN),
        Command("right", "move(1)", msg("Move"), key_display="←→", help=msg("move along the cards"), place=Place.NONE),
        Command("left", "move(-1)"),
        Command("space", "pick", msg("Pick"), help=msg("pick or drop a card"), place=Place.NONE),
        *digit_commands(msg("pick by number, 0 for ten")),
        Command(
            "h",
            "hint",
            msg("Hint"),
            help=msg("show the answer; the hand counts as helped"),
            place=Place.SMALL,
            picture=Mark.HINT,
        ),
        Command("p", "progress", msg("Progress"), help=msg("what is known and what is next; set the level")),
        Command("n", "children", msg("Who"), help=msg("someone else's turn"), place=Place.SMALL),
        Command("escape,backspace", "cancel", msg("Cancel"), help=msg("drop what is picked"), picture=Mark.DROP),
        Command("escape", "leave", msg("Lobby"), help=msg("leave; every hand is saved")),
    )

    keeps_awake = True

    def __init__(self) -> None:
        super().__init__()
        self._random = Random(config.new_seed())
        self.run = self._run_of(self.app.session.pupil)
        # Any key that works on the next hand ends it.
        self._cheering = Timeout(self, _CHEER_SECONDS)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Stars(id="stars")
        yield Sum(id="sum")
        yield CountedOut(id="counted")
        yield Spotlight(id="banner")
        yield Prompt()
        yield Hand(id="hand")
        yield KeyBar()

    @property
    def _runs(self) -> dict[Person, Run]:
        """Each child's, for until Sums is left. A connection that is cut comes back to them."""
        runs: dict[Person, Run] = self.app.session.kept.setdefault(Run, {})
        return runs

    def _run_of(self, pupil: Person) -> Run:
        if pupil not in self._runs:
            self._runs[pupil] = Run(self.app.session.store, pupil, self._random)
        return self._runs[pupil]

    def on_unmount(self) -> None:
        self._cheering.stop()

    def read_state(self) -> None:
        session = self.app.session
        if self.run.pupil.erased and not session.door.only_sums:
            self.run = self._run_of(session.pupil)
            # Or a child's next hands would count for someone else.
            self.call_later(self.action_children)
        session.speak_for(self.run.pupil)

    def lay_out(self) -> None:
        self.set_class(self.run.is_over, "-over")

    def present(self) -> Values:
        return present_run(self.run, is_cheering=self._cheering.running, picture=self._pupils_picture)

    def by_ear(self, values: Values) -> Values:
        run = self.run
        if run.picks and not run.needs_more_cards and not run.is_over:
            values["prompt"] = passage(msg("An empty line plays it"))
        return {
            "praise": passage(spaced(aloud.group(self.run.made), msg("Well done!"))) if self.run.made else None
        } | values

    def answers(self) -> Answers:
        run = self.run
        return {
            "hand": lambda: msg("You hold {cards}", cards=by_colour(run.hand.choices)),
            "score": lambda: msg("{stars} of {total} stars", stars=run.stars, total=HANDS_IN_A_RUN),
            "who": lambda: run.pupil.name,
        }

    @property
    def _pupils_picture(self) -> Mark | None:
        return picture_of(self.app.session.household, self.run.pupil)

    def picture_for(self, command: Command) -> Mark | None:
        return self._pupils_picture if command.action == "children" else command.picture

    @property
    def pointed_key(self) -> str:
        is_ready = self.run.is_over or (self.run.picks and not self.run.needs_more_cards)
        return "enter" if is_ready else ""

    @property
    def _has_a_cursor(self) -> bool:
        reader = self.app.look.reader
        return not (reader.touch or reader.lines)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "progress":
                return True
            case "children":
                return not self.app.session.door.is_card
            case "leave":
                return not self.app.session.door.only_sums
            case "cancel":
                return bool(self.run.picks)
            case "pick_next":
                # With this, arrows and enter are all that a child needs.
                return not self.run.is_over and self.run.needs_more_cards and self._has_a_cursor
            case "again":
                return self.run.is_over
        return not self.run.is_over

    async def action_leave(self) -> None:
        async def leave() -> None:
            self._runs.clear()
            await self.app.pop_screen()

        if self.app.look.reader.touch:
            # A small finger lands on it by accident.
            await self.app.questions.confirm(msg("Leave Sums, and go to the lobby?"), leave)
        else:
            await leave()

    def action_again(self) -> None:
        self._cheering.stop()
        self._runs.pop(self.run.pupil, None)
        self.run = self._run_of(self.run.pupil)

    def action_move(self, step: int) -> None:
        self._cheering.stop()
        self.run.move_cursor(step)

    def action_pick(self, index: int | None = None) -> None:
        self._cheering.stop()
        self.run.toggle(self.run.cursor if index is None else index)

    def action_pick_value(self, value: int) -> None:
        self._cheering.stop()
        self.run.pick_value(value)

    def action_cancel(self) -> None:
        self.run.set_picks(())

    def action_hint(self) -> None:
        self._cheering.stop()
        self.run.show_answer()

    def action_pick_next(self) -> None:
        if self.run.cursor in self.run.picks:
            raise Refused(_PICK_ANOTHER)
        self.action_pick()

    def action_check(self) -> None:
        if self.run.needs_more_cards:
            # An answer that is not finished is no miss.
            raise Refused(_PICK_ANOTHER if self.run.picks else _PICK_A_CARD)
        has_motion = self.app.session.preferences.get("pace") != "instant" and not self.app.renderer.reads_lines
        if self.run.check() and has_motion:
            self._cheering.start()

    async def action_progress(self) -> None:
        await self.app.push_screen(ProgressScreen(self.run.pupil, on_level_change=self.run.deal))

    async def action_children(self) -> None:
        await self.app.push_screen(ChildrenScreen(on_chosen=self._change_pupil))

    def _change_pupil(self) -> None:
        self._cheering.stop()
        self.run = self._run_of(self.app.session.pupil)
        if self.run.is_over:
            self.action_again()


class ProgressScreen(CardScreen):
    DEFAULT_CSS = """
    ProgressScreen {
        #page { height: 1fr; layout: horizontal; }
        #grid { width: 3fr; height: 100%; }
        #beside { width: 2fr; height: 100%; align-vertical: middle; }
        #summary { height: auto; min-height: 4; }
        #under { height: auto; max-height: 7; align-horizontal: center; }
        &.-narrow {
            #page { layout: vertical; }
            #grid { width: 100%; height: 11; }
            #beside { width: 100%; height: 1fr; }
            #under { height: 1fr; }
        }
    }
    """
    BINDINGS = bindings(
        DONE,
        Command("left", "turn(-1)", msg("Level down"), place=Place.SMALL, in_bar=False),
        Command(
            "right,space",
            "turn(1)",
            msg("Level up"),
            key_display="←→",
            help=msg("set the level, which then stays"),
            place=Place.SMALL,
        ),
        Command("a", "follow", msg("Auto"), help=msg("let the level follow the child again"), place=Place.SMALL),
        BACK,
    )

    def __init__(self, pupil: Person, on_level_change: Callable[[], None]) -> None:
        super().__init__()
        self._pupil = pupil
        self._on_level_change = on_level_change
        self._days = Listing(id="days")

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        with Container(id="page"):
            yield Grid(id="grid")
            yield Container(Paragraph(id="summary"), Container(self._days, id="under"), id="beside")
        yield Prompt()
        yield KeyBar()

    def lay_out(self) -> None:
        self._days.list_layout = ListLayout(Size(self.app.size.width, 0))

    @property
    def _progress(self) -> Progress:
        return progress_of(self.app.session.store, self._pupil)

    def present(self) -> Values:
        return present_progress(self._pupil.name, self._progress, today=self.app.session.store.today)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "follow" and not self._progress.pinned:
            return None
        return True

    def action_turn(self, step: int) -> None:
        self._change_level(step, pinned=True)

    def action_follow(self) -> None:
        self._change_level(0, pinned=False)

    def _change_level(self, step: int, *, pinned: bool) -> None:
        store = self.app.session.store
        level = self._progress.level
        if level + step in LEVELS:
            level += step
        store.sums.add(self._pupil, SumsRow(store.today, level=level, pinned=pinned))
        self._on_level_change()


class ChildrenScreen(ListScreen):
    DEFAULT_CSS = "ChildrenScreen Menu { height: 1fr; }"
    BINDINGS = bindings(
        Command("enter", "open_row", msg("Choose"), help=msg("it is this child's turn"), place=Place.NONE),
        Command("n", "add", msg("Someone new"), help=msg("type another child's name")),
        BACK,
    )

    def __init__(self, on_chosen: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._household = self.app.session.household
        self._children = self._household.pupils
        self._on_chosen = on_chosen
        pupil = self.app.session.pupil
        self.cursor = self._children.index(pupil) if pupil in self._children else 0

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    @property
    def _choices(self) -> list[Choice]:
        return presenter.childrens_choices(self._household, self._children)

    @property
    def row_count(self) -> int:
        return len(self._choices)

    def read_state(self) -> None:
        self._children = self._household.pupils
        self.move_cursor_to(self.cursor)

    def present(self) -> Values:
        return presenter.present_children(self._choices, self.cursor)

    async def action_open_row(self) -> None:
        await self.run_action(self._choices[self.cursor].action)

    async def action_choose(self, place: int) -> None:
        await self._choose(self._children[place])

    async def action_add(self) -> None:
        await self.app.questions.ask(
            msg("The child's name"), lambda name: self._choose(self._household.child_called(name))
        )

    async def _choose(self, child: Person) -> None:
        app = self.app
        app.session.choose_child(child)
        if question := app.questions.being_typed:
            await question.close()
        if app.login and app.login.session is not app.session:
            # On a tablet, each child has a session of their own.
            await app.navigator.begin()
        else:
            self._on_chosen()
            await app.pop_screen()
