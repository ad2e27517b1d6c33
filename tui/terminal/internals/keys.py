"""Keys and their bindings."""

from functools import lru_cache
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.keys import _character_to_key
from textual.screen import Screen


@lru_cache(maxsize=512)
def key_name(character: str) -> str:
    """What a binding calls this character: `?` is `question_mark`."""
    return _character_to_key(character)


def bind(node: DOMNode, binding: Binding) -> None:
    """For keys that are not known when the class is made. Only an app has a public way."""
    node._bindings._add_binding(binding)


def active_bindings(screen: Screen[Any], only: str | None = None) -> dict[str, ActiveBinding]:
    """The screen's `active_bindings` for one key, or for those with a description. To ask about all is slow."""
    found: dict[str, ActiveBinding] = {}
    app, chain = screen.app, [(node, bindings.key_to_bindings) for node, bindings in screen._modal_binding_chain]
    described = (each.key for _, keys in chain for same in keys.values() for each in same if each.description)
    wanted = {only} if only else set(described)
    for node, keys in chain:
        for key in filter(wanted.__contains__, keys):
            for binding in keys[key]:
                if key in found and (found[key].binding.priority or not binding.priority):
                    continue
                if (state := app._check_action_state(binding.action, node)) is not False:
                    found[key] = ActiveBinding(node, binding, bool(state), binding.tooltip)
    return found
