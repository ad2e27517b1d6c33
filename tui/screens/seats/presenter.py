"""Who is at a table, and how others can join."""

from rules.messages import Listed, Message, msg
from tui.app.game_ui import ui_of
from tui.app.presenter import changed_rules, game_length, passage, rows, seat_kind, seat_tags, seats_taken, title
from tui.screens.forms import presenter
from tui.screens.table import company
from tui.screens.table.company import avatar, colours_at
from tui.tables.config import CLOCK, HANDS, HINTS, LISTED, Seat, TableConfig
from tui.tables.directions import Directions, reach_of
from tui.tables.view import Member, Permission, Role, SharedView, Stage, TableView
from tui.values import Banner, Column, Heading, Link, Passage, Player, Players, Shout, Values
from tui.words.phrases import (
    Dial,
    Mark,
    Text,
    Typed,
    accent,
    by_audience,
    by_input,
    by_renderer,
    by_window,
    chosen,
    commas,
    dim,
    facts,
    good,
    spaced,
    strong,
    to_type,
    warn,
)

_KIND_HELP = {
    None: msg("A person at this keyboard."),
    "easy": msg("An easy bot does the first thing that works: good for beginners."),
    "normal": msg("A normal bot plays sensibly."),
    "hard": msg("A hard bot plays to win."),
}
INVITATION_SECONDS = 20


def is_arranging(view: TableView) -> bool:
    """Whether every seat can be renamed, moved, or turned from a person into a bot."""
    return Permission.ARRANGE_SEATS in view.permissions


def next_game(view: TableView) -> TableConfig:
    is_in_the_lobby = view.stage == Stage.WAITING and view.shared is None
    return ui_of(view.config.game).with_usual_length(view.config) if is_in_the_lobby else view.config


def present(view: TableView, cursor: int, *, seat_code: str = "") -> Values:
    config = view.config
    game = ui_of(config.game).title
    values: Values = {
        "heading": Heading(
            title(game, view.label) if view.shared else title(msg("Seats"), game),
            aside=seats_taken(config),
        ),
        # Each slot is named here, so that they come in reading order.
        "code": _code(view.shared) if view.shared else None,
        "summary": None,
        "list": rows(
            len(view.members),
            lambda index: _row(view, view.members[index]),
            cursor=cursor,
            columns=(Column(is_large=True), Column(is_large=is_arranging(view)), Column(gives_way=1)),
            is_roster=bool(view.shared and view.shared.must_stay),
            avatar_at=lambda index: avatar(view, view.members[index].seat.name),
        ),
        "log": company.log(view, with_moves=False) if view.shared else None,
    }
    if is_arranging(view):
        values["summary"] = passage(*rules_summary(view._replace(config=next_game(view))))
        values["prompt"] = _about_a_seat(config, config.seats[cursor])
    else:
        invitation = filter(None, (view.shared.directions.ssh, view.shared.directions.url)) if view.shared else ()
        values["summary"] = passage(*map(strong, invitation), *rules_summary(view))
        values["prompt"] = Passage((next_step(view), _way_back(view, seat_code)), kept_lines=1 if seat_code else 0)
    if view.shared and view.shared.must_stay:
        # At a party they have scanned the code already, and want to see who else is here.
        values["code"] = None
        del values["summary"]
        values["summary"] = passage(*rules_summary(view))
    return values


def _way_back(view: TableView, seat_code: str) -> Text:
    if not seat_code or Permission.GIVE_UP_SEAT not in view.permissions or view.stage == Stage.WAITING:
        return ""
    return dim(msg("Your seat code is {code}", code=seat_code))


def _code(shared: SharedView) -> Banner:
    code = chosen(shared.code)
    caption = by_window(
        full=msg("Friends join with the code {code}", code=code), short=msg("Join with the code {code}", code=code)
    )
    return Banner((Shout(shared.code),), caption)


def rules_summary(view: TableView) -> tuple[Text, ...]:
    config = view.config
    summary = [game_length(config), *(changed_rules(config) or [msg("standard rules")])]
    if view.shared:
        seconds = config.choice(CLOCK)
        summary.append(msg("no clock") if seconds == "off" else msg("{seconds} s a move", seconds=seconds))
    if config.game.hidden_hands and (view.shared is None or config.choice(HANDS) == "open"):
        summary.append(msg("open hands") if config.choice(HANDS) == "open" else msg("hidden hands"))
    if config.choice(HINTS) == "off":
        summary.append(msg("no hints"))
    if config.choice(LISTED) == "off":
        summary.append(msg("unlisted"))
    if view.shared and view.shared.locked:
        summary.append(msg("locked"))
    return (presenter.in_a_line(config), dim(facts(*summary))) if config.game.presets else (dim(facts(*summary)),)


