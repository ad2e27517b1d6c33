"""Keeping an app in step with the table that its player sits at."""

from typing import TYPE_CHECKING

from rules.messages import msg
from tui.app.screen import CardScreen
from tui.app.screen_table import SCREENS, new_screen
from tui.core.refusal import Refused
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.tables.view import Permission, Stage, TableView
from tui.widgets.sizes import is_too_small
from tui.words.phrases import Text, accent, by_input, good, spaced, to_type, warn

if TYPE_CHECKING:
    from tui.app.card_table import CardTable


def screen_for(app: "CardTable", chair: Chair) -> CardScreen:
    view = chair.view()
    if view.night_is_over:
        return new_screen("night", chair)
    if view.stage == Stage.WAITING:
        return app.home.seats_screen(chair)
    name = f"{view.occasion} table"
    return new_screen(name if name in SCREENS else f"{view.game.key} table", chair)


def about_a_knock(view: TableView) -> Text:
    """For whoever may agree that a seat is someone's, and for the one who waits. It is empty for the others."""
    if view.shared and view.shared.knock:
        name = view.shared.knock.name
        keys = msg("Is that {name}, on another phone? Press j to let them in.", name=name)
        return warn(
            by_input(
                keys=keys,
                lines=msg("Is that {name}, on another phone? If so, type Let in.", name=name),
                touch=msg("Is that {name}, on another phone? If so, tap Let in.", name=name),
            )
        )
    if view.shared and view.shared.is_knocking:
        return accent(msg("Your seat is on a friend's phone. Ask them, or the host, to let you in."))
    return ""


class Follower:
    def __init__(self, app: "CardTable", chair: Chair, activity: str = "") -> None:
        self._app = app
        self.chair = chair
        # The name of the activity whose table it is, if any.
        self.activity = activity
        # The table's revision, as it was last seen.
        self.revision = -1
        # What the first screen shows: whether it is the end of the night or the waiting room, and which game.
        self._shown: tuple[bool, bool, int] | None = None
        self._alerts_given = 0
        self._is_muted = False
        # Whom the player has been told that someone says they are, and in what words.
        self.knock: Seat | None = None
        self._knock_notice: Text = ""

    async def follow(self, *, by_own_action: bool) -> None:
        app = self._app
        self.chair.set_window_too_small(too_small=is_too_small(app.size))
        view = self.chair.view()
        if view.revision != self.revision and not by_own_action:
            app.input.note_change()
            if app.questions.being_typed is None:
                app.notice.text = ""
        self.revision = view.revision
        self._attend_to_turn(view)
        app.appearance.update()
        self.chair.set_language(app.look.reader.language)
        self._tell_of_muting(view)
        self._tell_of_a_knock(view)
        self._mention_seat_code(view)
        question = app.questions.being_typed
        await self._change_screen(view)
        if question and app.questions.being_typed is None:
            await question.ask_again()

    def _attend_to_turn(self, view: TableView) -> None:
        """Take on the preferences of whoever is to play here. Ring as their turn comes, and as its time runs out."""
        session = self._app.session
        alerts = 0
        if view.play and view.my_turn and view.play.position.to_act is not None:
            session.speak_for(session.person_in(view.play.seats[view.play.position.to_act].seat))
            if view.shared:
                alerts = 2 if view.clock and view.clock.hurry else 1
        if alerts > self._alerts_given and session.preferences.get("bell") == "on":
            self._app.renderer.ring()
        self._alerts_given = alerts

    def _mention_seat_code(self, view: TableView) -> None:
        """A guest with no key needs it once they have a seat to lose. It stays until their first key at that table."""
        app = self._app
        code = app.code_to_note
        has_a_seat_to_lose = Permission.GIVE_UP_SEAT in view.permissions or view.occasion == "daily"
        if not (code and has_a_seat_to_lose):
            return
        if app.seat_code_shown_at is None:
            app.seat_code_shown_at = app.input.count
        if app.seat_code_shown_at == app.input.count and not app.notice.text:
            app.notice.text = msg("If you are cut off, the code {code} gets your seat back.", code=accent(code))

    def _tell_of_muting(self, view: TableView) -> None:
        is_muted = view.shared is not None and view.shared.muted
        if is_muted and not self._is_muted:
            self._app.notice.text = warn(msg("The host has muted you."))
        elif self._is_muted and not is_muted:
            self._app.notice.text = good(msg("You may chat again."))
        self._is_muted = is_muted

    def _tell_of_a_knock(self, view: TableView) -> None:
        app = self._app
        if app.notice.text is self._knock_notice:
            app.notice.text = ""
        knock = view.shared.knock if view.shared else None
        if knock != self.knock:
            # A key that is on its way was meant for the name before.
            app.input.note_change()
        self.knock = knock
        if not app.notice.text:
            app.notice.text = self._knock_notice = about_a_knock(view)

    def let_in(self) -> None:
        assert self.knock
        if self._app.input.came_early:
            raise Refused(msg("the screen had just changed, so that did nothing"))
        self.chair.let_in(self.knock.player_id)

    async def _change_screen(self, view: TableView) -> None:
        """Do so if the table has closed, or has begun another game."""
        app = self._app
        if view.stage == Stage.GONE:
            await app.home.leave_table(view.farewell)
            return
        to_show = (view.night_is_over, view.stage == Stage.WAITING, view.game_number)
        if to_show == self._shown:
            return
        is_blocked = any(isinstance(screen, CardScreen) and screen.blocks_navigation for screen in app.screen_stack)
        if self._shown and is_blocked and not view.night_is_over:
            how = by_input(
                keys=msg("Esc goes back to it."), lines=to_type(msg("Back")), touch=msg("Tap Back to join it.")
            )
            app.notice.text = warn(spaced(msg("The next game has begun."), how))
        else:
            has_just_come = self._shown is None
            self._shown = to_show
            await app.navigator.replace_all_screens(screen_for(app, self.chair))
            if has_just_come and app.navigator.follower is self and not app.is_leaving:
                # Nothing has been shown yet, so what they missed comes before what they are asked.
                await app.top.tell_what_was_missed()
