"""Whom the table is waiting for, which decides when a line is taken."""

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.plain import vocabulary
from tui.screens.typed_moves import verb_of
from tui.tables.view import Stage


def waits_for_the_table(app: CardTable) -> bool:
    """Whether it is about to go on by itself, as when a bot is to play."""
    view = app.navigator.chair.view() if app.navigator.chair else None
    if not (view and view.play and view.play.own_seats and app.navigator.is_on_first_screen):
        return False
    to_act = view.play.position.to_act
    if to_act is None or view.play.held_up or view.night_is_over or view.game.between_rounds(view.play.position):
        return False
    has_no_move_left = bool(view.occasion == "lesson" and not view.lesson_move)
    return app.page.is_holding_back or (bool(view.play.seats[to_act].seat.bot) and not has_no_move_left)


def waits_for_people(app: CardTable) -> bool:
    """Whether the game has still to start, or it is someone else's turn."""
    view = app.navigator.chair.view() if app.navigator.chair else None
    if not (view and view.shared and app.navigator.is_on_first_screen):
        return False
    if view.play and view.game.between_rounds(view.play.position):
        return False
    return view.stage == Stage.WAITING or (view.stage == Stage.PLAYING and not view.my_turn)


def is_for_their_turn(app: CardTable, line: str) -> bool:
    """A move or a hint waits for their turn. Anything else, such as chat, need not."""
    assert app.navigator.chair
    view = app.navigator.chair.view()
    is_hint = line.lower() == "h" or vocabulary.is_word(line, msg("Hint"), app.look.reader)
    is_enter_in_play = not line and view.stage == Stage.PLAYING
    return is_hint or is_enter_in_play or bool(verb_of(line, view.game, app.look.reader))
