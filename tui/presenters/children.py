"""Children, each with the picture that they know themselves by."""

from rules.messages import msg
from tui.presenters.common import passage, title
from tui.session.children import Children
from tui.values import Choice, Choices, Heading, Values
from tui.words.phrases import ANIMALS, Mark


def picture_of(children: Children, name: str) -> Mark | None:
    place = children.place_of(name)
    return None if place is None else ANIMALS[place % len(ANIMALS)]


def choices(children: Children) -> list[Choice]:
    each = [
        Choice(name, f"choose({place})", picture=picture_of(children, name))
        for place, name in enumerate(children.names)
    ]
    return [*each, Choice(msg("Someone new"), "add")]


def present(children: Children, cursor: int) -> Values:
    return {
        "heading": Heading(title(msg("Who is playing?"))),
        "menu": Choices(tuple(choices(children)), current=cursor, layout="pictures"),
        "prompt": passage(msg("Each child keeps their own level and progress.")),
    }
