"""Choosing whose turn it is, among the children who share a device."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.presenters import children as presenter
from tui.screens.bindings import BACK, CURSOR
from tui.screens.list_screen import ListScreen
from tui.values import Values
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
        self._children = self.app.session.identity.children
        self._on_chosen = on_chosen
        self.cursor = self._children.place_of(self._children.chosen) or 0

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(presenter.choices(self._children))

    def present(self) -> Values:
        return presenter.present(self._children, self.cursor)

    async def action_open_row(self) -> None:
        await self.run_action(presenter.choices(self._children)[self.cursor].action)

    async def action_choose(self, place: int) -> None:
        await self._choose(self._children.names[place])

    async def action_add(self) -> None:
        await self.app.questions.ask(msg("The child's name"), self._choose)

    async def _choose(self, name: str) -> None:
        self._children.choose(name)
        if question := self.app.questions.being_typed:
            await question.close()
        self._on_chosen()
        await self.app.pop_screen()
