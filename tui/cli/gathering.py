"""Starting the party or the server that the lobby has asked for, as its own command would."""

from argparse import Namespace

from rules.game import Game
from tui.cli.arguments import parse
from tui.cli.party import party
from tui.cli.serve import serve
from tui.cli.tablet import tablet
from tui.serve.ports import PortTaken
from tui.session.hosting import Gathering, Hosting
from tui.session.session import Session
from tui.tables.chair import Chair


def gather(lobby_args: Namespace, hosting: Hosting) -> int:
    """Returns the exit status. The lobby's own flags, such as --data, hold there too."""
    assert hosting.wish
    gathering, game = hosting.wish

    def arguments(*words: str) -> Namespace:
        return Namespace(**{**vars(lobby_args), **vars(parse(words)), "host": hosting.host})

    if gathering == Gathering.PARTY:
        return party(arguments("party", game.key))

    if gathering == Gathering.TABLET:
        return tablet(arguments("sums"), name=None)

    async def open_a_table(session: Session) -> Chair:
        return _table_for(session, game)

    try:
        return serve(arguments("serve", "--play"), open_a_table)
    except PortTaken:
        # The invitation names the port, so any will do.
        return serve(arguments("serve", "--play", "--port", "0"), open_a_table)


def _table_for(session: Session, game: Game) -> Chair:
    """The one that they left unfinished, or else a new one."""
    lobby = session.lobby
    return lobby.first_chair() or lobby.open_table(lobby.config(game))
