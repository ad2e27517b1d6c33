"""The keys of a table that is a replay."""

from textual.binding import Binding

from rules.messages import N_
from tui.presenters.game_ui import ui_of
from tui.screens.bindings import LargeButton
from tui.screens.seated import SeatedScreen
from tui.tables.view import Permission

REPLAY_BINDINGS = (
    Binding("right,space", "step(1)", N_("Step"), key_display="←→", tooltip=N_("one move on or back")),
    Binding("left", "step(-1)", N_("Step back"), show=False),
    Binding("down,pagedown", "step(10)", N_("Ten moves"), key_display="↑↓", tooltip=N_("ten moves on or back")),
    Binding("up,pageup", "step(-10)", N_("Ten back"), show=False),
    Binding("home", "first_move", N_("First"), tooltip=N_("the deal")),
    Binding("end", "last_move", N_("Last"), tooltip=N_("the last move")),
    Binding("enter,p", "play_on", N_("Play on"), tooltip=N_("play on from here against bots, unrated")),
    Binding("v", "review", N_("Review"), tooltip=N_("the coach's review")),
)
REPLAY_LARGE_BUTTONS = (LargeButton(("right",)),)
REPLAY_BUTTONS = ("left", "down")


class ReplayKeys(SeatedScreen):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        replay = self.view.replay
        match action:
            case "step" | "first_move" | "last_move":
                return self.may(Permission.SEEK)
            case "review":
                return self.may(Permission.SEEK) and self.view.game.judge is not None
            case "play_on":
                return bool(replay and replay.upcoming) and self.app.navigator.may_leave_table
        return super().check_action(action, parameters)

    def action_step(self, moves: int) -> None:
        assert self.view.replay
        self.chair.seek(self.view.replay.moves_made + moves)

    def action_first_move(self) -> None:
        self.chair.seek(0)

    def action_last_move(self) -> None:
        self.chair.seek(len(self.chair.whole_game().moves))

    async def action_play_on(self) -> None:
        """In the seat to act; or, at a bot's turn, in their own."""
        view = self.view
        assert view.play and view.replay
        to_act = view.play.position.to_act or 0
        seat = None if view.play.seats[to_act].seat.bot else to_act
        chair = await self.app.session.practice.try_again(self.chair.whole_game(), view.replay.moves_made, seat)
        await self.app.navigator.sit(chair)

    async def action_review(self) -> None:
        async def show_move(number: int) -> None:
            self.chair.seek(number)
            await self.app.pop_screen()

        if review_screen := ui_of(self.view.game).screens().review:
            await self.app.push_screen(review_screen(self.chair.whole_game(), show_move))
