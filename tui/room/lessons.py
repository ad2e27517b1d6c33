"""The lessons' deals and words. `{bot}` is the other player, and `{point}` the word for a penalty."""

from typing import NamedTuple


class Chapter(NamedTuple):
    deck: str
    # Each move, with what the guide says before it.
    steps: tuple[tuple[str, str], ...]
    closing: str


def _bot_keeps(words: str) -> tuple[tuple[str, str], ...]:
    return ("draw", words), ("keep", words)


_DUMPING = Chapter(
    "7S 5S 7H 5H 4S KC 4C QD 9S 8C  4H 3S 5D 6C 2S JH 3C AD",
    (
        (
            "draw",
            "Get rid of your black cards and collect five red ones. A turn starts with a card: press d to draw.",
        ),
        (
            "dump 7S 7H",
            "A red card dumps a black one of the same number. Press 7 twice to pick both sevens, then enter.",
        ),
        *_bot_keeps("Well done: one black is gone. You get one dump each turn. Now {bot} plays."),
        ("draw", "Your turn again. Press d to draw."),
        (
            "dump 4S 4C",
            "Two blacks of the same number go together, and cost no red. Press 4 twice, then enter.",
        ),
        *_bot_keeps("Two blacks gone at once!"),
        ("draw", "Press d to draw."),
        (
            "dump 9S 4H 5D",
            "Reds can add up to a black: 4 + 5 = 9. Press 9, 4 and 5 (or use ← → and space), then enter.",
        ),
        *_bot_keeps("That is the heart of the game: adding up."),
        ("draw", "Press d to draw."),
        ("keep", "Nothing adds up this time. Press k to keep your hand."),
        ("draw", "Watch which card {bot} leaves on top."),
        ("dump 5S 5H", "Watch which card {bot} leaves on top."),
        (
            "take 2S 3C 5H",
            "Take a red on top in place of a draw. One red can dump two blacks: 2 + 3 = 5. Press t, 2, 3, enter.",
        ),
    ),
    "No blacks left! But you also need five reds to win. Press enter to try that on a new deal.",
)

_WINNING = Chapter(
    "6S 2C 4C 9C 7H JS 3D 5S KH 8C  9D AS 2H 3C QD 7C 8H",
    (
        ("draw", "An ace counts 1. A jack, queen or king counts 10. Press d to draw."),
        (
            "dump 6S 4C 7H 3D",
            "Two blacks can go with several reds too: 6 + 4 = 7 + 3. Press 6, 4, 7 and 3, then enter.",
        ),
        *_bot_keeps("Two reds and no blacks: three reds to go."),
        ("draw", "Press d to draw."),
        ("keep", "A red! Press k to keep it."),
        *_bot_keeps("Three reds. If you are ever stuck, h gives a hint."),
        ("draw", "Press d to draw."),
        ("keep", "Four reds. Press k to keep them."),
        *_bot_keeps("One more red will do it."),
        ("draw", "Press d, and hope for a red."),
    ),
    "Five reds and no blacks: you win! That is the whole game. Press enter for the lobby.",
)

_GUESSING = Chapter(
    "7D 9C 4S  QH 2S 8D  5H 10C 3H JS  6S",
    (
        (
            "red",
            "Call the colour of the next card. Misses cost {point}s, and the fewest win. Press r for red.",
        ),
        ("black", "Right! The card joins the stack, and your streak has begun. Now press b for black."),
        ("red", "Two in a row. But a miss costs one {point} for each card in the stack, plus one. Press r."),
        (
            "red",
            "A miss: two cards plus one make 3 {point}s. The stack is cleared, and you start again. Press r.",
        ),
        ("black", "One. You need three in a row to end your turn. Press b."),
        ("red", "Two. Press r."),
        (
            "pass",
            "Three in a row! You could guess on, to build a taller stack for {bot}. Play safe: press p to pass.",
        ),
        ("black", "{bot} inherits your three cards, so even a first miss would cost 4 {point}s."),
        ("black", "And it did. Now {bot} needs a streak of three."),
        ("red", "And it did. Now {bot} needs a streak of three."),
        ("black", "And it did. Now {bot} needs a streak of three."),
        ("pass", "{bot} has three in a row."),
        (
            "black",
            "Now you inherit a stack. Those cards raise the cost of a miss, but are no part of your streak. Press b.",
        ),
    ),
    "That is the whole game. A tip: call the colour that has come up less. Press enter for the lobby.",
)

LESSONS = {"dump-the-black": (_DUMPING, _WINNING), "black-or-red": (_GUESSING,)}
