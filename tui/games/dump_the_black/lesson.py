"""The deals and words of the lesson in Dump the Black."""

from tui.tables.lesson import Chapter


def _bot_keeps(words: str) -> tuple[tuple[str, str], ...]:
    return ("draw", words), ("keep", words)


_DUMPING = Chapter(
    "7S 5S 7H 5H 4S KC 4C QD 9S 8C  4H 3S 5D 6C 2S JH 3C AD",
    (
        (
            "draw",
            "Get rid of your black cards and collect five red ones. A turn starts with a card: "
            "[press d to draw|tap Draw].",
        ),
        (
            "dump 7S 7H",
            "A red card dumps a black one of the same number. "
            "[Press 7 twice to pick both sevens, then enter|Tap both sevens, then Dump].",
        ),
        *_bot_keeps("Well done: one black is gone. You get one dump each turn. Now {bot} plays."),
        ("draw", "Your turn again. [Press d to draw|Tap Draw]."),
        (
            "dump 4S 4C",
            "Two blacks of the same number go together, and cost no red. "
            "[Press 4 twice, then enter|Tap both fours, then Dump].",
        ),
        *_bot_keeps("Two blacks gone at once!"),
        ("draw", "[Press d to draw|Tap Draw]."),
        (
            "dump 9S 4H 5D",
            "Reds can add up to a black: 4 + 5 = 9. "
            "[Press 9, 4 and 5 (or use ← → and space), then enter|Tap 9, 4 and 5, then Dump].",
        ),
        *_bot_keeps("That is the heart of the game: adding up."),
        ("draw", "[Press d to draw|Tap Draw]."),
        ("keep", "Nothing adds up this time. [Press k to keep your hand|Tap Keep]."),
        ("draw", "Watch which card {bot} leaves on top."),
        ("dump 5S 5H", "Watch which card {bot} leaves on top."),
        (
            "take 2S 3C 5H",
            "Take a red on top in place of a draw. One red can dump two blacks: 2 + 3 = 5. "
            "[Press t, 2, 3, enter|Tap it, 2, 3, Take].",
        ),
    ),
    "No blacks left! But you also need five reds to win. [Press enter|Tap Go on] to try that on a new deal.",
)

_WINNING = Chapter(
    "6S 2C 4C 9C 7H JS 3D 5S KH 8C  9D AS 2H 3C QD 7C 8H",
    (
        ("draw", "An ace counts 1. A jack, queen or king counts 10. [Press d to draw|Tap Draw]."),
        (
            "dump 6S 4C 7H 3D",
            "Two blacks can go with several reds too: 6 + 4 = 7 + 3. "
            "[Press 6, 4, 7 and 3, then enter|Tap 6, 4, 7 and 3, then Dump].",
        ),
        *_bot_keeps("Two reds and no blacks: three reds to go."),
        ("draw", "[Press d to draw|Tap Draw]."),
        ("keep", "A red! [Press k to keep it|Tap Keep]."),
        *_bot_keeps("Three reds. If you are ever stuck, [h gives a hint|tap Hint]."),
        ("draw", "[Press d to draw|Tap Draw]."),
        ("keep", "Four reds. [Press k to keep them|Tap Keep]."),
        *_bot_keeps("One more red will do it."),
        ("draw", "[Press d|Tap Draw], and hope for a red."),
    ),
    "Five reds and no blacks: you win! That is the whole game. [Press enter for the lobby|Tap Lobby].",
)

LESSON = (_DUMPING, _WINNING)
