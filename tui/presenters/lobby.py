"""The lobby: the games, what can be done with the chosen one, and the tables to go back to or join."""

from typing import NamedTuple

from rules.messages import msg
from tui.presenters.common import ORNAMENT, changed_rules, game_length, passage, rows, seat_kind, seat_tags
from tui.presenters.game_ui import GAME_UIS, GameUI, ui_of
from tui.session.lobby import Entry, EntryAction, Offer
from tui.tables.config import Seat, TableConfig
from tui.values import Choice, Choices, Heading, Values
from tui.words.phrases import (
    Joined,
    Mark,
    Sentence,
    Text,
    accent,
    by_input,
    by_window,
    commas,
    dim,
    facts,
    spaced,
    strong,
    warn,
)

# The key of each activity that a game may have.
ACTIVITY_KEYS = {"sums": "a", "puzzles": "z"}


class LobbyView(NamedTuple):
    name: str
    # How the chosen game would be played.
    config: TableConfig
    offers: set[Offer]
    has_rules: bool
    entries: list[Entry]
    trouble: Text = ""
    invitation: Text = ""
    seat_code: str = ""


def present(view: LobbyView, cursor: int | None) -> Values:
    """`cursor` is in the list of entries, or None while the games are highlighted."""
    ui = ui_of(view.config.game)
    games = [
        Choice(each.title, f"pick_game({index})", detail=each.blurb, note=each.audience, cards=each.cards)
        for index, each in enumerate(GAME_UIS.values())
    ]
    chosen = None if cursor is None else view.entries[cursor]
    list_heading = msg("Carry on") if Offer.DISCARD in view.offers else msg("Tables")
    entries = rows(len(view.entries), lambda index: _row(view.entries[index]), cursor=cursor, headings=(list_heading,))
    return {
        "heading": Heading(accent(msg("Card Table")), aside=strong(view.name), is_logo=True),
        "games": Choices(tuple(games), current=list(GAME_UIS.values()).index(ui), active=cursor is None),
        "menu": Choices(tuple(_menu(view, ui))),
        "ornament": None if view.entries else ORNAMENT,
        "list": entries if view.entries else None,
        "prompt": passage(_prompt(view, chosen), *_pointer(table_to_point_out(view.entries, chosen))),
    }


def is_open_table(entry: Entry) -> bool:
    """Whether it is someone else's, with people at it and a seat free."""
    return entry.action == EntryAction.JOIN and entry.suggested


def table_to_point_out(entries: list[Entry], chosen: Entry | None) -> Entry | None:
    """An open table, unless the cursor is among other people's tables already."""
    if chosen and not chosen.own:
        return None
    return next(filter(is_open_table, entries), None)


def _pointer(table: Entry | None) -> list[Text]:
    if table is None:
        return []
    name = next((seat.name for seat in table.config.seats if not seat.bot), "")
    where = msg("{name} is at table {code}.", name=name, code=table.code)
    return [accent(spaced(where, by_input(keys=msg("Press f to join."), touch=msg("Tap it to join."))))]


def _row(entry: Entry) -> tuple[Text, ...]:
    config = entry.config
    title: Text = ui_of(config.game).title
    if entry.code:
        title = by_window(full=Joined((entry.code, title), " "), short=entry.code)
    scored = [f"{seat.name} {score}" for seat, score in zip(config.seats, entry.scores, strict=False)]
    names = facts(*scored) if scored else commas(*(seat.name for seat in config.seats))
    return title, names, dim(game_length(config)), dim(entry.state)


def _menu(view: LobbyView, ui: GameUI) -> list[Choice]:
    menu = []
    if Offer.SEATS in view.offers:
        seats = facts(*(_seat(view.config, seat) for seat in view.config.seats))
        menu.append(Choice(msg("Seats"), "seats", key="s", detail=seats))
    if Offer.FRIENDS in view.offers:
        menu.append(Choice(msg("Friends"), "new_table", key="n", detail=msg("open a table for them")))
    if view.has_rules:
        menu.append(Choice(msg("Rules"), "rules", key="o", detail=_rules(view.config, ui)))
    if ui.lesson:
        menu.append(Choice(msg("Learn"), "learn", key="l", detail=msg("a two-minute lesson")))
    if Offer.PRACTICE in view.offers:
        menu.append(Choice(msg("Practice"), "practise", key="p", detail=msg("open hands, and undo")))
    if Offer.FRIENDS in view.offers:
        menu.append(Choice(msg("Join"), "join", key="j", detail=msg("a table, by its code")))
    for activity in ui.activities:
        action = f"activity('{activity.name}')"
        menu.append(Choice(activity.label, action, key=ACTIVITY_KEYS[activity.name], detail=activity.detail))
    return menu


def _seat(config: TableConfig, seat: Seat) -> Text:
    notes = seat_tags(config, seat)
    if seat.bot:
        notes.insert(0, seat_kind(seat))
    return msg("{name} ({notes})", name=seat.name, notes=commas(*notes)) if notes else seat.name


def other_length(config: TableConfig, ui: GameUI) -> str:
    """The long game's value, or the usual one if the long game is chosen."""
    assert ui.long_game
    setting, value = ui.long_game
    return setting.default if config.choice(setting) == value else value


def _rules(config: TableConfig, ui: GameUI) -> Text:
    changed = changed_rules(config) or [by_window(full=msg("standard rules"), short="")]
    summary = facts(game_length(config), *changed)
    if ui.long_game is None:
        return summary
    tip = msg("press {key} for {length}", key=accent("8"), length=ui.length(other_length(config, ui)))
    return Joined((summary, by_window(full=dim(tip), short="")), separator="    ")


def _prompt(view: LobbyView, entry: Entry | None) -> Text:
    if view.trouble:
        # The heading may have had no room for the path.
        return warn(Sentence(view.trouble))
    if entry and not entry.own:
        return strong(_offer_of_a_table(entry))
    if view.invitation:
        return msg("Friends join with: {command}", command=accent(view.invitation))
    if view.seat_code:
        return msg("Your seat code is {code}: it brings you back as you.", code=accent(view.seat_code))
    if entry is None:
        return strong(_offer_of_a_game(view.config))
    if entry.action == EntryAction.GO_BACK:
        return strong(by_input(keys=msg("Press enter to go back."), touch=msg("Tap it to go back.")))
    return strong(by_input(keys=msg("Press enter to carry on."), touch=msg("Tap it to carry on.")))


def _offer_of_a_table(entry: Entry) -> Text:
    code = entry.code
    arrows = Mark.LEFT_RIGHT
    if entry.action == EntryAction.JOIN:
        return by_input(
            keys=msg("Press enter to join table {code}, or {arrows} to play a bot.", code=code, arrows=arrows),
            touch=msg("Tap it to join table {code}, or tap a game to play a bot.", code=code),
        )
    return by_input(
        keys=msg("Press enter to watch table {code}, or {arrows} to play a bot.", code=code, arrows=arrows),
        touch=msg("Tap it to watch table {code}, or tap a game to play a bot.", code=code),
    )


def _offer_of_a_game(config: TableConfig) -> Text:
    game = ui_of(config.game).title
    bots = [seat.name for seat in config.seats if seat.bot]
    if len(config.seats) == 2 and len(bots) == 1:
        return by_input(
            keys=msg("Press enter to play {game} against {bot}.", game=game, bot=bots[0]),
            touch=msg("Tap Play to play {game} against {bot}.", game=game, bot=bots[0]),
        )
    return by_input(
        keys=msg("Press enter to play {game}.", game=game), touch=msg("Tap Play to play {game}.", game=game)
    )
