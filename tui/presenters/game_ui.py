"""What a game gives the shared screens, and the list of such games."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rules.cards import Cards
from rules.game import Game, Move, Setting
from rules.messages import Message, msg
from tui.tables.config import TableConfig
from tui.tables.match import Match
from tui.words.phrases import Mark, Text

if TYPE_CHECKING:
    from tui.people.person import Person
    from tui.screens.base import CardScreen
    from tui.screens.scores.review import ReviewScreen
    from tui.screens.table import TableScreen
    from tui.session.session import Session
    from tui.store import Store
    from tui.tables.chair import Chair
    from tui.tables.teaching import Lesson


class Screens(Struct, frozen=True):
    table: type[TableScreen]
    review: type[ReviewScreen[Any]] | None = None
    # In place of `table`, by a view's `occasion`.
    occasions: Mapping[str, type[TableScreen]] = {}


class Scorecard(Struct, frozen=True):
    """A finished game, step by step."""

    # Headings: what a score counts, and what a step is called.
    unit: Text = msg("points")
    step: Text = ""
    # For each seat, a mark for each step.
    marks: Mapping[int, Sequence[int | Mark]] = {}
    # One more figure for each seat, and its heading.
    feat: Text = ""
    feats: Mapping[int, int] = {}
    # How a sole winner won, given their name. By default the scores are told.
    headline: Callable[[str], Text] | None = None


class Length(Struct, frozen=True):
    """A value of the setting that says how long a game is."""

    setting: Setting
    value: str


class Activity(Struct, frozen=True):
    """Something of a game's own, which the lobby offers."""

    name: str
    # A function, so that the lobby can be up before the screen is imported.
    screen: Callable[[], type[CardScreen]]
    # It may begin at a table. Where this gives None, the screen is shown.
    table: Callable[[Session], Awaitable[Chair | None]] | None = None
    # What is said while a slow table is got ready.
    meanwhile: Text = ""
    # What a menu says beside it.
    detail: Callable[[Session], Text] = lambda session: ""
    # Whether the lobby should open on it, since it has been left unfinished.
    is_under_way: Callable[[Session], bool] = lambda session: False
    # What a command tells of what a person has done there.
    report: Callable[[Store, Person], dict[str, Any]] = lambda store, person: {}


class Penalty(Struct, frozen=True):
    """What adults count their penalties in, where that is not points."""

    # Given the count, and the count as it is to be shown.
    amount: Callable[[int, Text], Message]
    # What a list of seats says of someone who counts them.
    tag: Message


class Award(Struct, frozen=True):
    title: Text
    # What its winner did, given their mark.
    detail: Callable[[int], Text]


class GameUI(Struct, frozen=True, eq=False, kw_only=True):
    """Where a function takes `Any`, that is one of the game's own events or verdicts."""

    game: Game
    blurb: Text
    audience: Text
    # Paragraphs for help.
    rules: tuple[Text, ...]
    # Paragraphs that family mode leaves out.
    rules_for_adults: tuple[Text, ...] = ()
    # A function, so that the lobby can be up before the screens are imported.
    screens: Callable[[], Screens]
    # An event, given the name of its seat.
    log_line: Callable[[Any, str], Text]
    # The same in a few words, for that player's place. "" is no move of theirs.
    last_move: Callable[[Any], Text] = lambda event: ""
    # Whether an event clears every place's last move.
    begins_round: Callable[[Any], bool] = lambda event: False
    # What the lobby shows of it.
    cards: Cards = ()
    move_text: Callable[[Move], Text] = str
    # The name of each verb's button.
    buttons: Mapping[str, str] = {}
    # What is said of a judged move before the better one, and after it.
    verdict_lead: Callable[[Any], Text] = lambda verdict: ""
    verdict_aside: Callable[[Any], Text] = lambda verdict: ""
    # `first to 8`, from the value of the game's first setting.
    length: Callable[[str], Text] = str
    # For each other setting, how a changed `{value}` is told: `dumps strict`.
    rule_summaries: Mapping[str, str] = {}
    # For each setting and option: what one of its values does, as a sentence.
    rule_meanings: Mapping[str, Callable[[str], Text]] = {}
    # `3 reds`, from a value of the game's handicap.
    handicap: Callable[[str], Text] = str
    # The one that the lobby offers on a key; and how long a game against bots is there, unless the player has chosen.
    long_game: Length | None = None
    solo_game: Length | None = None
    # The handicap that a child starts with.
    childs_handicap: str | None = None
    scorecard: Callable[[Match], Scorecard] = lambda match: Scorecard()
    lesson: Lesson | None = None
    activities: Sequence[Activity] = ()
    penalty: Penalty | None = None
    # For each kind of the game's highlights.
    awards: Mapping[str, Award] = {}
    # How long a game by these rules will take these people, and what it will cost them.
    forecast: Callable[[TableConfig], Text] = lambda config: ""

    @property
    def title(self) -> Message:
        return Message(self.game.title)


GAME_UIS: dict[str, GameUI] = {}


def register(ui: GameUI) -> None:
    GAME_UIS[ui.game.key] = ui


def ui_of(game: Game) -> GameUI:
    return GAME_UIS[game.key]


def activities() -> dict[str, Activity]:
    return {activity.name: activity for ui in GAME_UIS.values() for activity in ui.activities}
