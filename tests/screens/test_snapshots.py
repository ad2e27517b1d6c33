from pathlib import Path

import pytest
import pytest_textual_snapshot

from tests.rig import Hands
from tests.screens.scenes import SCENES
from tests.screens.values import check_values

MAIN = "lobby dump_the_black black_or_red scoreboard seats rules settings guest_gathering review sums progress trend"
SIZES = [
    (
        "phone",
        (36, 24),
        f"{MAIN} lobby_carry_on dump_eight_players dump_forty_cards guess_twelve_players standings lesson"
        " sums_counted_out with_friends daily_result guest_calling guest_calling_twelve guest_night"
        " learner with_a_child",
    ),
    ("sideways", (40, 20), "dump_eight_players guess_miss scoreboard_twelve_players guest_playing"),
    ("tall", (50, 51), "lobby dump_the_black black_or_red"),
    ("large", (120, 36), "lobby dump_the_black black_or_red"),
    (
        "television",
        (200, 50),
        f"{MAIN} dump_eight_players guess_twelve_players guess_miss tonight learn lobby_carry_on",
    ),
    ("television", (160, 45), "party party_black_or_red party_dump_the_black party_calling party_night party_result"),
    ("tiny", (30, 8), "dump_the_black"),
]
SHOTS = {name: (name, (80, 24)) for name in SCENES} | {
    f"{label}_{name}": (name, size) for label, size, names in SIZES for name in names.split()
}


class Screenshots(pytest_textual_snapshot.SVGImageExtension):
    @classmethod
    def dirname(cls, *, test_location):
        return str(Path(__file__).parents[2] / "screenshots")

    @classmethod
    def get_snapshot_name(cls, *, test_location, index=0):
        return test_location.testname.removeprefix("test_screen[").removesuffix("]")


@pytest.mark.parametrize("shot", SHOTS)
def test_screen(shot, snap_compare_here):
    name, size = SHOTS[shot]
    make, keys = SCENES[name]
    values = []

    async def play(pilot):
        await Hands(pilot).wait()
        await Hands(pilot).press(*keys.split())
        values.extend(screen.values for screen in (pilot.app.page, pilot.app.screen))

    assert snap_compare_here(make(), run_before=play, terminal_size=size)
    # Booting a scene is most of the cost of any test of it, so its values are checked here too.
    for screens_values in values:
        check_values(screens_values)
        assert len(screens_values["keys"].choices) <= 7


@pytest.fixture
def snap_compare_here(monkeypatch, request):
    monkeypatch.setattr(pytest_textual_snapshot, "SVGImageExtension", Screenshots)
    return request.getfixturevalue("snap_compare")
