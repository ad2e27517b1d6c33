"""A screen's commands as buttons: the large ones, a few small ones, the way back, and the rest behind More."""

from collections.abc import Iterator

from msgspec import Struct, structs

from tui.app.commands import Place, pointed_label
from tui.app.screen import CardScreen
from tui.values import Choices, Heading
from tui.words.emoji import EMOJI
from tui.words.wording import plain_text

# Besides the main action and More. The switch for sound is one of them.
_MOST_OTHERS = 5


class Button(Struct, frozen=True, omit_defaults=True):
    name: str
    # Empty while the button keeps its place but does nothing.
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
    # `corner` has the place of the way back, where there is none.
    corner: Button | None = None
    apart: Button | None = None

    def __iter__(self) -> Iterator[Button]:
        yield from (*self.large, *self.small, *self.more, *self.reactions)
        yield from filter(None, (self.back, self.corner, self.apart))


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
    pointed = pointed_label(screen)
    buttons = {}
    for key, (_, binding, enabled, command) in screen.keys.items():
        if not command.label or command.place == Place.NONE or command.action in in_the_content:
            continue
        name = plain_text(command.label, app.look.reader)
        if name not in in_the_content:
            picture = command.picture if command.place == Place.REACTIONS else screen.picture_for(command)
            buttons[key] = Button(
                name,
                command.action if enabled else "",
                key=app.get_key_display(binding),
                colour=command.colour,
                picture=EMOJI[picture].character if picture else "",
                is_pointed_at=enabled and command.label == pointed,
            )
    return buttons


def _keys_at(screen: CardScreen, by_key: dict[str, Button], *places: Place) -> list[str]:
    return [key for key in by_key if screen.keys[key].command.place in places]


def _large(screen: CardScreen, by_key: dict[str, Button]) -> list[Button]:
    """Each place has the first of its commands that works now, or else the last that will."""
    large = []
    for place in (Place.LEFT, Place.RIGHT):
        candidates = [by_key[key] for key in _keys_at(screen, by_key, place)]
        if candidates:
            large.append(next((button for button in candidates if button.action), candidates[-1]))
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
    corner = None if back else next((by_key.pop(key) for key in _keys_at(screen, by_key, Place.CORNER)), None)
    apart = next((by_key.pop(key) for key in _keys_at(screen, by_key, Place.APART)), None)
    reactions = tuple(by_key.pop(key) for key in _keys_at(screen, by_key, Place.REACTIONS))
    if not screen.shows_reactions:
        reactions = ()

    enter = by_key.get("enter")
    placed = [by_key[key] for key in _keys_at(screen, by_key, Place.LEFT, Place.RIGHT, Place.SMALL) if key != "enter"]
    # Where enter does what another button does, as after a hint, that button stays in its place and stands out.
    is_doubled = enter is not None and any(button.name == enter.name for button in placed)
    if is_doubled:
        del by_key["enter"]

    names = {back.name} if back else set()
    large = _unless_named(_large(screen, by_key), names)
    room = _MOST_OTHERS - 1 - max(0, len(large) - 1) - (1 if back or corner else 0)
    small_keys = [] if reactions else _keys_at(screen, by_key, Place.SMALL)
    wanted = [by_key[key] for key in (*_keys_at(screen, by_key, Place.LEADING), "enter", *small_keys) if key in by_key]
    wanted = _unless_named(wanted, set(names))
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
        _marking(large, main),
        _marking(small, main),
        more=tuple(more),
        reactions=reactions,
        back=back,
        corner=corner,
        apart=apart and structs.replace(apart, is_main=True),
    )


def _marking(buttons: list[Button], main: str) -> tuple[Button, ...]:
    return tuple(structs.replace(button, is_main=True) if button.name == main else button for button in buttons)


def answers_of(question: CardScreen) -> tuple[Button, ...]:
    """The way out, and then yes. A typed answer has its own Done."""
    by_key = _by_key(question)
    answers = [by_key["escape"]] if "escape" in by_key else []
    if not question.takes_text:
        answers.append(structs.replace(by_key["enter"], is_main=True))
    return tuple(answers)
