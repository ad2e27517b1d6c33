"""The keys for reacting. They are signs, since both games have uses for the letters and the digits."""

from textual.binding import Binding

from rules.messages import N_
from tui.screens.bindings import CURSOR
from tui.terminal.layouts import key_name
from tui.words.phrases import Joined, Mark, Text, accent, spaced

_KEYS = {
    "=": (Mark.CLAP, N_("Applaud"), N_("applaud")),
    ")": (Mark.LAUGH, N_("Laugh"), N_("laugh")),
    "@": (Mark.GASP, N_("Gasp"), N_("gasp")),
    ";": (Mark.CRY, N_("Cry"), N_("cry")),
    "*": (Mark.FIRE, N_("Admire"), N_("admire")),
    "<": (Mark.LOVE, N_("Send love"), N_("send love")),
}
# By Textual's name for the key.
REACTION_OF = {key_name(key): reaction for key, (reaction, _, _) in _KEYS.items()}
REACTION_BINDINGS = [
    Binding("e", "list_reactions", N_("React"), tooltip=N_("show the keys for reacting"), id=CURSOR),
    *(
        Binding(key_name(key), f"react('{reaction.value}')", name, show=False, key_display=key, tooltip=tooltip)
        for key, (reaction, name, tooltip) in _KEYS.items()
    ),
]
LEGEND: Text = Joined(tuple(spaced(accent(key), reaction) for key, (reaction, _, _) in _KEYS.items()), separator="   ")
