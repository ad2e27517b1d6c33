"""`daily`: today's deal."""

from argparse import Namespace

from tui.cli.play import run_app
from tui.presenters.game_ui import Activity, activities
from tui.session.session import Session


def daily(args: Namespace) -> int:
    async def opening(session: Session) -> Activity:
        return activities()["daily"]

    return run_app(args, opening)
