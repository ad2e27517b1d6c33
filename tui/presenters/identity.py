"""Who someone is: the welcome that asks for a name, and their own page."""

from typing import NamedTuple

from rules.messages import msg, plural
from tui.presenters.common import ORNAMENT, passage, title
from tui.values import Banner, Choice, Choices, Heading, Passage, Shout, Values
from tui.words.phrases import Sentence, Text, accent, by_input, chosen, dim, spaced, warn


class LinkCode(NamedTuple):
    code: str
    minutes: int


def present_welcome(name_refusal: Text, notice: Text) -> Values:
    refusal = warn(msg("{refusal}.", refusal=Sentence(name_refusal))) if name_refusal else ""
    leaving = by_input(keys=msg("Ctrl+c leaves."), touch="")
    codes = spaced(msg("Been here before? A seat code or a link code works too."), leaving)
    return {
        "heading": Heading(title(msg("Card Table"))),
        "ornament": ORNAMENT,
        "welcome": passage(accent(msg("Welcome! What shall we call you?")), "", notice or refusal, "", dim(codes)),
    }


def present_me(name: str, *, has_codes: bool, seat_code: str, link: LinkCode | None) -> Values:
    menu = [Choice(msg("Name"), "rename", key="n", detail=msg("change it; your record stays"))]
    if has_codes:
        menu.append(Choice(msg("Link"), "link", key="l", detail=msg("be you on another device")))
        menu.append(Choice(msg("Code"), "type_code", key="c", detail=msg("type a seat or link code")))
    return {
        "heading": Heading(title(msg("You"), name)),
        "banner": Banner((Shout(name),)),
        "menu": Choices(tuple(menu)),
        "prompt": _about_a_link_code(link) if link else _about_a_seat_code(seat_code),
    }


def _about_a_link_code(link: LinkCode) -> Passage:
    return passage(
        msg("Your link code is {code}", code=chosen(link.code)),
        msg("On the other device, type it when asked for a name, or put it at the end of your ssh -t command."),
        dim(plural("It works once, within {count} minute.", "It works once, within {count} minutes.", link.minutes)),
    )


def _about_a_seat_code(code: str) -> Passage:
    if not code:
        return passage()
    return passage(
        msg("Your seat code is {code}", code=accent(code)),
        msg("Keep it: it gets you your seat and your record, under any login name."),
    )
