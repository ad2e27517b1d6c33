"""`players add` and `players cards`: a class's pupils, and the cards that open their Sums."""

import csv
import html
import io
import json
import os
import re
import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

import segno

from rules.names import LONGEST_NAME, parse_name
from rules.pasted import decode
from tui.cli.players import find, open_store, people_called
from tui.cli.shared import complain, data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people import codes
from tui.people.lookalikes import looks
from tui.people.person import Credential, Person, new_person
from tui.serve.web.site import Site, parse_url
from tui.store import Store

_MOST_NAMES = 1000
_LONGEST_NAME_SHOWN = 24
_MOST_BYTES = 100_000
_BYTE_ORDER_MARK = "\ufeff"
# How the files of Excel, Numbers and LibreOffice begin.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Excel reads such a first line, and some programs write one.
_SEPARATOR_LINE = re.compile(r"\Asep=.\s", re.IGNORECASE)
# A first row with one of these words, in any of our languages, is a heading.
_HEADING = re.compile(
    r"(?<![^\W_])(((first|fore|full|given|nick|sur|vor) ?)?name[ns]?|pupils?|students?|learners?|child(ren)?$"
    r"|class|roster"
    r"|(pré|pre)?noms?|élèves?|enfants?|classe|nombres?|alumn[oa]s?|estudiantes?|clase|schüler\S*|kinder|klasse)(?![^\W_])"
    r"|^(year|grade|room) \d|:$",
    re.IGNORECASE,
)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Card Table: Sums</title>
<style>
  body {{ display: flex; flex-wrap: wrap; margin: 0; font-family: system-ui, sans-serif; }}
  article {{ width: 56mm; padding: 3mm; border: 1px dashed #888; text-align: center; break-inside: avoid; }}
  h2 {{ margin: 0; overflow-wrap: anywhere; }}
  p {{ margin: 0; font-size: 9pt; overflow-wrap: anywhere; }}
  svg {{ width: 46mm; }}
</style>
{cards}
</html>
"""
_CARD = '<article><h2 dir="auto">{name}</h2>{picture}<p>{url}</p></article>'


class _Card(NamedTuple):
    person: Person
    code: str


def _read_roster(name: str) -> str:
    with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
        data = file.read(_MOST_BYTES + 1)
    if data.startswith(_WORKBOOKS):
        raise Refused(f"{name} is a workbook: save its column of names as CSV, in UTF-8")
    if len(data) > _MOST_BYTES:
        raise Refused(f"{name} is too large for a list of at most {_MOST_NAMES:,} names")
    try:
        return decode(data)
    except ValueError as cause:
        raise Refused(f"{name}: {cause}") from None


def _column_in(text: str) -> list[str]:
    """The names in a column as a spreadsheet saves it, without its heading and its empty rows."""
    # No name has a tab or a semicolon, and a spreadsheet may put either between its cells.
    text = re.sub("[\t;]", ",", _SEPARATOR_LINE.sub("", text))
    rows = [
        [cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, newline=None), skipinitialspace=True)
    ]
    rows = [[cell for cell in row if looks(cell)] for row in rows]
    if wide := next((row for row in rows if len(row) > 1), None):
        shown = ", ".join(repr(cell[:_LONGEST_NAME_SHOWN]) for cell in wide[:3])
        raise Refused(f"that has several columns ({shown}): keep only one, with the name that each child goes by")
    names = [line for row in rows for cell in row for line in cell.splitlines() if looks(line)]
    heading = _HEADING.search(names[0]) if names else None
    if heading and heading.start():
        # It may begin with a child's name.
        complain(f"{names[0][:_LONGEST_NAME_SHOWN]!r} was taken for a heading, and is not added")
    return names[1:] if heading else names


def _names_asked_for(args: Namespace) -> list[str]:
    names = _column_in(_read_roster(args.roster)) if args.roster is not None else []
    for word in args.names:
        if word == "-":
            names += _column_in(_read_roster(word))
        elif len(word.strip().splitlines()) > 1:
            names += _column_in(word.removeprefix(_BYTE_ORDER_MARK))
        else:
            names.append(word.removeprefix(_BYTE_ORDER_MARK))
    if not names:
        raise Refused("there are no names to add: give them after `add`, or in a file with --from")
    if len(names) > _MOST_NAMES:
        raise Refused(f"that is {len(names):,} names, and one command adds at most {_MOST_NAMES:,}")
    return names


def _checked_name(text: str, holders: dict[str, str], earlier: list[str]) -> str:
    with checked_by_the_rules():
        name = parse_name(text)
    if not any(character.isalnum() for character in name) or not looks(name):
        raise Refused("a name needs a letter or a digit")
    if other := next((holders[look] for look in looks(name) if look in holders), None):
        where = "is in the list twice" if other in earlier else "is taken"
        raise Refused(f"it {where}, as {other}: add an initial, as in '{name[: LONGEST_NAME - 2]} B'")
    return name


def _checked_names(texts: list[str], taken: list[str]) -> list[str]:
    """Tells of every one that cannot be used, and then raises Refused."""
    holders = {look: name for name in taken for look in looks(name)}
    names: list[str] = []
    for text in texts:
        try:
            name = _checked_name(text, holders, names)
        except Refused as refusal:
            complain(f"{text[:_LONGEST_NAME_SHOWN]!r}: {refusal}")
        else:
            holders |= dict.fromkeys(looks(name), name)
            names.append(name)
    if len(names) < len(texts):
        raise Refused("nobody was added")
    return names


def _new_pupil(name: str) -> Person:
    pupil = new_person(name)
    pupil.is_guest = pupil.holds_name = True
    return pupil


def _new_card(pupil: Person) -> _Card:
    """It takes the place of any earlier one, once the pupil is saved."""
    code = codes.new_seat_code()
    pupil.credentials = pupil.credentials - set(pupil.credentials_of("card")) | {Credential("card", codes.hashed(code))}
    return _Card(pupil, code)


def _as_html(card: _Card, site: Site) -> str:
    url = site.sums_url(card.code)
    picture = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff")
    return _CARD.format(name=html.escape(card.person.name), picture=picture, url=html.escape(url))


def _issue(store: Store, pupils: list[Person], path: str | None, site: Site | None, *, as_json: bool) -> None:
    """Either the store, the file and the output all have the new cards, or nothing has changed."""
    cards = [_new_card(pupil) for pupil in pupils]

    def print_codes() -> None:
        for person, code in cards:
            print(json.dumps({"name": person.name, "code": code}) if as_json else f"{code}  {person.name}")
        sys.stdout.flush()

    with ExitStack() as undoing:
        if path is not None and site:
            # The codes are kept nowhere else, so the file is private, and an earlier one is never replaced.
            with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
                undoing.callback(os.unlink, path)
                file.write(_PAGE.format(cards="\n".join(_as_html(card, site) for card in cards)))
        store.people.save_now(pupils, hand_out=print_codes)
        undoing.pop_all()


def _site_for_cards(url: str) -> Site:
    """No server is asked, so its port cannot be filled in."""
    site = Site(parse_url(url))
    if ":" not in url:
        complain(f"--url has no port, so the cards lead to port 80. For another, write {url.strip()}:8080")
    return site


def add(args: Namespace) -> int:
    if (args.cards is None) != (args.url is None):
        raise Refused("--cards and --url go together: the cards hold the server's address")
    names = _names_asked_for(args)
    site = _site_for_cards(args.url) if args.url is not None else None
    with closing(Store(data_folder(args))) as store:
        if store.trouble:
            raise Refused(store.trouble)
        # A child of the keyboard holds no name, but may have been given a card.
        taken = [*store.people.held_names(), *(person.name for person in store.people.everyone() if person.is_pupil)]
        pupils = [_new_pupil(name) for name in _checked_names(names, taken)]
        _issue(store, pupils, args.cards, site, as_json="json" in args)
    return 0


def cards(args: Namespace) -> int:
    site = _site_for_cards(args.url)
    with open_store(args) as store:
        if people_called(store, args.file):
            # With no other name, that slip would end every pupil's card.
            raise Refused(f"{args.file} is someone's name: give the file to write first, as in `cards new.html NAME`")
        named = dict.fromkeys(find(store, name, guests_first=True) for name in args.names)
        pupils = list(named) or [person for person in store.people.everyone() if person.is_pupil]
        if not pupils:
            raise Refused("there are no pupils here: `cardtable players add` makes them")
        _issue(store, pupils, args.file, site, as_json="json" in args)
    return 0
