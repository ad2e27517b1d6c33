"""The flags and subcommands of `players`."""

from argparse import SUPPRESS, ArgumentParser

_WHO = "a name, or a handle that `cardtable players` lists"


def add_players_arguments(players: ArgumentParser, data_flags: ArgumentParser) -> None:
    players.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON, one object a line")
    changes = players.add_subparsers(title="changes", metavar="CHANGE")

    def add_change(name: str, *, summary: str) -> ArgumentParser:
        change = changes.add_parser(name, parents=[data_flags], help=summary, description=summary, allow_abbrev=False)
        change.set_defaults(run=f"players:{name}")
        return change

    add = add_change("add", summary="make pupils, and print the codes that open their Sums")
    add.set_defaults(run="roster:add")
    add.add_argument("names", metavar="NAME", nargs="+")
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
    merge.add_argument("target", metavar="INTO", help="the one whose name is kept")

    ban = add_change("ban", summary="shut out someone's keys, codes and name")
    ban.add_argument("name", metavar="NAME", help=_WHO)

    unban = add_change("unban", summary="let them in again")
    unban.add_argument("name", metavar="NAME", help=_WHO)
