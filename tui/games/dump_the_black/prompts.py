"""The sentences at a table of Dump the Black: whose turn it is, and what their picked cards come to."""

from rules.dump_the_black.events import RanOut, Won
from rules.dump_the_black.groups import addition, fault, shapes, values
from rules.dump_the_black.state import MOST_RESHUFFLES, View
from rules.game import Move
from rules.messages import Message, msg, plural
from rules.seating import next_seat
from tui.games.dump_the_black.selection import Selection, hides_sums, is_learning, may_take, move_for_enter, position_of
from tui.games.dump_the_black.words import group_text
from tui.screens.table.presenter import GameWords, fanfare, play_of
from tui.tables.view import Permission, TableView
from tui.values import Shout
from tui.words.phrases import Joined, Mark, Sentence, Text, accent, by_input, dim, good, spaced, strong, to_type, warn

_WIDE_GAP = "   "


def words(view: TableView, selection: Selection) -> GameWords:
    position = position_of(view)
    progress: list[Text] = [msg("round {number}", number=position.round.number)]
    if position.rules.rounds > 1:
        progress.append(msg("first to {rounds}", rounds=position.rules.rounds))
    if result := position.round.result:
        return _after_a_round(position, result, selection)._replace(progress=tuple(progress))
    name = position.players[position.to_act or 0]
    return GameWords(
        _turn(view, selection, name),
        detail=_detail(view, selection),
        progress=tuple(progress),
        shouts=(Shout(name, is_name=True), Shout(_question(view, selection), "strong")),
        next_to_act=next_seat(position.to_act or 0, len(position.players), out=position.rules.out),
    )


def _after_a_round(position: View, result: Won | RanOut, selection: Selection) -> GameWords:
    if isinstance(result, RanOut):
        if result.reshuffles == MOST_RESHUFFLES:
            why = msg("The draw pile ran out for the third time.")
        else:
            why = msg("The draw pile ran out with too few discards to shuffle.")
        return GameWords(accent(msg("Nobody wins this round.")), detail=why, shouts=(Shout(msg("No winner")),))

    name = position.players[result.seat]
    how: Text
    if result.kind == "dealt-win":
        how = msg("All reds, straight from the deal: that wins at once.")
    elif selection.praised and position.turns[-1].seat == result.seat:
        how = _praise(selection)
    else:
        reds = len(result.cards)
        how = plural(
            "{name}'s hand: {count} red and no black.", "{name}'s hand: {count} reds and no black.", reds, name=name
        )
    shouts = (Shout(name, is_name=True), Shout(msg("wins the round"), "strong"))
    return GameWords(fanfare(msg("{name} wins the round!", name=name)), detail=how, shouts=shouts)


def _question(view: TableView, selection: Selection) -> Message:
    position = position_of(view)
    if play_of(view).curtain:
        return msg("ready?")
    if position.has_drawn:
        return msg("dump or keep?")
    return msg("draw or take?") if may_take(view, selection) else msg("draw a card")


def _turn(view: TableView, selection: Selection, name: str) -> Text:
    if play_of(view).curtain:
        return accent(
            by_input(
                keys=msg("Pass the keyboard to {name}.", name=name), touch=msg("Pass the phone to {name}.", name=name)
            )
        )
    if view.my_turn:
        return strong(_own_turn(view, selection, name))
    if position_of(view).has_drawn:
        return msg("{name}'s turn: dump or keep?", name=name)
    return msg("{name}'s turn: thinking…", name=name)


def _own_turn(view: TableView, selection: Selection, name: str) -> Text:
    position = position_of(view)
    hint = selection.hint
    if hint and hint.move.cards:
        return msg("{name}, try {group}", name=name, group=group_text(hint.move.cards))
    if position.drawn:
        drew = msg("{name}, you drew {card}.", name=name, card=position.drawn)
        how = by_input(keys=msg("Pick cards to dump, or keep."), touch=msg("Tap cards to dump, or keep."))
        if all(card.red for card in position.hand):
            how = by_input(
                keys=msg("You have no black to dump: press k."),
                lines="",
                touch=msg("You have no black to dump: tap Keep."),
            )
        return drew if hint else spaced(drew, how)
    if hint:
        return msg("{name}, your turn.", name=name)
    if may_take(view, selection):
        return msg("{name}, your turn: draw a card, or take the {card}", name=name, card=position.takeable)
    return by_input(
        keys=msg("{name}, your turn: press d to draw a card.", name=name),
        lines="",
        touch=msg("{name}, your turn: tap Draw to draw a card.", name=name),
    )


