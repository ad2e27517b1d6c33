"""A run of Sums. It has no clock, and every hand ends in a star."""

from random import Random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.cards import Cards
from rules.dump_the_black.groups import addition, values
from rules.names import parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.games.dump_the_black.sums import tutor
from tui.games.dump_the_black.sums.board import CountedOut, Stars, Sum, SumValue
from tui.games.dump_the_black.sums.hands import LEVELS
from tui.games.dump_the_black.sums.page import ProgressScreen
from tui.games.dump_the_black.sums.progress import NOTES, Outcome, progress_of, today
from tui.games.dump_the_black.words import group_line
from tui.screens.base import CardScreen
from tui.screens.motion import Motion
from tui.screens.phrases import heading
from tui.tables import config
from tui.widgets.hand import Hand, HandValue
from tui.widgets.key_bar import CURSOR, KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue

_CHECK = "[pick a card, or |]try the picked cards; after a run, start another"
_ASKS = {1: "Which red card fits?", 2: "Which two red cards make it?", 3: "Which three red cards make it?"}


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
        Binding("enter", "check", "Check", tooltip=_CHECK),
        Binding("enter", "again", "Again", tooltip=_CHECK),
        Binding("right", "move(1)", "Move", key_display="←→", tooltip="move along the cards", id=CURSOR),
        Binding("left", "move(-1)", show=False),
        Binding("space", "pick", "Pick", tooltip="pick or drop a card", id=CURSOR),
        *(
            Binding(str(n % 10), f"pick_value({n})", show=False, key_display="0-9", tooltip="pick by number, 0 for ten")
            for n in range(1, 11)
        ),
        Binding("h", "hint", "Hint", tooltip="show the answer; the hand counts as helped"),
        Binding("p", "progress", "Progress", tooltip="what is known and what is next; set the level"),
        Binding("n", "rename", "Name", tooltip="someone else's turn"),
        Binding("escape,backspace", "cancel", "Cancel", tooltip="drop what is picked"),
        Binding("escape", "app.pop_screen", "Lobby", tooltip="leave; every hand is saved"),
    ]
    buttons = ("p", "", "", "h")

    def __init__(self) -> None:
        super().__init__()
        self._stars, self._sum, self._counted, self._hand = Stars(), Sum(), CountedOut(), Hand()
        self._cheer, self._motion, self._random = Spotlight(), Motion(self), Random(config.new_seed())
        self.action_again()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._stars, self._sum, self._counted, self._cheer, self.prompt, self._hand)
        yield KeyBar()

    def action_again(self) -> None:
        self._pupil, self._done = self.app.session.identity.pupil, 0
        # The group that has just been made.
        self._made: Cards = ()
        self._deal()

    def _deal(self) -> None:
        progress = progress_of(self.app.session, self._pupil)
        self.hand, self._level = tutor.next_hand(progress, today(self.app.session), self._random), progress.level
        self._picks: list[int] = []
        self._cursor, self._wrong, self._helped = 0, list[Cards](), False

    @property
    def _picked(self) -> Cards:
        return tuple(self.hand.choices[at] for at in self._picks)

    @property
    def _shows_the_answer(self) -> bool:
        return self._helped and self.hand.is_right(self._picked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "progress":
                return True
            case "rename":
                return bool(self.app.session.identity.people)
            case "cancel":
                return bool(self._picks)
        return (action == "again") == (self._done == tutor.RUN)

    def action_move(self, by: int) -> None:
        self._motion.stop()
        self._cursor = (self._cursor + by) % len(self.hand.choices)

    def action_pick(self, at: int | None = None) -> None:
        self._motion.stop()
        at = self._cursor = self._cursor if at is None else at
        picks = [other for other in self._picks if other != at] + [at] * (at not in self._picks)
        # No group here takes more than one card over the answer.
        self._picks = picks[-len(self.hand.answer) - 1 :]

    def action_pick_value(self, value: int) -> None:
        """A repeat picks its twin, or else drops it."""
        places = [at for at, card in enumerate(self.hand.choices) if card.value == value]
        if value == 10 and self._picked[-1:] and self._picked[-1].value == 1 and places:
            # It was typed as 1 and 0.
            self._picks.pop()
        if free := [at for at in places if at not in self._picks]:
            self.action_pick(free[0])
        self._picks = [at for at in self._picks if free or at not in places]

    def action_cancel(self) -> None:
        self._picks = []

    def action_hint(self) -> None:
        self._motion.stop()
        self._picks, self._helped = [self.hand.choices.index(card) for card in self.hand.answer], True

    def action_check(self) -> None:
        blacks, reds = map(sum, values(self.hand.given + self._picked))
        if len(self._picks) < len(self.hand.answer) and reds < blacks:
            # An answer that is not finished is no miss. With this, arrows and enter are all that a child needs.
            if self.app.look.touch or self._cursor in self._picks:
                raise Refused(self.app.look.worded(f"[pick|tap] {'another' if self._picks else 'a'} card first"))
            self.action_pick()
            return
        session, picked, day = self.app.session, self._picked, today(self.app.session)
        progress, right = progress_of(session, self._pupil), self.hand.is_right(picked)
        outcome = Outcome.HELPED if self._helped else Outcome.RIGHT if right else Outcome.MISSED
        if not self._wrong:
            tutor.note_first_try(progress, self.hand, picked, outcome, day)
        if right:
            progress.count_hand(outcome == Outcome.RIGHT and not self._wrong, day)
        session.notes.keep(self._pupil, NOTES, progress.to_json())
        if right:
            self._made, self._done = self.hand.given + picked, self._done + 1
            self._deal()
            self._motion.start("right", 24)
        else:
            self._picks, self._made, self._wrong = [], (), [*self._wrong, picked]
            if len(self._wrong) > 2:
                self.action_hint()
            self._motion.start("wrong", 5)

    async def action_progress(self) -> None:
        await self.app.push_screen(ProgressScreen(self._pupil, self._deal))

    async def action_rename(self) -> None:
        def seat_them(text: str) -> None:
            with checked_by_the_rules():
                self.app.session.preferences.remember("pupil", parse_name(text))
            self.action_again()

        await self.app.ask("Name", seat_them, suggestion=self._pupil.name)

    def update_view(self) -> None:
        self.app.speak_for(self._pupil.name)
        hand, over, cheering = self.hand, self._done == tutor.RUN, self._motion.of("right")
        self.set_class(over, "-over")
        self.title_bar.show(
            heading("Sums", "" if self.compact else LEVELS[self._level]), inked(self._pupil.name, "strong")
        )
        self._stars.value = (self._done, tutor.RUN)
        shouts = (Shout("Well done", "strong"), Shout(f"{self._pupil.name}!"))
        self._cheer.value = SpotlightValue(shouts, (), cheering or 0.0) if over else None
        # The next hand is in force already. For a moment the last one stays in view, and any key ends that.
        self._sum.value = self._sum_value(cheering)
        counted = self._picked if self._shows_the_answer else self._wrong[-1] if self._wrong else ()
        self._counted.value = hand.given + counted if len(self._wrong) > 1 else None
        choices = HandValue(hand.choices, self._cursor, frozenset(self._picks), countable=True)
        self._hand.value = choices if cheering is None else None
        self.prompt.show(self._words(over, cheering is not None))

    def _sum_value(self, cheering: float | None) -> SumValue:
        hand, shaking = self.hand, self._motion.of("wrong")
        cards = self._made if cheering is not None else hand.given + self._picked
        blacks, reds = (tuple(card for card in cards if card.red == red) for red in (False, True))
        if cheering is not None:
            return SumValue(blacks, reds, confetti=cheering)
        empty = (None,) * (len(hand.answer) - len(self._picks))
        shake = 0 if shaking is None else (-1, 1)[round(shaking * 6) % 2]
        return SumValue(blacks, reds + empty, shake if self._wrong and not self._picks else None)

    def _words(self, over: bool, cheering: bool) -> Line:
        made = inked("✓ ", "good") + group_line(self._made) + inked("  ") if self._made else ()
        if over:
            return self.worded(f"{tutor.RUN} stars! [Press enter|Tap Again] for {tutor.RUN} more.", "strong")
        if cheering:
            return made
        if self._shows_the_answer:
            return group_line(self.hand.given + self._picked) + self.worded(" · [enter plays it|tap Check]", "dim")
        if len(self._wrong) > 1:
            blacks, reds = values(self.hand.given + self._wrong[-1])
            return inked(f"Count them. Black: {addition(blacks)}. Red: {addition(reds)}.", "accent")
        if self._wrong:
            return inked("Good try! Not yet. Have another go.", "accent")
        after = made + inked("Next: ", "dim") if made and not self._picks else ()
        return after + inked(_ASKS[len(self.hand.answer)], "strong")
