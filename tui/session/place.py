"""Where someone is in the app, so that their next connection comes back there."""

from msgspec import Struct

# How long after a connection has ended its place is kept. A phone may sleep through a meal.
KEPT_SECONDS = 3600


class Step(Struct, frozen=True, array_like=True):
    """An action that opened another screen, with the kind of screen that it was given on and that screen's cursor."""

    screen: str
    action: str
    cursor: int


class Place(Struct, frozen=True, omit_defaults=True):
    """It starts at a shared table, in an activity such as Sums, or else in the lobby."""

    table: str = ""
    activity: str = ""
    steps: tuple[Step, ...] = ()
    # When its connection ended, if that was seen.
    left_at: float | None = None

    @property
    def start(self) -> tuple[str, str]:
        return self.table, self.activity
