"""The game that has just been played: the ranking, and a chart of its rounds or turns."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from tui.core.text import listed
from tui.screens.kit import KITS, Chart
from tui.screens.motion import Motion
from tui.screens.phrases import chat_lines
from tui.screens.scores.tabs import EXPORT, REPLAY, REVIEW, TAB_BINDINGS, ScoresTab
from tui.screens.seated import CHAT, NEXT_GAME_BINDINGS, READ_CHAT, SeatedScreen, not_ready
from tui.screens.seats import SeatsScreen
from tui.screens.view_parts import room_of
from tui.tables.chair import Chair
from tui.tables.handicap_offer import HandicapOffer, handicap_offer
from tui.tables.match import Match
from tui.tables.view import Permission
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked, join, width
from tui.widgets.listing import Columns, Listing
from tui.widgets.sizes import is_large
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue

_AGAIN = "play again, once everyone is ready; the next seat starts"
_SEATS = "change the seats first; tonight's tally is kept"


def _headline(match: Match, chart: Chart) -> str:
    names = [match.seats[seat].name for seat in match.state.winners]
    if len(names) != 1:
        return f"{listed(names)} share the win" if names else "Stopped: totals, and no winner"
    scores = "-".join(str(match.state.scores[seat]) for seat in match.game.ranking(match.state))
    return f"{names[0]} wins {chart.how or scores * (1 < len(match.seats) <= 4)}".strip()


def _marks(chart: Chart, seats: list[int], room: int) -> list[Line]:
    """The heading and each seat's marks. Of a long game, the latest that fit."""
    steps = max(map(len, chart.marks.values()), default=0)
    size = max([len(str(steps)), *(len(mark) for row in chart.marks.values() for mark in row[-room:])])
    first = max(0, steps - (room + 1) // (size + 1))
    heading = inked(" ".join(str(step + 1).rjust(size) for step in range(first, steps)), "dim")
    rows = (chart.marks.get(seat, ())[first:] for seat in seats)
    return [
        heading,
        *(join(inked(" "), (inked(m.rjust(size), "dim" if m == "·" else "accent") for m in row)) for row in rows),
    ]


class ResultScreen(ScoresTab, SeatedScreen):
    DEFAULT_CSS = """
    ResultScreen {
        Spotlight { height: 1fr; min-height: 2; }
        #ranking { height: auto; max-height: 80%; align-horizontal: center; }
        #steps { height: auto; margin-top: 1; align-horizontal: center; }
        Prompt { min-height: 2; }
    }
    """
    TAB = "Result"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ready(True)", "Rematch", tooltip=_AGAIN),
        Binding("enter", "start_without", "Start now", tooltip="start without waiting for the others"),
        Binding("enter", "rematch", "Rematch", tooltip=_AGAIN),
        Binding("enter", "ready(False)", "Not ready"),
        Binding("enter", "sit_down", "Sit down", tooltip="take a free seat, or ask for one"),
        Binding("s", "seats", "Seats", tooltip=_SEATS),
        Binding("b", "even_up", "Even up", tooltip="after a run of losses, change a handicap"),
        *NEXT_GAME_BINDINGS,
        REVIEW,
        *TAB_BINDINGS,
        CHAT,
        EXPORT,
        REPLAY,
        Binding("d", "same_deal", "Same deal", tooltip="play this deal again, unrated"),
        READ_CHAT,
    ]
    buttons = ("v", "g", "b", "tab")

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.take_chair(chair)
        self._match = chair.game.whole_game()
        self._chart = self.kit.chart(self._match, self.app.look)
        self._banner, self._motion = Spotlight(), Motion(self)
        self._ranking = Listing(Columns(right=(2, 4, 5, 6), optional=(6, 4, 3, 5), large=(1, 2)), second_click="")
        self._steps = Listing(cursor=False)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._banner
        yield Container(self._ranking, id="ranking")
        yield Container(self._steps, id="steps")
        yield self.prompt
        yield KeyBar()

    def on_mount(self) -> None:
        if self.view.animated and self._match.state.winners:
            self._motion.start("win", 14)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "start_without":
                return Permission.REMATCH in self.view.permissions and Permission.BE_READY in self.view.permissions
            case "even_up":
                return self._offer is not None
            case "same_deal":
                return self.app.may_wander
            case "review":
                return self.kit.game.judge is not None
        return super().check_action(action, parameters)

    async def chosen_game(self) -> Match:
        return self._match

    def action_start_without(self) -> None:
        self.chair.game.rematch()

    @property
    def _offer(self) -> HandicapOffer | None:
        return (
            handicap_offer(self.view.config, self.view.tonight)
            if Permission.CHANGE_RULES in self.view.permissions
            else None
        )

    def action_even_up(self) -> None:
        offer = self._offer
        assert offer
        self.chair.seats.set_handicap(offer.seat.player_id, offer.handicap)
        self.notify(f"{offer.seat.name} now needs {self._needs(offer)}.")

    def _needs(self, offer: HandicapOffer) -> str:
        assert self.view.config.game.handicap
        return f"{offer.handicap} {self.view.config.game.handicap.key}"

    async def action_same_deal(self) -> None:
        await self.app.sit(await self.app.session.practice.try_again(self._match, 0))

    async def action_seats(self) -> None:
        if Permission.ARRANGE_SEATS in self.view.permissions:
            await self.app.push_screen(
                SeatsScreen(self.view.config, lambda config: self.chair.seats.arrange(config.seats))
            )
        else:
            await self.app.push_screen(self.app.people_screen(self.chair))

    def update_view(self) -> None:
        match, view = self._match, self.chair.view()
        self.view = view
        self.show_title(
            f"{match.game.title} · {view.label!s}" if str(view.label) and not room_of(view).code else match.game.title
        )
        names = [match.seats[seat].name for seat in match.state.winners]
        shouts = (Shout(f"{names[0]} wins!" if len(names) == 1 else "A tie!" if names else "Game over"),)
        headline = inked(f"★ {_headline(match, self._chart)} ★", "accent")
        self._banner.value = SpotlightValue(shouts, headline, (self._motion.of() or 0.0) if names else None)
        self._show_ranking()
        self.prompt.show(*chat_lines(view, 1, self.app.look), self._next_game())

    def _next_game(self) -> Line:
        view, config = self.view, self.view.config
        game = inked(f"Next: {config.game.title}, ", "strong") + inked(f"{KITS[config.game.key].summary(config)[0]}. ")
        if any(person.ready for person in view.members) and (waiting := not_ready(view)):
            return game + inked(f"Waiting for {listed(waiting)}.", "warn")
        if offer := self._offer:
            how = f"[Press b|Tap Even up], and {offer.seat.name} needs {self._needs(offer)}."
            return self.worded(f"{offer.loser.name} has lost {offer.losses} in a row. {how}", "accent")
        names = [seat.name for seat in config.seats]
        return game + inked(f"{(names[1:] + names)[0]} sits first." if names else "")

    def _show_ranking(self) -> None:
        """Where there is no room for the chart, its marks take the place of the bars."""
        match, chart, (columns, height) = self._match, self._chart, self.app.size
        state, ranking = match.state, match.game.ranking(match.state)
        contenders, gone = match.game.contenders(state), match.game.absent(state)
        grand = is_large(self.app.size) and 3 * len(ranking) + 9 <= height
        apart = height >= (5 if grand else 2) * len(ranking) + 15
        room, top = columns // 6, max(1, *state.scores)
        steps, *marks = _marks(
            chart, ranking, columns - 8 - max(width(inked(seat.name)) for seat in match.seats) if apart else room + 4
        )
        rows: list[Row] = []
        for line, seat in zip(marks, ranking, strict=True):
            score, total, won = state.scores[seat], self.view.tonight.of(match.seats[seat]), seat in state.winners
            place = 1 + [state.scores[other] for other in ranking].index(score)
            bar = inked("█" * -(-score * room // top), "accent" if won else "dim")
            feat = str(chart.feats.get(seat, 0)) * bool(chart.feat)
            rows.append(
                (
                    inked(str(place) if state.winners and seat in contenders else "", "dim"),
                    inked(match.seats[seat].name, "accent" if won else "text")
                    + inked(" (left)" * (seat in gone), "dim"),
                    inked(str(score), "strong"),
                    bar if apart or not chart.marks else line,
                    *map(
                        inked,
                        (feat, f"{total.wins} of {total.games}", str(dict(total.scores).get(match.game.key, 0))),
                    ),
                )
            )
        self._ranking.room = Size(columns, max(3 * len(ranking) + 1, height // 2) * grand)
        # It is walked through only where it does not fit.
        self._ranking.show_cursor = len(ranking) + 8 > height
        over = "" if apart else steps[0][0]
        self._ranking.show(rows, ("", "", chart.unit, over, chart.feat, "won tonight", "in all"))
        self._steps.query_ancestor(Container).display = apart and bool(chart.marks)
        names = [inked(match.seats[seat].name) for seat in ranking]
        self._steps.show(list(zip(names, marks, strict=True)), (chart.step, steps[0][0]))
