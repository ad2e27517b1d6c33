"""Starting the party or the server that the lobby has asked for, as its own command would."""

from argparse import Namespace
from dataclasses import replace

from rules.game import Game
from tui.cli.hosting import host
from tui.cli.party import PartyPlan
from tui.cli.serve import ServerPlan
from tui.cli.tablet import TabletPlan
from tui.serve.ports import PortTaken
from tui.serve.whereabouts import parse_address
from tui.session.lobby import Gathering, Hosting
from tui.session.session import Session
from tui.tables.chair import Chair


def gather(lobby_args: Namespace, hosting: Hosting) -> int:
    """Returns the exit status. The lobby's own flags, such as --data, hold there too."""
    assert hosting.wish
    gathering, game = hosting.wish

    args = Namespace(**vars(lobby_args) | {"host": hosting.host})
    if gathering == Gathering.PARTY:
        return host(PartyPlan(game), args)
    if gathering == Gathering.TABLET:
        return host(TabletPlan(), args)

    async def open_a_table(session: Session) -> Chair:
        return _table_for(session, game)

    plan = ServerPlan(opening=open_a_table)
    if gathering == Gathering.RELAY:
        plan.via = hosting.far_end
        # Everyone comes through the relay.
        args.host = ServerPlan.address
    elif gathering == Gathering.ADDRESS:
        plan.given = parse_address(hosting.far_end)
    try:
        return host(plan, args)
    except PortTaken:
        if plan.given and plan.given.port:
            raise
        # The invitation names the port, so any will do.
        return host(replace(plan, port=0), args)


def _table_for(session: Session, game: Game) -> Chair:
    """The one that they left unfinished, or else a new one."""
    lobby = session.lobby
    return lobby.first_chair() or lobby.open_table(lobby.config(game))
