"""A game's ready-made sets of rules, and what each comes to for the people seated."""

from rules.messages import Message, msg
from tui.presenters.game_ui import ui_of
from tui.tables.config import TableConfig
from tui.values import Passage
from tui.words.phrases import Sentence, Text, accent, chosen, dim, facts, spaced


def _name(preset: str | None) -> Text:
    return Sentence(Message(preset)) if preset else msg("Your own rules")


def in_a_line(config: TableConfig) -> Text:
    """It is empty for a game with no presets."""
    if not config.game.presets:
        return ""
    return facts(accent(_name(config.preset)), ui_of(config.game).forecast(config))


def side_by_side(config: TableConfig) -> Passage:
    lines = []
    for preset in config.game.presets:
        forecast = ui_of(config.game).forecast(config.with_preset(preset))
        is_chosen = preset == config.preset
        lines.append(spaced(chosen(_name(preset)), forecast) if is_chosen else dim(facts(_name(preset), forecast)))
    return Passage(tuple(lines))
