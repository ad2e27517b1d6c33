"""Words and values that several screens share."""

from collections.abc import Callable

from msgspec import structs

from rules.cards import parse_cards
from rules.game import Verdict
from rules.messages import Message, msg, plural
from tui.app.game_ui import GameUI, ui_of
from tui.tables.config import Seat, TableConfig
from tui.values import Avatar, Cards, Column, Heading, Passage, Rows, Values
from tui.words.phrases import Facts, Text, accent, by_audience, dim, facts, good, spaced

# For screens that have no hand of their own to show.
ORNAMENT = Cards("hand", parse_cards("9S 4H 5D KC QH"))

# A long list's value holds three pages: the cursor's, and one on each side. No list shows more than a page at once.
_PAGE_LENGTH = 40
_BOT_KINDS = {"easy": msg("easy bot"), "normal": msg("normal bot"), "hard": msg("hard bot")}


def title(name: Text, *subjects: Text) -> Facts:
    return facts(accent(name), *subjects)


def passage(*lines: Text) -> Passage:
    return Passage(lines)


def rows(
    total: int,
    row_at: Callable[[int], tuple[Text, ...]],
    *,
    cursor: int | None,
    columns: tuple[Column, ...] = (),
    avatar_at: Callable[[int], Avatar] | None = None,
    choosable: bool = True,
    has_more: bool = False,
    is_roster: bool = False,
) -> Rows:
    page = (cursor or 0) // _PAGE_LENGTH
    first = max(0, page - 1) * _PAGE_LENGTH
    end = min(total, (page + 2) * _PAGE_LENGTH)
    return Rows(
        tuple(row_at(index) for index in range(first, end)),
        total=total,
        first=first,
        columns=columns if total else (),
        has_more=has_more,
        is_roster=is_roster,
        avatars=tuple(map(avatar_at, range(first, end))) if avatar_at else (),
        cursor=cursor,
        action="choose_row" if choosable else "",
    )


def with_status(values: Values, *, notice: Text, trouble: Text) -> Values:
    """With what the app says on any screen: why the last key did nothing, and that nothing is being saved."""
    values = dict(values)
    heading = values.get("heading")
    if trouble and isinstance(heading, Heading):
        values["heading"] = structs.replace(heading, warning=msg("Not being saved: {reason}", reason=trouble))
    prompt = values.get("prompt")
    if notice and isinstance(prompt, Passage):
        values["prompt"] = passage(*prompt.lines[: prompt.kept_lines], notice)
    return values


def bot_kind(level: str) -> Message:
    return _BOT_KINDS[level]


def seat_kind(seat: Seat) -> Message:
    return bot_kind(seat.bot) if seat.bot else msg("person")


def seat_tags(config: TableConfig, seat: Seat) -> list[Text]:
    """`3 reds`, `learner`"""
    tags = []
    if config.game.handicap and seat.handicap:
        tags.append(ui_of(config.game).handicap(config.handicap_of(seat)))
    if seat.learner:
        tags.append(msg("learner"))
    return tags


def seats_taken(config: TableConfig) -> Text:
    taken = plural("{taken} of {count} seat", "{taken} of {count} seats", config.capacity[-1], taken=len(config.seats))
    return dim(taken)


def penalty(ui: GameUI, seat: Seat, count: int, *, emphasised: bool = False) -> Text:
    """In the game's own unit, or in points for whoever counts those."""
    number = accent(count) if emphasised else count
    points = plural("{number} point", "{number} points", count, number=number)
    if ui.penalty is None or seat.points:
        return points
    return by_audience(adults=ui.penalty.amount(count, number), family=points)


def game_length(config: TableConfig) -> Text:
    """`first to 8`"""
    settings = config.game.settings
    return ui_of(config.game).length(config.choice(settings[0])) if settings else ""


def changed_rules(config: TableConfig) -> list[Text]:
    """Those besides the game's length: `dumps strict`."""
    summaries = ui_of(config.game).rule_summaries
    changed: list[Text] = []
    for key, value in config.settings:
        setting = config.game.setting(key)
        name = setting.value_name(value)
        if key in summaries:
            changed.append(msg(summaries[key], value=name))
        elif setting != config.game.settings[0]:
            changed.append(msg("{label}: {detail}", label=Message(setting.label), detail=name))
    return changed


def verdict_lines(ui: GameUI, verdict: Verdict) -> list[Text]:
    better: Text = ""
    if verdict.better:
        advice = msg("{move}, as {why}.", move=ui.move_text(verdict.better.move), why=verdict.better.why)
        better = spaced(good(msg("Better:")), advice)
    line = spaced(ui.verdict_lead(verdict), better)
    aside = ui.verdict_aside(verdict)
    return [line, aside] if aside else [line]
