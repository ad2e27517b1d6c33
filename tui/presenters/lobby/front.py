"""The lobby's first screen: the games, what can be done with the chosen one, and the tables to go back to or join."""

from msgspec import Struct

from rules.messages import Listed, msg
from tui.presenters.common import changed_rules, game_length, passage, seat_kind, seat_tags
from tui.presenters.game_ui import GAME_UIS, ui_of
from tui.presenters.lobby import entries
from tui.session.lobby import Entry, Offer
from tui.tables.config import Seat, TableConfig
from tui.values import Choice, Choices, Heading, Values
from tui.words.phrases import Sentence, Text, accent, by_input, by_window, commas, dim, facts, strong, warn

PLAY_ACTIONS = ("play", "play_a_bot")


class LobbyView(Struct, frozen=True):
    name: str
    # How the chosen game would be played by those who are seated, and by the player against bots.
    config: TableConfig
    solo: TableConfig
    offers: set[Offer]
    has_rules: bool
    entries: list[Entry]
    # How the player stands with today's deal.
    daily: Text
    trouble: Text = ""
    invitation: Text = ""


def present(view: LobbyView, choices: list[Choice], cursor: int) -> Values:
    """`choices` is the view's `menu`. The cursor counts its rows, and then the entries."""
    games = [
        Choice(ui.title, f"pick_game({index})", detail=ui.blurb, note=ui.audience, cards=ui.cards)
        for index, ui in enumerate(GAME_UIS.values())
    ]
    in_menu = cursor < len(choices)
    entry_index = None if in_menu else cursor - len(choices)
    entry = None if entry_index is None else view.entries[entry_index]
    list_heading = msg("Carry on") if Offer.DISCARD in view.offers else msg("Tables")
    first_line = strong(entries.offer(entry)) if entry else choices[cursor].note
    return {
        "heading": Heading(accent(msg("Card Table")), aside=strong(view.name), is_logo=True),
        "games": Choices(
            tuple(games), current=list(GAME_UIS).index(view.config.game.key), layout="tiles", active=in_menu
        ),
        "menu": Choices(tuple(choices), current=cursor if in_menu else None),
        "list": entries.listing(view.entries, entry_index, heading=list_heading),
        "prompt": passage(*_prompt(view, first_line, entry, action=choices[cursor].action if in_menu else "")),
    }


def _prompt(view: LobbyView, first_line: Text, entry: Entry | None, *, action: str) -> list[Text]:
    if view.trouble:
        # The heading may have had no room for the path.
        return [warn(Sentence(view.trouble))]
    if table := entries.table_to_point_out(view.entries, entry):
        return [by_window(full=first_line, short=""), entries.pointer(table)]
    if view.invitation and (entry is None or entry.own):
        return [
            by_window(full=first_line, short=""),
            msg("Friends join with: {command}", command=accent(view.invitation)),
        ]
    if action in PLAY_ACTIONS and view.has_rules:
        return [first_line, _rules(view.config if action == "play" else view.solo)]
    return [first_line]


def _rules(config: TableConfig) -> Text:
    how = by_input(keys=by_window(full=msg("o changes the rules"), short=""), touch="")
    return dim(facts(game_length(config), *changed_rules(config), how))


def menu(view: LobbyView) -> list[Choice]:
    """Each row's note is what the prompt says of it."""
    if view.config.is_solo:
        ways_to_play = [_against_bots(msg("Play"), "play", view.solo)]
    else:
        seated = Choice(msg("Play"), "play", detail=_seats(view.config), note=_offer_of_a_game(view.config))
        ways_to_play = [seated, _against_bots(msg("Play a bot"), "play_a_bot", view.solo)]
    if Offer.FRIENDS in view.offers:
        friends = by_window(full=msg("open a table, or join one"), short=msg("open or join a table"))
    else:
        friends = by_window(full=msg("here, on their phones, or over ssh"), short=msg("here, phones or ssh"))
    child = by_window(full=msg("sums, and a fair game"), short=msg("sums, a fair game"))
    learn = by_window(full=msg("a two-minute lesson, practice, puzzles"), short=msg("lesson, puzzles"))
    return [
        *ways_to_play,
        Choice(msg("With friends"), "with_friends", detail=friends, note=msg("Play with other people, near or far.")),
        Choice(msg("With a child"), "with_a_child", detail=child, note=msg("For a child who is learning to add.")),
        Choice(msg("Learn"), "learn", detail=learn, note=msg("Learn the rules by playing, and then get good.")),
        Choice(
            msg("Today's deal"),
            "activity('daily')",
            detail=view.daily,
            note=msg("Everyone gets the same cards today, and one try at the hard bot."),
        ),
    ]


def _against_bots(label: Text, action: str, config: TableConfig) -> Choice:
    bots = [seat for seat in config.seats if seat.bot]
    names = Listed(tuple(seat.name for seat in bots))
    return Choice(
        label,
        action,
        detail=by_window(full=msg("against {names}", names=names), short=""),
        note=_offer_of_a_game(config),
        setting=Choice(seat_kind(bots[0]), "next_level", key="b"),
    )


def _seats(config: TableConfig) -> Text:
    return facts(*(_seat(config, seat) for seat in config.seats))


def _seat(config: TableConfig, seat: Seat) -> Text:
    notes = seat_tags(config, seat)
    if seat.bot:
        notes.insert(0, seat_kind(seat))
    return msg("{name} ({notes})", name=seat.name, notes=commas(*notes)) if notes else seat.name


def _offer_of_a_game(config: TableConfig) -> Text:
    game = ui_of(config.game).title
    bots = [seat.name for seat in config.seats if seat.bot]
    if len(config.seats) == 2 and len(bots) == 1:
        keys = msg("Press enter to play {game} against {bot}.", game=game, bot=bots[0])
    else:
        keys = msg("Press enter to play {game}.", game=game)
    return strong(by_input(keys=keys, touch=game))
