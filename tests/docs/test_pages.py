import doctest
import re

import rules
from rules.games import GAMES
from tests.real import ROOT

DOCS = ROOT / "docs"


def test_the_library_example_runs():
    failed, tried = doctest.testfile(str(DOCS / "formats.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_public_names_are_those_in_the_docs():
    library = (DOCS / "formats.md").read_text("utf-8").partition("from Python")[2]
    rows = re.findall(r"^\| (`.*?) \|", library, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)[`(]", " ".join(rows))) == sorted(rules.__all__)


def test_the_example_record_plays():
    example = re.search(r"```text\n(.*?)```", (DOCS / "formats.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(rules.read_record(example).moves) == 3


def test_every_setting_is_in_the_rules():
    text = (DOCS / "rules.md").read_text("utf-8")
    assert all(f"| `{setting.key}` |" in text for game in GAMES.values() for setting in game.settings)


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"`(python3 [^`]*pytest[^`]*)`", (ROOT / "README.md").read_text("utf-8"))[1]
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8")):
            name, _, anchor = target.partition("#")
            linked = page.parent / name if name else page
            assert linked.exists(), target
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower().replace(
                "'", ""
            ), target
