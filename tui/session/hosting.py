"""A wish, made in the lobby, to let other people connect. The command that runs the app carries it out."""

from enum import Enum, auto

from rules.game import Game

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Gathering(Enum):
    # Phones, with this terminal as their shared screen.
    PARTY = auto()
    # Terminals, over SSH.
    SERVER = auto()
    # A child's Sums.
    TABLET = auto()


class Hosting:
    def __init__(self, host: str = "0.0.0.0") -> None:
        # The address to listen on.
        self.host = host
        self.wish: tuple[Gathering, Game] | None = None

    @property
    def is_private(self) -> bool:
        """Whether only this machine could connect."""
        return self.host in _LOOPBACK

    def ask_for(self, gathering: Gathering, game: Game) -> None:
        self.wish = (gathering, game)
