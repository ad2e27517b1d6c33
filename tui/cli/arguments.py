"""Commands and flags."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from typing import NoReturn

from rules.games import GAMES
from tui import __version__
from tui.cli.shared import complain
from tui.players.preferences import PACES
from tui.serve.limits import MAX_PLAYERS


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see --help)")
        self.exit(2)


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(f"{text[:24]!r} is not a whole number from {low} to {high:,}")
        return int(text)

    return number


def _rules_help() -> str:
    lines = []
    for game in GAMES.values():
        lines.append(f"settings of {game.key}:")
        for setting in game.settings:
            lines += [
                f"  {setting.key} = {setting.range} (default {setting.default})",
                f"      {setting.help}",
            ]
    return "\n".join(lines)


def _shared_flags() -> tuple[ArgumentParser, ArgumentParser]:
    """Those of every command, and those of the ones that open the app."""
    # With no defaults, a flag works before the command as well as after it.
    data = _Parser(add_help=False, argument_default=SUPPRESS)
    data.add_argument("--data", metavar="DIR", help="keep games here, not in your data folder")
    app = _Parser(add_help=False, argument_default=SUPPRESS, parents=[data], allow_abbrev=False)
    app.add_argument(
        "--pace", choices=list(PACES), type=str.lower, help="how fast bots move; instant also stops motion"
    )
    app.add_argument(
        "--family", action="store_const", const="on", help="everyone counts points, and no screen mentions drinking"
    )
    app.add_argument("--ascii", action="store_const", const="ascii", dest="symbols", help="draw in plain ASCII")
    return data, app


def parse(arguments: Sequence[str] | None) -> Namespace:
    data, app = _shared_flags()
    # The lobby should not wait for the parsers of a dozen commands to be built.
    flags, rest = app.parse_known_args(arguments, Namespace(run="play:lobby"))
    return _parser(data, app).parse_args(arguments) if rest else flags


def _parser(data: ArgumentParser, app: ArgumentParser) -> ArgumentParser:
    about = "Two card games for the terminal. With no command, opens the lobby."
    top: ArgumentParser = _Parser(prog="cardtable", description=about, parents=[app], allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"cardtable {__version__}")
    top.set_defaults(run="play:lobby")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, parent: ArgumentParser, does: str, epilog: str = "") -> ArgumentParser:
        added = commands.add_parser(
            name,
            parents=[parent],
            help=does,
            description=does,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        added.set_defaults(run=run)
        return added

    games = " or ".join(GAMES)
    play = command("play", "play:play", app, "go straight to a table", _rules_help())
    play.add_argument("game", metavar="GAME", help=games)
    play.add_argument("--players", metavar="Ann,Bo", help="the people, who are seated first (default: you)")
    play.add_argument("--bots", metavar="normal,easy", help="the bots: easy, normal or hard")
    play.add_argument("--seed", metavar="S", help="fixes the shuffles")
    play.add_argument("--rule", metavar="KEY=VALUE", action="append", default=[], help="a setting; may be repeated")

    sums = command("sums", "sums:sums", app, "ten hands that teach a child to add")
    sums.add_argument("--player", metavar="NAME", help="who does them (default: whoever last did)")
    progress = command("progress", "sums:progress", data, "which additions someone knows")
    progress.add_argument("name", metavar="NAME")

    serve = command("serve", "serve:serve", app, "host tables that friends join with ssh")
    serve.add_argument("--host", metavar="H", default="127.0.0.1", help="address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", metavar="P", type=_between(0, 65535), default=2222, help="default: 2222")
    serve.add_argument("--play", action="store_true", help="also play from this terminal")
    serve.add_argument("--name", help="with --play, what you are called (default: your name in the lobby)")
    serve.add_argument("--authorized-keys", metavar="FILE", help="let in only these keys")
    serve.add_argument("--password-file", metavar="FILE", help="ask for the password on this file's first line")
    limit = f"connections at once (default: {MAX_PLAYERS})"
    serve.add_argument("--max-players", metavar="N", type=_between(1, 100_000), default=MAX_PLAYERS, help=limit)
    serve.add_argument("--web-port", metavar="P", type=_between(0, 65535), help="also let browsers in, on this port")

    party = command("party", "party:party", app, "show a code that everyone scans, to play from their phones")
    party.add_argument("game", metavar="GAME", nargs="?", help=games)
    party.add_argument("--host", metavar="H", default="0.0.0.0", help="address to listen on (default: all)")
    party.add_argument(
        "--web-port", metavar="P", type=_between(0, 65535), help="default: 8080, or another if it is taken"
    )
    for each in (serve, party):
        each.add_argument("--url", help="the page's address as guests reach it, as behind a proxy")

    people = command("players", "players:show", data, "list a server's people, or change one; it may be running")
    people.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON, one object a line")
    changes = people.add_subparsers(title="changes", metavar="CHANGE")
    for name, run, does, words in (
        ("rename", "rename", "give someone another name; their record follows", ("old", "new")),
        ("code", "code", "print a new seat code, in place of one that was lost", ("name",)),
        ("ban", "ban", "shut out someone's keys, codes and name", ("name",)),
        ("unban", "ban", "let them in again", ("name",)),
    ):
        change = changes.add_parser(name, parents=[data], help=does, description=does, allow_abbrev=False)
        change.set_defaults(run=f"players:{run}", banned=name == "ban")
        for word in words:
            change.add_argument(word, metavar=word.upper())

    history = command("history", "records:history", data, "list stored games, newest first")
    export = command("export", "records:export", data, "print a stored game's record")
    export.add_argument("id", metavar="ID", type=_between(0, 10**18))
    replay = command("replay", "play:replay", app, "step through a game with all hands open")
    replay.add_argument("source", metavar="FILE|ID")
    check = command("check", "check:check", data, "play records through, and say where they stand")
    check.add_argument("files", metavar="FILE", nargs="+")

    duel = command("duel", "duel:duel", data, "play two bots against each other")
    duel.add_argument("game", metavar="GAME", help=games)
    duel.add_argument("levels", metavar="LEVEL", nargs=2, help="easy, normal or hard")
    duel.add_argument("--games", metavar="N", type=_between(1, 10**9), default=1000, help="default: 1000")
    duel.add_argument("--seed", metavar="S", help="makes the duel repeatable")
    duel.add_argument("--records", metavar="DIR", help="write each game's record here")
    for each in (history, check, duel, progress):
        each.add_argument("--json", action="store_true", help="print JSON, one object a line")
    return top