def _row(view: TableView, member: Member) -> tuple[Text, ...]:
    seat = member.seat
    tags: list[Text] = []
    if member.hosts:
        tags.append(msg("host"))
    if member.muted:
        tags.append(msg("muted"))
    tags += [_what_they_count(view, seat), *seat_tags(view.config, seat)]
    name = strong(seat.name) if member.own and not is_arranging(view) else seat.name
    return name, _state(view, member), dim(commas(*tags))


def _what_they_count(view: TableView, seat: Seat) -> Text:
    """A family has no choice in it."""
    penalty = ui_of(view.config.game).penalty
    if penalty is None:
        return ""
    if is_arranging(view):
        return by_audience(adults=msg("counts points") if seat.points else penalty.tag, family="")
    return by_audience(adults=msg("points"), family="") if seat.points else ""


def _state(view: TableView, member: Member) -> Text:
    seat = member.seat
    if is_arranging(view) or (seat.bot and Permission.CHANGE_RULES in view.permissions):
        return Dial(seat_kind(seat))
    if seat.bot:
        return dim(seat_kind(seat))
    if member.away and view.shared and view.shared.is_shared_screen:
        return warn(msg("needs a phone"))
    if member.role == Role.REMOVED:
        return dim(msg("removed"))
    if member.role == Role.WATCHER:
        return warn(msg("asks for a seat")) if member.asking else dim(msg("watching"))
    return _players_state(view, member)


def _players_state(view: TableView, member: Member) -> Text:
    if member.seat.stand_in:
        return warn(msg("sits out") if view.game.passes_over else msg("a bot stands in"))
    if member.away or member.asleep:
        return warn(msg("away"))
    if member.ready:
        return good(spaced(Mark.RIGHT, msg("ready")))
    if view.play and view.stage == Stage.PLAYING:
        dealt_in = [each.seat.player_id for each in view.play.seats if not each.out]
        if member.seat.player_id not in dealt_in:
            return dim(msg("in next game") if member.joins_next_game else msg("in next round"))
    return dim(msg("here"))


def next_step(view: TableView) -> Text:
    if view.play:
        if view.my_turn and view.shared:
            return company.YOUR_TURN
        return view.play.held_up or msg("People can come and go at any time.")
    if Permission.SEAT_BOTS not in view.permissions:
        host = next((member.seat.name for member in view.members if member.hosts), "")
        waiting = msg("Waiting for {name} to start.", name=host) if host else msg("Waiting for the host to start.")
        how = by_input(
            keys=msg("Or press enter to start now."), lines=to_type(msg("Start")), touch=msg("Or tap Start.")
        )
        return spaced(waiting, how) if Permission.START in view.permissions else waiting
    if Permission.SIT_DOWN in view.permissions:
        return strong(msg("Sit down, and then start the game."))
    if len(view.config.seats) < view.config.capacity[0]:
        how = by_input(keys=msg("Press b to add a bot."), lines=to_type(msg("Add bot")), touch=msg("Or tap Add bot."))
        if view.shared and not view.shared.must_stay:
            keys = msg("Press i to invite a friend, or b to add a bot.")
            how = by_input(
                keys=keys,
                lines=to_type(Listed((msg("Invite"), msg("Add bot")), alternatives=True)),
                touch=msg("Tap Invite, or add a bot."),
            )
        return strong(spaced(msg("Waiting for players."), how))
    return strong(
        by_input(
            keys=msg("Press enter to start when everyone is here."),
            lines=msg("Type Start when everyone is here."),
            touch=msg("Tap Start when everyone is here."),
        )
    )


def _about_a_seat(config: TableConfig, seat: Seat) -> Passage:
    about: Text = msg("A learner does their own sums, in family mode.") if seat.learner else _KIND_HELP[seat.bot]
    if seat.handicap and config.game.handicap:
        # A narrow list has no room for them.
        tags = accent(msg("{tags}.", tags=commas(*seat_tags(config, seat))))
        about = spaced(by_window(full="", short=tags), about)
    tips: list[Text] = [msg("{arrows} person or bot", arrows=Mark.LEFT_RIGHT), msg("n name")]
    if not seat.bot:
        tips.append(msg("y learner"))
    if ui_of(config.game).penalty:
        tips.append(by_audience(adults=msg("p points"), family=""))
    if config.game.handicap:
        tips.append(msg("r {handicap}", handicap=Message(config.game.handicap.label)))
    rules = facts(msg("l length"), msg("o rules"), msg("h open hands") if config.game.hidden_hands else "")
    return passage(about, *(by_input(keys=dim(line), lines="", touch="") for line in (facts(*tips), rules)))


