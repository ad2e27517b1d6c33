"""High Card, a whole game in a few lines: each player turns a card, and the highest wins.

It shows that a game needs nothing from the source but to be registered.
"""

from typing import NamedTuple

from rules.cards import DECK, shuffle
from rules.game import Game, IllegalMove, Move, Suggestion, added
from rules.games import GAMES
from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.game_ui import GAME_UIS, GameUI
from tui.app.screen_table import SCREENS
from tui.screens.table import presenter
from tui.screens.table.screen import TABLE_COMMANDS, TableScreen


class Turned(NamedTuple):
    seat: int
    cards: tuple
    kind: str = "turn"


class Position(NamedTuple):
    """Both the state and, without its pile, the view."""

    players: tuple
    scores: tuple
    to_act: int | None
    pile: tuple
    seat: int | None = None
    game: str = "high-card"

    @property
    def winners(self):
        best = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
        return tuple(best) if self.to_act is None else ()

    def moves(self):
        return [] if self.to_act is None else [Move("turn")]

    def apply(self, move):
        if move not in self.moves():
            raise IllegalMove("turn a card")
        seat, scores = self.to_act, added(self.scores, self.to_act, self.pile[0].value)
        following = seat + 1 if seat + 1 < len(self.players) else None
        return self._replace(scores=scores, to_act=following, pile=self.pile[1:]), (Turned(seat, self.pile[:1]),)

    def view(self, seat, *, open_hands=False):
        return self._replace(pile=(), seat=seat)


GAME = Game(
    key="high-card",
    title="High Card",
    verbs=("turn",),
    settings=(),
    seats=lambda settings: range(2, 5),
    start=lambda setup: (Position(setup.players, (0,) * len(setup.players), 0, shuffle(DECK, setup.seed, 0)), ()),
    ranking=lambda state: sorted(range(len(state.players)), key=lambda seat: -state.scores[seat]),
    bots=dict.fromkeys(("easy", "normal", "hard"), lambda view, random: Suggestion(Move("turn"), msg("why not"))),
)


class HighCardTable(TableScreen):
    BINDINGS = bindings(
        Command("t", "play('turn')", msg("Turn"), help=msg("turn your card"), place=Place.LEFT), *TABLE_COMMANDS
    )

    def present(self):
        position = self.view.play.position
        turn = msg("{name}, turn a card.", name=position.players[position.to_act or 0])
        return presenter.present(self.view, presenter.GameWords(turn), hint=self.hint)


UI = GameUI(
    game=GAME,
    blurb=msg("Turn one card each."),
    audience=msg("2-4 players"),
    rules=(msg("The highest card wins."),),
    log_line=lambda event, name: msg("{name} turned {card}", name=name, card=event.cards[0]),
)


def register(set_item):
    set_item(GAMES, "high-card", GAME)
    set_item(GAME_UIS, "high-card", UI)
    set_item(SCREENS, "high-card table", "tests.third_game:HighCardTable")
