"""What each choice on the rules form does to Black or Red."""

from rules.messages import Message, msg, plural

_DEALERS = {
    "house": msg("The app deals, and everyone guesses."),
    "stays": msg("The first player deals, and never guesses."),
    "rotates": msg("A player deals until the deck runs out."),
}
_MISSES = {
    "retry": msg("Whoever misses guesses again."),
    "passes": msg("A miss ends your turn."),
}
_ODDS = {
    "off": msg("Count the cards yourself."),
    "on": msg("See the chance of each colour."),
}


def _turns(value: str) -> Message:
    if value == "endless":
        return msg("Play until you stop. Nobody wins.")
    return plural("Everyone has {count} turn.", "Everyone has {count} turns.", int(value))


def _streak(value: str) -> Message:
    return plural("Get {count} right to pass the stack.", "Get {count} right in a row to pass.", int(value))


def _cap(value: str) -> Message:
    if value == "none":
        return msg("A miss costs the whole stack.")
    return msg("No miss costs more than {most}.", most=int(value))


MEANINGS = {
    "turns": _turns,
    "dealer": lambda value: _DEALERS[value],
    "streak": _streak,
    "cap": _cap,
    "miss": lambda value: _MISSES[value],
    "odds": lambda value: _ODDS[value],
}
