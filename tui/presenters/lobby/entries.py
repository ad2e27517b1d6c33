"""The games and tables that the lobby lists."""

from rules.messages import Listed, msg
from tui.presenters.common import game_length, rows
from tui.presenters.game_ui import ui_of
from tui.session.lobby import Entry, EntryAction
from tui.values import Rows
from tui.words.phrases import Joined, Mark, Text, accent, by_input, by_window, commas, dim, facts, spaced


def listing(entries: list[Entry], cursor: int | None, *, heading: Text) -> Rows | None:
    if not entries:
        return None
    return rows(len(entries), lambda index: _row(entries[index]), cursor=cursor, headings=(heading,), minor=(2, 3))


def _row(entry: Entry) -> tuple[Text, ...]:
    config = entry.config
    title: Text = ui_of(config.game).title
    if entry.code:
        title = by_window(full=Joined((entry.code, title), " "), short=entry.code)
    scored = [f"{seat.name} {score}" for seat, score in zip(config.seats, entry.scores, strict=False)]
    names = facts(*scored) if scored else commas(*(seat.name for seat in config.seats))
    return title, names, dim(game_length(config)), dim(entry.state)


def is_open_table(entry: Entry) -> bool:
    """Whether it is someone else's, with people at it and a seat free."""
    return entry.action == EntryAction.JOIN and entry.suggested


def table_to_point_out(entries: list[Entry], chosen: Entry | None) -> Entry | None:
    """An open table, unless the cursor is among other people's tables already."""
    if chosen and not chosen.own:
        return None
    return next(filter(is_open_table, entries), None)


def pointer(table: Entry) -> Text:
    name = next((seat.name for seat in table.config.seats if not seat.bot), "")
    where = msg("{name} is at table {code}.", name=name, code=table.code)
    return accent(spaced(where, by_input(keys=msg("Press f to join."), touch=msg("Tap Join them."))))


def offer(entry: Entry) -> Text:
    """On a page the list may be out of sight, so it says which one the main button opens."""
    names = Listed(tuple(seat.name for seat in entry.config.seats))
    return by_input(keys=_press_enter(entry), touch=facts(ui_of(entry.config.game).title, names))


def _press_enter(entry: Entry) -> Text:
    code = entry.code
    arrows = Mark.LEFT_RIGHT
    match entry.action:
        case EntryAction.GO_BACK:
            return msg("Press enter to go back.")
        case EntryAction.CARRY_ON:
            return msg("Press enter to carry on.")
        case EntryAction.JOIN:
            return msg("Press enter to join table {code}, or {arrows} to play a bot.", code=code, arrows=arrows)
        case EntryAction.WATCH:
            return msg("Press enter to watch table {code}, or {arrows} to play a bot.", code=code, arrows=arrows)
