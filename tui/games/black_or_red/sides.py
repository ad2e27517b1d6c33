"""Who stands on each side of the card, and what a caller is told."""

from rules.messages import Message, msg
from tui.games.black_or_red.words import BUTTONS, VERBS
from tui.presenters import calls
from tui.presenters.avatars import colours_at
from tui.tables.view import Permission, SideCall, TableView
from tui.values import Backer, Side, Values
from tui.words.phrases import Text, by_input, by_window, dim, facts, good, strong, warn


def present(view: TableView) -> Values:
    if view.shared is None:
        return {}
    return {"left": _side(view, "black"), "right": _side(view, "red")}


def _side(view: TableView, verb: str) -> Side:
    assert view.shared
    on_this_side = [call for call in view.shared.side_calls if call.verb == verb]
    colours = colours_at(view, *(call.caller.name for call in on_this_side))
    backers = [Backer(call.caller.name, colours[call.caller.name], right=call.right) for call in on_this_side]
    return Side(Message(BUTTONS[verb]), colour="red" if verb == "red" else "black", backers=tuple(backers))


def own_call(view: TableView) -> SideCall | None:
    if view.shared is None or view.me is None:
        return None
    return next((call for call in view.shared.side_calls if call.caller.player_id == view.me.seat.player_id), None)


def to_the_caller(view: TableView) -> Text:
    """It is empty for whoever cannot call now."""
    if Permission.CALL not in view.permissions or view.me is None:
        return ""
    call = own_call(view)
    state: Text
    if call is None:
        state = by_input(keys=msg("Call it too, with b or r"), touch=msg("Call it too, just for fun"))
    elif call.right is None:
        state = strong(msg("You say {colour}", colour=VERBS[call.verb]))
    else:
        state = good(msg("You called it!")) if call.right else warn(msg("Not this time"))
    counts = view.tonight.of(view.me.seat).calls
    if not counts.made:
        return state
    short_count = msg("{right} of {made}", right=counts.right, made=counts.made)
    return facts(state, dim(by_window(full=calls.count(counts), short=short_count)), calls.streak(counts))
