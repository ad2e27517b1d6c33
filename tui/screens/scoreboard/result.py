"""The game that has just been played, and the way to the next."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.game_ui import ui_of
from tui.people.person import own_name
from tui.screens.scoreboard import result_presenter as presenter
from tui.screens.scoreboard.result_presenter import next_level
from tui.screens.scoreboard.tabs import EXPORT, REPLAY_HELP, REVIEW, TAB_COMMANDS, ScoresTab
from tui.screens.scoreboard.tabs_presenter import Tab
from tui.screens.table.seated import CHAT, END_NIGHT, NEXT_GAME_COMMANDS, READ_CHAT, SIT_DOWN, SeatedScreen
from tui.session.door import KEYBOARD_DOOR
from tui.session.preferences import BOT_LEVEL
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.line import styled, width
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.podium import PodiumPanel
from tui.widgets.sizes import is_large, is_narrow
from tui.widgets.spotlight import Spotlight
from tui.words.phrases import Text

_AGAIN = msg("play again, once everyone is ready; the next seat starts")
# To find the last two against the same bot.
_GAMES_LOOKED_AT = 10
_AWARDS_ROWS = 4
_MOST_SKILLS = 2
_NAME_OFFERED = "name-offered"


class ResultScreen(ScoresTab, SeatedScreen):
    DEFAULT_CSS = """
    ResultScreen {
        Spotlight { height: 1fr; min-height: 2; }
        PodiumPanel { height: 5; }
        #awards { height: auto; }
        &.-wide.-tall PodiumPanel { height: 12; }
        #ranking { height: auto; max-height: 80%; align-horizontal: center; }
        #chart { height: auto; margin-top: 1; align-horizontal: center; }
        Prompt { min-height: 2; }
        &.-narrow.-medium KeyBar { height: 3; }
    }
    """
    TAB = Tab.RESULT
    BINDINGS = bindings(
        Command("enter", "ready_for_another", msg("Play next"), help=_AGAIN),
        Command("enter", "ready(True)", msg("Rematch"), help=_AGAIN, needs=Permission.BE_READY),
        Command(
            "enter",
            "start_now",
            msg("Start now"),
            help=msg("start without waiting for the others"),
            needs=Permission.REMATCH,
        ),
        Command("enter", "start_another", msg("Play next"), help=_AGAIN, needs=Permission.REMATCH),
        Command("enter", "rematch", msg("Rematch"), help=_AGAIN, needs=Permission.REMATCH),
        Command("enter", "ready(False)", msg("Not ready"), needs=Permission.BE_READY),
        SIT_DOWN,
        Command(
            "n",
            "next_level",
            msg("Harder bot"),
            help=msg("after two wins in a row, play the next level"),
            place=Place.SMALL,
        ),
        Command(
            "b", "even_up", msg("Even up"), help=msg("after a run of losses, change a handicap"), place=Place.SMALL
        ),
        Command("m", "rename", msg("My name"), help=msg("give your own name"), place=Place.SMALL, in_bar=False),
        END_NIGHT,
        REVIEW,
        CHAT,
        *TAB_COMMANDS,
        *NEXT_GAME_COMMANDS,
        Command("s", "seats", msg("Seats"), help=msg("change the seats first; tonight's tally is kept"), in_bar=False),
        replace(EXPORT, place=Place.MORE, in_bar=False),
        Command("r", "replay", msg("Replay"), help=REPLAY_HELP, in_bar=False),
        Command("d", "same_deal", msg("Same deal"), help=msg("play this deal again, unrated"), in_bar=False),
        READ_CHAT,
    )

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.open_from(chair)
        self._match = chair.whole_game()
        self._scorecard = ui_of(self._match.game).scorecard(self._match)
        self._awards = presenter.awards_of(self._match)
        self._has_podium = presenter.has_podium(self._match)
        self._player_count = len(self._match.game.ranking(self._match.state))
        self._latest_games = self.app.session.history.page(_GAMES_LOOKED_AT, 0)
        self._skills: tuple[Text, ...] = ()
        self._offers_a_name = self._is_first_offer_of_a_name()
        self._steps = Listing(id="steps")
        self._chart = Container(self._steps, id="chart")

    def _is_first_offer_of_a_name(self) -> bool:
        """To someone at this keyboard who is still called by their login name."""
        session = self.app.session
        has_login_name = session.person and session.door == KEYBOARD_DOOR and session.player.name == own_name()
        if not has_login_name or session.preferences.recall(_NAME_OFFERED):
            return False
        has_played = any(seat.person == session.player.id for seat in self._match.seats)
        session.preferences.remember(_NAME_OFFERED, has_played)
        return has_played

    def on_mount(self) -> None:
        self.run_worker(self._judge_their_play())

    async def _judge_their_play(self) -> None:
        match = self._match
        skill_of = ui_of(match.game).skill
        own = [at for at, seat in enumerate(match.seats) if self.app.session.speaks_for(seat) and not seat.learner]
        if skill_of and own:
            self._skills = tuple([await skill_of(match, seat) for seat in own[:_MOST_SKILLS]])
            self.app.request_update()

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Spotlight(id="banner")
        yield PodiumPanel(id="podium")
        yield Container(Listing(), id="ranking")
        yield self._chart
        yield Paragraph(id="awards")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        """The ranking is walked through only where it does not fit."""
        return self._player_count if self._player_count + 8 > self.app.size.height else 0

    @property
    def _large_height(self) -> int:
        """That of the ranking in large letters; 0 where they do not fit."""
        window = self.app.size
        height = 3 * self._player_count + 1
        return height if is_large(window) and height + 8 <= window.height else 0

    @property
    def _has_room_for_steps(self) -> bool:
        rows_a_player = 5 if self._large_height else 2
        return self.app.size.height >= rows_a_player * self._player_count + 15 + self._podium_height

    @property
    def _spare_rows(self) -> int:
        """Those that are left beside the ranking and a small banner."""
        window = self.app.size
        return window.height - (self._large_height or self._player_count + 1) - (11 if is_narrow(window) else 8)

    @property
    def _podium_height(self) -> int:
        """It is 0 where there is none, or no room for it as well as the awards."""
        height = 12 if is_large(self.app.size) else 5
        return height if self._has_podium and self._spare_rows >= height + _AWARDS_ROWS else 0

    def lay_out(self) -> None:
        window = self.app.size
        shows_bars = self._has_room_for_steps or not self._scorecard.has_steps
        self.listing.list_layout = ListLayout(
            Size(window.width, max(self._large_height, window.height // 2) if self._large_height else 0),
            chart_width=window.width // 6 if shows_bars else window.width // 6 + 4,
        )
        longest_name = max(width(styled(seat.name)) for seat in self._match.seats)
        self._steps.list_layout = ListLayout(Size(window.width, 0), chart_width=window.width - 8 - longest_name)
        self.slots["podium"].display = self._podium_height > 0
        self.slots["awards"].display = self._spare_rows >= _AWARDS_ROWS
        self._chart.display = self._has_room_for_steps and self._scorecard.has_steps

    def present(self) -> Values:
        cursor = self.cursor if self.row_count else None
        return presenter.present(
            self.tabs,
            self.view,
            self._match,
            self._scorecard,
            cursor=cursor,
            awards=self._awards,
            steps_apart=self._has_room_for_steps,
            next_level=self._next_level,
            skills=self._skills,
            name_on_offer=self.app.session.player.name if self._offers_a_name else "",
        )

    @property
    def _next_level(self) -> str | None:
        """A game that is not stored, such as practice, earns no offer."""
        is_latest = bool(self._latest_games) and self._latest_games[0].id == self._match.id
        may_change = self.may(Permission.CHANGE_RULES) and self.may(Permission.REMATCH)
        if not (is_latest and may_change and self.view.next_is_rematch):
            return None
        return next_level(self.view.config, self._latest_games)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "start_now":
                return self.may(Permission.BE_READY)
            # These two do as a rematch does, under a name that suits another game.
            case "ready_for_another":
                return not self.view.next_is_rematch and self.check_action("ready", (True,))
            case "start_another":
                return not self.view.next_is_rematch
            case "next_level":
                return self._next_level is not None
            case "rename":
                return self._offers_a_name
            case "even_up":
                return presenter.offered_handicap(self.view) is not None
            case "same_deal":
                return self.app.navigator.may_leave_table
            case "review":
                return self._match.game.judge is not None
        return super().allows(action, parameters)

    async def chosen_game(self) -> Match:
        return self._match

    async def action_rename(self) -> None:
        def rename(name: str) -> None:
            self.app.session.rename(name)
            self._offers_a_name = False
            self.app.notice.tell(msg("You are {name} from the next game.", name=self.app.session.player.name))

        await self.app.questions.ask(msg("Your name"), rename)

    def action_start_now(self) -> None:
        self.chair.rematch()

    action_start_another = action_start_now

    def action_ready_for_another(self) -> None:
        self.action_ready(ready=True)

    def action_next_level(self) -> None:
        level = self._next_level
        assert level
        for seat in self.view.config.seats:
            if seat.bot:
                self.chair.set_level(seat.player_id, level)
        self.app.session.preferences.remember(BOT_LEVEL, level)
        self.chair.rematch()

    def action_even_up(self) -> None:
        offer = presenter.offered_handicap(self.view)
        assert offer
        self.chair.set_handicap(offer.seat.player_id, offer.handicap)
        goal = ui_of(self.view.config.game).handicap(offer.handicap)
        self.app.notice.tell(msg("{name} now needs {goal}.", name=offer.seat.name, goal=goal))

    async def action_same_deal(self) -> None:
        await self.app.navigator.sit(await self.app.session.practice.try_again(self._match, 0))
