"""What a player prefers."""

from typing import NamedTuple

from rules.game import Setting
from rules.messages import N_
from tui.words.languages import LANGUAGES

ON_OFF = (N_("off"), N_("on"))

# Seconds that a bot waits before each move.
PACES = {N_("instant"): 0.0, N_("normal"): 0.9, N_("slow"): 1.8}

LANGUAGE = Setting(
    "language",
    label=N_("Language"),
    values=(N_("auto"), *LANGUAGES),
    default="auto",
    help=N_("Auto follows your computer or your browser."),
)
PREFERENCES = (
    Setting(
        "theme",
        label=N_("Theme"),
        values=(N_("felt"), N_("light"), N_("contrast")),
        default="felt",
        help=N_("Green felt, a light table, or high contrast."),
    ),
    Setting(
        "pace",
        label=N_("Pace"),
        values=tuple(PACES),
        default="normal",
        help=N_("How long bots think. Instant also turns motion off."),
    ),
    Setting(
        "symbols",
        label=N_("Symbols"),
        values=(N_("auto"), N_("unicode"), N_("ascii")),
        default="auto",
        help=N_("Choose ascii if suits or frames look wrong."),
    ),
    Setting(
        "bell",
        label=N_("Bell"),
        values=ON_OFF,
        default="on",
        help=N_("Ring when your turn comes at a table with other people."),
    ),
    Setting(
        "family",
        label=N_("Family mode"),
        values=ON_OFF,
        default="off",
        help=N_("For children: everyone counts points."),
    ),
    Setting(
        "colours",
        label=N_("Colours"),
        values=(N_("auto"), "256", "16", N_("none")),
        default="auto",
        help=N_("Choose fewer if the colours look wrong."),
    ),
    Setting(
        "mouse",
        label=N_("Mouse"),
        values=(N_("on"), N_("off")),
        default="on",
        help=N_("Turn it off to select text with the mouse."),
    ),
    Setting(
        "plain",
        label=N_("Plain lines"),
        values=ON_OFF,
        default="off",
        help=N_("From the next start, whole sentences in place of a picture, as for a screen reader."),
    ),
    LANGUAGE,
)

# At one keyboard, these are each person's. The rest are the terminal's, or must hold for everyone who can see it.
# `hide-sums` is remembered from a key, and is not in Settings.
PERSONAL = ("theme", "pace", "bell", "hide-sums", "language")
# What someone chose for a terminal does not hold in a browser.
TERMINAL_ONLY = {"symbols", "colours", "plain"}


class Flag(NamedTuple):
    """A command-line flag that sets a preference for one run. With no `value` of its own, it takes any of them."""

    name: str
    preference: str
    help: str
    value: str | None = None
    # Whether, on a server, it holds for every guest and not only for the owner.
    is_for_guests: bool = False


FLAGS = (
    Flag("--pace", "pace", "how fast bots move; instant also stops motion"),
    Flag(
        "--family", "family", "everyone counts points, and no screen mentions drinking", value="on", is_for_guests=True
    ),
    Flag("--ascii", "symbols", "draw in plain ASCII", value="ascii"),
)

# Those that change anything in plain lines.
MATTER_BY_EAR = frozenset(("pace", "family", "plain", "language"))