def _praise(selection: Selection) -> Text:
    if not selection.praised:
        return ""
    return spaced(good(spaced(Mark.STAR, msg("Well done!"))), group_text(selection.praised))


def _detail(view: TableView, selection: Selection) -> Text:
    cards = selection.cards
    if play_of(view).curtain:
        how = by_input(keys=msg("Enter shows the hand."), lines=to_type(msg("Show my hand")), touch="")
        return _praise(selection) or spaced(msg("Everyone else, look away."), how)
    if not cards:
        return _praise(selection) or _tip_on_typing(view, selection)
    if hides_sums(view, selection) and not view.my_turn:
        return Joined((spaced(*cards), _how_to_play_the_group(view, selection)), _WIDE_GAP)
    if hides_sums(view, selection):
        tap = msg("Add them up, then tap Take.") if selection.is_taking else msg("Add them up, then tap Dump.")
        add_up = by_input(keys=msg("Add them up, then press enter."), lines=msg("An empty line plays it"), touch=tap)
        what_next = add_up if move_for_enter(view, selection) else msg("Draw a card first.")
        return Joined((spaced(*cards), what_next), _WIDE_GAP)
    if reason := fault(cards, strict=position_of(view).rules.strict):
        blacks = spaced(*(card for card in cards if not card.red))
        reds = spaced(*(card for card in cards if card.red))
        return Joined((blacks, reds, warn(reason)), _WIDE_GAP)
    return Joined((group_text(cards), good(spaced(Mark.RIGHT, _how_to_play_the_group(view, selection)))), _WIDE_GAP)


def _tip_on_typing(view: TableView, selection: Selection) -> Text:
    position = position_of(view)
    has_a_black = any(not card.red for card in position.hand)
    if (
        selection.knows_typing
        or view.guide
        or is_learning(view)
        or not (view.my_turn and position.drawn and has_a_black)
    ):
        return ""
    return by_input(keys=dim(msg("You can type a sum, such as 9 4 5, to pick its cards.")), touch="", lines="")


def _how_to_play_the_group(view: TableView, selection: Selection) -> Text:
    if not view.my_turn:
        return msg("wait for your turn") if Permission.PLAY in view.permissions else ""
    if selection.is_taking:
        return by_input(
            keys=msg("enter takes and dumps them"), lines=msg("An empty line plays it"), touch=msg("tap Take")
        )
    if position_of(view).has_drawn:
        return by_input(keys=msg("enter dumps them"), lines=msg("An empty line plays it"), touch=msg("tap Dump"))
    return msg("draw first")


def why_nothing_is_played(view: TableView) -> Message | None:
    """Why enter does nothing while no group is picked. None where it can only mean a draw."""
    position = position_of(view)
    if position.has_drawn and all(card.red for card in position.hand):
        return msg("you have no black to dump: press k to keep")
    if position.has_drawn and view.guide:
        return msg("nothing is picked yet. Stuck? Press h.")
    if position.has_drawn:
        return msg("pick cards with space, or press k to keep")
    if position.takeable and shapes(position.hand, strict=position.rules.strict, taken=position.takeable):
        return msg("press d to draw, or t to take the top red")
    return None


def gentle_refusal(move: Move, reason: Message) -> Text:
    """For someone who is learning, and whose cards do not add up."""
    blacks, reds = values(move.cards)
    if not (blacks and reds):
        return msg("{reason}: pick some more", reason=reason)
    if sum(blacks) == sum(reds) or len(blacks) > 2:
        return spaced(msg("Good try!"), msg("{reason}.", reason=Sentence(reason)))
    totals = msg("Black: {blacks}. Red: {reds}.", blacks=addition(blacks), reds=addition(reds))
    advice = msg("You need more red.") if sum(reds) < sum(blacks) else msg("That is too much red.")
    return spaced(msg("Good try!"), totals, advice)
