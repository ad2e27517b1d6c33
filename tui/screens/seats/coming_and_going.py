"""Keys for a table that is in use: stepping out and back in, leaving, and what its host decides."""

from rules.messages import msg
from tui.screens.seats.members import MemberList
from tui.tables.view import Permission, Role, Stage


class ComingAndGoing(MemberList):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        chosen = self.chosen
        match action:
            # Each pair does the same, under the name that suits the game.
            case "hand_to_a_bot" | "sit_out":
                suits_the_game = view.game.passes_over == (action == "sit_out")
                return suits_the_game and chosen.may_hand_over and not chosen.seat.stand_in
            case "give_back" | "back_in":
                suits_the_game = view.game.passes_over == (action == "back_in")
                return suits_the_game and chosen.may_hand_over and chosen.seat.stand_in
            case "leave":
                return self.may(Permission.GIVE_UP_SEAT) and chosen.own
            case "watch":
                return self.may(Permission.GIVE_UP_SEAT)
            case "call_off":
                return self.may(Permission.CALL_OFF)
            case "seat_watcher":
                return self.may(Permission.MODERATE) and chosen.asking
            case "readmit":
                return bool(view.with_role(Role.REMOVED))
            case "mute":
                return chosen.may_mute and chosen.muted != parameters[0]
            case "lock":
                return self.may(Permission.MODERATE) and view.shared is not None and view.shared.locked != parameters[0]
        return super().check_action(action, parameters)

    def action_hand_to_a_bot(self) -> None:
        self.chair.hand_over(self.chosen.seat.player_id, stand_in=True)

    def action_give_back(self) -> None:
        self.chair.hand_over(self.chosen.seat.player_id, stand_in=False)

    action_sit_out = action_hand_to_a_bot
    action_back_in = action_give_back

    async def action_leave(self) -> None:
        async def leave() -> None:
            self.chair.give_up()
            await self.app.navigator.go_to_lobby()

        self.check_chosen_is_still_there()
        await self.app.questions.confirm(msg("Give up your seat, and leave the table?"), leave)

    async def action_watch(self) -> None:
        if self.view.stage == Stage.PLAYING:
            await self.app.questions.confirm(msg("Give up your seat in this game, and only watch?"), self.chair.give_up)
        else:
            # Sitting down again undoes it.
            self.chair.give_up()

    async def action_call_off(self) -> None:
        game_number = self.view.game_number
        await self.app.questions.confirm(
            msg("Call this game off, with no result?"), lambda: self.chair.call_off(game_number)
        )

    def action_seat_watcher(self) -> None:
        self.chair.seat_watcher(self.chosen.seat.player_id)

    def action_readmit(self) -> None:
        """The chosen one, or else whoever was removed last."""
        member = self.chosen if self.chosen.role == Role.REMOVED else self.view.with_role(Role.REMOVED)[-1]
        self.chair.readmit(member.seat.player_id)
        self.app.notice.tell(msg("{name} may come back.", name=member.seat.name))

    def action_mute(self, muted: bool) -> None:
        self.chair.mute(self.chosen.seat.player_id, muted=muted)

    def action_lock(self, locked: bool) -> None:
        self.chair.lock(locked=locked)
