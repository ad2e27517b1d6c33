"""What the table of Black or Red says."""

from typing import cast

from msgspec import structs

from rules.black_or_red import ODDS
from rules.black_or_red.events import Missed, Passed, Right
from rules.black_or_red.state import BLACK, RED, View
from rules.messages import msg, plural
from tui.app.game_ui import ui_of
from tui.app.presenter import penalty
from tui.games.black_or_red.words import BUTTONS, VERBS, call
from tui.screens.table import company, presenter
from tui.screens.table.company import colours_at
from tui.tables.view import Permission, SideCall, TableView
from tui.values import Backer, Callout, CardGroup, Cards, Moment, Player, Players, Shout, Side, Spot, Values
from tui.words.phrases import (
    Joined,
    Percent,
    Sentence,
    TallyMarks,
    Text,
    accent,
    by_input,
    by_window,
    dim,
    facts,
    good,
    spaced,
    strong,
    warn,
)

_MOST_MISSES_SHOWN = 3
# A longer streak is given as a number.
_MOST_PIPS = 8


def position_of(view: TableView) -> View:
    return cast(View, presenter.play_of(view).position)


def present(view: TableView, *, hint: presenter.ShownHint | None, misses: tuple[Missed, ...]) -> Values:
    """`misses` are those that are on show for a moment, in the stack's place."""
    players = presenter.players(view)
    places = Players(tuple(_with_score(player, view, seat) for seat, player in players.items()))
    return presenter.present(view, _words(view), hint=hint, places=places) | {
        "turned": _turned(view),
        "left": _side(view, "black") if view.shared else None,
        "right": _side(view, "red") if view.shared else None,
        "stack": _stack(view, misses),
        "moment": presenter.moment(view, _latest_moment(view, list(players))),
    }


def guess_made(view: TableView) -> str:
    """The verb of a guess whose card is about to turn, if there is one."""
    return view.shared.guess if view.shared else ""


def chances(position: View) -> Text:
    calls = sorted((BLACK, RED), key=position.odds, reverse=True)
    return dim(facts(*(spaced(VERBS[move.verb], Percent(position.odds(move))) for move in calls)))


def misses_in_a_row(view: TableView, *, seen: Right | Missed | None, on_show: tuple[Missed, ...]) -> tuple[Missed, ...]:
    """The latest misses in a row, oldest first: those since the guess that was last seen, after any still on show."""
    fresh: list[Missed] = []
    for entry in reversed(view.log):
        if entry is seen:
            if fresh:
                fresh += reversed(on_show)
            break
        if isinstance(entry, Right):
            break
        if isinstance(entry, Missed):
            fresh.append(entry)
    return tuple(reversed(fresh[:_MOST_MISSES_SHOWN]))


def _cost(view: TableView, seat: int, count: int, *, emphasised: bool = False) -> Text:
    return penalty(ui_of(view.game), presenter.play_of(view).seats[seat].seat, count, emphasised=emphasised)


def _words(view: TableView) -> presenter.GameWords:
    position = position_of(view)
    dealer = position.turn.dealer
    deals = msg("the house deals") if dealer is None else msg("{name} deals", name=position.players[dealer])
    seat = position.to_act
    if seat is None:
        return presenter.GameWords("", progress=(_progress(position, max(position.turn.taken)),), aside=deals)
    name = position.players[seat]
    cost = _cost(view, seat, position.cost)
    streak = (
        TallyMarks(position.streak, position.rules.streak) if position.streak <= _MOST_PIPS else accent(position.streak)
    )
    state = (msg("streak {streak}", streak=streak), msg("a miss costs {cost}", cost=warn(cost)))
    question = msg("pass or push?") if position.may_pass else msg("black or red?")
    if guess := guess_made(view):
        question = msg("says {colour}...", colour=VERBS[guess])
    stakes = by_window(full=Joined(state, separator="    "), short=Joined(state, separator="  "))
    turn = _turn(view, name)
    for_the_caller = to_the_caller(view)
    if for_the_caller:
        turn = spaced(turn, by_window(full=dim(Joined(state, separator="  ")), short=""))
    return presenter.GameWords(
        turn,
        detail=for_the_caller or stakes,
        progress=(_progress(position, position.turn.taken[seat] + 1),),
        aside=deals,
        shouts=(
            Shout(name, is_name=True),
            Shout(question, "strong"),
            Shout(msg("miss: {cost}", cost=cost), "warn"),
        ),
        next_to_act=position.next_to_act if view.shared else None,
    )


def _progress(position: View, number: int) -> Text:
    if position.rules.turns is None:
        return msg("turn {number}, endless", number=number)
    return msg("turn {number} of {turns}", number=number, turns=position.rules.turns)


def _turn(view: TableView, name: str) -> Text:
    if guess := guess_made(view):
        return strong(msg("{name} says {colour}…", name=name, colour=VERBS[guess]))
    if not view.my_turn:
        return msg("{name} is guessing…", name=name)
    if position_of(view).may_pass:
        return strong(msg("{name}, pass the stack or push your luck?", name=name))
    return strong(msg("{name}, black or red?", name=name))


def _with_score(player: Player, view: TableView, seat: int) -> Player:
    position = position_of(view)
    if seat not in position.rules.guessers:
        return structs.replace(player, figure="", score=dim(msg("deals")))
    tag = msg("deals") if seat == position.turn.dealer else ""
    score = dim(_cost(view, seat, position.scores[seat], emphasised=True))
    return structs.replace(player, tag=player.tag or tag, score=score)


