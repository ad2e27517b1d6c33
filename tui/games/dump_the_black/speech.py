"""What a page says aloud to a learner at a table."""

from msgspec import structs

from rules.dump_the_black.events import Dumped, Won
from rules.messages import Message, msg
from tui.games.dump_the_black import aloud
from tui.games.dump_the_black.selection import DRAW_PILE, Pointer, Selection, is_learning, position_of
from tui.screens.table.presenter import has_own_learner, play_of
from tui.tables.view import TableView
from tui.values import Speech
from tui.words.phrases import Text, spaced


def _may_name_cards(view: TableView) -> bool:
    """Whether nobody who might be listening is kept from seeing the hand."""
    play = play_of(view)
    return play.open_hands or sum(not member.seat.bot for member in play.seats) == 1


def speech(view: TableView, selection: Selection, pointer: Pointer) -> Speech | None:
    if not has_own_learner(view):
        return None
    named = _speech(view, selection, _prompt(view, selection, pointer, may_name_people=True))
    unnamed = _speech(view, selection, _prompt(view, selection, pointer, may_name_people=False))
    return named if named == unnamed else structs.replace(named, unnamed=unnamed)


def _speech(view: TableView, selection: Selection, prompt: Text) -> Speech:
    may_be_picking = view.my_turn and is_learning(view) and not position_of(view).round.result
    if may_be_picking and (picking := _picking(view, selection)):
        return Speech(picking, key=str(len(selection.cards)), again=prompt)
    # The praise is for the move that has just been made. After the next, it would be said again.
    latest = next((entry for entry in reversed(view.log) if not isinstance(entry, Message | Won)), None)
    if selection.praised and isinstance(latest, Dumped) and set(latest.cards) == set(selection.praised):
        return Speech(spaced(aloud.group(selection.praised), msg("Well done!"), prompt), is_heard_out=True)
    return Speech(prompt)


def _picking(view: TableView, selection: Selection) -> Text:
    may_name_cards = _may_name_cards(view)
    if selection.wrong_try:
        how = aloud.wrong_sum(selection.wrong_try) if may_name_cards else msg("Count the pips.")
        return spaced(msg("Good try!"), how)
    if selection.hint and selection.hint.move.cards:
        return spaced(msg("Try these."), aloud.group(selection.hint.move.cards) if may_name_cards else "")
    if selection.cards and may_name_cards:
        return aloud.card(selection.cards[-1])
    return ""


def _prompt(view: TableView, selection: Selection, pointer: Pointer, *, may_name_people: bool) -> Text:
    position = position_of(view)
    if view.guide:
        return view.guide
    result = position.round.result
    if isinstance(result, Won):
        winner = position.players[result.seat]
        return msg("{name} wins!", name=winner) if may_name_people else msg("The round is won!")
    if result or position.to_act is None:
        return msg("Nobody wins this round.")
    name = position.players[position.to_act]
    if not (view.my_turn and play_of(view).seats[position.to_act].seat.learner):
        return msg("It is {name}'s turn.", name=name) if may_name_people else msg("Wait for your turn.")
    if play_of(view).curtain:
        named = msg("{name}, it is your turn. Tap the eyes to see your cards.", name=name)
        return named if may_name_people else msg("Tap the eyes to see your cards.")
    if pointer.pile == DRAW_PILE:
        named = msg("{name}, take a card from the pile.", name=name)
        return named if may_name_people else msg("Take a card from the pile.")
    if not _may_name_cards(view):
        # Even that nothing adds up would tell the others something.
        return msg("Follow the finger.")
    if pointer.key == "k":
        return msg("Keep your cards. Tap the hand.")
    if selection.wrong_try:
        return msg("Count the pips, and change your cards.")
    if pointer.key == "t":
        return msg("That card does not help. Put it back.")
    if pointer.key == "enter":
        return msg("Do they add up? Tap the tick.")
    return msg("Pick a black card, and red cards that add up to it.")
