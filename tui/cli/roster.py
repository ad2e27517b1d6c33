"""`players add` and `players cards`: a class's pupils, and the cards that open their Sums."""

import html
import json
import os
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import segno

from rules.names import parse_name
from tui.cli.players import find, open_store
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people import codes
from tui.people.lookalikes import looks
from tui.people.person import Credential, Person, new_person
from tui.serve.web.site import Site, parse_url
from tui.store import Store

_MOST_NAMES = 1000
_LONGEST_NAME_SHOWN = 24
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


def _checked_names(texts: list[str], taken: list[str]) -> list[str]:
    """Raises Refused at the first that cannot be used."""
    holders = {look: name for name in taken for look in looks(name)}
    names: list[str] = []
    for text in texts:
        shown = repr(text[:_LONGEST_NAME_SHOWN])
        try:
            with checked_by_the_rules():
                name = parse_name(text)
        except Refused as refusal:
            raise Refused(f"{shown}: {refusal}. Nobody was added") from None
        if not looks(name):
            raise Refused(f"{shown} would show as nothing. Nobody was added")
        if other := next((holders[look] for look in looks(name) if look in holders), None):
            where = "is in the list twice" if other in names else "is taken"
            raise Refused(f"{shown} {where}, as {other}. Nobody was added")
        holders |= dict.fromkeys(looks(name), name)
        names.append(name)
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


def _write_cards(path: Path, cards: list[_Card], site: Site) -> None:
    """The codes are kept nowhere else, so only its owner may read the file, and an earlier one is never replaced."""
    page = _PAGE.format(cards="\n".join(_as_html(card, site) for card in cards))
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(page)


def _issue(store: Store, pupils: list[Person], path: str | None, site: Site | None) -> list[_Card]:
    """Either the store and the file both have the new cards, or neither has."""
    cards = [_new_card(pupil) for pupil in pupils]
    if path is not None and site:
        _write_cards(Path(path), cards, site)
    try:
        store.people.save_now(pupils)
    except Refused:
        if path is not None:
            Path(path).unlink()
        raise
    return cards


def _print_codes(cards: list[_Card], *, as_json: bool) -> None:
    for person, code in cards:
        print(json.dumps({"name": person.name, "code": code}) if as_json else f"{code}  {person.name}")


def add(args: Namespace) -> int:
    if (args.cards is None) != (args.url is None):
        raise Refused("--cards and --url go together: the cards hold the server's address")
    if len(args.names) > _MOST_NAMES:
        raise Refused(f"that is {len(args.names):,} names, and one command adds at most {_MOST_NAMES:,}")
    site = Site(parse_url(args.url)) if args.url is not None else None
    with closing(Store(data_folder(args))) as store:
        if store.trouble:
            raise Refused(store.trouble)
        pupils = [_new_pupil(name) for name in _checked_names(args.names, store.people.held_names())]
        issued = _issue(store, pupils, args.cards, site)
    _print_codes(issued, as_json="json" in args)
    return 0


def cards(args: Namespace) -> int:
    site = Site(parse_url(args.url))
    with open_store(args) as store:
        named = dict.fromkeys(find(store, name, guests_first=True) for name in args.names)
        pupils = list(named) or [person for person in store.people.everyone() if person.is_pupil]
        if not pupils:
            raise Refused("there are no pupils here: `cardtable players add` makes them")
        issued = _issue(store, pupils, args.file, site)
    _print_codes(issued, as_json="json" in args)
    return 0
