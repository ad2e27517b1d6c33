"""The lobby: start a game, carry one on, or join a table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.game import Setting
from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters import lobby as presenter
from tui.presenters.game_ui import GAME_UIS, activities, ui_of
from tui.screens.base import cycled
from tui.screens.bindings import CURSOR
from tui.screens.list_screen import ListScreen
from tui.session.lobby import Entry, EntryAction, Offer
from tui.tables.config import TableConfig
from tui.values import Values
from tui.widgets.hand import Hand
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.sizes import is_large, is_short
from tui.widgets.tiles import Tiles
from tui.widgets.title_bar import TitleBar

_OPEN = N_("start what is highlighted")
_OFFER_NEEDED = {
    "seats": Offer.SEATS,
    "practise": Offer.PRACTICE,
    "new_table": Offer.FRIENDS,
    "join": Offer.FRIENDS,
    "bring_back": Offer.BRING_BACK,
}
# The cursor's row while the games are highlighted, above the list.
_ON_THE_GAMES = -1
# Someone who has pressed no key for this long is not in the middle of choosing something else.
_WAITING_SECONDS = 2


class LobbyScreen(ListScreen):
    DEFAULT_CSS = """
    LobbyScreen {
        Tiles { height: 5; }
        #lower { height: 1fr; }
        Menu { height: 6; margin: 1 0; }
        #below { height: 1fr; align-horizontal: center; }
        Prompt { min-height: 2; }

        &.-medium TitleBar { min-height: 2; }
        &.-narrow Tiles { height: 7; }
        &.-short Menu, &.-narrow.-medium Menu { margin: 0; }
        &.-standard.-medium Menu { margin: 0 0 1 0; }
        &.-narrow.-short Tiles { height: 5; }
        &.-narrow.-long Tiles, &.-long Tiles { height: 12; }
        &.-tall Tiles, &.-narrow.-tall Tiles { height: 48%; }
        &.-tall Menu { height: 12; max-height: 65%; }
        &.-wide.-tall {
            #lower { layout: horizontal; margin-top: 1; }
            Menu { width: 3fr; height: 100%; max-height: 100%; margin: 0; }
            #below { width: 2fr; }
        }
        /* Its rows are too low for a finger, and the buttons stand for them. */
        &.-touch Menu { display: none; }
        &.-touch.-narrow.-short Tiles, &.-touch.-narrow.-medium Tiles { height: 9; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", N_("Play"), tooltip=_OPEN),
        Binding("enter", "open('CARRY_ON')", N_("Carry on"), tooltip=_OPEN),
        Binding("enter", "open('GO_BACK')", N_("Go back"), tooltip=_OPEN),
        Binding("enter", "open('JOIN')", N_("Join"), tooltip=_OPEN),
        Binding("enter", "open('WATCH')", N_("Watch"), tooltip=_OPEN),
        Binding("x,delete", "discard", N_("Discard"), tooltip=N_("give up the highlighted game")),
        Binding("x,delete", "leave", N_("Leave"), tooltip=N_("give up your seat at the highlighted table")),
        Binding("w", "watch", N_("Watch"), tooltip=N_("only watch the highlighted table")),
        Binding("f", "join_friends", N_("Join them"), tooltip=N_("join the table that is pointed out")),
        Binding("u", "bring_back", N_("Undo"), tooltip=N_("bring back a discarded game")),
        Binding("right,tab", "next_game(1)", N_("Game"), key_display="←→", tooltip=N_("choose the game"), id=CURSOR),
        Binding("left,shift+tab", "next_game(-1)", show=False),
        Binding("n,s", "new_table", N_("New table"), tooltip=N_("open a table for friends to join")),
        Binding("s", "seats", N_("Seats"), show=False, tooltip=N_("choose people and bots")),
        Binding("p", "practise", N_("Practice"), show=False, tooltip=N_("play with open hands and undo; not stored")),
        Binding("j", "join", N_("Join by code"), show=False, tooltip=N_("join a table by its code")),
        Binding("o", "rules", N_("Rules"), show=False, tooltip=N_("change the rules")),
        Binding("8", "switch_length", N_("Length"), show=False, tooltip=N_("the long game, or the short one")),
        Binding("l", "learn", N_("Learn"), show=False, tooltip=N_("a two-minute lesson in this game")),
        Binding("c", "scores", N_("Scores"), tooltip=N_("past games and standings")),
        Binding("t", "settings", N_("Settings"), tooltip=N_("theme, pace, colours, family mode and more")),
        Binding("m", "me", N_("Me"), tooltip=N_("your name, and your other devices")),
        Binding("q", "app.ask_to_quit", N_("Quit"), tooltip=N_("quit")),
        Binding("a", "activity('sums')", N_("Sums"), show=False, tooltip=N_("learn to add")),
        Binding("z", "activity('puzzles')", N_("Puzzles"), show=False, tooltip=N_("from your own mistakes")),
    ]
    buttons = ("n", "j", "l", "a")

    def __init__(self) -> None:
        super().__init__()
        self._lobby = self.app.session.lobby
        self._ui = ui_of(self._lobby.last_game)
        self._entries = self._lobby.entries()
        self.cursor = next((index for index, entry in enumerate(self._entries) if entry.suggested), _ON_THE_GAMES)

    def compose(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Tiles(id="games")
        with Container(id="lower"):
            yield Menu(id="menu")
            yield Container(Hand(id="ornament"), id="below")
        yield Prompt()
        yield KeyBar()

    # What is shown.

    @property
    def row_count(self) -> int:
        return len(self._entries)

    @property
    def _entry(self) -> Entry | None:
        return None if self.cursor == _ON_THE_GAMES else self._entries[self.cursor]

    @property
    def _config(self) -> TableConfig:
        return self._lobby.config(self._ui.game)

    @property
    def _options(self) -> tuple[Setting, ...]:
        return (*self._ui.game.options, *self._lobby.options)

    @property
    def _has_rules(self) -> bool:
        return bool(self._ui.game.settings or self._options)

    def read_state(self) -> None:
        self.app.session.identity.speak_for(None)
        # Tables come and go: the cursor follows its own, and never slips on to another.
        key = self._entry.key if self._entry else None
        was_open = {entry.key for entry in self._entries if presenter.is_open_table(entry)}
        self._entries = self._lobby.entries()
        newly_open = [
            entry.key for entry in self._entries if presenter.is_open_table(entry) and entry.key not in was_open
        ]
        if newly_open and key is None and self.is_active and self.app.input.idle_seconds >= _WAITING_SECONDS:
            # Whoever is waiting here is most likely waiting for this.
            key = newly_open[0]
            self.app.input.note_change()
        self.cursor = next((index for index, entry in enumerate(self._entries) if entry.key == key), _ON_THE_GAMES)
        # The tiles follow the list, so that two games are never highlighted at once.
        if self._entry:
            self._ui = ui_of(self._entry.config.game)
        self.topic = self._ui

    def lay_out(self) -> None:
        window = self.app.size
        self.slots["ornament"].display = not self._entries and not is_short(window)
        if self._entries or "list" in self.slots:
            self._lay_out_list()

    def _lay_out_list(self) -> None:
        # It is made when there is first something to list, so that an empty lobby is up sooner.
        from tui.widgets.list_shape import ListLayout
        from tui.widgets.listing import Listing

        if "list" not in self.slots:
            self.slots["list"] = Listing()
            self.query_one("#below").mount(self.slots["list"])
        window = self.app.size
        self.listing.display = bool(self._entries)
        columns = window.width * 2 // 5 - 2 if is_large(window) else window.width
        self.listing.list_layout = ListLayout(Size(columns, 0), optional=(2, 3))

    def present(self) -> Values:
        session = self.app.session
        view = presenter.LobbyView(
            name=session.identity.seat.name,
            config=self._config,
            offers=self._lobby.offers,
            has_rules=self._has_rules,
            entries=self._entries,
            trouble=session.trouble,
            invitation=self._lobby.invitation,
            seat_code=session.identity.code_to_note,
        )
        return presenter.present(view, self.cursor if self._entry else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry = self._entry
        match action:
            case "play":
                return entry is None
            case "open":
                return entry is not None and entry.action.name == parameters[0]
            case "discard":
                return entry is not None and entry.own and Offer.DISCARD in self._lobby.offers
            case "leave":
                return entry is not None and entry.own and Offer.DISCARD not in self._lobby.offers
            case "watch":
                return entry is not None and entry.action == EntryAction.JOIN
            case "join_friends":
                return presenter.table_to_point_out(self._entries, entry) is not None
            case "switch_length":
                return self._ui.long_game is not None
            case "learn":
                return self._ui.lesson is not None
            case "rules":
                return self._has_rules
            case "move_cursor" | "first_row" | "last_row":
                return bool(self._entries)
        return action not in _OFFER_NEEDED or _OFFER_NEEDED[action] in self._lobby.offers

    # Choosing.

    def move_cursor_to(self, index: int) -> None:
        """Up from the first row is back to the games."""
        if self.cursor <= 0 and index < 0:
            self.cursor = _ON_THE_GAMES
        else:
            super().move_cursor_to(index)

    def action_next_game(self, step: int) -> None:
        self._ui = cycled(list(GAME_UIS.values()), self._ui, step)
        self.cursor = _ON_THE_GAMES

    async def action_pick_game(self, index: int) -> None:
        """A click chooses a game, and a second one plays it."""
        picked = list(GAME_UIS.values())[index]
        if picked is self._ui and self._entry is None:
            await self.action_play()
        else:
            self._ui = picked
            self.cursor = _ON_THE_GAMES

    def action_switch_length(self) -> None:
        assert self._ui.long_game
        self._choose(self._ui.long_game.setting, presenter.other_length(self._config, self._ui))

    def _choose(self, setting: Setting, value: str) -> TableConfig:
        self._lobby.keep(self._config.choosing(setting, value))
        self.cursor = _ON_THE_GAMES
        return self._config

    # Going to a table.

    def _remember_game(self) -> TableConfig:
        """The lobby opens on this game next time."""
        config = self._config
        self._lobby.keep(config)
        self.app.session.preferences.remember("game", config.game.key)
        return config

    async def action_play(self) -> None:
        await self.app.navigator.sit(self._lobby.play(self._remember_game()))

    async def action_practise(self) -> None:
        await self.app.navigator.sit(self.app.session.practice.practise(self._remember_game()))

    async def action_learn(self) -> None:
        assert self._ui.lesson
        await self.app.navigator.sit(self.app.session.practice.learn(self._remember_game().game, self._ui.lesson))

    async def action_new_table(self) -> None:
        await self.app.navigator.sit(self._lobby.open_table(self._remember_game()))

    async def action_open(self, action_name: str) -> None:
        assert self._entry
        if self.app.input.came_early:
            raise Refused(msg("a table had just opened, so that did nothing"))
        chair = await self._lobby.open_entry(self._entry.key, watch=action_name == EntryAction.WATCH.name)
        await self.app.navigator.sit(chair)

    async def action_join_friends(self) -> None:
        table = presenter.table_to_point_out(self._entries, self._entry)
        assert table
        await self.app.navigator.sit(await self._lobby.open_entry(table.key))

    async def action_watch(self) -> None:
        await self.action_open(EntryAction.WATCH.name)

    async def action_join(self) -> None:
        async def join(code: str) -> None:
            await self.app.navigator.sit(await self._lobby.join(code))

        await self.app.questions.ask(msg("Table code"), join, limit=8)

    async def action_leave(self) -> None:
        entry = self._entry
        assert entry
        question = msg("Give up your seat at table {code}?", code=entry.code)
        await self.app.questions.confirm(question, lambda: self._lobby.give_up(entry.key))

    def action_discard(self) -> None:
        assert self._entry
        self._lobby.give_up(self._entry.key)
        self.app.notice.tell(msg("Discarded. Press u to bring it back."))

    def action_bring_back(self) -> None:
        self._lobby.bring_back()

    # Other screens. Each is imported when it is first opened, so that the lobby is up sooner.

    async def action_activity(self, name: str) -> None:
        await self.app.navigator.open_activity(activities()[name])

    async def action_me(self) -> None:
        from tui.screens.me import MeScreen

        await self.app.push_screen(MeScreen())

    async def action_seats(self) -> None:
        self.cursor = _ON_THE_GAMES
        chair = self._lobby.edit_seats(self._ui.game)
        chair.arrive()
        await self.app.push_screen(self.app.seats_screen(chair))

    async def action_rules(self) -> None:
        from tui.screens.forms import RulesScreen

        self.cursor = _ON_THE_GAMES
        await self.app.push_screen(RulesScreen(self._config, self._options, self._choose))

    async def action_settings(self) -> None:
        from tui.screens.forms import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_scores(self) -> None:
        from tui.screens.scores.history import HistoryScreen

        await self.app.push_screen(HistoryScreen())
