"""Each game's table, presenter, words and lesson. A new game adds one line here."""

from tui.games import black_or_red, dump_the_black
from tui.presenters.game_ui import register

register(dump_the_black.UI)
register(black_or_red.UI)
