"""The lobby: start a game, carry one on, or join a table."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from textual.geometry import Region

from rules.cards import parse_cards
from rules.games import GAMES
from tui.room.hall import Hall, Listing
from tui.room.plan import Plan
from tui.room.store.games import Summary
from tui.room.study import LessonTable, PracticeTable
from tui.room.table import carry_on
from tui.screens.menu import MenuPage, rules_form, settings_form
from tui.screens.page import Areas, Key, Navigator
from tui.screens.seats import SeatsPage
from tui.screens.telling import ABOUT, day, rules_summary, seat_kind
from tui.text import clean, sentence
from tui.widgets.hand import Hand, HandValue
from tui.widgets.line import Line, say
from tui.widgets.panel import Panel
from tui.widgets.sheet import Row, Sheet, SheetValue
from tui.widgets.tiles import Tiles, TilesValue

_TITLE = (("♠", "black"), ("♥", "red"), (" Card Table ", "accent"), ("♦", "red"), ("♣", "black"))
_ORNAMENT = parse_cards("9S 4H 5D KC QH")
_MOST_TABLES = 40
_INVITES = {"waiting": "waiting · join", "playing": "playing · watch"}


class Item(NamedTuple):
    heading: str
    row: Row
    does: str
    action: Callable[[], None]
    identity: object
    discard: Callable[[], None] | None = None


class LobbyPage(MenuPage):
    """The cursor is at 0 on the games, and from 1 in the list below them."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self.tiles, self.choices, self.ornament = Tiles(), Sheet(), Hand()
        self._hall: Hall | None = self.visit.guest.hall if self.visit.guest else None
        self._items: list[Item] = []
        self._rows: list[int | None] = []
        self._saved: list[Summary] = []
        self._discarded: list[int] = []
        self._plan = self.visit.plan(self.visit.game)
        self.topic = self._plan.game.key

    def reopen(self) -> None:
        """Read what may have changed while another screen was up, and offer the latest unfinished game."""
        self._choose(self.visit.game)
        self._saved = [] if self._hall else self.visit.store.games.unfinished()
        self._items = self._list()
        self.cursor = int(bool(self._items) and self._items[0].does == "Carry on")
        self.move(0)

    def move(self, by: int) -> None:
        super().move(by)
        # The tiles follow the list, so that two games are never highlighted at once.
        if self.cursor and self._saved:
            self._choose(self._saved[self.cursor - 1].plan.game.key)

    def length(self) -> int:
        return len(self._items) + 1

    def catch_up(self) -> None:
        if self._hall:
            # Tables come and go: the cursor follows its own, and never slips on to another.
            chosen = self._items[self.cursor - 1].identity if self.cursor else None
            self._items = self._list()
            self.cursor = next((at for at, item in enumerate(self._items, 1) if item.identity == chosen), 0)

    def _list(self) -> list[Item]:
        if not self._hall:
            return [self._saved_item(summary) for summary in self._saved]
        who = self.visit.who
        own = sorted(self._hall.seated(who), key=lambda listing: not self._is_unfinished(listing))
        others = [listing for listing in self._hall.listed()[: _MOST_TABLES + len(own)] if who not in listing.people]
        return [self._table_item(listing, listing in own) for listing in own + others]

    def _is_unfinished(self, listing: Listing) -> bool:
        assert self._hall
        table = self._hall.tables[listing.code]
        return table.playing or table.gathering

    def _saved_item(self, summary: Summary) -> Item:
        plan = summary.plan
        names = " · ".join(f"{seat.name} {score}" for seat, score in zip(plan.seats, summary.scores, strict=True))
        length, when = rules_summary(plan).split(" · ")[0], day(summary.updated, self.visit.store.games.now())
        row = (say(plan.game.title), say(names), say(length, "dim"), say(when, "dim"))
        return Item(
            "Carry on",
            row,
            "Carry on",
            partial(self._carry_on, summary.id),
            summary.id,
            partial(self._discard, summary.id),
        )

    def _table_item(self, listing: Listing, own: bool) -> Item:
        state = (
            "full · watch"
            if listing.full and listing.state == "waiting"
            else _INVITES.get(listing.state, listing.state)
        )
        row = (
            say(listing.code),
            say(", ".join(listing.names)),
            say(listing.title),
            say(listing.state if own else state, "dim"),
        )
        join_it = partial(self._join, listing.code)
        if own:
            does = "Carry on" if self._is_unfinished(listing) else "Go back"
            return Item("Your tables", row, does, join_it, listing.code, partial(self._give_up, listing.code))
        return Item("Open tables", row, "Join" if state.endswith("join") else "Watch", join_it, listing.code)

    def keys(self) -> list[Key]:
        nav, plan, local = self.nav, self._plan, self._hall is None
        item = self._items[self.cursor - 1] if self.cursor else None
        long_game = ABOUT[plan.game.key].long_game
        discard = item.discard if item else None
        keep = partial(self.visit.keep, plan)
        return [
            Key(
                "enter",
                item.does if item else "Play",
                item.action if item else self._play,
                "start what is highlighted",
            ),
            Key(
                "x delete",
                "Discard" if local else "Leave",
                discard or list,
                "give up the highlighted game",
                bool(discard),
            ),
            Key("u", "Undo", self._undo, "bring back a discarded game" if local else "", bool(self._discarded)),
            Key("right tab", "Game", partial(self._turn, 1), "choose the game", shown="←→"),
            Key("left shift+tab", "", partial(self._turn, -1), in_bar=False),
            *(
                [
                    Key(
                        "s",
                        "Seats",
                        lambda: nav.show(SeatsPage(nav, plan, keep)),
                        "choose people and bots",
                        in_bar=False,
                    ),
                    Key("p", "Practice", self._practise, "play with open hands and undo; not stored", in_bar=False),
                ]
                if local
                else [
                    Key("n s", "New table", self._open_table, "open a table for friends to join"),
                    Key(
                        "j",
                        "Join",
                        lambda: self.ask("Table code", self._join, 8),
                        "join a table by its code",
                        in_bar=False,
                    ),
                ]
            ),
            Key("o", "Rules", lambda: nav.show(rules_form(nav, plan, keep)), "change the rules", in_bar=False),
            Key("8", "", self._switch_length, "first to 8, or one round", long_game is not None, False),
            Key("l", "Learn", self._learn, "a two-minute lesson in this game", in_bar=False),
            Key("c", "Scores", nav.show_scores, "past games and standings"),
            Key(
                "t",
                "Settings",
                lambda: nav.show(settings_form(nav)),
                "theme, pace, symbols, bell and family mode",
            ),
            *self.cursor_keys(),
        ]

    def way_out(self) -> Key:
        return Key("q", "Quit", self.nav.leave)

    def _choose(self, game: str) -> None:
        self._plan, self.topic = self.visit.plan(game), game

    def _turn(self, by: int) -> None:
        games = list(GAMES)
        self._choose(games[(games.index(self._plan.game.key) + by) % len(games)])
        self.cursor = 0

    def _switch_length(self) -> None:
        key, value = ABOUT[self._plan.game.key].long_game or ("", "")
        if self._plan.settings.pop(key, None) != value:
            self._plan.settings[key] = value
        self.visit.keep(self._plan)
        self.cursor = 0

    def _chosen(self) -> Plan:
        self.visit.remember("game", self._plan.game.key)
        self.visit.keep(self._plan)
        return self._plan.copy()

    def _play(self) -> None:
        self.nav.sit(self.visit.play(self._chosen()))

    def _practise(self) -> None:
        table = PracticeTable(self._chosen(), self.visit.clock)
        table.begin()
        self.nav.sit(table)

    def _learn(self) -> None:
        self.nav.sit(LessonTable(self._chosen().game.key, self.visit.name, self.visit.clock))

    def _carry_on(self, game_id: int) -> None:
        self.nav.sit(carry_on(self.visit.store.games.load(game_id), self.visit.store, self.visit.clock))

    def _discard(self, game_id: int) -> None:
        self.visit.store.games.discard(game_id)
        self._discarded.append(game_id)
        self._relist()
        self.tell("Discarded. Press u to bring it back.", "text")

    def _undo(self) -> None:
        self.visit.store.games.discard(self._discarded.pop(), False)
        self._relist()

    def _relist(self) -> None:
        self._saved = self.visit.store.games.unfinished()
        self._items = self._list()
        self.move(0)

    def _open_table(self) -> None:
        plan = self._chosen()
        plan.seats = [self.visit.seat]
        self.nav.sit(self.visit.open_table(plan))

    def _join(self, code: str) -> None:
        assert self._hall
        self.nav.sit(self._hall.join(code, self.visit.seat))

    def _give_up(self, code: str) -> None:
        assert self._hall
        self._hall.tables[code].unseat(self.visit.who)

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        assert isinstance(spot, int)
        if panel is self.tiles:
            by = spot - list(GAMES).index(self._plan.game.key)
            self._turn(by) if by or self.cursor else self.press("enter", None)
        elif panel is self.choices:
            self.press(("nolj" if self._hall else "solp")[spot], None)
        elif panel is self.sheet and (row := self._rows[spot]) is not None:
            self.click_row(row, "enter")

    def panels(self) -> list[Panel[Any]]:
        return [self.tiles, self.choices, self.sheet, self.ornament]

    def shape(self) -> object:
        return bool(self._items), self.visit.store.trouble

    def plan(self, body: Region) -> Areas:
        tiles, rest = body.split_horizontal(6 if self.compact else 5)
        choices, rest = rest.shrink((int(not self.compact), 0, 0, 0)).split_horizontal(4)
        rest, message = rest.split_horizontal(-3 if self.visit.store.trouble else -2)
        areas: Areas = {self.tiles: tiles, self.choices: choices, self.message: message}
        return areas | (
            {self.sheet: rest.shrink((int(not self.compact), 0, 0, 0))} if self._items else {self.ornament: rest}
        )

    def fill(self) -> None:
        plan, guest = self._plan, self.visit.guest
        self.head(_TITLE, say(self.visit.name, "strong"))
        games = tuple((game.title, ABOUT[key].blurb, ABOUT[key].audience) for key, game in GAMES.items())
        self.tiles.value = TilesValue(games, list(GAMES).index(plan.game.key), self.cursor == 0)
        seats = " · ".join(f"{seat.name} ({seat_kind(seat)})" if seat.bot else seat.name for seat in plan.seats)
        rules = say(rules_summary(plan))
        if (long_game := ABOUT[plan.game.key].long_game) and not self.compact:
            other = "one round" if long_game in plan.settings.items() else "first to 8"
            rules += say("    press ", "dim") + say("8", "accent") + say(f" for {other}", "dim")
        last = ("j", "Join", say("a table, by its code")) if guest else ("p", "Practice", say("open hands, and undo"))
        first = ("n", "Friends", say("open a table for them to join")) if guest else ("s", "Seats", say(seats))
        rows = (first, ("o", "Rules", rules), ("l", "Learn", say("new to it? a two-minute lesson")), last)
        self.choices.value = SheetValue(
            tuple((say(f"  {key}", "accent") + say(f" {name}", "strong"), text) for key, name, text in rows)
        )
        self.ornament.value = HandValue(_ORNAMENT)
        self._fill_list()
        self.message.value = (self.notice,) if self.notice else self._footnote()

    def _fill_list(self) -> None:
        rows: list[Row] = []
        self._rows = []
        for at, item in enumerate(self._items):
            if at == 0 or item.heading != self._items[at - 1].heading:
                rows.append((say(item.heading, "accent"),))
                self._rows.append(None)
            rows.append((*item.row[:2], item.row[3]) if self.compact else item.row)
            self._rows.append(at + 1)
        self.sheet.value = SheetValue(tuple(rows), self._rows.index(self.cursor) if self.cursor else -1)

    def _footnote(self) -> tuple[Line, ...]:
        guest, trouble = self.visit.guest, self.visit.store.trouble
        if trouble and not guest:
            # The header may have had no room for the path.
            return (say(sentence(clean(trouble)), "warn"),)
        if guest and guest.invitation:
            return (say("Friends join with: ") + say(guest.invitation, "accent"),)
        if guest and guest.code:
            return (
                say("Your seat code is ") + say(guest.code, "accent") + say(": it gets your seat back if you drop."),
            )
        bots = [seat.name for seat in self._plan.seats if seat.bot]
        against = f" against {bots[0]}" if len(self._plan.seats) == 2 and len(bots) == 1 else ""
        action = (
            f"play {self._plan.game.title}{against}" if self.cursor == 0 else self._items[self.cursor - 1].does.lower()
        )
        return (say(f"Press enter to {action}.", "strong"),)
