"""What each choice on the rules form does to Dump the Black."""

from rules.messages import Message, msg, plural

_DECKS = {
    "auto": msg("One deck, or two from five players."),
    "1": msg("One deck, however many play."),
    "2": msg("Two decks, so that the reds last."),
}
_DUMPS = {
    "sums": msg("Two blacks can go with several reds."),
    "strict": msg("Two blacks can go with one red only."),
}
_DEALT_WIN = {
    "wins": msg("A hand that is dealt all red wins."),
    "redeal": msg("A hand that is all red is dealt again."),
}


def _rounds(value: str) -> Message:
    if value == "1":
        return msg("One round decides the game.")
    return plural("The first to win {count} round wins.", "The first to win {count} rounds wins.", int(value))


def _reds(value: str) -> Message:
    return plural("Hold {count} red and no black to win.", "Hold {count} reds and no black to win.", int(value))


MEANINGS = {
    "rounds": _rounds,
    "decks": lambda value: _DECKS[value],
    "dumps": lambda value: _DUMPS[value],
    "dealt-win": lambda value: _DEALT_WIN[value],
    "reds": _reds,
}
