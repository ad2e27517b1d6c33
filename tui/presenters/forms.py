"""Forms, whose rows are settings: a game's rules, and a person's preferences."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.game import Setting
from rules.messages import Message, msg
from tui.presenters.common import ORNAMENT, passage, rows, title
from tui.presenters.game_ui import ui_of
from tui.tables.config import TableConfig
from tui.values import Cards, Heading, Values
from tui.words.phrases import Dial, Text, dim, warn


class Field(NamedTuple):
    setting: Setting
    value: str
    set_by_flag: bool = False


def present_rules(config: TableConfig, settings: Sequence[Setting], cursor: int) -> Values:
    ui = ui_of(config.game)
    fields = [Field(setting, config.choice(setting)) for setting in settings]
    sample = Cards("hand", ui.cards) if ui.cards else ORNAMENT
    return {"heading": Heading(title(msg("Rules"), ui.title)), "sample": sample, **_form(fields, cursor)}


def present_settings(name: str, fields: Sequence[Field], cursor: int) -> Values:
    # The sample shows what the theme, the colours and the symbols do.
    return {"heading": Heading(title(msg("Settings"), name)), "sample": ORNAMENT, **_form(fields, cursor)}


def _form(fields: Sequence[Field], cursor: int) -> Values:
    field = fields[cursor]
    note = warn(msg("A flag has set this, for this run only.")) if field.set_by_flag else ""
    return {
        "list": rows(len(fields), lambda index: _row(fields[index]), cursor=cursor),
        "prompt": passage(Message(field.setting.help), note),
    }


def _row(field: Field) -> tuple[Text, ...]:
    setting = field.setting
    aside = warn(msg("for this run")) if field.set_by_flag else dim(setting.range_text)
    return Message(setting.label), Dial(setting.value_name(field.value)), aside
