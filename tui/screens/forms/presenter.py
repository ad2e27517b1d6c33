"""Forms, whose rows are settings: a game's rules, and a person's preferences."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.game import Setting
from rules.messages import Message, msg
from tui.app.game_ui import ui_of
from tui.app.presenter import ORNAMENT, passage, rows, title
from tui.people.preferences import LANGUAGE
from tui.tables.config import CLOCK, HINTS, LISTED, TableConfig
from tui.values import Cards, Column, Heading, Passage, Values
from tui.words.languages import LANGUAGES, own_name
from tui.words.phrases import Dial, Sentence, Text, Typed, accent, by_input, chosen, dim, facts, spaced, strong, warn

_COLUMNS = (Column(is_large=True), Column(is_large=True), Column(gives_way=1))


class Field(NamedTuple):
    setting: Setting
    value: str
    set_by_flag: bool = False


_HINTS = {"on": msg("Anyone may ask the coach for a move."), "off": msg("Nobody gets hints.")}
_LISTED = {"on": msg("Everyone on this server sees the table."), "off": msg("Only its code finds the table.")}


def _clock(value: str) -> Text:
    if value == "off":
        return msg("Take as long as you like.")
    return msg("After {seconds} s, play goes on without you.", seconds=int(value))


_TABLE_MEANINGS: dict[str, Callable[[str], Text]] = {
    HINTS.key: lambda value: _HINTS[value],
    CLOCK.key: _clock,
    LISTED.key: lambda value: _LISTED[value],
}


def present_rules(config: TableConfig, settings: Sequence[Setting], cursor: int) -> Values:
    ui = ui_of(config.game)
    meanings = {**_TABLE_MEANINGS, **ui.rule_meanings}

    def meaning(setting: Setting) -> Text:
        if setting.key not in meanings:
            return Message(setting.help)
        return meanings[setting.key](config.choice(setting))

    def row(index: int) -> tuple[Text, ...]:
        setting = settings[index]
        return _row(setting, config.choice(setting), aside=dim(meaning(setting)))

    sample = Cards("hand", ui.cards) if ui.cards else ORNAMENT
    return {
        "heading": Heading(title(msg("Rules"), ui.title)),
        "sample": None if config.game.presets else sample,
        "presets": side_by_side(config) if config.game.presets else None,
        "list": rows(len(settings), row, cursor=cursor, columns=_COLUMNS),
        "prompt": passage(by_input(keys=strong(meaning(settings[cursor])), lines="", touch="")),
    }


def present_settings(name: str, fields: Sequence[Field], cursor: int) -> Values:
    def row(index: int) -> tuple[Text, ...]:
        setting, value, set_by_flag = fields[index]
        if setting is LANGUAGE:
            # Whoever cannot read this language must still find their own.
            return Message(setting.label), Dial(Typed(own_name(value)) if value in LANGUAGES else Message(value)), ""
        return _row(setting, value, aside=warn(msg("for this run")) if set_by_flag else dim(setting.range_text))

    chosen = fields[cursor]
    note = warn(msg("A flag has set this, for this run only.")) if chosen.set_by_flag else ""
    return {
        "heading": Heading(title(msg("Settings"), name)),
        # The sample shows what the theme, the colours and the symbols do.
        "sample": ORNAMENT,
        "list": rows(len(fields), row, cursor=cursor, columns=_COLUMNS),
        "prompt": passage(Message(chosen.setting.help), note),
    }


def _row(setting: Setting, value: str, *, aside: Text) -> tuple[Text, ...]:
    return Message(setting.label), Dial(setting.value_name(value)), aside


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
