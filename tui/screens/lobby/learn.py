"""Learn: the lesson, practice and puzzles."""

from typing import ClassVar

from textual.binding import BindingType

from rules.messages import msg
from tui.presenters.lobby import menus
from tui.screens.lobby.menu import LESSON, PRACTISE, PUZZLES
from tui.screens.lobby.submenu import Submenu
from tui.values import Choice, Values


class LearnScreen(Submenu):
    BINDINGS: ClassVar[list[BindingType]] = [LESSON, PRACTISE, PUZZLES]

    @property
    def choices(self) -> list[Choice]:
        return menus.learn(self.next_game.ui)

    def present(self) -> Values:
        return menus.present(msg("Learn"), self.next_game.ui, self.choices, self.cursor)
