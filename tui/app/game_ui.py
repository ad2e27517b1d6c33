"""What a game gives the shared screens, and the list of such games."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from rules.cards import Cards
from rules.game import Game, Move, Setting
from rules.games import GAMES
from rules.messages import Message, msg
from tui.tables.config import TableConfig
from tui.tables.match import Match
from tui.tables.teaching import Lesson
from tui.words.phrases import Mark, Text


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

    @property
    def has_steps(self) -> bool:
        """A game of one step has nothing to say of it that its result does not."""
        return any(len(marks) > 1 for marks in self.marks.values())


class Length(Struct, frozen=True):
    """A value of the setting that says how long a game is."""

    setting: Setting
    value: str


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
    # A lower mark is too ordinary for an award.
    least: int


class GameUI(Struct, frozen=True, eq=False, kw_only=True):
    """Where a function takes `Any`, that is one of the game's own events or verdicts."""

    game: Game
    blurb: Text
    audience: Text
    # Paragraphs for help.
    rules: tuple[Text, ...]
    # Paragraphs that family mode leaves out.
    rules_for_adults: tuple[Text, ...] = ()
    # An event, given the name of its seat.
    log_line: Callable[[Any, str], Text]
    # The same for someone who hears it, given also whether the seat is theirs. "" is no news to them.
    by_ear: Callable[[Any, str, bool], Text] | None = None
    # An event in a few words, for that player's place. "" is no move of theirs.
    last_move: Callable[[Any], Text] = lambda event: ""
    # Whether an event clears every place's last move.
    begins_round: Callable[[Any], bool] = lambda event: False
    # Whether an event says nothing that the next of its turn will not.
    only_begins_a_turn: Callable[[Any], bool] = lambda event: False
    # Says how well a seat played a finished game, where the game has a figure for that.
    skill: Callable[[Match, int], Awaitable[Text]] | None = None
    # The values of the game's first setting that Seats steps through.
    lengths: tuple[str, ...] = ()
    # What the lobby shows of it.
    cards: Cards = ()
    move_text: Callable[[Move], Text] = str
    # The name of each verb's button.
    buttons: Mapping[str, Text] = {}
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
    penalty: Penalty | None = None
    # For each kind of the game's highlights.
    awards: Mapping[str, Award] = {}
    # How long a game by these rules will take these people, and what it will cost them.
    forecast: Callable[[TableConfig], Text] = lambda config: ""

    def with_usual_length(self, config: TableConfig) -> TableConfig:
        length = self.solo_game
        if length is None or not config.is_solo or length.setting.key in dict(config.settings):
            return config
        return config.choosing(length.setting, length.value)

    @property
    def title(self) -> Message:
        return Message(self.game.title)


# Those that have been loaded, by their games' keys.
GAME_UIS: dict[str, GameUI] = {}


def ui_of(game: Game) -> GameUI:
    """It is the `UI` of the game's own package in `tui/games/`."""
    if game.key not in GAME_UIS:
        GAME_UIS[game.key] = resolve_name(f"tui.games.{game.key.replace('-', '_')}:UI")
    return GAME_UIS[game.key]


def every_ui() -> list[GameUI]:
    return [ui_of(game) for game in GAMES.values()]
