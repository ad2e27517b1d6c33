"""The lobby: start a game, carry one on, or join a table."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.game import Setting
from tui.core.text import clean, sentence
from tui.screens.base import CardScreen
from tui.screens.kit import KITS, Kit, rooms
from tui.screens.phrases import seat_kind, seat_tags
from tui.session.lobby import Entry, Offer
from tui.tables.config import TableConfig
from tui.tables.lesson import Chapter
from tui.terminal.internals.keys import bind
from tui.widgets.columns import Row
from tui.widgets.game_tiles import GameTiles, Tile, TilesValue
from tui.widgets.hand import ORNAMENT, Hand
from tui.widgets.key_bar import CURSOR, KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.menu import Menu, Offering
from tui.widgets.sizes import is_large

if TYPE_CHECKING:
    from tui.widgets.listing import Listing

_TITLE = (("♠", "black"), ("♥", "red"), (" Card Table ", "accent"), ("♦", "red"), ("♣", "black"))
_OPEN = "start what is highlighted"
_OFFERS = {
    "seats": Offer.SEATS,
    "practise": Offer.PRACTICE,
    "new_table": Offer.FRIENDS,
    "join": Offer.FRIENDS,
    "bring_back": Offer.BRING_BACK,
}


def _verb(entry: Entry) -> str:
    return entry.action.name.lower().replace("_", " ")


class LobbyScreen(CardScreen):
    DEFAULT_CSS = """
    LobbyScreen {
        GameTiles { height: 5; }
        #lower { height: 1fr; }
        Menu { height: 6; margin: 1 0; }
        #below { height: 1fr; align-horizontal: center; }
        Prompt { min-height: 2; }

        &.-medium TitleBar { min-height: 2; }
        &.-narrow GameTiles { height: 7; }
        &.-short Menu, &.-narrow.-medium Menu { margin: 0; }
        &.-standard.-medium Menu { margin: 0 0 1 0; }
        &.-narrow.-short GameTiles { height: 5; }
        &.-narrow.-long GameTiles, &.-long GameTiles { height: 12; }
        &.-tall GameTiles, &.-narrow.-tall GameTiles { height: 48%; }
        &.-tall Menu { height: 12; max-height: 65%; }
        &.-wide.-tall {
            #lower { layout: horizontal; margin-top: 1; }
            Menu { width: 3fr; height: 100%; max-height: 100%; margin: 0; }
            #below { width: 2fr; }
        }
        /* Its rows are too low for a finger, and the buttons stand for them. */
        &.-touch Menu { display: none; }
        &.-touch.-narrow.-short GameTiles, &.-touch.-narrow.-medium GameTiles { height: 9; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "Play", tooltip=_OPEN),
        *(
            Binding("enter", f"open('{verb}')", verb.capitalize(), tooltip=_OPEN)
            for verb in ("carry on", "go back", "join", "watch")
        ),
        Binding("x,delete", "discard", "Discard", tooltip="give up the highlighted game"),
        Binding("x,delete", "leave", "Leave", tooltip="give up your seat at the highlighted table"),
        Binding("w", "watch", "Watch", tooltip="only watch the highlighted table"),
        Binding("u", "bring_back", "Undo", tooltip="bring back a discarded game"),
        Binding("right,tab", "turn(1)", "Game", key_display="←→", tooltip="choose the game", id=CURSOR),
        Binding("left,shift+tab", "turn(-1)", show=False),
        Binding("n,s", "new_table", "New table", tooltip="open a table for friends to join"),
        Binding("s", "seats", "Seats", show=False, tooltip="choose people and bots"),
        Binding("p", "practise", "Practice", show=False, tooltip="play with open hands and undo; not stored"),
        Binding("j", "join", "Join", show=False, tooltip="join a table by its code"),
        Binding("o", "rules", "Rules", show=False, tooltip="change the rules"),
        Binding("8", "switch_length", "Length", show=False, tooltip="the long game, or the short one"),
        Binding("l", "learn", "Learn", show=False, tooltip="a two-minute lesson in this game"),
        Binding("c", "scores", "Scores", tooltip="past games and standings"),
        Binding("t", "settings", "Settings", tooltip="theme, pace, colours, family mode and more"),
        Binding("m", "me", "Me", tooltip="your name, and your other devices"),
        Binding(
            "down,pagedown,end", "to_list", "Choose", key_display="↑↓", tooltip="move up and down the list", id=CURSOR
        ),
        Binding("up,pageup,home", "to_games", show=False, priority=True),
        Binding("q", "app.ask_to_quit", "Quit", tooltip="quit[, as does ctrl+c|]"),
    ]
    buttons = ("n", "j", "l", "a")

    def __init__(self) -> None:
        self._kit = KITS[self.app.session.lobby.last_game.key]
        super().__init__(self._kit)
        for name, room in rooms().items():
            bind(self, Binding(room.key, f"room('{name}')", room.name, show=False, tooltip=room.detail))
        self._tiles, self._menu, self._ornament = GameTiles(), Menu(), Hand(ORNAMENT)
        # Made when there is first something to list: Textual's table is slow to import.
        self._list: Listing | None = None
        self._entries = self.app.session.lobby.entries()
        # None while the games are highlighted, and not the list.
        self._entry = next((entry for entry in self._entries if entry.suggested), None)

    def compose(self) -> ComposeResult:
        self._below = Container(self._ornament, *([self._new_list()] if self._entries else []), id="below")
        yield self.title_bar
        yield self._tiles
        yield Container(self._menu, self._below, id="lower")

        yield self.prompt
        yield KeyBar()

    def _new_list(self) -> "Listing":
        from tui.widgets.listing import Columns, Listing

        self._list = Listing(Columns(optional=(2, 3)))
        return self._list

    @property
    def _config(self) -> TableConfig:
        return self.app.session.lobby.config(self._kit.game)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry, offers = self._entry, self.app.session.lobby.offers
        match action:
            case "play":
                return entry is None
            case "open":
                return entry is not None and _verb(entry) == parameters[0]
            case "discard" | "leave":
                return entry is not None and entry.own and (Offer.DISCARD in offers) == (action == "discard")
            case "watch":
                return entry is not None and _verb(entry) == "join"
            case "switch_length":
                return self._kit.long_game is not None
            case "learn":
                return bool(self._kit.lesson)
            case "rules":
                return bool(self._kit.game.settings or self._kit.game.options or self.app.session.lobby.options)
            case "to_list":
                return entry is None and bool(self._entries)
            case "to_games":
                return entry is not None and entry is self._entries[0]
        return action not in _OFFERS or _OFFERS[action] in offers

    def action_turn(self, by: int) -> None:
        kits = list(KITS.values())
        self._kit, self._entry = kits[(kits.index(self._kit) + by) % len(kits)], None

    async def action_pick(self, place: int) -> None:
        """A click chooses a game, and a second one plays it."""
        by = place - list(KITS.values()).index(self._kit)
        if by or self._entry:
            self.action_turn(by)
        else:
            await self.action_play()

    def action_to_list(self) -> None:
        self._entry = self._entries[0]

    def action_to_games(self) -> None:
        self._entry = None

    def action_switch_length(self) -> None:
        assert self._kit.long_game
        setting, value = self._kit.long_game
        self._choose(setting, setting.default if self._config.choice(setting) == value else value)

    def _choose(self, setting: Setting, value: str) -> TableConfig:
        self._keep(self._config.choosing(setting, value))
        return self._config

    def _keep(self, config: TableConfig) -> None:
        self.app.session.lobby.keep(config)
        self._entry = None

    def _chosen(self) -> TableConfig:
        self.app.session.lobby.keep(config := self._config)
        self.app.session.preferences.remember("game", config.game.key)
        return config

    async def action_play(self) -> None:
        await self.app.sit(self.app.session.lobby.play(self._chosen()))

    async def action_practise(self) -> None:
        await self.app.sit(self.app.session.practice.practise(self._chosen()))

    def _lesson(self, bot: str) -> list[Chapter]:
        return [
            chapter._replace(steps=tuple((move, str(words).replace("{bot}", bot)) for move, words in chapter.steps))
            for chapter in self._kit.lesson
        ]

    async def action_learn(self) -> None:
        await self.app.sit(self.app.session.practice.learn(self._chosen().game, self._lesson))

    async def action_new_table(self) -> None:
        await self.app.sit(self.app.session.lobby.open_table(self._chosen()))

    async def action_open(self, verb: str) -> None:
        assert self._entry
        await self.app.sit(await self.app.session.lobby.open_entry(self._entry.key, watch=verb == "watch"))

    async def action_watch(self) -> None:
        await self.action_open("watch")

    async def _join(self, code: str) -> None:
        await self.app.sit(await self.app.session.lobby.join(code))

    async def action_room(self, name: str) -> None:
        await self.app.push_screen(rooms()[name].screen()())

    async def action_me(self) -> None:
        from tui.screens.me import MeScreen

        await self.app.push_screen(MeScreen())

    async def action_join(self) -> None:
        await self.app.ask("Table code", self._join, 8)

    def action_leave(self) -> None:
        assert self._entry
        self.app.session.lobby.give_up(self._entry.key)

    def action_discard(self) -> None:
        self.action_leave()
        self.notify("Discarded. Press u to bring it back.")

    def action_bring_back(self) -> None:
        self.app.session.lobby.bring_back()

    async def action_seats(self) -> None:
        from tui.screens.seats import SeatsScreen

        self._entry = None
        await self.app.push_screen(SeatsScreen(self._config, self._keep))

    async def action_rules(self) -> None:
        from tui.screens.forms import RulesScreen

        self._entry = None
        options = (*self._kit.game.options, *self.app.session.lobby.options)
        await self.app.push_screen(RulesScreen(self._config, options, self._choose))

    async def action_settings(self) -> None:
        from tui.screens.forms import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_scores(self) -> None:
        from tui.screens.scores.history import HistoryScreen

        await self.app.push_screen(HistoryScreen())

    def update_view(self) -> None:
        self.app.speak_for(None)
        self._show_list()
        # The tiles follow the list, so that two games are never highlighted at once.
        self.topic = self._kit = KITS[self._entry.config.game.key] if self._entry else self._kit
        config = self._config
        self.title_bar.show(_TITLE, inked(self.app.session.identity.seat.name, "strong"))
        games = tuple(Tile(kit.game.title, kit.blurb, kit.audience, kit.cards) for kit in KITS.values())
        self._tiles.value = TilesValue(games, list(KITS.values()).index(self._kit), self._entry is None)
        self._menu.value = tuple(
            each for each in self._offerings(self._kit, config) if self.check_action(each.action, ())
        )
        self.prompt.show(self._footnote(config))

    def _show_list(self) -> None:
        if self._list and self.focused is self._list and (self._entry or not self._list.show_cursor):
            self._entry = self._entries[self._list.index]
        # Tables come and go: the cursor follows its own, and never slips on to another.
        key, self._entries = self._entry and self._entry.key, self.app.session.lobby.entries()
        self._entry = next((entry for entry in self._entries if entry.key == key), None)
        if self._entries and self._list is None:
            self._below.mount(self._new_list())
        window = self.app.size
        self._ornament.display = not self._entries and window.height >= 24
        if self._list is not None:
            self._list.display, self._list.show_cursor = bool(self._entries), self._entry is not None
            self._list.room = Size(window.width * 2 // 5 - 2 if is_large(window) else window.width, 0)
            title = "Carry on" if Offer.DISCARD in self.app.session.lobby.offers else "Tables"
            self._list.show([self._row(entry) for entry in self._entries], [title])
            self._list.index = self._entries.index(self._entry) if self._entry else 0
            if not self.app.question:
                self.set_focus(self._list if self._entry else None, scroll_visible=False)

    def _row(self, entry: Entry) -> Row:
        config = entry.config
        scored = [f"{seat.name} {score}" for seat, score in zip(config.seats, entry.scores, strict=False)]
        names = " · ".join(scored) or ", ".join(seat.name for seat in config.seats)
        title = entry.code if entry.code and self.compact else f"{entry.code} {config.game.title}".strip()
        length = KITS[config.game.key].summary(config)[0]
        return inked(title), inked(names), inked(length, "dim"), inked(str(entry.state), "dim")

    def _offerings(self, kit: Kit, config: TableConfig) -> list[Offering]:
        notes = [", ".join([seat_kind(seat)] * bool(seat.bot) + seat_tags(config, seat)) for seat in config.seats]
        seats = " · ".join(
            seat.name + f" ({note})" * bool(note) for seat, note in zip(config.seats, notes, strict=True)
        )
        rules = inked(
            " · ".join(kit.summary(config)[: 1 if self.app.size.width < 50 and len(config.settings) < 2 else None])
        )
        if kit.long_game and not self.compact:
            setting, value = kit.long_game
            other = kit.length(setting.default if config.choice(setting) == value else value)
            rules += inked("    press ", "dim") + inked("8", "accent") + inked(f" for {other}", "dim")
        return [
            Offering("s", "Seats", inked(seats), "seats"),
            Offering("n", "Friends", inked("open a table for them"), "new_table"),
            Offering("o", "Rules", rules, "rules"),
            Offering("l", "Learn", inked("a two-minute lesson"), "learn"),
            Offering("p", "Practice", inked("open hands, and undo"), "practise"),
            Offering("j", "Join", inked("a table, by its code"), "join"),
            *(Offering(room.key, room.name, inked(room.detail), f"room('{room.name.lower()}')") for room in kit.rooms),
        ]

    def _footnote(self, config: TableConfig) -> Line:
        session = self.app.session
        if session.trouble:
            # The title bar may have had no room for the path.
            return inked(sentence(clean(str(session.trouble))), "warn")
        if self._entry and not self._entry.own:
            offer = f"{_verb(self._entry)} table {self._entry.code}"
            return self.worded(f"[Press enter|Tap it] to {offer}, or [←→|tap a game] to play a bot.", "strong")
        if session.lobby.invitation:
            return inked("Friends join with: ") + inked(str(session.lobby.invitation), "accent")
        if session.identity.code_to_note:
            code = inked(session.identity.code_to_note, "accent")
            return inked("Your seat code is ") + code + inked(": it brings you back as you.")
        bots = [seat.name for seat in config.seats if seat.bot]
        against = f" against {bots[0]}" if len(config.seats) == 2 and len(bots) == 1 else ""
        button = "it" if self._entry else "Play"
        action = _verb(self._entry) if self._entry else f"play {config.game.title}{against}"
        return self.worded(f"[Press enter|Tap {button}] to {action}.", "strong")