def _turned(view: TableView) -> Cards:
    position = position_of(view)
    last = position.last
    if guess_made(view):
        at_stake = warn(msg("{cost} at stake", cost=_cost(view, position.to_act or 0, position.cost)))
        captions = (at_stake, _cards_left(view, is_all_there_is=False))
        return Cards("turned", face_down=1, in_suspense=True, captions=captions)
    if last is None:
        return Cards("turned", face_down=1, captions=("", _cards_left(view, is_all_there_is=True)))
    name = position.players[last.seat]
    if isinstance(last, Right):
        said = good(msg("{name} said {colour}: right!", name=name, colour=call(last)))
    else:
        said = warn(msg("{name} said {colour}: a miss", name=name, colour=call(last)))
    left = _cards_left(view, is_all_there_is=False)
    return Cards("turned", last.cards, right=isinstance(last, Right), captions=(said, left))


def _cards_left(view: TableView, *, is_all_there_is: bool) -> Text:
    position = position_of(view)
    if view.config.choice(ODDS) == "off":
        left = dim(plural("{count} card left", "{count} cards left", position.reds_left + position.blacks_left))
        return left if is_all_there_is else by_window(full=left, short="")
    blacks = msg("{cards} black {chance}", cards=position.blacks_left, chance=Percent(position.odds(BLACK)))
    reds = msg("{cards} red {chance}", cards=position.reds_left, chance=Percent(position.odds(RED)))
    return strong(facts(blacks, reds))


def _stack(view: TableView, misses: tuple[Missed, ...]) -> Cards:
    position = position_of(view)
    turn = position.turn
    groups = []
    if turn.inherited and turn.giver is not None:
        label = msg("{cards} from {name}", cards=turn.inherited, name=position.players[turn.giver])
        groups.append(CardGroup(turn.inherited, warn(label)))
    own = len(position.stack) - turn.inherited
    if own and position.last:
        groups.append(CardGroup(own, accent(position.players[position.last.seat])))
    callouts = tuple(_callout(view, miss) for miss in misses)
    return Cards("stack", position.stack, groups=tuple(groups), callouts=callouts)


def _callout(view: TableView, miss: Missed) -> Callout:
    name = position_of(view).players[miss.seat]
    cost = _cost(view, miss.seat, miss.cost)
    return Callout(msg("{name}: {cost}", name=name, cost=cost), msg("{name} takes {cost}", name=name, cost=cost))


def _latest_moment(view: TableView, seats: list[int]) -> Moment | None:
    position = position_of(view)
    key = f"{position.reds_left + position.blacks_left} left"
    if guess_made(view):
        return Moment("suspense", key, streak=len(position.stack))
    latest = next((entry for entry in reversed(view.log) if isinstance(entry, Right | Missed | Passed)), None)
    match latest:
        case Missed():
            return Moment("miss", key)
        case Right():
            return Moment(
                "right", key, latest.cards[0], source=Spot("turned"), target=Spot("stack"), streak=position.streak
            )
        case Passed() if position.stack and position.to_act is not None:
            giver = presenter.place_of(latest.seat, seats, otherwise="stack")
            taker = presenter.place_of(position.to_act, seats, otherwise="stack")
            return Moment("pass", key, position.stack[-1], source=giver, target=taker)
    return None


def _side(view: TableView, verb: str) -> Side:
    assert view.shared
    on_this_side = [call for call in view.shared.side_calls if call.verb == verb]
    colours = colours_at(view, *(call.caller.name for call in on_this_side))
    backers = [Backer(call.caller.name, colours[call.caller.name], right=call.right) for call in on_this_side]
    return Side(BUTTONS[verb], colour="red" if verb == "red" else "black", backers=tuple(backers))


def own_call(view: TableView) -> SideCall | None:
    if view.shared is None or view.me is None:
        return None
    return next((call for call in view.shared.side_calls if call.caller.player_id == view.me.seat.player_id), None)


def call_so_far(call: SideCall) -> Text:
    if call.right is None:
        return strong(msg("You say {colour}", colour=VERBS[call.verb]))
    return good(msg("You called it!")) if call.right else warn(msg("Not this time"))


def question_by_ear(view: TableView) -> Text:
    position = position_of(view)
    if guess_made(view):
        return msg("The card is turning")
    if position.may_pass:
        return msg("Pass, or risk {cost} on black or red?", cost=_cost(view, position.to_act or 0, position.cost))
    return Sentence(msg("black or red?"))


def stakes_by_ear(view: TableView) -> Text:
    position = position_of(view)
    streak = msg("streak {streak}", streak=TallyMarks(position.streak, position.rules.streak))
    return Sentence(facts(streak, msg("a miss costs {cost}", cost=_cost(view, position.to_act or 0, position.cost))))


def to_the_caller(view: TableView) -> Text:
    """It is empty for whoever cannot call now."""
    if Permission.CALL not in view.permissions or view.me is None:
        return ""
    call = own_call(view)
    invitation = by_input(keys=msg("Call it too, with b or r"), touch=msg("Call it too, just for fun"))
    state = call_so_far(call) if call else invitation
    counts = view.tonight.of(view.me.seat).calls
    if not counts.made:
        return state
    short_count = msg("{right} of {made}", right=counts.right, made=counts.made)
    return facts(state, dim(by_window(full=company.count(counts), short=short_count)), company.streak(counts))
