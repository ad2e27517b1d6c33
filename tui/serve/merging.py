"""Merging two people in the store, with each game's own way of adding up their notes."""

from typing import Any

import tui.games  # noqa: F401
from rules.messages import msg
from tui.core.refusal import Refused
from tui.players.person import Person
from tui.presenters.game_ui import GAME_UIS
from tui.serve.guest_children import children_ids
from tui.session.children import CHILDREN
from tui.store import Store


def _merge_prefs(source: dict[str, Any], target: dict[str, Any]) -> dict[str, Any]:
    """Notes are added up. Where both have chosen a preference, the target's stands."""
    merged = source | target
    if CHILDREN in merged:
        merged[CHILDREN] = list(dict.fromkeys(children_ids(target) + children_ids(source)))
    for ui in GAME_UIS.values():
        for key, merge_notes in ui.note_mergers().items():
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
