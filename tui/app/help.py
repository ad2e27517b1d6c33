"""The rules of the game in hand, and the keys of the screen below."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.presenter import passage, title
from tui.app.screen import CardScreen
from tui.app.scrolling import TextScreen
from tui.values import Heading, Passage, Term, Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.pages import Pages
from tui.words.phrases import Text, to_type


class HelpScreen(TextScreen):
    BINDINGS = bindings(
        Command("escape", "app.pop_screen", msg("Close")),
        Command("enter,question_mark", "app.pop_screen"),
        Command("q", "app.ask_to_quit", msg("Quit")),
    )

    def __init__(self, about: CardScreen) -> None:
        super().__init__()
        self.topic = about.topic
        self._keys = list(about.keys.values())

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text")
        yield KeyBar()

    def present(self) -> Values:
        """The rules of the game in hand, and then the keys; or for a finger or an ear, their names."""
        ui = self.topic
        paragraphs: list[Text] = []
        if ui:
            for paragraph in ui.rules if self.app.look.reader.family else (*ui.rules, *ui.rules_for_adults):
                paragraphs += [paragraph, ""]
        return {
            "heading": Heading(title(msg("Help"), ui.title if ui else "")),
            "text": Passage(tuple(paragraphs), terms=self._terms()),
        }

    def by_ear(self, values: Values) -> Values:
        return values | {"prompt": passage(to_type(msg("Close")))}

    def _terms(self) -> tuple[Term, ...]:
        """Several keys may share their words. The first stands for them all."""
        touch = self.app.look.reader.touch or self.app.look.reader.lines
        terms: dict[Text, Term] = {}
        for _, binding, _, command in self._keys:
            if command.help and not touch:
                terms.setdefault(command.help, Term(command.help, key=self.app.get_key_display(binding)))
            elif command.help and command.label and command.place != Place.NONE:
                terms.setdefault(command.help, Term(command.help, button=command.label))
        return tuple(terms.values())
