"""What the best moments of Black or Red are called."""

from rules.messages import msg, plural
from tui.presenters.game_ui import Award

AWARDS = {
    "streak": Award(msg("Longest streak"), lambda mark: plural("{count} in a row", "{count} in a row", mark)),
    "nerve": Award(msg("Most nerve"), lambda mark: plural("pushed on {count} card", "pushed on {count} cards", mark)),
    "escape": Award(msg("Best escape"), lambda mark: plural("survived {count} card", "survived {count} cards", mark)),
    "gift": Award(msg("Worst neighbour"), lambda mark: plural("passed {count} card", "passed {count} cards", mark)),
}
