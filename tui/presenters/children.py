"""Children, each with the picture that they know themselves by."""

from rules.messages import msg
from tui.people.person import Person
from tui.presenters.common import passage, title
from tui.session.household import Household
from tui.values import Choice, Choices, Heading, Values
from tui.words.phrases import ANIMALS, Mark


def picture_of(household: Household, child: Person) -> Mark | None:
    number = household.picture_of(child)
    return None if number is None else ANIMALS[number % len(ANIMALS)]


def choices(household: Household, children: list[Person]) -> list[Choice]:
    each = [
        Choice(child.name, f"choose({place})", picture=picture_of(household, child))
        for place, child in enumerate(children)
    ]
    return [*each, Choice(msg("Someone new"), "add")]


def present(choices: list[Choice], cursor: int) -> Values:
    return {
        "heading": Heading(title(msg("Who is playing?"))),
        "menu": Choices(tuple(choices), current=cursor, layout="pictures"),
        "prompt": passage(msg("Each child keeps their own level and progress.")),
    }
