"""The coach's review of a game: the moves that mattered, under a picture that each game supplies."""

from collections.abc import Awaitable, Callable
from typing import Generic, cast

from textual.app import ComposeResult
from textual.geometry import Size

from rules.messages import msg
from tui.app.commands import BACK, Command, Place, bindings
from tui.app.game_ui import ui_of
from tui.app.scrolling import ListScreen
from tui.core.slices import in_slices
from tui.screens.review.presenter import GameVerdict, Review, ReviewStyle, present_thinking, review_of
from tui.tables.match import Match
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt


class ReviewScreen(ListScreen, Generic[GameVerdict]):
    """A game's screen gives `STYLE`, `compose_picture` and `present_review`."""

    DEFAULT_CSS = """
    ReviewScreen {
        #caption { height: auto; margin-top: 1; }
        #list { width: 100%; }
        Prompt { min-height: 2; }
        &.-narrow Prompt { min-height: 3; }
        &.-tall #list { max-height: 40; }
        &.-short #caption { margin-top: 0; }
    }
    """
    BINDINGS = bindings(
        Command("enter", "see", msg("See it"), help=msg("open the replay at this move")),
        Command(
            "p",
            "play_on",
            msg("Play on"),
            help=msg("try this move again, and play on against bots, unrated"),
            place=Place.SMALL,
        ),
        BACK,
    )
    STYLE: ReviewStyle[GameVerdict]
    blocks_navigation = True

    def __init__(self, match: Match, show_move: Callable[[int], Awaitable[None]]) -> None:
        super().__init__()
        self.topic = ui_of(match.game)
        self._match = match
        self._show_move = show_move
        # None until the coach is through.
        self.review: Review[GameVerdict] | None = None

    def compose_picture(self) -> ComposeResult:
        raise NotImplementedError

    def present_review(self, review: Review[GameVerdict]) -> Values:
        raise NotImplementedError

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield from self.compose_picture()
        yield Paragraph(id="caption")
        yield Listing()
        yield Prompt()
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._judge_the_game())

    def on_unmount(self) -> None:
        # A long game's verdicts would otherwise wait, with this screen, to lengthen a full collection.
        self.review = None

    async def _judge_the_game(self) -> None:
        match = self._match
        verdicts = [cast(GameVerdict, verdict) for verdict in await in_slices(match.verdicts()) if verdict]
        own_seats = [index for index, seat in enumerate(match.seats) if self.app.session.speaks_for(seat)]
        self.review = review_of(match, verdicts, self.STYLE, own_seats=own_seats)
        self.app.request_update()

    @property
    def row_count(self) -> int:
        return len(self.review.listed) if self.review else 0

    @property
    def chosen(self) -> GameVerdict | None:
        return self.review.listed[self.cursor] if self.review and self.review.listed else None

    def lay_out(self) -> None:
        self.listing.list_layout = ListLayout(Size(self.app.size.width, 0))

    def present(self) -> Values:
        return self.present_review(self.review) if self.review else present_thinking(self._match)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "play_on":
                return self.chosen is not None and self.app.navigator.may_leave_table
            case "see":
                return self.chosen is not None
        return super().allows(action, parameters)

    async def action_play_on(self) -> None:
        assert self.chosen
        chair = await self.app.session.practice.try_again(self._match, self.chosen.number, self.chosen.seat)
        await self.app.navigator.sit(chair)

    async def action_see(self) -> None:
        assert self.chosen
        await self._show_move(self.chosen.number)
