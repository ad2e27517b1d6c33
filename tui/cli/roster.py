"""`players add`: making a server's people before they have connected, as for a class."""

import html
import json
import os
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import segno

from rules.names import parse_name
from tui.cli.shared import data_folder
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import BROWSER, Credential, Person, new_guest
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


class _Newcomer(NamedTuple):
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


def _newcomer(name: str) -> _Newcomer:
    person = new_guest(name)
    code = codes.new_seat_code()
    # As a browser's does, this code holds the name while they are away.
    person.credentials.add(Credential("code", codes.hashed(code), login=BROWSER))
    return _Newcomer(person, code)


def _card(newcomer: _Newcomer, site: Site) -> str:
    url = site.sums_url(newcomer.code)
    picture = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff")
    return _CARD.format(name=html.escape(newcomer.person.name), picture=picture, url=html.escape(url))


def _write_cards(path: Path, newcomers: list[_Newcomer], site: Site) -> None:
    """The codes are kept nowhere else, so only its owner may read the file, and an earlier one is never replaced."""
    page = _PAGE.format(cards="\n".join(_card(newcomer, site) for newcomer in newcomers))
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(page)


def add(args: Namespace) -> int:
    if (args.cards is None) != (args.url is None):
        raise Refused("--cards and --url go together: the cards hold the server's address")
    if len(args.names) > _MOST_NAMES:
        raise Refused(f"that is {len(args.names):,} names, and one command adds at most {_MOST_NAMES:,}")
    site = Site(parse_url(args.url)) if args.url is not None else None
    with closing(Store(data_folder(args))) as store:
        if store.trouble:
            raise Refused(store.trouble)
        newcomers = [_newcomer(name) for name in _checked_names(args.names, store.players.names())]
        if site:
            _write_cards(Path(args.cards), newcomers, site)
        try:
            store.players.add_guests([newcomer.person for newcomer in newcomers])
        except Refused:
            if site:
                Path(args.cards).unlink()
            raise
    for person, code in newcomers:
        print(json.dumps({"name": person.name, "code": code}) if "json" in args else f"{code}  {person.name}")
    return 0
