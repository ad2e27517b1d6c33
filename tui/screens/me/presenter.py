"""Who someone is: the welcome that asks for a name, and their own page."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.messages import Listed, msg, plural
from tui.app.presenter import ORNAMENT, passage, title
from tui.session.admission import Asking
from tui.session.door import SSH_DOOR, Door
from tui.values import Banner, Choice, Choices, Heading, Passage, Shout, Values
from tui.words.phrases import Sentence, Text, accent, chosen, dim, spaced, warn


class LinkCode(NamedTuple):
    code: str
    minutes: int


def present_gate(asking: Asking, notice: Text) -> Values:
    """For a stranger at a terminal. It has no name and no table."""
    return {
        "heading": Heading(title(msg("Card Table"))),
        "ornament": ORNAMENT,
        "welcome": passage(accent(asking.why), "", notice, "", dim(_way_back(SSH_DOOR, at_a_party=False))),
    }


def _way_back(door: Door, *, at_a_party: bool) -> Text:
    if at_a_party:
        return msg("Been here before? Ask the host to press v, and type the code.")
    if door.is_page:
        return msg("Been here before? A code from your other device, or from the server's owner, works too.")
    return spaced(msg("Been here before? A seat code or a link code works too."), msg("Ctrl+c leaves."))


def present_welcome(
    name_refusal: Text, notice: Text, *, door: Door, at_a_party: bool, may_be: Sequence[str] = ()
) -> Values:
    """`may_be` has the names that a host could give back to them."""
    refusal = warn(msg("{refusal}.", refusal=Sentence(name_refusal))) if name_refusal else ""
    codes = msg("Been here before? Tap your name.") if may_be else _way_back(door, at_a_party=at_a_party)
    names = [Choice(name, f"knock({index})") for index, name in enumerate(may_be)]
    # A page shows what is wrong with an answer beside it.
    problem = (notice or refusal) if not door.is_page else refusal
    return {
        "heading": Heading(title(msg("Card Table"))),
        "ornament": ORNAMENT,
        "welcome": passage(accent(msg("Welcome! What shall we call you?")), "", problem, "", dim(codes)),
        "names": Choices(tuple(names)) if names else None,
    }


def present_me(name: str, *, has_codes: bool, seat_code: str, link: LinkCode | None, door: Door) -> Values:
    menu = [Choice(msg("Name"), "rename", key="n", detail=msg("change it; your record stays"))]
    if has_codes:
        menu.append(Choice(msg("Link"), "link", key="l", detail=msg("be you on another device")))
        menu.append(Choice(msg("Code"), "type_code", key="c", detail=msg("type a seat or link code")))
    menu.append(Choice(msg("Erase"), "erase", key="x", detail=msg("yourself or a child, for good")))
    return {
        "heading": Heading(title(msg("You"), name)),
        "banner": Banner((Shout(name),)),
        "menu": Choices(tuple(menu)),
        "prompt": _about_a_link_code(link, door) if link else _about_a_seat_code(seat_code, door),
    }


def _about_a_link_code(link: LinkCode, door: Door) -> Passage:
    if not door.is_page:
        how = msg("On the other device, type it when asked for a name, or put it at the end of your ssh -t command.")
    else:
        how = msg("On the other device, type it when asked for a name, or under Me, then Code.")
    return passage(
        msg("Your link code is {code}", code=chosen(link.code)),
        how,
        dim(plural("It works once, within {count} minute.", "It works once, within {count} minutes.", link.minutes)),
    )


def _about_a_seat_code(code: str, door: Door) -> Passage:
    if not code:
        return passage()
    if not door.is_page:
        why = msg("Keep it: it gets you your seat and your record, under any login name.")
    else:
        why = msg("This browser keeps it for you. Should it forget, type the code in place of your name.")
    return passage(msg("Your seat code is {code}", code=accent(code)), why)


def merge_question(name: str, other: str) -> Text:
    return msg("Merge your games and progress as {name} into those of {other}?", name=name, other=other)


def switch_question(other: str, *, seat_code: str) -> Text:
    """It is asked of someone who has declined to merge."""
    if seat_code:
        return msg(
            "Be {other} without merging? Only the code {code} brings your own record back.", other=other, code=seat_code
        )
    return msg("Be {other} without merging? Your own record stays with your key.", other=other)


def erase_question(names: Sequence[str]) -> Text:
    return msg("Erase {names} for good, with all their codes, progress and chat?", names=Listed(tuple(names)))
