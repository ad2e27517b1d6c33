"""The lobby: what people came to do, and the games and tables to go back to or join."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.bots import LEVELS
from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.game_ui import every_ui, ui_of
from tui.app.screen import Timeout, cycled
from tui.core.refusal import Refused
from tui.daily.tries import in_the_lobby, is_under_way, tries_of
from tui.screens.lobby import presenter
from tui.screens.lobby.menu import JOIN, LESSON, NEW_TABLE, OPEN, OPEN_HELP, PRACTISE, PUZZLES, SUMS, MenuScreen
from tui.screens.lobby.presenter import is_open_table, table_to_point_out
from tui.session.lobby import Entry, EntryAction, Offer
from tui.values import Choice, Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.sizes import is_large
from tui.widgets.tiles import Tiles
from tui.words.phrases import by_renderer, spaced, to_type

ENTRY_COMMANDS = (
    Command("enter", "open_entry('CARRY_ON')", msg("Carry on"), help=OPEN_HELP),
    Command("enter", "open_entry('GO_BACK')", msg("Go back"), help=OPEN_HELP),
    Command("enter", "open_entry('JOIN')", msg("Join"), help=OPEN_HELP),
    Command("enter", "open_entry('WATCH')", msg("Watch"), help=OPEN_HELP),
    Command("u", "bring_back", msg("Undo"), help=msg("bring back a discarded game")),
    Command("f", "join_friends", msg("Join them"), help=msg("join the table that is pointed out"), place=Place.SMALL),
    Command("x,delete", "discard", msg("Discard"), help=msg("give up the highlighted game")),
    Command("x,delete", "leave", msg("Leave"), help=msg("give up your seat at the highlighted table")),
    Command("w", "watch", msg("Watch"), help=msg("only watch the highlighted table")),
)
# Someone who has pressed no key for this long is not in the middle of choosing something else.
_WAITING_SECONDS = 2
_REFRESH_SECONDS = 60


class LobbyScreen(MenuScreen):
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
    BINDINGS = bindings(
        *ENTRY_COMMANDS,
        Command("enter", "play_row", msg("Play"), help=OPEN_HELP, place=Place.NONE),
        OPEN,
        Command(
            "right,tab", "next_game(1)", msg("Game"), key_display="←→", help=msg("choose the game"), place=Place.NONE
        ),
        Command("left,shift+tab", "next_game(-1)"),
        Command("b", "next_level", msg("Bot level"), help=msg("an easy, a normal or a hard bot"), in_bar=False),
        Command("c", "scores", msg("Scores"), help=msg("past games and standings"), place=Place.SMALL),
        Command(
            "t", "settings", msg("Settings"), help=msg("theme, pace, colours, family mode and more"), place=Place.SMALL
        ),
        Command("o", "rules", msg("Rules"), help=msg("change the rules"), in_bar=False),
        Command("8", "switch_length", msg("Length"), help=msg("the long game, or the short one"), in_bar=False),
        replace(NEW_TABLE, keys="n,s"),
        Command("s", "seats", msg("Seats"), help=msg("choose people and bots"), in_bar=False),
        JOIN,
        LESSON,
        PRACTISE,
        PUZZLES,
        SUMS,
        Command("d", "activity('daily')", msg("Today's deal"), help=msg("the same cards for everyone"), in_bar=False),
        Command("m", "me", msg("Me"), help=msg("your name, and your other devices"), in_bar=False),
        Command("q", "app.ask_to_quit", msg("Quit"), help=msg("quit")),
    )

    def __init__(self) -> None:
        super().__init__(ui_of(self.app.session.lobby.last_game))
        self.entries = self.lobby.entries()
        # The entry under the cursor, if it is on one. The cursor runs down the menu, and then on down the entries.
        self.entry = next((entry for entry in self.entries if entry.suggested), None)
        # Today's deal and the dates change at midnight.
        self._looking_again = Timeout(self, _REFRESH_SECONDS)
        self._view = self._read_view()
        self._choices = presenter.menu(self._view)
        if is_under_way(self.app.session.store, self.app.session.player, self.app.session.today):
            self.move_cursor_to(len(self._choices) - 1)

    def on_unmount(self) -> None:
        self._looking_again.stop()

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

    def _read_view(self) -> presenter.LobbyView:
        session = self.app.session
        return presenter.LobbyView(
            name=session.player.name,
            config=self.next_game.as_seated,
            solo=self.next_game.solo,
            offers=self.lobby.offers,
            has_rules=self.next_game.has_rules,
            entries=self.entries,
            daily=in_the_lobby(tries_of(session.store, session.player), session.today),
            trouble=session.trouble,
            invitation=self.lobby.invitation,
        )

    def read_state(self) -> None:
        if not self._looking_again.running:
            self._looking_again.start()
        self.app.session.speak_for(None)
        self.read_entries()
        # The tiles follow the list, so that two games are never highlighted at once.
        if self.entry:
            self.choose_game(ui_of(self.entry.config.game))
        self._view = self._read_view()
        self._choices = presenter.menu(self._view)
        if self.entry:
            self.cursor = len(self._choices) + self.entries.index(self.entry)
        else:
            self.cursor = min(self.cursor, len(self._choices) - 1)

    def lay_out(self) -> None:
        self.set_class(bool(self.entries), "-listing")
        if self.entries or "list" in self.slots:
            self._lay_out_list()

    def _lay_out_list(self) -> None:
        if "list" not in self.slots:
            self.slots["list"] = Listing()
            self.query_one("#below").mount(self.slots["list"])
        window = self.app.size
        self.listing.display = bool(self.entries)
        columns = window.width * 2 // 5 - 2 if is_large(window) else window.width
        self.listing.list_layout = ListLayout(Size(columns, 0))

    def present(self) -> Values:
        return presenter.present(self._view, self._choices, self.cursor)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry = self.entry
        match action:
            case "open_entry":
                return entry is not None and entry.action.name == parameters[0]
            case "discard":
                return entry is not None and entry.own and Offer.DISCARD in self.lobby.offers
            case "leave":
                return entry is not None and entry.own and Offer.DISCARD not in self.lobby.offers
            case "watch":
                return entry is not None and entry.action == EntryAction.JOIN
            case "join_friends":
                return table_to_point_out(self.entries, entry) is not None
            case "bring_back":
                return Offer.BRING_BACK in self.lobby.offers
            case "play_row":
                return self.entry is None and self._choices[self.cursor].action in presenter.PLAY_ACTIONS
            case "switch_length":
                return self.next_game.ui.long_game is not None
            case "rules":
                return self.next_game.has_rules
            case "seats":
                return Offer.SEATS in self.lobby.offers
        return super().allows(action, parameters)

    # Setting up the next game. Each of these goes back to the row that starts it.

    def action_next_game(self, step: int) -> None:
        self.choose_game(cycled(every_ui(), self.next_game.ui, step))
        self.next_game.remember()
        if self.entry:
            self.move_cursor_to(0)

    async def action_pick_game(self, index: int) -> None:
        """A click chooses a game, and a second one plays it."""
        picked = every_ui()[index]
        if picked is self.next_game.ui and self.cursor == 0 and not self.app.renderer.reads_lines:
            await self.action_play()
        else:
            self.choose_game(picked)
            self.next_game.remember()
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
        await self.app.push_screen(self.app.home.seats_screen(chair))

    async def action_rules(self) -> None:
        self.move_cursor_to(0)
        next_game = self.next_game
        await self.app.open("rules", next_game.as_seated, next_game.options, next_game.choose)

    async def action_play_row(self) -> None:
        await self.action_open_row()

    async def action_play_a_bot(self) -> None:
        self.next_game.remember()
        await self.app.navigator.sit(self.lobby.play(self.next_game.solo))

    # The games and tables under the menu.

    @property
    def row_count(self) -> int:
        return len(self.choices) + len(self.entries)

    def move_cursor_to(self, index: int) -> None:
        super().move_cursor_to(index)
        below_menu = self.cursor - len(self.choices)
        self.entry = self.entries[below_menu] if below_menu >= 0 else None
        if self.app.navigator.is_returning and not self.entry:
            # They had chosen a game, which need not be that of the entry on which the lobby has opened.
            self.choose_game(ui_of(self.lobby.last_game))

    def read_entries(self) -> None:
        """Tables come and go: the cursor follows its own, and never slips on to another."""
        was_on = self.entry
        was_open = {entry.key for entry in self.entries if is_open_table(entry)}
        self.entries = self.lobby.entries()
        self.entry = next((entry for entry in self.entries if was_on and entry.key == was_on.key), None)
        if was_on and self.entry is None:
            self.cursor = 0
        newly_open = [entry for entry in self.entries if is_open_table(entry) and entry.key not in was_open]
        if newly_open and was_on is None and self.is_active and self.app.input.idle_seconds >= _WAITING_SECONDS:
            # Whoever is waiting here is most likely waiting for this.
            self.entry = newly_open[0]
            self.app.input.note_change()

    @property
    def _chosen_entry(self) -> Entry:
        assert self.entry
        return self.entry

    async def action_choose_row(self, index: int) -> None:
        """`index` is in the list of entries."""
        await super().action_choose_row(len(self.choices) + index)

    def action_reach_row(self, index: int) -> None:
        super().action_reach_row(len(self.choices) + index)

    async def action_open_entry(self, action_name: str) -> None:
        if self.app.input.came_early:
            raise Refused(msg("a table had just opened, so that did nothing"))
        chair = await self.lobby.open_entry(self._chosen_entry.key, watch=action_name == EntryAction.WATCH.name)
        await self.app.navigator.sit(chair)

    async def action_join_friends(self) -> None:
        table = table_to_point_out(self.entries, self.entry)
        assert table
        await self.app.navigator.sit(await self.lobby.open_entry(table.key))

    async def action_watch(self) -> None:
        await self.action_open_entry(EntryAction.WATCH.name)

    async def action_leave(self) -> None:
        entry = self._chosen_entry
        question = msg("Give up your seat at table {code}?", code=entry.code)
        await self.app.questions.confirm(question, lambda: self.lobby.give_up(entry.key))

    def action_discard(self) -> None:
        self.lobby.give_up(self._chosen_entry.key)
        undo = spaced(msg("Discarded."), to_type(msg("Undo")))
        self.app.notice.tell(by_renderer(drawn=msg("Discarded. Press u to bring it back."), lines=undo))

    def action_bring_back(self) -> None:
        self.lobby.bring_back()

    # Other screens.

    async def action_with_friends(self) -> None:
        self.next_game.remember()
        await self.app.open("with friends", self.next_game.ui)

    async def action_with_a_child(self) -> None:
        await self.app.open("with a child")

    async def action_learn(self) -> None:
        self.next_game.remember()
        await self.app.open("learn", self.next_game.ui)

    async def action_me(self) -> None:
        await self.app.open("me")

    async def action_settings(self) -> None:
        await self.app.open("settings")

    async def action_scores(self) -> None:
        await self.app.open("history")
