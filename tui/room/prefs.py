"""What a player prefers, and what a table chooses besides the rules."""

from rules.game import Setting

ON_OFF = ("off", "on")

# Seconds that a bot waits before each move.
PACES = {"instant": 0.0, "normal": 0.9, "slow": 1.8}

PREFERENCES = (
    Setting(
        "theme",
        "Theme",
        ("felt", "light", "contrast"),
        "felt",
        "Green felt, a light table, or high contrast.",
    ),
    Setting("pace", "Pace", tuple(PACES), "normal", "How long bots think. Instant also turns motion off."),
    Setting(
        "symbols",
        "Symbols",
        ("auto", "unicode", "ascii"),
        "auto",
        "Choose ascii if suits or frames look wrong.",
    ),
    Setting("bell", "Bell", ON_OFF, "on", "Ring when your turn comes at a table with other people."),
    Setting("family", "Family mode", ON_OFF, "off", "For children: Black or Red counts points for everyone."),
)

HINTS = Setting("hints", "Hints", ("on", "off"), "on", "Whether h suggests a move at this table.")
CLOCK = Setting("clock", "Turn clock", ("off", "15", "30", "60", "120"), "60", "Seconds until a bot stands in.")
LISTED = Setting("listed", "Listed", ("on", "off"), "on", "An unlisted table is found only by its code.")
ODDS = Setting("odds", "Show the odds", ON_OFF, "off", "Show the cards left and the odds before each guess.")

GAME_OPTIONS: dict[str, tuple[Setting, ...]] = {"black-or-red": (ODDS,)}
SHARED_OPTIONS = (HINTS, CLOCK, LISTED)
