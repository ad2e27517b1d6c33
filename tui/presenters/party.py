"""What only a shared screen says: how to join."""

from rules.messages import msg
from tui.presenters import seats, talk
from tui.presenters.avatars import colours_at
from tui.presenters.common import passage, seats_taken, title
from tui.presenters.game_ui import ui_of
from tui.tables.view import Permission, Stage, TableView
from tui.values import Banner, Heading, Link, Player, Players, Shout, Values
from tui.words.phrases import accent, dim, spaced, strong

INVITATION_SECONDS = 20


def _is_going_on(view: TableView) -> bool:
    return view.stage == Stage.PLAYING and view.play is not None and view.play.held_up is None


def _invitation(view: TableView, *, can_be_scanned: bool) -> Values:
    assert view.shared
    url = strong(view.shared.url)
    how = msg("Scan it, or open {url}", url=url) if can_be_scanned else msg("Open {url}", url=url)
    television = view.shared.television_url.removeprefix("http://")
    return {
        "link": Link(view.shared.url),
        "code": Banner((Shout(view.shared.code),), accent(msg("table {code}", code=view.shared.code))),
        "address": passage(how, dim(msg("TV: {url}", url=television))),
    }


def present_seats(view: TableView, cursor: int, *, can_be_scanned: bool) -> Values:
    invitation = _invitation(view, can_be_scanned=can_be_scanned)
    # The invitation is read first, and has its own code.
    values = invitation | seats.present(view, cursor) | invitation
    values["summary"] = passage(*talk.chat(view)[-1:], *seats.rules_summary(view))
    values["log"] = None
    if view.stage == Stage.WAITING and len(view.config.seats) < view.config.capacity[0]:
        by_hand = msg("No phone? Press a to seat someone here.") if Permission.SEAT_PEOPLE in view.permissions else ""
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
        "link": Link(view.shared.url),
        "code": Banner((Shout(view.shared.code),), strong(view.shared.url.removeprefix("http://"))),
        "seated": Players(tuple(players)),
        "summary": passage(*seats.rules_summary(view)),
        "prompt": passage(strong(msg("Scan, type a name, and you are in."))),
    }
