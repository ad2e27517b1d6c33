"""The coach's review of a game: the moves that mattered, under a picture that each game supplies."""

from collections.abc import Awaitable, Callable
from heapq import nlargest
from itertools import islice
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.game import Verdict
from tui.core.slices import in_slices
from tui.screens.base import BACK, CardScreen
from tui.screens.kit import KITS
from tui.screens.phrases import heading, verdict_lines
from tui.tables.match import Match
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.listing import Columns, Listing
from tui.widgets.words import Words

GameVerdict = TypeVar("GameVerdict", bound=Verdict)

_MOMENTS = 5


class ReviewScreen(CardScreen, Generic[GameVerdict]):
    DEFAULT_CSS = """
    ReviewScreen {
        #caption { height: auto; margin-top: 1; }
        #moves { width: 100%; max-height: 100%; }
        Prompt { min-height: 2; }
        &.-narrow Prompt { min-height: 3; }
        &.-tall #moves { max-height: 40; }
        &.-short #caption { margin-top: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "see", "See it", tooltip="open the replay at this move"),
        Binding("p", "play_on", "Play on", tooltip="try this move again, and play on against bots, unrated"),
        BACK,
    ]
    # Whether every judged move is listed after those that mattered most.
    LISTS_ALL = False
    absorbing = True
    buttons = ("left", "right", "", "p")

    def __init__(self, match: Match, see: Callable[[int], Awaitable[None]]) -> None:
        self.kit, self.match, self._see = KITS[match.game.key], match, see
        super().__init__(self.kit)
        self._caption, self._list = Words(id="caption"), Listing(Columns(optional=(2,)), id="moves")
        # None until the coach is through.
        self.verdicts: list[GameVerdict] | None = None
        self._moments: list[GameVerdict] = []
        self._listed: list[GameVerdict] = []
        self._remarks: tuple[Line, ...] = ()

    # What each game fills in.

    def compose_picture(self) -> ComposeResult:
        raise NotImplementedError

    def show_picture(self, verdicts: list[GameVerdict], chosen: GameVerdict | None) -> str:
        """Gives a few words on it for the title bar."""
        raise NotImplementedError

    def cells(self, verdict: GameVerdict) -> tuple[Line, Line]:
        """The move, and what it gave away."""
        raise NotImplementedError

    def remark(self, seat: int, own: list[GameVerdict]) -> str:
        """A sentence on how one person played, given their verdicts: such as that their loss was luck."""
        return ""

    # What they share.

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.compose_picture()
        yield self._caption
        yield self._list
        yield self.prompt
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._think())

    async def _think(self) -> None:
        match = self.match
        verdicts = [cast(GameVerdict, verdict) for verdict in await in_slices(match.verdicts()) if verdict]
        bots_only = all(seat.bot for seat in match.seats)
        faults = [
            v for v in verdicts if v.better and (bots_only or not (match.seats[v.seat].bot or match.stood_in(v.number)))
        ]
        self._moments = nlargest(_MOMENTS, faults, key=lambda verdict: verdict.loss)
        people = [at for at, seat in enumerate(match.seats) if not seat.bot]
        # There is room for two, and the viewer's own come first.
        people.sort(key=lambda at: self.app.session.identity.person_in(match.seats[at]) is None)
        remarks = (self.remark(at, [verdict for verdict in verdicts if verdict.seat == at]) for at in people)
        self._remarks = tuple(inked(remark, "good") for remark in islice(filter(None, remarks), 2))
        self._listed, self.verdicts = self._moments + verdicts * self.LISTS_ALL, verdicts
        self.app.wake()

    @property
    def _chosen(self) -> GameVerdict | None:
        return self._listed[self._list.index] if self._listed else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_on":
            return self._chosen is not None and self.app.may_wander
        return self.verdicts is not None

    async def action_play_on(self) -> None:
        assert self._chosen
        await self.app.sit(
            await self.app.session.practice.try_again(self.match, self._chosen.number, self._chosen.seat)
        )

    async def action_see(self) -> None:
        await self._see(self._chosen.number if self._chosen else 0)

    def _row(self, at: int) -> Row:
        verdict = self._listed[at]
        star = inked("★" if at < len(self._moments) else " ", "accent") if self.LISTS_ALL else ()
        return (
            star,
            inked(f"{'' if self.compact else 'move '}{verdict.number + 1}"),
            inked(self.match.seats[verdict.seat].name),
            *self.cells(verdict),
        )

    def update_view(self) -> None:
        title = heading("Review", self.match.game.title)
        if self.verdicts is None:
            self.title_bar.show(title)
            self.prompt.show(inked("The coach is going through the game…"))
            return
        self._list.show_lazily(len(self._listed), self._row)
        chosen = self._chosen
        self.title_bar.show(title, inked(self.show_picture(self.verdicts, chosen), "dim"))
        remarks = self._remarks[: 1 if self.compact else 2]
        if self._moments:
            caption = "★ The moves that mattered most, then all" if self.LISTS_ALL else "The moves that mattered most"
            self._caption.value = (*remarks, inked(caption, "accent"))
        else:
            self._caption.value = remarks or (inked("The coach would have played just as well.", "good"),)
        self.prompt.show(*verdict_lines(self.kit, chosen) if chosen else ())
