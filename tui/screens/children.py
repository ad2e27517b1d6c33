"""Choosing whose turn it is, among the children who share a device."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.people.person import Person
from tui.presenters import children as presenter
from tui.screens.bindings import BACK, CURSOR
from tui.screens.list_screen import ListScreen
from tui.values import Choice, Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class ChildrenScreen(ListScreen):
    DEFAULT_CSS = "ChildrenScreen Menu { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_row", N_("Choose"), tooltip=N_("it is this child's turn"), id=CURSOR),
        Binding("n", "add", N_("Someone new"), tooltip=N_("type another child's name")),
        BACK,
    ]

    def __init__(self, on_chosen: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._household = self.app.session.household
        self._children = self._household.pupils
        self._on_chosen = on_chosen
        pupil = self.app.session.pupil
        self.cursor = self._children.index(pupil) if pupil in self._children else 0

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    @property
    def _choices(self) -> list[Choice]:
        return presenter.choices(self._household, self._children)

    @property
    def row_count(self) -> int:
        return len(self._choices)

    def read_state(self) -> None:
        self._children = self._household.pupils
        self.move_cursor_to(self.cursor)

    def present(self) -> Values:
        return presenter.present(self._choices, self.cursor)

    async def action_open_row(self) -> None:
        await self.run_action(self._choices[self.cursor].action)

    async def action_choose(self, place: int) -> None:
        await self._choose(self._children[place])

    async def action_add(self) -> None:
        await self.app.questions.ask(
            msg("The child's name"), lambda name: self._choose(self._household.child_called(name))
        )

    async def _choose(self, child: Person) -> None:
        app = self.app
        app.session.choose_child(child)
        if question := app.questions.being_typed:
            await question.close()
        if app.login and app.login.session is not app.session:
            # On a tablet, each child has a session of their own.
            await app.navigator.begin()
        else:
            self._on_chosen()
            await app.pop_screen()
