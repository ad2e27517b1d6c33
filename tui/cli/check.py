"""`check`: play records through."""

import json
from argparse import Namespace
from typing import Any

from rules.games import GAMES
from rules.record import MOST_BYTES, Record, RecordError, read_record
from tui.core.text import clean, listed


def read_file(name: str) -> Record:
    try:
        with open(name, "rb") as file:
            return read_record(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise RecordError(f"the file cannot be read: {error.strerror}") from None


def fault(name: str, error: RecordError) -> str:
    return f"{name}{'' if error.line is None else f', line {error.line}'}: {error}"


def standing(record: Record) -> dict[str, Any]:
    game, state = GAMES[record.setup.game], record.final()
    names = state.players
    return {
        "game": game.key,
        "finished": state.to_act is None,
        "to_act": None if state.to_act is None else names[state.to_act],
        "scores": {names[seat]: state.scores[seat] for seat in sorted(game.ranking(state))},
        "winners": [names[seat] for seat in state.winners],
        **game.layout(state),
    }


def progress(winners: list[str], finished: bool) -> str:
    return f"won by {listed(winners)}" if winners else "stopped" if finished else "unfinished"


def check(args: Namespace) -> int:
    status = 0
    for name in args.files:
        try:
            found = standing(read_file(name))
        except RecordError as error:
            status, found, text = 1, {"error": str(error), "line": error.line}, fault(name, error)
        else:
            scores = ", ".join(f"{player} {score}" for player, score in found["scores"].items())
            state = progress(found["winners"], True) if found["finished"] else f"{found['to_act']} to act"
            text = f"{name}: {GAMES[found['game']].title}, {state} ({scores})"
        print(json.dumps({"file": name, **found}) if args.json else clean(text))
    return status