def _is_going_on(view: TableView) -> bool:
    return view.stage == Stage.PLAYING and view.play is not None and view.play.held_up is None


def invitation_message(view: TableView, directions: Directions) -> tuple[Text, ...]:
    """What is sent to a friend, line by line."""
    game = ui_of(view.config.game).title
    come = msg("Come and play {game}.", game=game)
    in_a_terminal = msg("In a terminal, type this, with your name in place of NAME:")
    if not directions.url:
        return spaced(come, in_a_terminal), strong(directions.ssh)
    return spaced(come, msg("Open this link:")), strong(directions.url), in_a_terminal, strong(directions.ssh)


def present_message(view: TableView, directions: Directions, *, is_on_a_page: bool) -> Values:
    assert view.shared
    reaches = [directions.reach.in_words(directions.host)]
    if directions.url and (of_the_link := reach_of(directions.url_host).in_words(directions.url_host)) != reaches[0]:
        reaches = [
            msg("{label}: {detail}", label=msg("The link"), detail=of_the_link),
            msg("{label}: {detail}", label=Typed("ssh"), detail=reaches[0]),
        ]
    locked = warn(msg("The table is locked, so a newcomer cannot join it.")) if view.shared.locked else ""
    return {
        "heading": Heading(title(msg("Invite a friend"), view.label)),
        "link": Link(directions.url) if is_on_a_page and directions.url else None,
        "text": passage("", *invitation_message(view, directions), "", *map(dim, reaches), directions.needs, locked),
        "prompt": passage(""),
    }


def _invitation(view: TableView, *, can_be_scanned: bool) -> Values:
    assert view.shared
    url = strong(view.shared.directions.url)
    how = msg("Scan it, or open {url}", url=url) if can_be_scanned else msg("Open {url}", url=url)
    television = view.shared.directions.television_url.removeprefix("http://")
    return {
        "link": Link(view.shared.directions.url),
        "code": Banner((Shout(view.shared.code),), accent(msg("table {code}", code=view.shared.code))),
        "address": passage(how, dim(msg("TV: {url}", url=television))),
    }


def present_seats(view: TableView, cursor: int, *, can_be_scanned: bool) -> Values:
    invitation = _invitation(view, can_be_scanned=can_be_scanned)
    # The invitation is read first, and has its own code.
    values = invitation | present(view, cursor) | invitation
    values["summary"] = passage(*company.chat(view)[-1:], *rules_summary(view))
    values["log"] = None
    if view.stage == Stage.WAITING and len(view.config.seats) < view.config.capacity[0]:
        no_phone = by_renderer(drawn=msg("No phone? Press a to seat someone here."), lines="")
        by_hand = no_phone if Permission.SEAT_PEOPLE in view.permissions else ""
        values["prompt"] = passage(spaced(strong(msg("Scan, type a name, and you are in.")), by_hand))
    return values


def present_invitation(view: TableView, *, can_be_scanned: bool) -> Values:
    meanwhile = msg("The game goes on meanwhile.") if _is_going_on(view) else ""
    closing = msg("The code shows for {seconds} seconds.", seconds=INVITATION_SECONDS)
    return {
        "heading": Heading(title(msg("Join in"), ui_of(view.game).title)),
        **_invitation(view, can_be_scanned=can_be_scanned),
        "prompt": passage(dim(spaced(meanwhile, closing))),
    }


def present_television(view: TableView) -> Values:
    """The waiting room, for a screen that nobody can touch."""
    assert view.shared
    players = [Player(seat.name, colour=colours_at(view)[seat.name]) for seat in view.config.seats]
    return {
        "heading": Heading(title(ui_of(view.config.game).title), aside=seats_taken(view.config)),
        "link": Link(view.shared.directions.url),
        "code": Banner((Shout(view.shared.code),), strong(view.shared.directions.url.removeprefix("http://"))),
        "seated": Players(tuple(players)),
        "summary": passage(*rules_summary(view)),
        "prompt": passage(strong(msg("Scan, type a name, and you are in."))),
    }
