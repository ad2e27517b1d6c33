"""What a guest is told when the name that they want may be their own. Each way that it names is open to them."""

from rules.messages import Message, msg
from tui.players.person import Person
from tui.session.identity import Door


def name_is_taken(name: str, holder: Person, door: Door) -> Message:
    if door == Door.PARTY:
        return msg(
            "the name {name} is in use: choose another or, if that is you, tap it below or ask the host to press v",
            name=name,
        )
    if holder.keys and door == Door.TERMINAL:
        return msg("the name {name} belongs to another key: if that is you, type a link code", name=name)
    if holder.keys or holder.has_browser:
        return msg(
            "the name {name} is in use: choose another or, if that is you, type a link code from your other device, "
            "or ask the server's owner for a code (cardtable players code)",
            name=name,
        )
    return msg("the name {name} is in use: choose another or, if that is you, type your seat code", name=name)


def name_has_a_record(name: str, door: Door) -> Message:
    if door == Door.PARTY:
        return msg(
            "{name} has played here before. If that is you, ask the host to press v for your code. "
            "To be a new {name}, type the name again",
            name=name,
        )
    return msg(
        "{name} has played here before. If that is you, type your seat code; the server's owner can replace a lost "
        "one. To be a new {name}, type the name again",
        name=name,
    )
