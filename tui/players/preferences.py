"""What a player prefers."""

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
    Setting("family", "Family mode", ON_OFF, "off", "For children: everyone counts points."),
    Setting("colours", "Colours", ("auto", "256", "16", "none"), "auto", "Choose fewer if the colours look wrong."),
    Setting("mouse", "Mouse", ("on", "off"), "on", "Turn it off to select text with the mouse."),
)

# At one keyboard, these are each person's. The rest are the terminal's, or must hold for everyone who can see it.
PERSONAL = ("theme", "pace", "bell", "points", "hide-sums")
