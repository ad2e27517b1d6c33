"""The scoreboard: the result, past games and standings."""

from functools import partial
from pathlib import Path
from typing import Any

from textual.geometry import Region

from rules.games import GAMES
from tui.room.export import export
from tui.room.match import Match
from tui.room.plan import Refused
from tui.room.shared import SharedTable
from tui.room.store.games import Summary
from tui.room.store.standings import Standing
from tui.room.table import Table
from tui.screens.menu import MenuPage, turned
from tui.screens.page import Areas, Key, Navigator
from tui.screens.result import TALLIES, headline, result_rows
from tui.screens.review import ReviewPage
from tui.screens.seats import SeatsPage
from tui.screens.table import chat_key, log_lines
from tui.screens.telling import DOT, day
from tui.text import counted, listed
from tui.widgets.line import Line, join, say, width
from tui.widgets.panel import Panel
from tui.widgets.sheet import Row, Sheet, SheetValue
from tui.widgets.words import Message

_PAGE = 40
_FORM = {"W": ("█", "accent"), "L": ("▁", "dim"), "-": ("·", "dim")}
_BESTS = {
    "fastest-round": ("fastest round", "turn"),
    "longest-run": ("longest run", "card"),
    "tallest-stack": ("tallest stack passed", "card"),
}


def _packed(heading: str, items: list[str], room: Region) -> list[Line]:
    """As many items to a line as fit, none of them split."""
    first, *rest = map(say, items or ["none yet"])
    lines = [say(heading, "accent")]
    for between, item in (((), first), *((DOT, item) for item in rest)):
        if width(lines[-1] + between + item) <= room.width - 2:
            lines[-1] += between + item
        else:
            lines.append(item)
    return lines


