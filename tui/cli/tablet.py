"""`sums --web-port`: a child's Sums on a tablet, with this terminal showing the code to scan."""

from dataclasses import dataclass

from tui.app.card_table import CardTable
from tui.cli.here import run_here
from tui.cli.hosting import Listener, Plan
from tui.serve.server import Server
from tui.serve.web.door import WebDoor, open_on_a_usual_port
from tui.serve.web.session import Visit
from tui.session.directory import TableDirectory
from tui.session.door import TABLET_DOOR
from tui.session.gate import Gate
from tui.session.session import Session
from tui.tablet import TabletHost


@dataclass
class TabletPlan(Plan):
    # With none, it is whoever last did Sums.
    name: str | None = None
    port: int | None = None

    has_tables = False

    def make_server(self, keyboard: Session) -> Server:
        child = self._child = keyboard.household.child_called(self.name or keyboard.pupil.name)
        keyboard.choose_child(child)
        # The tablet looks and moves as the keyboard does for this child.
        keyboard.speak_for(child)
        preferences = keyboard.preferences
        tablets_flags = {key: preferences.get(key) for key in ("pace", "theme", "language")}
        if tablets_flags["language"] == "auto":
            tablets_flags["language"] = preferences.flags.get("lang", "auto")
        # There is no invitation: only a child's link lets anyone in.
        gate = Gate(keyboard.clock, invitation=lambda: "")
        return Server(TableDirectory(keyboard.store, kind="tablet"), gate, flags=tablets_flags)

    async def open_doors(self, server: Server, address: str, opened: list[Listener]) -> None:
        door = WebDoor(server, visits={"": Visit(door=TABLET_DOOR)})
        await open_on_a_usual_port(door, address, self.port, url=None)
        opened.append(door)
        self._site = door.site

    async def attend(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        def show_changes(app: CardTable) -> None:
            server.directory.lobbies.watch(app.request_update, watching=True)

        home = TabletHost(self._child, self._site)
        return await run_here(keyboard, home, in_plain_lines=in_plain_lines, started=show_changes)
