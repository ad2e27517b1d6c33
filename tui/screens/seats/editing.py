"""Keys that add and remove seats, and change what each one is."""

from rules.bots import LEVELS
from rules.messages import msg
from tui.presenters.game_ui import ui_of
from tui.presenters.seats import is_arranging
from tui.screens.base import cycled
from tui.screens.seats.members import MemberList
from tui.tables.config import Seat, TableConfig
from tui.tables.view import Member, Permission, Role, Stage
from tui.words.phrases import by_input, spaced


class SeatEditing(MemberList):
    @property
    def _counter(self) -> Member | None:
        """Whose choice of points the key changes: the chosen player if it may, and otherwise the viewer."""
        for member in (self.chosen, self.view.me):
            if member and member.own and member.role == Role.PLAYER:
                return member
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        chosen = self.chosen
        arranging = is_arranging(self.view)
        match action:
            case "add_person" | "add_bot" if arranging and not self.view.config.has_room:
                return None
            case "add_person":
                return self.may(Permission.SEAT_PEOPLE)
            case "add_bot":
                return self.may(Permission.SEAT_BOTS)
            case "remove":
                return self.may(Permission.REMOVE) and chosen.may_remove
            case "rename":
                return arranging
            case "move_up":
                return arranging and self.cursor > 0
            case "turn":
                sets_levels = self.may(Permission.SEAT_BOTS) and self.may(Permission.CHANGE_RULES)
                return arranging or (sets_levels and bool(chosen.seat.bot))
            case "points":
                has_a_choice = ui_of(self.view.config.game).penalty and not self.app.look.reader.family
                return bool(has_a_choice and (arranging or self._counter))
            case "handicap":
                return chosen.may_adjust and self.view.config.game.handicap is not None
            case "learner":
                return chosen.may_adjust and not chosen.seat.bot
        return super().check_action(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action in ("add_person", "add_bot"):
            # The table says that it is full.
            self.action_add_bot()
        super().explain_unavailable(action, parameters)

    def _arrange(self, config: TableConfig, *, cursor: int) -> None:
        self.chair.arrange(config.seats)
        self.after_own_change(cursor)

    def _put_in_place_of(self, old: Seat, new: Seat) -> None:
        self._arrange(self.view.config.changing(old.player_id, **new._asdict()), cursor=self.cursor)

    def _point_at_the_new_seat(self) -> None:
        if is_arranging(self.view):
            self.after_own_change(len(self.view.members))

    def action_add_bot(self) -> None:
        self.chair.add_bot()
        self._point_at_the_new_seat()

    async def action_add_person(self) -> None:
        def add(name: str) -> None:
            self.chair.add_person(self.app.session.seat_called(name))
            self._point_at_the_new_seat()

        await self.app.questions.ask(msg("Name"), add)

    async def action_rename(self) -> None:
        seat = self.chosen.seat

        def seat_instead(name: str) -> None:
            self._put_in_place_of(seat, seat._replace(name=name) if seat.bot else self.app.session.seat_called(name))

        await self.app.questions.ask(msg("Name"), seat_instead, suggestion=seat.name)

    def action_move_up(self) -> None:
        seats = list(self.view.config.seats)
        seats.insert(self.cursor - 1, seats.pop(self.cursor))
        self._arrange(self.view.config.seating(seats), cursor=self.cursor - 1)

    async def action_remove(self) -> None:
        self.check_chosen_is_still_there()
        member = self.chosen
        is_playing = self.view.stage == Stage.PLAYING and not member.seat.bot
        if (member.own or member.seat.bot) and not is_playing:
            self.chair.remove(member.seat.player_id)
            if is_arranging(self.view):
                self.after_own_change(self.cursor)
        else:
            question = msg("Remove {name} from the table?", name=member.seat.name)
            await self.app.questions.confirm(question, lambda: self._remove_guest(member.seat))

    def _remove_guest(self, seat: Seat) -> None:
        self.chair.remove(seat.player_id)
        undo = by_input(keys=msg("Press u to undo that."), touch=msg("Let back in undoes that."))
        self.app.notice.tell(
            spaced(msg("{name} is out.", name=seat.name), undo if self.view.shared and not seat.companion else "")
        )

    def action_turn(self, step: int) -> None:
        seat = self.chosen.seat
        if is_arranging(self.view):
            level = cycled((None, *LEVELS), seat.bot, step)
            bot = seat._replace(bot=level, person=None, learner=False)
            self._put_in_place_of(seat, bot if level else self.app.session.seat_called(seat.name))
        else:
            self.chair.set_level(seat.player_id, cycled(LEVELS, seat.bot or "", step))

    def action_points(self) -> None:
        if is_arranging(self.view):
            seat = self.chosen.seat
            self._arrange(self.view.config.changing(seat.player_id, points=not seat.points), cursor=self.cursor)
        elif self._counter:
            seat = self._counter.seat
            self.chair.count_points(seat.player_id, points=not seat.points)

    def action_handicap(self) -> None:
        seat = self.chosen.seat
        config = self.view.config
        handicap = config.turning_handicap(seat)
        self.chair.set_handicap(seat.player_id, handicap)
        goal = ui_of(config.game).handicap(config.handicap_of(seat._replace(handicap=handicap)))
        if self.view.stage == Stage.PLAYING:
            self.app.notice.tell(msg("{name} needs {goal} to win, from the next game.", name=seat.name, goal=goal))
        else:
            self.app.notice.tell(msg("{name} needs {goal} to win.", name=seat.name, goal=goal))

    def action_learner(self) -> None:
        seat = self.chosen.seat
        self.chair.mark_learner(seat.player_id, learner=not seat.learner)
        if seat.learner:
            self.app.notice.tell(msg("{name} is no longer a learner.", name=seat.name))
        elif not is_arranging(self.view):
            self.app.notice.tell(msg("{name} is a learner.", name=seat.name))
