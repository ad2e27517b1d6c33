import gc
import os
import time

import pytest
from hypothesis import settings

# Textual reads this once. Tests in this process need not wait for a sixtieth of a second after each key.
os.environ["TEXTUAL_FPS"] = "1000"
import textual.constants  # noqa: F401

from tests.seeded import seed

del os.environ["TEXTUAL_FPS"]
os.environ.pop("NO_COLOR", None)
# Many tests start the app in a process of its own, and each would compile it anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["TZ"] = "UTC"
# Windows has none, and reads the variable by itself.
if hasattr(time, "tzset"):
    time.tzset()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_finish():
    # All that is loaded by now lives to the end, and going through it again and again is much of a run's time.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder, or depends on who runs it or on chance."""
    seed(monkeypatch.setattr)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "xdg"))
    monkeypatch.setenv("LOGNAME", "ann")
