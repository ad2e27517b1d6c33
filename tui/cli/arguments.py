"""Commands and flags."""

import sys
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from rules.games import GAMES
from tui import __version__
from tui.cli.shared import complain
from tui.core.limits import MAX_PLAYERS
from tui.people.preferences import FLAGS, PREFERENCES
from tui.words.languages import LANGUAGES, code_of

# A command is named as `module:function`, so that only the one that is run is imported.
_LOBBY = "play:lobby"
_USAGE_ERROR = 2
SSH_PORT = 2222
# No range here needs more, and Python refuses to convert a great many.
_MOST_DIGITS = 19
_GAME_HELP = " or ".join(GAMES)
_JSON_HELP = "print JSON, one object a line"
_URL_HELP = "the page's address as guests reach it: a proxy's URL, or a bare host, which gets the port in use"
_WHO = "a name, or a handle that `cardtable players` lists"


_SHARED = "for every command"
# What follows each command's name in its example.
_EXAMPLES = {
    "play": "dump-the-black --players Ann,Bo --rule rounds=3",
    "daily": "2027-01-01",
    "sums": "--player Mia",
    "progress": "Mia",
    "serve": "--via you@example.org --play",
    "invite": "--new",
    "party": "black-or-red --preset quick",
    "players": "add --from class.csv",
    "export": "latest > game.txt",
    "backup": "copy.db",
    "restore": "copy.db",
    "replay": "latest",
    "check": "game.txt",
    "duel": "dump-the-black hard normal --games 200",
}


class _OwnFlagsFirst(RawDescriptionHelpFormatter):
    def add_usage(self, usage: str | None, actions: Iterable[Action], *rest: Any, **options: Any) -> None:
        """The flags that commands share have no default. They are listed below, and left out here."""
        own = [action for action in actions if action.default != SUPPRESS or action.dest == "host"]
        super().add_usage(usage, own, *rest, **options)


class _Parser(ArgumentParser):
    def format_help(self) -> str:
        import platformdirs

        return (
            f"{super().format_help()}\nyour data folder: {platformdirs.user_data_path('cardtable', appauthor=False)}\n"
        )

    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see --help)")
        self.exit(_USAGE_ERROR)


def _between(low: int, high: int) -> Callable[[str], int]:
    """Returns an argument type for the whole numbers in a range."""

    def number(text: str) -> int:
        is_number = text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS
        if not is_number or not low <= int(text) <= high:
            raise ArgumentTypeError(f"{text[:24]!r} is not a whole number from {low} to {high:,}")
        return int(text)

    return number


_port = _between(0, 65535)


def parse(arguments: Sequence[str] | None) -> Namespace:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    data_flags = _data_flags()
    app_flags = _app_flags(data_flags)
    # The lobby should not wait for the parsers of a dozen commands to be built.
    lobby_flags = _lobby_flags(app_flags)
    args, unknown = lobby_flags.parse_known_args(arguments, Namespace(run=_LOBBY))
    if not unknown:
        return args
    parser = _full_parser(data_flags, app_flags, lobby_flags)
    args, unknown = parser.parse_known_args(arguments)
    # argparse takes no more of a list once a flag has come between, as in `players cards FILE --url URL NAME`.
    if "names" in args and not any(word.startswith("-") and word != "-" for word in unknown):
        args.names = [*args.names, *unknown]
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return args


def _data_flags() -> ArgumentParser:
    """Returns the flags of every command."""
    # With no defaults, a flag works before the command as well as after it.
    flags = _Parser(add_help=False, argument_default=SUPPRESS)
    group = flags.add_argument_group(_SHARED)
    group.add_argument("--data", metavar="DIR", help="keep games here, and not in your data folder")
    group.add_argument(
        "--lang",
        metavar="CODE",
        type=code_of,
        help=f"the screens' language: {', '.join(LANGUAGES)}; a choice in Settings comes first",
    )
    return flags


def _app_flags(data_flags: ArgumentParser) -> ArgumentParser:
    """Returns the flags of the commands that open the app."""
    flags = _Parser(add_help=False, argument_default=SUPPRESS, parents=[data_flags], allow_abbrev=False)
    values = {setting.key: setting.values for setting in PREFERENCES}
    group = flags.add_argument_group("how the app plays")
    for name, preference, help, value, _ in FLAGS:
        if value is None:
            group.add_argument(name, dest=preference, choices=values[preference], type=str.lower, help=help)
        else:
            group.add_argument(name, dest=preference, action="store_const", const=value, help=help)
    return flags


def _lobby_flags(app_flags: ArgumentParser) -> ArgumentParser:
    """Returns the flags of the commands from which the lobby can be reached."""
    flags = _Parser(add_help=False, argument_default=SUPPRESS, parents=[app_flags], allow_abbrev=False)
    group = flags.add_argument_group("how the app starts")
    group.add_argument("--host", metavar="H", help="address for a party, a server or a tablet's Sums (default: all)")
    group.add_argument("--plain", action="store_true", help="play in plain lines, as for a screen reader or a pipe")
    return flags


