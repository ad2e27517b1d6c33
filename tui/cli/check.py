"""`check`: play records through."""

import json
from argparse import Namespace
from typing import Any

from rules.games import GAMES
from rules.messages import Listed
from rules.record import MOST_BYTES, Record, RecordError, read_record
from tui.core.text import clean


def read_file(name: str) -> Record:
    try:
        with open(name, "rb") as file:
            return read_record(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise RecordError(f"the file cannot be read: {error.strerror}") from None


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


def describe_outcome(winners: list[str], *, finished: bool) -> str:
    if winners:
        return f"won by {Listed(tuple(winners))}"
    return "stopped" if finished else "unfinished"


def _describe_standing(report: dict[str, Any]) -> str:
    title = GAMES[report["game"]].title
    scores = ", ".join(f"{player} {score}" for player, score in report["scores"].items())
    if not report["finished"]:
        return f"{title}, {report['to_act']} to act ({scores})"
    return f"{title}, {describe_outcome(report['winners'], finished=True)} ({scores})"


def check(args: Namespace) -> int:
    status = 0
    for name in args.files:
        try:
            report = standing(read_file(name))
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