class ScoreboardPage(MenuPage):
    def __init__(self, nav: Navigator, table: Table | None) -> None:
        super().__init__(nav)
        self.banner, self.chart = Message(), Sheet()
        self.table, self.match = table, table.match if table else None
        self.tabs = ["Result"] * bool(self.match) + ["History", "Standings"]
        self.tab = self.tabs[0]
        self.topic = self.match.game.key if self.match else self.visit.game
        self._tally = TALLIES[self.match.game.key](self.match, nav.look) if self.match else None
        self._history: list[Summary] = []
        self._read, self._more = 0, True
        self._rows = 0
        self._standings: list[Standing] = []
        self._show_tab(0)

    def _show_tab(self, by: int) -> None:
        self.tab, self.cursor = turned(self.tabs, self.tab, by), 0
        if self.tab == "Standings":
            self._standings = self.visit.store.standings.of(self.topic or "", self.visit.guest is not None)

    def _turn_game(self, by: int) -> None:
        self.topic = turned(list(GAMES), self.topic or "", by)
        self._show_tab(0)

    def length(self) -> int:
        return {"History": len(self._history), "Standings": len(self._standings)}.get(self.tab, 0)

    def catch_up(self) -> None:
        # History is read a page at a time, as the cursor nears the end of what is known.
        if self.tab == "History" and self.cursor + _PAGE // 2 >= len(self._history) and self._more:
            found = self.visit.store.games.finished(_PAGE, self._read, self.visit.who if self.visit.guest else None)
            self._history, self._read, self._more = self._history + found, self._read + _PAGE, bool(found)
        super().catch_up()

    def keys(self) -> list[Key]:
        table, who = self.table, self.visit.who
        result, standings = self.tab == "Result", self.tab == "Standings"
        game = result or (self.tab == "History" and bool(self._history))
        seated = table is not None and (not isinstance(table, SharedTable) or who in table.people)
        return [
            Key(
                "enter",
                "Rematch",
                table.rematch if table else list,
                "play again; the next seat starts",
                result and seated,
            ),
            Key("enter", "Replay", self._replay, active=game and not result),
            Key(
                "s",
                "Seats",
                self._seats,
                "change the seats first; the totals are kept",
                result and table is not None and table.runs(who),
            ),
            Key(
                "v",
                "Review",
                lambda: self.nav.show(ReviewPage(self.nav, self._chosen())),
                "the coach's review",
                game,
            ),
            Key(
                "tab",
                turned(self.tabs, self.tab, 1),
                partial(self._show_tab, 1),
                "result, history or standings",
            ),
            Key("shift+tab", "", partial(self._show_tab, -1), in_bar=False),
            Key(
                "right",
                "Game",
                partial(self._turn_game, 1),
                "the other game's standings",
                standings,
                shown="←→",
            ),
            Key("left", "", partial(self._turn_game, -1), active=standings, in_bar=False),
            *(chat_key(self, table) if table and result else []),
            Key("e", "Export", self._export, "write the game's record to a file", game),
            Key("r", "Replay", self._replay, "step through the game with all hands open", game, result),
            *self.cursor_keys(),
        ]

    def way_out(self) -> Key:
        return Key("escape", "Lobby", self.nav.to_lobby, "leave for the lobby")

    def _chosen(self) -> Match:
        if self.tab == "Result" and self.match:
            return self.match
        return self.visit.store.games.load(self._history[self.cursor].id)

    def _replay(self) -> None:
        self.nav.replay(self._chosen())

    def _seats(self) -> None:
        assert self.table
        if isinstance(self.table, SharedTable):
            self.table.gather()
        else:
            self.nav.show(SeatsPage(self.nav, self.table.plan, self.table.changed))

    def _export(self) -> None:
        match, guest = self._chosen(), self.visit.guest
        if guest and not guest.invitation:
            if match.id is None or all(seat.bot or seat.key != self.visit.who for seat in match.seats):
                raise Refused("only a stored game that you played in can be exported")
            self.tell(f"Add this to your ssh command to print the record: export {match.id}", "good")
        else:
            self.tell(f"Written to {export(match, [Path(), self.visit.store.folder])}", "good")

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        if panel is self.sheet and isinstance(spot, int) and self.tab != "Result":
            self.click_row(spot - 1, "enter")

    def panels(self) -> list[Panel[Any]]:
        return [self.banner, self.sheet, self.chart]

    def shape(self) -> object:
        return self.tab, bool(self.notice)

    def plan(self, body: Region) -> Areas:
        rows = max({"Result": 2, "History": 3, "Standings": 6}[self.tab], 4 if self.notice else 0)
        rest, message = body.split_horizontal(-rows)
        if self.tab != "Result" or not self.match:
            return {self.sheet: rest, self.message: message}
        count = len(self.match.seats)
        spare = max(0, rest.height - 2 * count - 6)
        banner, rest = rest.split_horizontal(max(0, min(3 + spare // 2, rest.height - count - 1)))
        self._rows = rest.height
        sheet, chart = rest.split_horizontal(min(rest.height, count + 2 + (spare > 2)))
        return {self.banner: banner, self.sheet: sheet, self.chart: chart, self.message: message}

    def fill(self) -> None:
        tabs = join(say(" "), (say(f" {tab} ", "chosen" if tab == self.tab else "dim") for tab in self.tabs))
        subject = GAMES[self.topic or ""].title if self.tab == "Standings" else ""
        if self.tab == "Result" and self.match:
            subject = self.match.game.title
        title = (
            () if self.compact and subject else say("Scoreboard", "accent"),
            say(subject) if subject else (),
        )
        self.head(join(DOT, title), say(self.tab, "chosen") if self.compact else tabs)
        notes = {
            "Result": self._fill_result,
            "History": self._fill_history,
            "Standings": self._fill_standings,
        }[self.tab]()
        self.message.value = (self.notice,) if self.notice else notes

    def _fill_result(self) -> tuple[Line, ...]:
        assert self.match and self.table and self._tally
        self.banner.value = (say(f"★ {headline(self.match, self._tally)} ★", "accent"), ())
        ranking, chart = result_rows(self.match, self._tally, self.sheet.area.width, self._rows)
        self.sheet.value = SheetValue(ranking, right=(2, 4, 5, 6), centred=True, gap=1 if self.compact else 2)
        self.chart.value = SheetValue(chart, centred=True)
        if self.table.served:
            return log_lines(self.table, 2, self)
        names = [seat.name for seat in self.table.plan.seats]
        return (say(f"Enter plays again, with {(names[1:] + names)[0]} seated first."),)

    def _fill_history(self) -> tuple[Line, ...]:
        def row(game: Summary) -> Row:
            names = " · ".join(f"{seat.name} {score}" for seat, score in zip(game.plan.seats, game.scores, strict=True))
            when = say(day(game.updated, self.visit.store.games.now()), "dim")
            return (
                say(str(game.id)),
                when,
                say(game.plan.game.title),
                say(listed(game.winners) or "-", "accent"),
                say(names),
            )

        rows = [
            tuple(say(text, "dim") for text in ("id", "when", "game", "winner", "scores")),
            *map(row, self._history),
        ]
        self.sheet.value = (
            SheetValue(tuple(r[:4] if self.compact else r for r in rows), self.cursor + 1) if self._history else None
        )
        return () if self._history else (say("No finished games yet. Play one!"),)

    def _fill_standings(self) -> tuple[Line, ...]:
        def row(standing: Standing) -> Row:
            name = say(standing.name) + say(f" ({standing.bot})" if standing.bot else "", "dim")
            counts = (standing.played, standing.won, standing.streak, standing.best_streak)
            return (
                name,
                *(say(str(count)) for count in counts),
                tuple(_FORM.get(mark, _FORM["-"]) for mark in standing.form),
            )

        if not self._standings:
            self.sheet.value = None
            return (say("No finished games of this kind yet."),)
        headings = tuple(say(text, "dim") for text in ("player", "played", "won", "streak", "best", "form"))
        rows = (headings, *map(row, self._standings))
        self.sheet.value = SheetValue(rows, self.cursor + 1, (1, 2, 3, 4), True, 1 if self.compact else 3)
        chosen = self._standings[self.cursor]
        bests = [f"{_BESTS[kind][0]} {counted(mark, _BESTS[kind][1])}" for kind, mark in sorted(chosen.bests.items())]
        rivals = self.visit.store.standings.rivals(chosen.player_id, self.topic or "")
        against = [f"{rival.ahead}-{rival.behind} against {rival.name}" for rival in rivals]
        room = self.message.area
        lines = [*_packed(f"{chosen.name}'s bests: ", bests, room), *_packed("Head to head: ", against, room)]
        return tuple(lines[: room.height])
