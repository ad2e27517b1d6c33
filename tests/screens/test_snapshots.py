from pathlib import Path

import pytest
import pytest_textual_snapshot

from tests.rig import Hands
from tests.screens.scenes import SCENES

SIZES = {
    "phone": ((50, 20), "lobby_carry_on dump_the_black dump_eight_players dump_forty_cards guess_miss"),
    "phone_more": (
        (50, 20),
        "guess_twelve_players scoreboard_twelve_players review guest_gathering guest_playing standings lesson",
    ),
    "large": ((140, 44), "lobby dump_the_black black_or_red scoreboard"),
    "huge": ((480, 154), "dump_the_black"),
    "tiny": ((30, 8), "dump_the_black"),
}
SHOTS = {name: (name, (80, 24)) for name in SCENES} | {
    f"{label.removesuffix('_more')}_{name}": (name, size)
    for label, (size, names) in SIZES.items()
    for name in names.split()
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

    async def play(pilot):
        await Hands(pilot).wait()
        await Hands(pilot).press(*keys.split())

    assert snap_compare_here(make(), run_before=play, terminal_size=size)


@pytest.fixture
def snap_compare_here(monkeypatch, request):
    monkeypatch.setattr(pytest_textual_snapshot, "SVGImageExtension", Screenshots)
    return request.getfixturevalue("snap_compare")
