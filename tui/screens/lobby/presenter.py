"""What the lobby and its menus say."""

from msgspec import Struct

from rules.games import GAMES
from rules.messages import Listed, msg, plural
from tui.app.game_ui import GameUI, every_ui, ui_of
from tui.app.presenter import ORNAMENT, changed_rules, game_length, passage, rows, seat_kind, seat_tags, title
from tui.session.lobby import Entry, EntryAction, Gathering, Offer
from tui.tables.config import Seat, TableConfig
from tui.values import Cards, Choice, Choices, Column, Heading, Rows, Values
from tui.words.phrases import (
    Joined,
    Mark,
    Sentence,
    Text,
    Typed,
    accent,
    by_input,
    by_renderer,
    by_window,
    commas,
    dim,
    facts,
    spaced,
    strong,
    to_type,
    warn,
)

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
        for index, ui in enumerate(every_ui())
    ]
    in_menu = cursor < len(choices)
    entry_index = None if in_menu else cursor - len(choices)
    entry = None if entry_index is None else view.entries[entry_index]
    list_heading = msg("Carry on") if Offer.DISCARD in view.offers else msg("Tables")
    first_line = strong(offer(entry)) if entry else by_renderer(drawn=choices[cursor].note, lines="")
    return {
        "heading": Heading(accent(msg("Card Table")), aside=strong(view.name), is_logo=True),
        "games": Choices(tuple(games), current=list(GAMES).index(view.config.game.key), layout="tiles", active=in_menu),
        "menu": Choices(tuple(choices), current=cursor if in_menu else None),
        "list": listing(view.entries, entry_index, heading=list_heading),
        "prompt": passage(*_prompt(view, first_line, entry, action=choices[cursor].action if in_menu else "")),
    }


def _prompt(view: LobbyView, first_line: Text, entry: Entry | None, *, action: str) -> list[Text]:
    if view.trouble:
        # The heading may have had no room for the path.
        return [warn(Sentence(view.trouble))]
    if table := table_to_point_out(view.entries, entry):
        return [by_window(full=first_line, short=""), pointer(table)]
    if view.invitation and (entry is None or entry.own):
        return [
            by_window(full=first_line, short=""),
            msg("Friends join with: {command}", command=accent(view.invitation)),
        ]
    if action in PLAY_ACTIONS and view.has_rules:
        return [first_line, by_renderer(drawn=_rules(view.config if action == "play" else view.solo), lines="")]
    return [first_line]


def _rules(config: TableConfig) -> Text:
    how = by_input(keys=by_window(full=msg("o changes the rules"), short=""), lines="", touch="")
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
    return strong(by_input(keys=keys, lines="", touch=game))


def listing(entries: list[Entry], cursor: int | None, *, heading: Text) -> Rows | None:
    if not entries:
        return None
    columns = (Column(heading), Column(), Column(gives_way=1), Column(gives_way=2))
    return rows(len(entries), lambda index: _row(entries[index]), cursor=cursor, columns=columns)


def _row(entry: Entry) -> tuple[Text, ...]:
    config = entry.config
    title: Text = ui_of(config.game).title
    if entry.waiting:
        company = msg("with {names}", names=Listed(entry.waiting))
        return accent(msg("Your move")), company, dim(ago(entry.waited)), dim(spaced(entry.code, title))
    if entry.code:
        title = by_window(full=Joined((entry.code, title), " "), short=entry.code)
    scored = [f"{seat.name} {score}" for seat, score in zip(config.seats, entry.scores, strict=False)]
    names = facts(*scored) if scored else commas(*(seat.name for seat in config.seats))
    return title, names, dim(game_length(config)), dim(entry.state)


