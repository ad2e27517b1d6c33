"""`check`: play records through."""

import json
from argparse import Namespace
from typing import Any

from rules.games import GAMES
from rules.record import MOST_BYTES, Record, RecordError, read_record
from tui.cli.records import names_a_stored_game, stored_match
from tui.cli.shared import SQLITE_HEADER, describe_outcome
from tui.core.refusal import Refused
from tui.core.text import clean


def read_file(name: str) -> Record:
    try:
        with open(name, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RecordError(f"the file cannot be read: {error.strerror}") from None
    if data.startswith(SQLITE_HEADER):
        raise RecordError("this is a copy of a store, and not a game's record: `cardtable export` prints one")
    return read_record(data)


def fault(name: str, error: RecordError) -> str:
    """Says what is wrong with the file of this name, and where."""
    if error.line is None:
        return f"{name}: {error}"
    return f"{name}, line {error.line}: {error}"


def standing(record: Record) -> dict[str, Any]:
    """Returns where a record ends up, as `check --json` prints it."""
    game = GAMES[record.setup.game]
    state = record.final()
    names = state.players
    return {
        "game": game.key,
        "finished": state.to_act is None,
        "to_act": None if state.to_act is None else names[state.to_act],
        "scores": {names[seat]: state.scores[seat] for seat in sorted(game.ranking(state))},
        "winners": [names[seat] for seat in state.winners],
        **game.layout(state),
    }


def _describe_standing(report: dict[str, Any]) -> str:
    title = GAMES[report["game"]].title
    scores = ", ".join(f"{player} {score}" for player, score in report["scores"].items())
    if not report["finished"]:
        return f"{title}, {report['to_act']} to act ({scores})"
    return f"{title}, {describe_outcome(report['winners'], finished=True)} ({scores})"


def _record(args: Namespace, name: str) -> Record:
    try:
        return stored_match(args, name).record() if names_a_stored_game(name) else read_file(name)
    except Refused as refusal:
        raise RecordError(str(refusal)) from None


def check(args: Namespace) -> int:
    status = 0
    for name in args.files:
        try:
            report = standing(_record(args, name))
        except RecordError as error:
            status = 1
            report = {"error": str(error), "line": error.line}
            text = fault(name, error)
        else:
            text = f"{name}: {_describe_standing(report)}"
        if args.json:
            print(json.dumps({"file": name, **report}))
        else:
            print(clean(text))
    return status
