"""The tables of keys in docs/keys.md agree with the screens' bindings."""

import importlib
import pkgutil
import re

import pytest
from textual.dom import DOMNode

import tui
from tests.real import ROOT
from tui.app.layouts import key_name

# Each table's heading, and the classes whose keys it lists.
SECTIONS = {
    "Everywhere": "CardTable ListScreen Submenu TextScreen HelpScreen TextQuestionScreen QuestionScreen",
    "A question": "ConfirmScreen QuitScreen",
    "In the lobby": "LobbyScreen ChildScreen FriendsScreen LearnScreen EarlierDealsScreen",
    "Rules, Settings and Me": "FormScreen RulesScreen SettingsScreen MeScreen",
    "At any table": "DumpTable GuessTable ChatScreen MissedScreen",
    "In Dump the Black": "DumpTable PuzzleTable DailyTable",
    "In Black or Red": "GuessTable",
    "Seats": "SeatsScreen FriendsSeatsScreen",
    "The invitation": "InvitationScreen",
    "The scoreboard": "ResultScreen HistoryScreen StandingsScreen TonightScreen TrendScreen DailyResultScreen",
    "A replay or a review": "ReviewScreen DumpReview GuessReview DumpTable GuessTable",
    "In Sums": "SumsScreen ProgressScreen ChildrenScreen TabletScreen",
    "At a party": "SharedScreen PartyRoom NightScreen InviteScreen OutsideScreen",
}
# These are a table of Dump the Black with a key or two more.
ALSO_IN = {"PuzzleTable": "DumpTable", "DailyTable": "DumpTable"}
SPELLINGS = {"←": "left", "→": "right", "↑": "up", "↓": "down", "esc": "escape"}


def subclasses(parent):
    for child in parent.__subclasses__():
        yield child
        yield from subclasses(child)


@pytest.fixture(scope="module")
def bindings():
    """Each class's own, by its name."""
    for module in pkgutil.walk_packages(tui.__path__, "tui."):
        if not module.name.endswith(("__main__", ".unix")):
            importlib.import_module(module.name)
    ours = [each for each in subclasses(DOMNode) if each.__module__.startswith("tui.")]
    return {each.__name__: each.BINDINGS for each in ours if vars(each).get("BINDINGS")}


def documented(heading):
    text = (ROOT / "docs/keys.md").read_text("utf-8")
    section = re.search(f"(?s)## {heading}\n(.*?)(\n## |$)", text)[1]
    cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", section)).replace(
        "`1` to `9`", "`1` `2` `3` `4` `5` `6` `7` `8` `9`"
    )
    keys = [SPELLINGS.get(key, key) for key in re.findall("`(.+?)`", cells)]
    return {key_name(key) if len(key) == 1 else key for key in keys}


def test_every_class_with_keys_has_a_table(bindings):
    assert set(bindings) == {name for names in SECTIONS.values() for name in names.split()}


@pytest.mark.parametrize("heading", SECTIONS)
def test_every_key_in_a_table_is_bound_on_its_screens(heading, bindings):
    bound = {key for name in SECTIONS[heading].split() for binding in bindings[name] for key in binding.key.split(",")}
    assert documented(heading) and documented(heading) <= bound


def test_every_action_that_has_a_name_has_a_key_in_the_tables(bindings):
    for name, own in bindings.items():
        headings = [heading for heading, names in SECTIONS.items() if {name, ALSO_IN.get(name)} & set(names.split())]
        keys = {key for heading in ("Everywhere", *headings) for key in documented(heading)}
        missing = [each.key for each in own if each.description and not keys & set(each.key.split(","))]
        assert not missing, name