def ago(seconds: float) -> Text:
    """A guest's time zone is not known, so it names no hour."""
    minutes = int(seconds // 60)
    if minutes >= 48 * 60:
        return plural("since {count} day ago", "since {count} days ago", minutes // (24 * 60))
    if minutes >= 60:
        return plural("since {count} hour ago", "since {count} hours ago", minutes // 60)
    if minutes:
        return plural("since {count} minute ago", "since {count} minutes ago", minutes)
    return msg("since just now")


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
    return accent(
        spaced(
            where, by_input(keys=msg("Press f to join."), lines=to_type(msg("Join them")), touch=msg("Tap Join them."))
        )
    )


def offer(entry: Entry) -> Text:
    """On a page the list may be out of sight, so it says which one the main button opens."""
    if entry.waiting:
        waiting = msg("Your move with {names}, {when}.", names=Listed(entry.waiting), when=ago(entry.waited))
        return spaced(waiting, by_input(keys=_press_enter(entry), lines="", touch=""))
    names = Listed(tuple(seat.name for seat in entry.config.seats))
    return by_input(keys=_press_enter(entry), lines="", touch=facts(ui_of(entry.config.game).title, names))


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


def present_menu(name: Text, ui: GameUI, choices: list[Choice], cursor: int) -> Values:
    return {
        "heading": Heading(title(name, ui.title)),
        "ornament": Cards("hand", ui.cards) if ui.cards else ORNAMENT,
        "menu": Choices(tuple(choices), current=cursor, layout="explained"),
        "prompt": passage(by_input(keys=choices[cursor].note, lines="", touch="")),
    }


def with_friends(offers: set[Offer]) -> list[Choice]:
    if Offer.FRIENDS in offers:
        return [
            Choice(
                msg("Open a table"),
                "new_table",
                detail=msg("and invite them"),
                note=msg("You get a four-letter code to pass on to your friends."),
            ),
            Choice(
                msg("Join by code"),
                "join",
                detail=msg("a friend's table"),
                note=msg("Type the four letters that a friend has given you, or paste their line or link."),
            ),
        ]
    return [
        Choice(
            msg("At this keyboard"),
            "at_this_keyboard",
            detail=msg("take turns"),
            note=msg("Pass the keyboard round. Each hand is hidden between turns."),
        ),
        Choice(
            msg("On their phones"),
            f"host('{Gathering.PARTY.name}')",
            detail=by_window(full=msg("they scan a code on this screen"), short=msg("scan a code")),
            note=msg("This screen becomes the table. The phones need the same wifi, and no app."),
        ),
        Choice(
            msg("On this network"),
            f"host('{Gathering.SERVER.name}')",
            detail=by_window(full=msg("each in their own terminal, over ssh"), short=msg("by ssh")),
            note=msg("This machine becomes a server, and you get a command to send to them."),
        ),
        Choice(
            msg("Far away"),
            "far_away",
            detail=by_window(full=msg("over ssh, from anywhere"), short=msg("by ssh")),
            note=msg("Only those who have your invitation will be able to join."),
        ),
    ]


def far_away(*, relay: str, address: str) -> list[Choice]:
    """Each is what was last used, if anything."""
    return [
        Choice(
            msg("Through a relay"),
            f"host('{Gathering.RELAY.name}')",
            detail=Typed(relay) if relay else msg("no router to set up"),
            note=msg("A relay is any machine that you can ssh to, and that your friends can reach."),
        ),
        Choice(
            msg("At my own address"),
            f"host('{Gathering.ADDRESS.name}')",
            detail=Typed(address) if address else msg("Tailscale, or a forwarded port"),
            note=msg("This machine listens on port 2222, and the invitation names the address that you give."),
        ),
    ]


def who_can_connect(gathering: Gathering, *, is_private: bool) -> Text:
    if is_private:
        return msg("Only this machine will be able to connect. Start?")
    if gathering == Gathering.TABLET:
        return msg("Anyone on your network with the link will be able to open Sums. Start?")
    if gathering == Gathering.PARTY:
        return msg("Anyone on your network with the table's code will be able to join. Start?")
    return msg("Only those who have your invitation will be able to join. Start?")


def with_a_child(ui: GameUI, name: str, *, open_hands: bool, can_host: bool) -> list[Choice]:
    """`name` is that of the child whose turn it is, if there is one."""
    if not name:
        return [Choice(msg("Name the child"), "name_child", note=msg("Each child keeps their own level and progress."))]
    hands = Choice(msg("open hands") if open_hands else msg("hidden hands"), "switch_hands", key="o")
    choices = [
        Choice(
            msg("Sums"),
            "activity('sums')",
            detail=msg("{name} learns to add", name=name),
            note=msg("Ten small sums with cards. They get harder as the child gets them right."),
        ),
        Choice(
            msg("Together"),
            "together",
            detail=by_window(full=msg("a fair game, with"), short=""),
            note=msg("{game}, with a head start for {name}.", game=ui.title, name=name),
            setting=hands,
        ),
        Choice(
            msg("Play a bot"),
            "against_a_bot",
            detail=msg("an easy one"),
            note=msg("{name} plays alone, and is shown what to do next.", name=name),
        ),
        Choice(msg("Lesson"), "childs_lesson", detail=msg("no reading"), note=msg("A finger points at each step.")),
    ]
    if can_host:
        note = msg("This screen shows a code. A tablet on the same wifi scans it, and opens Sums.")
        choices.append(Choice(msg("On a tablet"), "on_a_tablet", detail=msg("scan a code"), note=note))
    another = Choice(
        msg("Another child"),
        "name_child",
        detail=msg("not {name}", name=name),
        note=msg("Each child keeps their own level and progress."),
    )
    return [*choices, another]


def learn(ui: GameUI) -> list[Choice]:
    lesson = Choice(
        msg("Lesson"), "lesson", detail=msg("two minutes"), note=msg("Learn {game} by playing it.", game=ui.title)
    )
    practice = Choice(
        msg("Practice"),
        "practise",
        detail=msg("open hands, and undo"),
        note=msg("A game in which you see every hand. It counts for nothing."),
    )
    puzzles = Choice(
        msg("Puzzles"),
        "activity('puzzles')",
        detail=msg("find the best move"),
        note=msg("Find the best move. Your own mistakes come back until you put them right."),
    )
    earlier = Choice(
        msg("Earlier deals"),
        "earlier_deals",
        detail=msg("the last 30 days"),
        note=msg("Play the deal of a day that you missed. It does not count for your run of days."),
    )
    return [lesson, practice, puzzles, earlier] if ui.lesson else [practice, puzzles, earlier]
