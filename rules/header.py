"""The `key = value` lines at the top of a record."""

from typing import NamedTuple

from rules.cards import Cards, parse_cards
from rules.game import Game, Setup
from rules.games import all_settings, check_deck, find_game, make_setup, parse_seed
from rules.messages import quoted
from rules.names import parse_names
from rules.pasted import Line
from rules.slips import NOTE_KEYS, REQUIRED_KEYS, SECOND_RECORD, check_note, seed_slip

_MOST_DECKS = 2


class Fault(NamedTuple):
    line: int
    reason: str


class Header:
    """The lines depend on each other and may come in any order, so all are checked and every fault is kept."""

    def __init__(self, lines: list[Line]) -> None:
        self.values: dict[str, str] = {}
        self.game: Game | None = None
        self.faults: list[Fault] = []
        self._line_numbers: dict[str, int] = {}
        self._players: tuple[str, ...] = ()
        self._settings: dict[str, str] = {}
        self._deck: Cards = ()
        for line in lines:
            self._add(line)
        for key in sorted(self.values, key=_parsing_order):
            try:
                self._parse(key, self.values[key])
            except ValueError as error:
                self.faults.append(Fault(self._line_numbers[key], str(error)))

    def missing_keys(self) -> list[str]:
        return [key for key in REQUIRED_KEYS if key not in self.values]

    def notes(self) -> tuple[tuple[str, str], ...]:
        return tuple((key, self.values[key]) for key in NOTE_KEYS if key in self.values)

    def setup(self) -> Setup:
        return make_setup(
            self.values["game"], self._players, seed=self.values["seed"], settings=self._settings, deck=self._deck
        )

    def _add(self, line: Line) -> None:
        key = line.key
        value = line.value
        if key == "seed":
            if line.exact is not None:
                value = line.exact
            elif slip := seed_slip(value):
                self.faults.append(Fault(line.number, slip))
        if key == "game" and not self.missing_keys():
            self.faults.append(Fault(line.number, f"'game' is given twice, or {SECOND_RECORD}"))
        elif key in self.values:
            first = self._line_numbers[key]
            self.faults.append(Fault(line.number, f"{quoted(key)} is given twice, first on line {first}"))
        else:
            self.values[key] = value
            self._line_numbers[key] = line.number

    def _parse(self, key: str, value: str) -> None:
        if key == "game":
            self.game = find_game(value)
        elif key == "seed":
            parse_seed(value)
        elif key == "players":
            self._players = parse_names(value.split(","))
            if self.game:
                self.game.check_seats(self._settings, len(self._players))
        elif key == "deck":
            self._deck = parse_cards(value)
            check_deck(self._deck, self._count_decks())
        elif key in NOTE_KEYS:
            check_note(key, value)
        elif self.game:
            self._settings[key] = self.game.setting(key).parse(value)
            if self._players:
                self.game.check_handicaps(self._settings, len(self._players))
        elif all(key != setting.key for setting in all_settings()):
            raise ValueError(f"no game has a setting {quoted(key)}")

    def _count_decks(self) -> int:
        """Allows the most where another fault leaves the number in doubt."""
        decks_was_refused = "decks" in self.values and "decks" not in self._settings
        if self.game is None or not self._players or decks_was_refused:
            return _MOST_DECKS
        return self.game.decks(self._settings, len(self._players))


def _parsing_order(key: str) -> int:
    """The game gives the keys their meaning. The players need the settings, and the deck and a handicap need both."""
    if key == "game":
        return 0
    if key == "players":
        return 2
    if key == "deck":
        return 3
    is_handicap = any(setting.key == key and setting.per_seat for setting in all_settings())
    return 4 if is_handicap else 1
