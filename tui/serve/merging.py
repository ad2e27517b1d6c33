"""Merging two people in the store, with each game's own way of adding up their notes."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import tui.games
from rules.messages import msg
from tui.core.refusal import Refused
from tui.players.person import Person
from tui.store import Store

# Takes the source's notes and the target's, and gives the merged ones.
NoteMerger = Callable[[object, object], object]


@cache
def _note_mergers() -> dict[str, NoteMerger]:
    """A game that keeps notes has a module called `merging`, whose `NOTE_MERGERS` are by the notes' keys."""
    mergers: dict[str, NoteMerger] = {}
    for module in pkgutil.walk_packages(tui.games.__path__, "tui.games."):
        if module.name.endswith(".merging"):
            mergers |= import_module(module.name).NOTE_MERGERS
    return mergers


def _merge_prefs(source: dict[str, Any], target: dict[str, Any]) -> dict[str, Any]:
    """Notes are added up. Where both have chosen a preference, the target's stands."""
    merged = source | target
    for key, merge_notes in _note_mergers().items():
        if key in source and key in target:
            merged[key] = merge_notes(source[key], target[key])
    return merged


def merge_people(store: Store, source: Person, *, into: Person) -> Person:
    """Returns the merged person. Raises Refused, having changed nothing, if the two cannot be merged now."""
    for person in (source, into):
        if person.banned:
            raise Refused(msg("{name} is banned, and cannot be merged", name=person.name))
    store.merges.merge(source.id, into.id, merge_prefs=_merge_prefs)
    return store.players.by_id(into.id) or into
