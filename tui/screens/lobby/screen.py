"""The lobby: what people came to do, and the games and tables to go back to or join."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.bots import LEVELS
from rules.messages import N_
from tui.presenters.game_ui import GAME_UIS, activities, ui_of
from tui.presenters.lobby import front
from tui.screens.base import cycled
from tui.screens.bindings import CURSOR
from tui.screens.lobby.entries import ENTRY_BINDINGS, EntryKeys
from tui.screens.lobby.menu import JOIN, LESSON, NEW_TABLE, OPEN, OPEN_TOOLTIP, PRACTISE, PUZZLES, SUMS
from tui.session.lobby import Offer
from tui.values import Choice, Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.sizes import is_large
from tui.widgets.tiles import Tiles
from tui.widgets.title_bar import TitleBar


class LobbyScreen(EntryKeys):
    DEFAULT_CSS = """
    LobbyScreen {
        Tiles { height: 1fr; min-height: 5; max-height: 16; }
        #lower { height: auto; }
        Menu { height: 7; }
        #below { height: 0; align-horizontal: center; }
        Prompt { min-height: 3; }

        &.-listing #below { height: 4; }
        &.-standard.-listing Prompt { min-height: 2; }
        &.-short Menu, &.-narrow.-medium Menu { height: 6; }
        &.-short.-listing #below { height: 3; }
        &.-long, &.-tall {
            Tiles { max-height: 100%; }
            Menu { height: 12; }
        }
        &.-tall.-listing #below { height: 8; }
        &.-wide.-tall {
            #lower { layout: horizontal; height: 20; margin-top: 1; }
            Menu { width: 3fr; height: 100%; }
            #below { width: 0; }
        }
        &.-wide.-tall.-listing #below { width: 2fr; height: 100%; align-vertical: middle; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *ENTRY_BINDINGS,
        Binding("enter", "play_row", N_("Play"), tooltip=OPEN_TOOLTIP, id=CURSOR),
        OPEN,
        Binding("right,tab", "next_game(1)", N_("Game"), key_display="←→", tooltip=N_("choose the game"), id=CURSOR),
        Binding("left,shift+tab", "next_game(-1)", show=False),
        Binding("b", "next_level", N_("Bot level"), show=False, tooltip=N_("an easy, a normal or a hard bot")),
        Binding("c", "scores", N_("Scores"), tooltip=N_("past games and standings")),
        Binding("t", "settings", N_("Settings"), tooltip=N_("theme, pace, colours, family mode and more")),
        Binding("o", "rules", N_("Rules"), show=False, tooltip=N_("change the rules")),
        Binding("8", "switch_length", N_("Length"), show=False, tooltip=N_("the long game, or the short one")),
        NEW_TABLE.with_key("n,s"),
        Binding("s", "seats", N_("Seats"), show=False, tooltip=N_("choose people and bots")),
        JOIN,
        LESSON,
        PRACTISE,
        PUZZLES,
        SUMS,
        Binding("d", "activity('daily')", N_("Today's deal"), show=False, tooltip=N_("the same cards for everyone")),
        Binding("m", "me", N_("Me"), show=False, tooltip=N_("your name, and your other devices")),
        Binding("q", "app.ask_to_quit", N_("Quit"), tooltip=N_("quit")),
    ]
    buttons = ("f", "c", "t")

    def __init__(self) -> None:
        super().__init__(ui_of(self.app.session.lobby.last_game))
        self._view = self._read_view()
        self._choices = front.menu(self._view)
        if activities()["daily"].is_under_way(self.app.session):
            self.move_cursor_to(len(self._choices) - 1)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Tiles(id="games")
        yield Container(Menu(id="menu"), Container(id="below"), id="lower")
        yield Prompt()
        yield KeyBar()

    # What is shown.

    @property
    def choices(self) -> list[Choice]:
        return self._choices

    def _read_view(self) -> front.LobbyView:
        session = self.app.session
        return front.LobbyView(
            name=session.player.name,
            config=self.next_game.as_seated,
            solo=self.next_game.solo,
            offers=self.lobby.offers,
            has_rules=self.next_game.has_rules,
            entries=self.entries,
            daily=activities()["daily"].detail(session),
            trouble=session.trouble,
            invitation=self.lobby.invitation,
        )

    def read_state(self) -> None:
        self.app.session.speak_for(None)
        self.read_entries()
        # The tiles follow the list, so that two games are never highlighted at once.
        if self.entry:
            self.choose_game(ui_of(self.entry.config.game))
        self._view = self._read_view()
        self._choices = front.menu(self._view)
        if self.entry:
            self.cursor = len(self._choices) + self.entries.index(self.entry)
        else:
            self.cursor = min(self.cursor, len(self._choices) - 1)

    def lay_out(self) -> None:
        self.set_class(bool(self.entries), "-listing")
        if self.entries or "list" in self.slots:
            self._lay_out_list()

    def _lay_out_list(self) -> None:
        # It is made when there is first something to list, so that an empty lobby is up sooner.
        from tui.widgets.list_shape import ListLayout
        from tui.widgets.listing import Listing

        if "list" not in self.slots:
            self.slots["list"] = Listing()
            self.query_one("#below").mount(self.slots["list"])
        window = self.app.size
        self.listing.display = bool(self.entries)
        columns = window.width * 2 // 5 - 2 if is_large(window) else window.width
        self.listing.list_layout = ListLayout(Size(columns, 0))

    def present(self) -> Values:
        return front.present(self._view, self._choices, self.cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "play_row":
                return self.entry is None and self._choices[self.cursor].action in front.PLAY_ACTIONS
            case "switch_length":
                return self.next_game.ui.long_game is not None
            case "rules":
                return self.next_game.has_rules
            case "seats":
                return Offer.SEATS in self.lobby.offers
        return super().check_action(action, parameters)

    # Setting up the next game. Each of these goes back to the row that starts it.

    def action_next_game(self, step: int) -> None:
        self.choose_game(cycled(list(GAME_UIS.values()), self.next_game.ui, step))
        if self.entry:
            self.move_cursor_to(0)

    async def action_pick_game(self, index: int) -> None:
        """A click chooses a game, and a second one plays it."""
        picked = list(GAME_UIS.values())[index]
        if picked is self.next_game.ui and self.cursor == 0:
            await self.action_play()
        else:
            self.choose_game(picked)
            self.move_cursor_to(0)

    def action_next_level(self) -> None:
        self.next_game.set_level(cycled(LEVELS, self.next_game.solo.bot_level, 1))
        self.move_cursor_to(next(index for index, choice in enumerate(self._choices) if choice.setting))

    def action_switch_length(self) -> None:
        self.next_game.switch_length()
        self.move_cursor_to(0)

    async def action_seats(self) -> None:
        self.move_cursor_to(0)
        chair = self.lobby.edit_seats(self.next_game.ui.game)
        chair.arrive()
        await self.app.push_screen(self.app.seats_screen(chair))

    async def action_rules(self) -> None:
        from tui.screens.forms import RulesScreen

        self.move_cursor_to(0)
        next_game = self.next_game
        await self.app.push_screen(RulesScreen(next_game.as_seated, next_game.options, next_game.choose))

    async def action_play_row(self) -> None:
        await self.action_open_row()

    async def action_play_a_bot(self) -> None:
        self.next_game.remember()
        await self.app.navigator.sit(self.lobby.play(self.next_game.solo))

    # Other screens. Each is imported when it is first opened, so that the lobby is up sooner.

    async def action_with_friends(self) -> None:
        from tui.screens.lobby.friends import FriendsScreen

        await self.app.push_screen(FriendsScreen(self.next_game.ui))

    async def action_with_a_child(self) -> None:
        from tui.screens.lobby.child import ChildScreen

        screen = ChildScreen()
        await self.app.push_screen(screen)
        await screen.ask_for_the_name()

    async def action_learn(self) -> None:
        from tui.screens.lobby.learn import LearnScreen

        await self.app.push_screen(LearnScreen(self.next_game.ui))

    async def action_me(self) -> None:
        from tui.screens.me import MeScreen

        await self.app.push_screen(MeScreen())

    async def action_settings(self) -> None:
        from tui.screens.forms import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_scores(self) -> None:
        from tui.screens.scores.history import HistoryScreen

        await self.app.push_screen(HistoryScreen())
