"""Who is at a table. Before a shared game it is the waiting room; at any other time it is opened with s."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_
from tui.presenters import seats as presenter
from tui.presenters.game_ui import ui_of
from tui.screens.bindings import CORNER, Tooltip, dial_bindings
from tui.screens.seated import (
    CHAT,
    END_AND_CHANGE,
    END_NIGHT,
    NEXT_GAME_BINDINGS,
    PAUSE_BINDINGS,
    READ_CHAT,
    SIT_DOWN,
    TO_LOBBY,
)
from tui.screens.seats.coming_and_going import ComingAndGoing
from tui.screens.seats.editing import SeatEditing
from tui.tables.view import Stage
from tui.values import Values
from tui.widgets.event_log import EventLog
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.places import Places
from tui.widgets.sizes import is_large, is_narrow, is_short
from tui.widgets.spotlight import Spotlight
from tui.widgets.title_bar import TitleBar

_SWAP_KEYS = "space,left,right"
_SWAP = N_("let the game go on without this player, or have them back")
_LOCK = N_("keep out anyone who has not been here before, or open up again")
_MUTE = N_("keep the chosen guest out of the chat, or let them speak")
_ADD_PERSON = Tooltip(keys=N_("seat someone else at this keyboard"), touch=N_("seat someone else on this phone"))
# The least width of a framed place.
_PLACE_WIDTH = 15


class SeatsScreen(SeatEditing, ComingAndGoing):
    DEFAULT_CSS = """
    SeatsScreen {
        #code { height: 5; }
        #summary { height: auto; }
        #room { height: 1fr; layout: horizontal; }
        #room .middle { width: 3fr; height: 100%; }
        EventLog { width: 2fr; margin: 1 0; }
        Prompt { min-height: 2; }

        &.-short #code, &.-narrow.-medium #code { height: 1; }
        &.-wide.-tall #code { height: 22%; }
        &.-narrow {
            #room { layout: vertical; }
            #room .middle { width: 100%; height: 2fr; }
            EventLog { width: 100%; height: 1fr; margin: 0; }
            KeyBar { height: 3; }
        }
        &.-local { #code, EventLog { display: none; } }
        &.-arranging #summary { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        SIT_DOWN,
        Binding("enter", "done", N_("Done"), tooltip=N_("go back")),
        Binding("enter", "start", N_("Start"), tooltip=N_("start the game")),
        Binding("enter", "ready(True)", N_("Ready"), tooltip=N_("tell the host that you are ready")),
        Binding("enter", "ready(False)", N_("Not ready")),
        Binding(_SWAP_KEYS, "hand_to_a_bot", N_("Hand to a bot"), tooltip=_SWAP),
        Binding(_SWAP_KEYS, "sit_out", N_("Sit out"), tooltip=_SWAP),
        Binding(_SWAP_KEYS, "give_back", N_("Give back"), tooltip=_SWAP),
        Binding(_SWAP_KEYS, "back_in", N_("Back in"), tooltip=_SWAP),
        Binding("space", "seat_watcher", N_("Give a seat"), tooltip=N_("seat a watcher who has asked")),
        Binding("u", "readmit", N_("Let back in"), tooltip=N_("undo a removal")),
        Binding("b", "add_bot", N_("Add bot"), tooltip=N_("seat a bot")),
        *NEXT_GAME_BINDINGS,
        CHAT,
        Binding("a", "add_person", N_("Add person"), tooltip=_ADD_PERSON),
        Binding("x,delete,backspace", "remove", N_("Remove"), tooltip=N_("remove the chosen one from the table")),
        Binding("x", "leave", N_("Leave"), tooltip=N_("give up your seat, and go")),
        Binding("e", "call_off", N_("Call off"), tooltip=N_("end this game with no result")),
        END_AND_CHANGE,
        *dial_bindings(N_("change a bot's level, or between games make a person a bot")),
        Binding("p", "points", N_("Points"), tooltip=N_("count points")),
        Binding("r", "handicap", N_("Handicap"), tooltip=N_("how much this player needs to win; it is remembered")),
        Binding("y", "learner", N_("Learner"), tooltip=N_("a young learner does their own sums, in family mode")),
        Binding("m", "move_up", N_("Move up"), tooltip=N_("move this seat earlier; the first seat starts")),
        Binding("m", "mute(True)", N_("Mute"), tooltip=_MUTE),
        Binding("m", "mute(False)", N_("Unmute"), tooltip=_MUTE),
        Binding("k", "lock(True)", N_("Lock"), tooltip=_LOCK),
        Binding("k", "lock(False)", N_("Unlock"), tooltip=_LOCK),
        Binding("w", "watch", N_("Only watch"), tooltip=N_("give up your seat, and stay to watch")),
        Binding("n", "rename", N_("Name"), tooltip=N_("rename this seat")),
        Binding("n", "me", N_("Me"), tooltip=N_("your name, and your other devices")),
        Binding("t", "tonight", N_("Tonight"), tooltip=N_("the table's tally"), id=CORNER),
        END_NIGHT,
        *PAUSE_BINDINGS,
        READ_CHAT,
        # The brackets tell its action from enter's, so that the key bar lists both.
        Binding("escape", "done()", N_("Back"), tooltip=N_("go back")),
        TO_LOBBY,
    ]
    buttons = ("b", "f", "o", "c", "x")

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Places()
        yield Spotlight(id="code")
        yield Paragraph(id="summary")
        with Container(id="room"):
            yield Container(Listing(), classes="middle")
            yield EventLog(id="log")
        yield Prompt()
        yield KeyBar()

    def read_state(self) -> None:
        super().read_state()
        self.topic = ui_of(self.view.config.game)

    def lay_out(self) -> None:
        window = self.app.size
        arranging = presenter.is_arranging(self.view)
        self.set_class(self.view.shared is None, "-local")
        self.slots["code"].display = self.view.shared is not None and not self.view.shared.must_stay
        self.set_class(arranging, "-arranging")
        has_room_for_places = (
            not (is_large(window) or is_short(window)) and self.row_count <= window.width // _PLACE_WIDTH
        )
        self.slots["players"].display = arranging and has_room_for_places
        if arranging:
            room = self.room_for_a_list(rows_taken=8 if has_room_for_places else 4)
        elif self.view.shared:
            room = self.room_for_a_list(rows_taken=window.height // 4 + 8, share=1 if is_narrow(window) else 0.6)
        else:
            room = self.room_for_a_list(rows_taken=6)
        self.listing.list_layout = ListLayout(room, large=(0, 1) if arranging else (0,))

    def present(self) -> Values:
        return presenter.present(self.view, self.cursor, seat_code=self.app.code_to_note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "done":
                return view.stage != Stage.WAITING or presenter.is_arranging(view)
            case "change_game" | "rules" | "next_preset" | "end_night" | "tonight" if presenter.is_arranging(view):
                # The screen below has them.
                return False
            case "me":
                return bool(view.shared and view.shared.must_stay and view.me)
        return super().check_action(action, parameters)

    async def action_done(self) -> None:
        await self.app.pop_screen()

    async def action_me(self) -> None:
        from tui.screens.me import MeScreen

        await self.app.push_screen(MeScreen())