def _full_parser(data_flags: ArgumentParser, app_flags: ArgumentParser, lobby_flags: ArgumentParser) -> ArgumentParser:
    parser: ArgumentParser = _Parser(
        prog="cardtable",
        description="Two card games for the terminal. With no command, opens the lobby.",
        epilog="example: cardtable play black-or-red",
        parents=[lobby_flags],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cardtable {__version__}")
    parser.set_defaults(run=_LOBBY)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add_command(name: str, *, run: str, summary: str, flags: ArgumentParser = data_flags) -> ArgumentParser:
        command = commands.add_parser(
            name,
            parents=[flags],
            help=summary,
            description=summary,
            epilog=f"example: cardtable {name} {_EXAMPLES.get(name, '')}".rstrip(),
            formatter_class=_OwnFlagsFirst,
            allow_abbrev=False,
        )
        command.set_defaults(run=run)
        return command

    play = add_command("play", run="play:play", summary="go straight to a table", flags=lobby_flags)
    _add_play_arguments(play)

    daily = add_command(
        "daily", run="play:daily", summary="today's deal: the same cards for everyone", flags=lobby_flags
    )
    daily.add_argument("day", metavar="YYYY-MM-DD", nargs="?", help="play an earlier day's deal")

    sums = add_command("sums", run="sums:sums", summary="ten hands that teach a child to add", flags=lobby_flags)
    sums.add_argument("--player", metavar="NAME", help="who does them (default: whoever last did)")
    sums.add_argument("--web-port", metavar="P", type=_port, help="show a code that opens them on a tablet")

    progress = add_command("progress", run="sums:progress", summary="which additions someone knows")
    whose = progress.add_mutually_exclusive_group(required=True)
    whose.add_argument("name", metavar="NAME", nargs="?")
    whose.add_argument("--all", action="store_true", help="a table of everyone")
    form = progress.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=_JSON_HELP)
    form.add_argument("--csv", action="store_true", help="print the table for a spreadsheet")

    serve = add_command("serve", run="serve:serve", summary="host tables that friends join with ssh", flags=app_flags)
    _add_serve_arguments(serve)

    invite = add_command("invite", run="invite:invite", summary="print the word that lets a friend in to your server")
    invite.add_argument("--new", action="store_true", help="end the old one and tablets' links, and make another")
    invite.add_argument("--json", action="store_true", help=_JSON_HELP)

    party = add_command(
        "party",
        run="party:party",
        summary="show a code that everyone scans, to play from their phones",
        flags=app_flags,
    )
    _add_party_arguments(party)

    players = add_command(
        "players", run="players:show", summary="list the people here, or change one; a server may be running"
    )
    add_players_arguments(players, data_flags)

    history = add_command("history", run="records:history", summary="list stored games, newest first")
    history.add_argument("--json", action="store_true", help=_JSON_HELP)

    export = add_command("export", run="records:export", summary="print a stored game's record")
    export.add_argument("id", metavar="ID", help="its number in `cardtable history`, or latest")

    backup = add_command(
        "backup", run="records:backup", summary="copy the store to a new file; a server may be running"
    )
    backup.add_argument("file", metavar="FILE")

    restore = add_command("restore", run="records:restore", summary="go back to a copy; the store it replaces is kept")
    restore.add_argument("file", metavar="FILE")

    replay = add_command(
        "replay", run="play:replay", summary="step through a game with all hands open", flags=lobby_flags
    )
    replay.add_argument("source", metavar="FILE|ID")

    check = add_command("check", run="check:check", summary="play records through, and say where they stand")
    check.add_argument("files", metavar="FILE", nargs="+")
    check.add_argument("--json", action="store_true", help=_JSON_HELP)

    duel = add_command("duel", run="duel:duel", summary="play two bots against each other")
    _add_duel_arguments(duel)
    return parser


def _settings_help() -> str:
    lines = []
    for game in GAMES.values():
        lines.append(f"settings of {game.key}:")
        for setting in game.settings:
            lines.append(f"  {setting.key} = {setting.range} (default {setting.default})")
            lines.append(f"      {setting.help}")
        for name, settings in game.presets.items():
            changes = " ".join(f"{key}={value}" for key, value in settings.items())
            lines.append(f"  --preset {name}: {changes or 'the defaults'}")
    return "\n".join(lines)


def _add_play_arguments(play: ArgumentParser) -> None:
    play.add_argument("game", metavar="GAME", help=_GAME_HELP)
    play.add_argument("--players", metavar="Ann,Bo", help="the people, who are seated first (default: you)")
    play.add_argument("--bots", metavar="normal,easy", help="the bots: easy, normal or hard")
    play.add_argument("--seed", metavar="S", help="fixes the shuffles")
    _add_rule_arguments(play)


def _add_rule_arguments(command: ArgumentParser) -> None:
    presets = ", ".join(name for game in GAMES.values() for name in game.presets)
    command.epilog = f"{command.epilog}\n\n{_settings_help()}"
    command.add_argument("--preset", metavar="NAME", help=f"a ready-made way to play: {presets}")
    command.add_argument(
        "--rule",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="a setting, which overrides the preset; may be repeated",
    )


