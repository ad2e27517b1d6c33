"""Whether the tests notice small changes to the rules and the rights: python -m tests.bench.mutants FOLDER

Cosmic Ray changes a copy of the tree in FOLDER. Run again with the same FOLDER, it tries only those that survived.
"""

import argparse
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from cosmic_ray.work_db import WorkDB
from cosmic_ray.work_item import TestOutcome

from tests.real import ROOT

MUTANTS_IN_AN_AREA = 120
# The modules that are changed, and the tests that should notice.
AREAS = {
    "states": ("rules/*/state.py rules/dump_the_black/groups.py", "tests/rules"),
    "reader": (
        "rules/record.py rules/header.py rules/pasted.py rules/slips.py",
        "tests/rules tests/words/test_text.py",
    ),
    "rights": (
        "tui/tables/chair.py tui/tables/shared/rights.py",
        "tests/tables",
    ),
}
CONFIG = """[cosmic-ray]
module-path = {modules}
timeout = 90.0
test-command = "{python} -B -m pytest -x -q -p no:cacheprovider {tests}"
distributor.name = "local"
"""


def cosmic_ray(tree, command):
    program = Path(sys.executable).with_name("cosmic-ray")
    session = ["../session.sqlite"] if command != "baseline" else []
    subprocess.run([program, command, "config.toml", *session], cwd=tree, check=True)


def copy_tree(tree, area):
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "screenshots"))
    patterns, tests = AREAS[area]
    modules = sorted(str(path.relative_to(tree)) for pattern in patterns.split() for path in tree.glob(pattern))
    (tree / "config.toml").write_text(CONFIG.format(modules=modules, python=sys.executable, tests=tests), "utf-8")


def sample(items):
    """One operator can have a dozen mutants, most of which only crash. So each place in the code counts once."""
    random = Random(1)
    places = {}
    for item in sorted(items, key=lambda item: repr(item.mutations)):
        (mutation,) = item.mutations
        places.setdefault((mutation.module_path, mutation.start_pos), []).append(item)
    return [random.choice(place) for place in random.sample(list(places.values()), MUTANTS_IN_AN_AREA)]


def survivors(session):
    return [pair for pair in session.completed_work_items if pair[1].test_outcome == TestOutcome.SURVIVED]


def run(folder, area):
    tree, path = folder / area / "tree", folder / area / "session.sqlite"
    is_first_run = not path.exists()
    copy_tree(tree, area)
    cosmic_ray(tree, "baseline")
    if is_first_run:
        cosmic_ray(tree, "init")
    with closing(WorkDB(path, WorkDB.Mode.open)) as session:
        items = sample(session.work_items) if is_first_run else [item for item, _ in survivors(session)]
        session.clear()
        session.add_work_items(items)
    cosmic_ray(tree, "exec")
    with closing(WorkDB(path, WorkDB.Mode.open)) as session:
        survived = survivors(session)
    lines = [f"{area}: {len(survived)} of {len(items)} survived"]
    for item, result in survived:
        (mutation,) = item.mutations
        added = [line[1:].strip() for line in result.diff.splitlines() if line.startswith("+ ")]
        lines.append(f"  {mutation.module_path}:{mutation.start_pos[0]}: {' '.join(added) or mutation.operator_name}")
    print("\n".join(lines), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=AREAS, default=list(AREAS))
    args = parser.parse_args()
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda area: run(args.folder.resolve(), area), args.only))


if __name__ == "__main__":
    main()
