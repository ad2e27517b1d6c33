"""Doing what a typed line asks."""

from rules.messages import msg, quoted
from tui.app.card_table import CardTable
from tui.app.commands import ActiveKey
from tui.core.refusal import Refused
from tui.core.text import clean, folded
from tui.render.lines import menus, vocabulary
from tui.render.lines.lines import LONGEST_LINE
from tui.render.lines.teller import Teller
from tui.render.lines.vocabulary import waits_for_the_table
from tui.words.phrases import Sentence

# These actions only ask for a line of text, which may follow their names.
_TAKE_TEXT = ("chat", "join", "add_person", "rename")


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
        if not (self._teller.has_answered or self._app.is_leaving or waits_for_the_table(self._app)):
            self._teller.tell(msg("Nothing has changed"))

    async def _interpret(self, line: str) -> None:
        reader = self._app.look.reader
        if self._app.questions.being_typed:
            await self._answer(line)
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
        elif self._app.top.take_typed_move(line):
            await self._app.catch_up(by_own_action=True)
        elif not await self._choose(line):
            await self._run_named(line)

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
                raise Refused(msg("that cannot be done just now"))
            return
        await self._app.run_action(active.binding.action, active.node)
        if question := self._app.questions.being_typed:
            self._teller.skip_question(question)
            question.update_view()
            await self._answer(answer)
        else:
            await self._app.perform(active.binding.action, active.node)
