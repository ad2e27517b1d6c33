"""Everything that is written to someone who reads plain lines."""

from collections.abc import Callable, Sequence

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.screen import CardScreen
from tui.render.lines import menus
from tui.render.lines.describe import describe, sentence
from tui.render.lines.vocabulary import waits_for_the_table
from tui.values import Choices, Log, Question, Values
from tui.words.phrases import Sentence, Text, spaced
from tui.words.wording import Reader

PROMPT = "> "
# On coming to a table, so many lines of its past are said.
_RECENT_LINES = 3
_MOST_REPEATED = 30
# What `look` adds at a table.
_OVERVIEW = ("who", "score", "top", "hand")
# These only decorate a screen, or draw what its lists say.
_ORNAMENTS = ("ornament", "sample", "steps")


class Teller:
    def __init__(self, app: CardTable, send: Callable[[str], None]) -> None:
        self._app = app
        self._send = send
        self._narrator = Narrator()
        self._screen_told: CardScreen | None = None
        self._question_told: CardScreen | None = None
        self._notice_told: Text = ""
        # By the kind of screen: the rows that they heard there, which are not read again.
        self._menus_heard: dict[type[CardScreen], set[str]] = {}
        self._is_looking = False
        self._position_told: object = None
        self._game_told: object = None
        self._shows_prompt = False
        self._was_in_trouble = False
        # What was said in answer to the last line that had an answer, and since.
        self._last_said: list[str] = []
        # Whether anything has been said since the last line was taken.
        self.has_answered = False

    def tell(self, *texts: Text) -> None:
        self._say([line for text in texts if (line := sentence(text, self._app.look.reader))])

    def quote(self, text: str) -> None:
        """Just as it is, to be copied from the terminal."""
        self._say(text.splitlines())

    def _say(self, lines: list[str]) -> None:
        if not lines:
            return
        if self._shows_prompt:
            self._send("\n")
        self._send("".join(f"{line}\n" for line in lines))
        self._last_said = [*self._last_said, *lines][-_MOST_REPEATED:] if self.has_answered else lines
        self._shows_prompt = False
        self.has_answered = True

    def repeat(self) -> None:
        self._say(self._last_said)

    def show_prompt(self) -> None:
        if not self._shows_prompt:
            self._shows_prompt = True
            self._send(PROMPT)

    def note_line_taken(self) -> None:
        self._shows_prompt = False
        self.has_answered = False

    def start_again(self) -> None:
        """The next news is then the whole screen."""
        self._screen_told = None
        self._question_told = None
        self._menus_heard.clear()
        self._is_looking = True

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
            narrator.start_again(heard=self._menus_heard.setdefault(type(self._app.page), set()))
        self._screen_told = self._app.page
        if waits_for_the_table(self._app) and not is_new_screen and not self._app.notice.text:
            self._say(narrator.happenings(self._app.page.values, reader))
            return
        if view and view.revision != self._position_told and (view.my_turn or not self.has_answered):
            self._position_told = view.revision
            narrator.forget_the_prompt()

        values = dict(self._app.page.values)
        notice = self._app.notice.text
        if waits_for_the_table(self._app):
            values.pop("prompt", None)
        lines = narrator.news(values, reader)
        if notice and notice is not self._notice_told and sentence(notice, reader) not in lines:
            # What they are asked stays last.
            lines.insert(len(lines) - 1 if lines and view and view.my_turn else len(lines), sentence(notice, reader))
        if self._is_looking:
            self._is_looking = False
            answers = self._app.page.answers() if view else {}
            overview = [sentence(Sentence(answers[word]()), reader) for word in _OVERVIEW if word in answers]
            lines[1:1] = [line for line in overview if not any(line in other for other in lines)]
        if self._was_in_trouble and not self._app.session.trouble:
            lines.insert(0, sentence(msg("Saving works again"), reader))
        self._was_in_trouble = bool(self._app.session.trouble)
        self._say([line for line in lines if line])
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


def _added(before: Sequence[Text], now: Sequence[Text]) -> Sequence[Text]:
    """A log gains lines at its end, and when it is full it loses them at its start."""
    for lost in range(len(before)):
        kept = len(before) - lost
        if now[:kept] == before[lost:]:
            return now[kept:]
    # `shared` has been cut back, as by a move that was taken back.
    shared = next((index for index, (old, new) in enumerate(zip(before, now, strict=False)) if old != new), len(now))
    return now if not before else now[shared:][-_RECENT_LINES:]


class Narrator:
    def __init__(self) -> None:
        # What each slot was last found to say.
        self._known: dict[str, list[str]] = {}
        self._heard: set[str] = set()
        self._log: Log | None = None
        self._says_all = True

    def start_again(self, *, heard: set[str]) -> None:
        """The next news is then the whole screen, but for a menu's rows that are in `heard`, which gains the rest."""
        self._heard = heard
        self._known = {}
        self._says_all = True

    def forget_the_prompt(self) -> None:
        """A new turn is told, although its words may be the last one's."""
        self._known.pop("prompt", None)

    def forget_the_log(self) -> None:
        self._log = None

    def happenings(self, values: Values, reader: Reader) -> list[str]:
        log = values.get("log")
        if not isinstance(log, Log):
            return []
        before = self._log
        self._log = log
        if before is None:
            lines = [*[line for line in log.news if line][-_RECENT_LINES:], *log.chat[-_RECENT_LINES:]]
        else:
            lines = [*_added(before.news, log.news), *_added(before.chat, log.chat)]
        return [sentence(line, reader) for line in lines if line]

    def news(self, values: Values, reader: Reader) -> list[str]:
        says_all = self._says_all
        self._says_all = False
        items = menus.items(values, reader)
        lines = []
        for slot in sorted(values, key=lambda slot: (slot == "prompt", slot != "log" and slot != "heading")):
            value = values[slot]
            if slot == "log":
                lines += self.happenings(values, reader)
            elif value is None or slot in _ORNAMENTS:
                self._known.pop(slot, None)
            else:
                listed = [_numbered(item, reader) for item in items if item.slot == slot]
                brief = [sentence(text, reader) for text in describe(value, in_full=False)] + listed
                known = self._known.get(slot, ())
                self._known[slot] = brief
                if says_all:
                    lines += [sentence(text, reader) for text in describe(value, in_full=True)]
                    lines += [line for line in listed if not (isinstance(value, Choices) and line in self._heard)]
                elif slot == "prompt":
                    # A hint shortens the prompt, which is no news.
                    lines += [line for line in brief if not any(old.startswith(line.rstrip(".")) for old in known)]
                else:
                    lines += [line for line in brief if line not in known]
                if isinstance(value, Choices):
                    self._heard.update(listed)
                if listed and menus.next_page(values) and listed != list(known):
                    lines.append(sentence(msg("Type more for the rest"), reader))
        return [line for line in lines if line]


def _numbered(item: menus.Item, reader: Reader) -> str:
    return sentence(f"{item.number}. {item.words}" if item.number else item.words, reader)
