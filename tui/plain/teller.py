"""Everything that is written to someone who reads plain lines."""

from collections.abc import Callable

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.plain.narrator import Narrator
from tui.plain.said import sentence
from tui.plain.waiting import waits_for_people, waits_for_the_table
from tui.screens.base import CardScreen
from tui.values import Question
from tui.words.phrases import Text, spaced

_PROMPT = "> "


class Teller:
    def __init__(self, app: CardTable, send: Callable[[str], None]) -> None:
        self._app = app
        self._send = send
        self._narrator = Narrator()
        self._screen_told: CardScreen | None = None
        self._question_told: CardScreen | None = None
        self._notice_told: Text = ""
        self._position_told: object = None
        self._game_told: object = None
        self._shows_prompt = False
        # Whether anything has been said since the last line was taken.
        self.has_answered = False

    def tell(self, *texts: Text) -> None:
        self._say([line for text in texts if (line := sentence(text, self._app.look.reader))])

    def _say(self, lines: list[str]) -> None:
        if not lines:
            return
        if self._shows_prompt:
            self._send("\n")
        self._send("".join(f"{line}\n" for line in lines))
        self._shows_prompt = False
        self.has_answered = True

    def show_prompt(self) -> None:
        if not self._shows_prompt:
            self._shows_prompt = True
            self._send(_PROMPT)

    def note_line_taken(self) -> None:
        self._shows_prompt = False
        self.has_answered = False

    def start_again(self) -> None:
        """The next news is then the whole screen."""
        self._screen_told = None
        self._question_told = None

    def skip_question(self, question: CardScreen) -> None:
        """It was answered on the line that brought it up."""
        self._question_told = question

    def tell_the_news(self) -> None:
        narrator = self._narrator
        reader = self._app.look.reader
        view = self._app.navigator.chair.view() if self._app.navigator.chair else None
        game = (self._app.navigator.chair, view.game_number) if view else None
        if game != self._game_told or (self._app.page is not self._screen_told and self._app.page.blocks_navigation):
            narrator.forget_the_log()
        self._game_told = game
        is_new_screen = self._app.page is not self._screen_told
        if is_new_screen:
            narrator.start_again()
        self._screen_told = self._app.page
        if waits_for_the_table(self._app) and not is_new_screen and not self._app.notice.text:
            self._say(narrator.happenings(self._app.page.values, reader))
            return
        if view and view.my_turn and view.revision != self._position_told:
            self._position_told = view.revision
            narrator.forget_the_prompt()

        values = dict(self._app.page.values)
        notice = self._app.notice.text
        # A notice takes the prompt's place on a screen. Here the prompt has been said already, and stays said.
        if (notice and not is_new_screen) or waits_for_the_table(self._app):
            values.pop("prompt", None)
        lines = narrator.news(values, reader, is_waiting=waits_for_people(self._app) or waits_for_the_table(self._app))
        self._say(lines)
        if notice and notice is not self._notice_told and sentence(notice, reader) not in lines:
            self.tell(notice)
        self._notice_told = notice
        self._ask_the_question()

    def _ask_the_question(self) -> None:
        question = self._app.top.values.get("question")
        if self._app.top is self._question_told or not isinstance(question, Question):
            return
        self._question_told = self._app.top
        if question.limit is None:
            self.tell(spaced(question.asks, msg("Yes or no?")))
        elif question.text:
            self.tell(msg("{question}? An empty line keeps {text}", question=question.asks, text=question.text))
        else:
            self.tell(msg("{question}:", question=question.asks))
