"""The list of games, and the checks that a setup must pass."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from rules import black_or_red, dump_the_black
from rules.cards import Cards
from rules.game import Game, Setting, Setup, State
from rules.messages import InvalidInput, msg, quoted
from rules.names import parse_names

GAMES: dict[str, Game] = {game.key: game for game in (dump_the_black.GAME, black_or_red.GAME)}

# A record could not hold these in a seed, or give them back: a comment sign, a null, a line end or a surrogate.
_NOT_IN_A_SEED = re.compile("[#\0\r\n\x85\u2028\u2029\ud800-\udfff]")


def all_verbs() -> list[str]:
    return [verb for game in GAMES.values() for verb in game.verbs]


def all_settings() -> list[Setting]:
    return [setting for game in GAMES.values() for setting in game.settings]


def find_game(text: str) -> Game:
    """Finds a game by its key or its title."""
    words = text.lower().split()
    for game in GAMES.values():
        if words in ([game.key], game.title.lower().split()):
            return game
    raise ValueError(f"there is no game {quoted(text.strip())}: choose {' or '.join(GAMES)}")


def parse_seed(text: str) -> str:
    seed = text.strip()
    if not seed:
        raise InvalidInput(msg("the seed is empty"))
    if _NOT_IN_A_SEED.search(seed):
        raise InvalidInput(msg("a seed is one line of UTF-8 text with no # in it"))
    return seed


def check_deck(deck: Cards, decks: int) -> None:
    for card, count in Counter(deck).items():
        if count > decks:
            holds = "one deck holds it once" if decks == 1 else "two decks hold it twice"
            raise ValueError(f"deck names {card} {count} times, and {holds}")


def make_setup(
    game: str, players: Iterable[str], seed: str, settings: Mapping[str, str | int], deck: Cards = ()
) -> Setup:
    """A checked setup. Raises ValueError with the reason."""
    found = find_game(game)
    names = parse_names(players)
    chosen = {key: found.setting(key).parse(str(value)) for key, value in settings.items()}
    found.check_seats(chosen, len(names))
    found.check_handicaps(chosen, len(names))
    check_deck(deck, found.decks(chosen, len(names)))
    return Setup(found.key, names, seed=parse_seed(seed), settings=tuple(sorted(chosen.items())), deck=deck)


def start(setup: Setup) -> State:
    """The state after the first deal."""
    state, _ = GAMES[setup.game].start(setup)
    return state


def new_setup(game: str, players: Iterable[str], seed: str, settings: Mapping[str, str | int] | None = None) -> Setup:
    """A game, who plays it, and how. Raises ValueError with the reason."""
    if isinstance(players, str):
        raise ValueError("players is a list of names, not one text")
    return make_setup(game, players, seed=seed, settings=settings or {})
