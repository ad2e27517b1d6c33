"""A run of Sums. It has no clock."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.games.dump_the_black.sums.presenter import present_run
from tui.games.dump_the_black.sums.progress_screen import ProgressScreen
from tui.games.dump_the_black.sums.run import Run
from tui.people.person import Person
from tui.presenters.children import picture_of
from tui.screens.base import CardScreen
from tui.screens.bindings import CURSOR, Tooltip, digit_bindings
from tui.screens.children import ChildrenScreen
from tui.screens.timeout import Timeout
from tui.tables import config
from tui.values import Values
from tui.widgets.hand import Hand
from tui.widgets.key_bar import KeyBar
from tui.widgets.meters import Stars
from tui.widgets.paragraph import Prompt
from tui.widgets.spotlight import Spotlight
from tui.widgets.sums import CountedOut, Sum
from tui.widgets.title_bar import TitleBar
from tui.words.phrases import Mark, by_input

_CHEER_SECONDS = 1.44
_CHECK = Tooltip(
    keys=N_("pick a card, or try the picked cards; after a run, start another"),
    touch=N_("try the picked cards; after a run, start another"),
)
_PICTURES = {"Check": Mark.CHECK, "Again": Mark.AGAIN, "Hint": Mark.HINT, "Cancel": Mark.DROP}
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick_next", show=False, tooltip=_CHECK),
        Binding("enter", "check", N_("Check"), tooltip=_CHECK),
        Binding("enter", "again", N_("Again"), tooltip=_CHECK),
        Binding("right", "move(1)", N_("Move"), key_display="←→", tooltip=N_("move along the cards"), id=CURSOR),
        Binding("left", "move(-1)", show=False),
        Binding("space", "pick", N_("Pick"), tooltip=N_("pick or drop a card"), id=CURSOR),
        *digit_bindings(N_("pick by number, 0 for ten")),
        Binding("h", "hint", N_("Hint"), tooltip=N_("show the answer; the hand counts as helped")),
        Binding("p", "progress", N_("Progress"), tooltip=N_("what is known and what is next; set the level")),
        Binding("n", "children", N_("Who"), tooltip=N_("someone else's turn")),
        Binding("escape,backspace", "cancel", N_("Cancel"), tooltip=N_("drop what is picked")),
        Binding("escape", "leave", N_("Lobby"), tooltip=N_("leave; every hand is saved")),
    ]
    buttons = ("h", "n")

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
        session.speak_for(self.run.pupil)

    def lay_out(self) -> None:
        self.set_class(self.run.is_over, "-over")

    def present(self) -> Values:
        return present_run(self.run, is_cheering=self._cheering.running, picture=self._pupils_picture)

    @property
    def _pupils_picture(self) -> Mark | None:
        return picture_of(self.app.session.household, self.run.pupil)

    @property
    def pictures(self) -> Mapping[str, Mark]:
        return {**_PICTURES, "Who": self._pupils_picture} if self._pupils_picture else _PICTURES

    @property
    def pointed_key(self) -> str:
        is_ready = self.run.is_over or (self.run.picks and not self.run.needs_more_cards)
        return "enter" if is_ready else ""

    @property
    def _has_a_cursor(self) -> bool:
        reader = self.app.look.reader
        return not (reader.touch or reader.lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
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
        has_motion = self.app.session.preferences.get("pace") != "instant" and not self.app.reads_lines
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
