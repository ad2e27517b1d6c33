"""A screen's bindings as buttons: the large ones, a few small ones, the way back, and the rest behind More."""

from collections.abc import Iterator

from msgspec import Struct, structs

from rules.messages import Message
from tui.screens.base import CardScreen
from tui.screens.bindings import CORNER, CURSOR, LEADING, pointed_name
from tui.screens.reactions import REACTION_OF
from tui.values import Choices, Heading
from tui.words.emoji import EMOJI
from tui.words.wording import plain_text

# Besides the main action and More. The switch for sound is one of them.
_MOST_OTHERS = 5


class Button(Struct, frozen=True, omit_defaults=True):
    name: str
    # It is empty while the button keeps its place but does nothing.
    action: str
    # As it is written for a player.
    key: str
    colour: str = ""
    is_main: bool = False
    # An emoji.
    picture: str = ""
    is_pointed_at: bool = False


class Buttons(Struct, frozen=True):
    large: tuple[Button, ...] = ()
    small: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()
    reactions: tuple[Button, ...] = ()
    back: Button | None = None
    # It has the place of the way back, where there is none.
    corner: Button | None = None

    def __iter__(self) -> Iterator[Button]:
        yield from (*self.large, *self.small, *self.more, *self.reactions)
        yield from filter(None, (self.back, self.corner))


def _in_the_content(screen: CardScreen) -> set[str]:
    """The names and the actions of the tabs and menu rows, which are buttons already."""
    reader = screen.app.look.reader
    found: set[str] = set()
    for value in screen.values.values():
        if isinstance(value, Heading):
            found.update(plain_text(tab, reader) for tab in value.tabs)
        elif isinstance(value, Choices):
            for choice in value.choices:
                found.update((choice.action, plain_text(choice.label, reader)))
                if choice.setting:
                    found.add(choice.setting.action)
    return found


def _by_key(screen: CardScreen) -> dict[str, Button]:
    app = screen.app
    in_the_content = _in_the_content(screen)
    pictures = screen.pictures
    pointed_at = pointed_name(screen)
    buttons = {}
    for key, (_, binding, enabled, _) in screen.keys.items():
        if not binding.description or binding.id == CURSOR or binding.action in in_the_content:
            continue
        name = plain_text(Message(binding.description), app.look.reader)
        if name not in in_the_content:
            picture = pictures.get(binding.description)
            buttons[key] = Button(
                name,
                binding.action if enabled else "",
                key=app.get_key_display(binding),
                picture=EMOJI[picture].character if picture else "",
                is_pointed_at=enabled and binding.description == pointed_at,
            )
    return buttons


def _large(screen: CardScreen, by_key: dict[str, Button]) -> list[Button]:
    """Each place has the first of its keys that works now, or else the first that will."""
    large = []
    for place in screen.large_buttons:
        candidates = [by_key[key] for key in place.keys if key in by_key]
        working = [button for button in candidates if button.action]
        if candidates:
            large.append(structs.replace((working or candidates)[0], colour=place.colour))
    enter = by_key.get("enter")
    if enter and not any(button.action and button.name != enter.name for button in large):
        return [enter]
    return large


def _unless_named(buttons: list[Button], names: set[str]) -> list[Button]:
    """No two buttons share a name. `names` has those in use, and gains the new ones."""
    kept = []
    for button in buttons:
        if button.name not in names:
            names.add(button.name)
            kept.append(button)
    return kept


def buttons_of(screen: CardScreen) -> Buttons:
    by_key = _by_key(screen)
    back = by_key.pop("escape", None)
    corner_key = next((key for key in by_key if screen.keys[key].binding.id == CORNER), "")
    corner = None if back else by_key.pop(corner_key, None)
    reactions = _take_reactions(by_key)
    if not screen.shows_reactions:
        reactions = ()
    enter = by_key.get("enter")
    own_keys = [key for place in screen.large_buttons for key in place.keys if key != "enter"] + list(screen.buttons)
    # Where enter does what another button does, as after a hint, that button stays in its place and stands out.
    is_doubled = enter is not None and any(by_key[key].name == enter.name for key in own_keys if key in by_key)
    if is_doubled:
        del by_key["enter"]

    names = {back.name} if back else set()
    large = _unless_named(_large(screen, by_key), names)
    room = _MOST_OTHERS - 1 - max(0, len(large) - 1) - (1 if back or corner else 0)
    leading = [key for key in by_key if screen.keys[key].binding.id == LEADING]
    wanted = [by_key[key] for key in (*leading, "enter", *(() if reactions else screen.buttons)) if key in by_key]
    wanted = [button for button in wanted if button.name not in names]
    if not wanted and not reactions and "question_mark" in by_key:
        wanted = [by_key["question_mark"]]
    small = _unless_named(wanted[:room], names)
    more = _unless_named([button for button in by_key.values() if button.action], names)

    working = [button.name for button in large if button.action and not button.colour]
    main = working[0] if working else ""
    if enter and is_doubled:
        main = enter.name
    main = next((button.name for button in large if button.action and button.action == screen.chosen_action), main)
    return Buttons(
        _marking(large, main), _marking(small, main), more=tuple(more), reactions=reactions, back=back, corner=corner
    )


def _take_reactions(by_key: dict[str, Button]) -> tuple[Button, ...]:
    """They are never among the other buttons."""
    keys = [key for key in REACTION_OF if key in by_key]
    return tuple(structs.replace(by_key.pop(key), picture=EMOJI[REACTION_OF[key]].character) for key in keys)


def _marking(buttons: list[Button], main: str) -> tuple[Button, ...]:
    return tuple(structs.replace(button, is_main=True) if button.name == main else button for button in buttons)


def answers_of(question: CardScreen) -> tuple[Button, ...]:
    """The way out, and then yes. A typed answer has its own Done."""
    by_key = _by_key(question)
    answers = [by_key["escape"]] if "escape" in by_key else []
    if not question.takes_text:
        answers.append(structs.replace(by_key["enter"], is_main=True))
    return tuple(answers)
