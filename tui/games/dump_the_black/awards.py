"""What the best moments of Dump the Black are called."""

from rules.messages import msg, plural
from tui.presenters.game_ui import Award

AWARDS = {
    "sum": Award(msg("Biggest sum"), lambda mark: msg("made {total}", total=mark)),
    "sweep": Award(msg("Cleanest sweep"), lambda mark: plural("{count} card at once", "{count} cards at once", mark)),
    "takes": Award(msg("Sharpest eye"), lambda mark: plural("{count} take in a game", "{count} takes in a game", mark)),
}