def _add_serve_arguments(serve: ArgumentParser) -> None:
    serve.add_argument("--host", metavar="H", default=SUPPRESS, help="address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", metavar="P", type=_port, default=SSH_PORT, help=f"default: {SSH_PORT}")
    serve.add_argument(
        "--via", metavar="DESTINATION", help="be reached through a machine that you can ssh to, such as you@example.org"
    )
    serve.add_argument(
        "--address", metavar="HOST[:PORT]", help="where SSH guests find you, as with a forwarded port or Tailscale"
    )
    serve.add_argument("--play", action="store_true", help="also play from this terminal")
    serve.add_argument("--name", help="with --play, what you are called (default: your name in the lobby)")
    serve.add_argument("--open", action="store_true", help="let anyone in, with no invitation")
    serve.add_argument("--authorized-keys", metavar="FILE", help="let in only these keys")
    serve.add_argument("--password-file", metavar="FILE", help="ask for the password on this file's first line")
    serve.add_argument(
        "--max-players",
        metavar="N",
        type=_between(1, 100_000),
        default=MAX_PLAYERS,
        help=f"connections at once (default: {MAX_PLAYERS})",
    )
    serve.add_argument("--web-port", metavar="P", type=_port, help="also let browsers in, on this port")
    serve.add_argument("--url", help=_URL_HELP)


def _add_party_arguments(party: ArgumentParser) -> None:
    party.add_argument("game", metavar="GAME", nargs="?", help=_GAME_HELP)
    party.add_argument("--host", metavar="H", default=SUPPRESS, help="address to listen on (default: all)")
    party.add_argument("--web-port", metavar="P", type=_port, help="default: 8080, or another if it is taken")
    party.add_argument("--url", help=_URL_HELP)
    _add_rule_arguments(party)


def _add_duel_arguments(duel: ArgumentParser) -> None:
    duel.add_argument("game", metavar="GAME", help=_GAME_HELP)
    duel.add_argument("levels", metavar="LEVEL", nargs=2, help="easy, normal or hard")
    duel.add_argument("--games", metavar="N", type=_between(1, 10**9), default=1000, help="default: 1000")
    duel.add_argument("--seed", metavar="S", help="makes the duel repeatable")
    duel.add_argument("--records", metavar="DIR", help="write each game's record here")
    duel.add_argument("--json", action="store_true", help=_JSON_HELP)


def add_players_arguments(players: ArgumentParser, data_flags: ArgumentParser) -> None:
    players.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON, one object a line")
    changes = players.add_subparsers(title="changes", metavar="CHANGE")

    def add_change(name: str, *, summary: str) -> ArgumentParser:
        change = changes.add_parser(name, parents=[data_flags], help=summary, description=summary, allow_abbrev=False)
        change.set_defaults(run=f"players:{name}")
        return change

    add = add_change("add", summary="make pupils, and print the codes that open their Sums")
    add.set_defaults(run="roster:add")
    add.add_argument("names", metavar="NAME", nargs="*")
    add.add_argument(
        "--from", dest="roster", metavar="FILE", help="read a column of names from this file, or - for stdin"
    )
    add.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON, one object a line")
    add.add_argument("--cards", metavar="FILE", help="write a page to print, with a QR code that opens each one's Sums")
    add.add_argument("--url", help="the server's address as the children reach it, for --cards")

    cards = add_change("cards", summary="write a page of new cards to print; the pupils' earlier cards stop working")
    cards.set_defaults(run="roster:cards")
    cards.add_argument("file", metavar="FILE")
    cards.add_argument("names", metavar="NAME", nargs="*", help=f"{_WHO} (default: every pupil)")
    cards.add_argument("--url", required=True, help="the server's address as the children reach it")
    cards.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON, one object a line")

    remove = add_change("remove", summary="erase people: their names, codes, progress and chat")
    remove.add_argument("names", metavar="NAME", nargs="+", help=_WHO)
    remove.add_argument("--yes", action="store_true", help="do not ask first")

    rename = add_change("rename", summary="give someone another name; their record follows")
    rename.add_argument("old", metavar="OLD", help=_WHO)
    rename.add_argument("new", metavar="NEW")

    code = add_change("code", summary="print a new seat code, in place of one that was lost")
    code.add_argument("name", metavar="NAME", help=_WHO)

    free = add_change("free", summary="let someone else take a name; its holder keeps their record")
    free.add_argument("name", metavar="NAME", help=_WHO)

    merge = add_change("merge", summary="make two people one, with the games and progress of both")
    merge.add_argument("source", metavar="FROM", help=_WHO)
    merge.add_argument("target", metavar="INTO", help="the one who stays; a name that is held on the server wins")

    ban = add_change("ban", summary="shut out someone's keys, codes and name")
    ban.add_argument("name", metavar="NAME", help=_WHO)

    unban = add_change("unban", summary="let them in again")
    unban.add_argument("name", metavar="NAME", help=_WHO)
