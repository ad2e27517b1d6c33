"""The list of games, and the checks that a setup must pass."""

from collections.abc import Iterable, Mapping

from rules import black_or_red, dump_the_black
from rules.cards import Cards
from rules.game import Game, Setup, State
from rules.messages import InvalidInput, msg
from rules.names import parse_names

GAMES: dict[str, Game] = {game.key: game for game in (dump_the_black.GAME, black_or_red.GAME)}


def find_game(text: str) -> Game:
    """By its key or its title."""
    words = text.lower().split()
    for game in GAMES.values():
        if words in ([game.key], game.title.lower().split()):
            return game
    raise ValueError(f"there is no game {text.strip()[:24]!r}: choose {' or '.join(GAMES)}")


def parse_seed(text: str) -> str:
    seed = text.strip()
    if not seed:
        raise InvalidInput(msg("the seed is empty"))
    # A record could not hold these, or give them back.
    if any(character in "#\0\r\n\x85\u2028\u2029" or "\ud800" <= character <= "\udfff" for character in seed):
        raise InvalidInput(msg("a seed is one line of UTF-8 text with no # in it"))
    return seed


def check_deck(deck: Cards, decks: int) -> None:
    for card in dict.fromkeys(deck):
        if deck.count(card) > decks:
            holds = "one deck holds it once" if decks == 1 else "two decks hold it twice"
            raise ValueError(f"deck names {card} {deck.count(card)} times, and {holds}")


def make_setup(
    game: str, players: Iterable[str], seed: str, settings: Mapping[str, str | int], deck: Cards = ()
) -> Setup:
    """A checked setup. Raises ValueError with the reason."""
    found, names = find_game(game), parse_names(players)
    chosen = {key: found.setting(key).parse(str(value)) for key, value in settings.items()}
    found.check_seats(chosen, len(names))
    found.check_handicaps(chosen, len(names))
    check_deck(deck, found.decks(chosen, len(names)))
    return Setup(found.key, names, parse_seed(seed), tuple(sorted(chosen.items())), deck)


def start(setup: Setup) -> State:
    """The state after the first deal."""
    return GAMES[setup.game].start(setup)[0]


def new_setup(game: str, players: Iterable[str], seed: str, settings: Mapping[str, str | int] | None = None) -> Setup:
    """A game, who plays it, and how. Raises ValueError with the reason."""
    if isinstance(players, str):
        raise ValueError("players is a list of names, not one text")
    return make_setup(game, players, seed, settings or {})
