"""The lobby's keys for the games and tables that are listed under its menu."""

from textual.binding import Binding

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters.game_ui import GameUI
from tui.presenters.lobby.entries import is_open_table, table_to_point_out
from tui.screens.lobby.menu import OPEN_TOOLTIP, MenuScreen
from tui.session.lobby import Entry, EntryAction, Offer

ENTRY_BINDINGS = (
    Binding("enter", "open_entry('CARRY_ON')", N_("Carry on"), tooltip=OPEN_TOOLTIP),
    Binding("enter", "open_entry('GO_BACK')", N_("Go back"), tooltip=OPEN_TOOLTIP),
    Binding("enter", "open_entry('JOIN')", N_("Join"), tooltip=OPEN_TOOLTIP),
    Binding("enter", "open_entry('WATCH')", N_("Watch"), tooltip=OPEN_TOOLTIP),
    Binding("u", "bring_back", N_("Undo"), tooltip=N_("bring back a discarded game")),
    Binding("f", "join_friends", N_("Join them"), tooltip=N_("join the table that is pointed out")),
    Binding("x,delete", "discard", N_("Discard"), tooltip=N_("give up the highlighted game")),
    Binding("x,delete", "leave", N_("Leave"), tooltip=N_("give up your seat at the highlighted table")),
    Binding("w", "watch", N_("Watch"), tooltip=N_("only watch the highlighted table")),
)
# Someone who has pressed no key for this long is not in the middle of choosing something else.
_WAITING_SECONDS = 2


class EntryKeys(MenuScreen):
    """The cursor runs down the menu, and then on down the entries."""

    def __init__(self, ui: GameUI) -> None:
        super().__init__(ui)
        self.entries = self.lobby.entries()
        # The entry under the cursor, if it is on one.
        self.entry = next((entry for entry in self.entries if entry.suggested), None)

    @property
    def row_count(self) -> int:
        return len(self.choices) + len(self.entries)

    def move_cursor_to(self, index: int) -> None:
        super().move_cursor_to(index)
        below_menu = self.cursor - len(self.choices)
        self.entry = self.entries[below_menu] if below_menu >= 0 else None

    def read_entries(self) -> None:
        """Tables come and go: the cursor follows its own, and never slips on to another."""
        was_on = self.entry
        was_open = {entry.key for entry in self.entries if is_open_table(entry)}
        self.entries = self.lobby.entries()
        self.entry = next((entry for entry in self.entries if was_on and entry.key == was_on.key), None)
        if was_on and self.entry is None:
            self.cursor = 0
        newly_open = [entry for entry in self.entries if is_open_table(entry) and entry.key not in was_open]
        if newly_open and was_on is None and self.is_active and self.app.input.idle_seconds >= _WAITING_SECONDS:
            # Whoever is waiting here is most likely waiting for this.
            self.entry = newly_open[0]
            self.app.input.note_change()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry = self.entry
        match action:
            case "open_entry":
                return entry is not None and entry.action.name == parameters[0]
            case "discard":
                return entry is not None and entry.own and Offer.DISCARD in self.lobby.offers
            case "leave":
                return entry is not None and entry.own and Offer.DISCARD not in self.lobby.offers
            case "watch":
                return entry is not None and entry.action == EntryAction.JOIN
            case "join_friends":
                return table_to_point_out(self.entries, entry) is not None
            case "bring_back":
                return Offer.BRING_BACK in self.lobby.offers
        return super().check_action(action, parameters)

    @property
    def _chosen_entry(self) -> Entry:
        assert self.entry
        return self.entry

    async def action_choose_row(self, index: int) -> None:
        """`index` is in the list of entries."""
        await super().action_choose_row(len(self.choices) + index)

    def action_reach_row(self, index: int) -> None:
        super().action_reach_row(len(self.choices) + index)

    async def action_open_entry(self, action_name: str) -> None:
        if self.app.input.came_early:
            raise Refused(msg("a table had just opened, so that did nothing"))
        chair = await self.lobby.open_entry(self._chosen_entry.key, watch=action_name == EntryAction.WATCH.name)
        await self.app.navigator.sit(chair)

    async def action_join_friends(self) -> None:
        table = table_to_point_out(self.entries, self.entry)
        assert table
        await self.app.navigator.sit(await self.lobby.open_entry(table.key))

    async def action_watch(self) -> None:
        await self.action_open_entry(EntryAction.WATCH.name)

    async def action_leave(self) -> None:
        entry = self._chosen_entry
        question = msg("Give up your seat at table {code}?", code=entry.code)
        await self.app.questions.confirm(question, lambda: self.lobby.give_up(entry.key))

    def action_discard(self) -> None:
        self.lobby.give_up(self._chosen_entry.key)
        self.app.notice.tell(msg("Discarded. Press u to bring it back."))

    def action_bring_back(self) -> None:
        self.lobby.bring_back()
