"""Doing what a typed line asks."""

from contextlib import suppress

from rules.messages import Listed, msg, quoted
from tui.app.card_table import CardTable
from tui.app.commands import ActiveKey
from tui.app.screen import CardScreen
from tui.core.refusal import Refused
from tui.core.text import clean, folded
from tui.render.lines import menus, vocabulary
from tui.render.lines.lines import LONGEST_LINE
from tui.render.lines.teller import Teller
from tui.render.lines.vocabulary import waits_for_the_table
from tui.words.phrases import Sentence, Text

# These actions only ask for a line of text, which may follow their names.
_TAKE_TEXT = ("chat", "join", "add_person", "rename")
_MOST_NAMESAKES = 50
_NOT_NOW = msg("that cannot be done just now")


class Interpreter:
    def __init__(self, app: CardTable, teller: Teller) -> None:
        self._app = app
        self._teller = teller

    async def obey(self, typed: str) -> None:
        """Every line gets an answer."""
        self._teller.note_line_taken()
        self._app.input.note_input(typed)
        self._app.notice.text = ""
        # A line is typed slowly, and in full, so it is never a bounce or a key that came too early.
        self._app.input.came_early = False
        try:
            if len(typed) > LONGEST_LINE:
                raise Refused(msg("that is far too long: this takes at most {limit}", limit=LONGEST_LINE))
            await self._interpret(clean(typed).strip())
        except Refused as refusal:
            self._teller.tell(Sentence(refusal.reason))
        if self._teller.has_answered or self._app.is_leaving:
            return
        if not waits_for_the_table(self._app):
            self._teller.tell(msg("Nothing has changed"))
        elif vocabulary.has_company(self._app):
            # A move of their own is not read back, and the bot's is still to come.
            self._teller.tell(msg("Done"))

    async def _interpret(self, line: str) -> None:
        reader = self._app.look.reader
        login = self._app.login
        is_asked_their_name = login and not login.is_done and login.admission.is_admitted
        if login and is_asked_their_name and self._app.questions.being_typed and vocabulary.is_a_move(line, reader):
            await self._take_any_name(login.caller.name)
            if login.is_done:
                await self._interpret(line)
        elif self._app.questions.being_typed:
            await self._answer(line)
        elif vocabulary.is_word(line, vocabulary.REPEAT, reader):
            self._teller.repeat()
        elif answer := self._answer_to(line):
            self._teller.tell(Sentence(answer))
        elif vocabulary.is_word(line, vocabulary.QUIT, reader):
            await self._app.action_ask_to_quit()
            await self._app.update_view()
        elif vocabulary.is_word(line, vocabulary.LOOK, reader):
            self._app.action_repaint()
            await self._app.update_view()
        elif vocabulary.is_word(line, vocabulary.HELP, reader):
            has_numbers = any(item.number for item in menus.items(self._app.top.values, reader))
            self._teller.tell(*vocabulary.what_can_be_typed(self._app.top, reader, has_numbers=has_numbers))
        elif vocabulary.is_word(line, vocabulary.MORE, reader) and menus.next_page(self._app.top.values):
            await self._app.perform(menus.next_page(self._app.top.values), self._app.top)
        elif self._app.top.take_typed_move(vocabulary.in_figures(line, reader)):
            await self._app.catch_up(by_own_action=True)
        elif not await self._choose(vocabulary.in_figures(line, reader)):
            await self._run_named(line)

    async def _take_any_name(self, wanted: str) -> None:
        """A script that is run again is asked for another name, and does not know it. It gets a numbered one."""
        for name in ("", *(f"{wanted} {number}" for number in range(2, _MOST_NAMESAKES) if wanted)):
            with suppress(Refused):
                await self._app.navigator.introduce(name)
                return
        raise Refused(msg("type your own name"))

    def _answer_to(self, line: str) -> Text:
        """It is empty unless the line is a question. A table answers from under whatever is open over it."""
        app = self._app
        reader = app.look.reader
        asked = next((word.text for word in vocabulary.QUESTIONS if vocabulary.is_word(line, word, reader)), None)
        if asked is None:
            return ""
        for screen in reversed(app.screen_stack):
            if isinstance(screen, CardScreen) and asked in screen.answers():
                return screen.answers()[asked]()
        if asked == "who" and app.navigator.chair:
            return Listed(tuple(member.seat.name for member in app.navigator.chair.view().members))
        return "" if vocabulary.find(line, app.top, reader) else msg("there is nothing to tell of that here")

    async def _answer(self, line: str) -> None:
        """An empty line keeps a suggestion, and otherwise cancels where that is allowed."""
        screen = self._app.questions.being_typed
        assert screen
        has_suggestion = screen.question.suggested
        if not line and not has_suggestion and "escape" in screen.keys:
            await self._app.perform("cancel", screen)
            return
        if line or not has_suggestion:
            screen.replace_text(line)
        await self._app.perform("answer", screen)

    async def _choose(self, line: str) -> bool:
        """By its number or its name. False if there is no such row."""
        items = [item for item in menus.items(self._app.top.values, self._app.look.reader) if item.action]
        english = menus.items(self._app.top.values, self._app.look.reader._replace(language="en"))
        names = {folded(item.name): item.number for item in (*english, *items) if item.name}
        number = int(line) if line.isascii() and line.isdigit() and len(line) < 9 else names.get(folded(line))
        if number is None or not items:
            return False
        item = next((item for item in items if item.number == number), None)
        if item is None:
            raise Refused(msg("there is no row {number} here", number=number))
        screen = self._app.top
        await self._app.perform(item.action, screen)
        if item.is_row and self._app.top is screen and not self._teller.has_answered:
            self._teller.tell(msg("Row {number} is chosen. Type it again to open it, or help", number=number))
        return True

    async def _run_named(self, line: str) -> None:
        words = line.split()
        in_figures = vocabulary.in_figures(line, self._app.look.reader).split()
        if in_figures and in_figures[0].isdigit() and not vocabulary.find(line, self._app.top, self._app.look.reader):
            words = in_figures
        # Cards are picked by their values, any number at once.
        while words and words[0].isdigit() and (key := "0" if words[0] == "10" else words[0]) in self._app.top.keys:
            active = self._app.top.keys[key]
            await self._app.run_action(active.binding.action, active.node)
            self._app.top.update_view()
            del words[0]
        if line and not words:
            await self._app.update_view()
            return
        request = vocabulary.find(" ".join(words), self._app.top, self._app.look.reader)
        if request is None and not line:
            return
        if request is None and vocabulary.names_a_command(line, self._app.top, self._app.look.reader):
            raise Refused(_NOT_NOW)
        if request is None:
            raise Refused(
                msg(
                    "{text} is nothing that can be typed here. Type {help} for what can",
                    text=quoted(line),
                    help=vocabulary.HELP,
                )
            )
        if request.rest and request.key.command.action not in _TAKE_TEXT:
            raise Refused(
                msg(
                    "{text} was not expected after that. Type {help} for what can be typed",
                    text=quoted(request.rest),
                    help=vocabulary.HELP,
                )
            )
        await self._run(request.key, answer=request.rest)

    async def _run(self, active: ActiveKey, *, answer: str) -> None:
        if not answer:
            await self._app.perform(active.binding.action, active.node)
            if not (active.enabled or self._teller.has_answered):
                raise Refused(_NOT_NOW)
            return
        await self._app.run_action(active.binding.action, active.node)
        if question := self._app.questions.being_typed:
            self._teller.skip_question(question)
            question.update_view()
            await self._answer(answer)
        else:
            await self._app.perform(active.binding.action, active.node)
