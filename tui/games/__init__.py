"""Each game's table, widgets, words and lesson. A new game adds one line here."""

from tui.games import black_or_red, dump_the_black
from tui.screens.kit import register

register(dump_the_black.KIT)
register(black_or_red.KIT)
