"""The deal and words of the lesson in Black or Red."""

from tui.tables.lesson import Chapter

_GUESSING = Chapter(
    "7D 9C 4S  QH 2S 8D  5H 10C 3H JS  6S",
    (
        (
            "red",
            "Call the colour of the next card. Misses cost {point}s, and the fewest win. [Press r for red|Tap Red].",
        ),
        ("black", "Right! The card joins the stack, and your streak has begun. Now [press b for black|tap Black]."),
        ("red", "Two in a row. But a miss costs one {point} for each card in the stack, plus one. [Press r|Tap Red]."),
        (
            "red",
            "A miss: two cards plus one make 3 {point}s. The stack is cleared, and you start again. [Press r|Tap Red].",
        ),
        ("black", "One. You need three in a row to end your turn. [Press b|Tap Black]."),
        ("red", "Two. [Press r|Tap Red]."),
        (
            "pass",
            "Three in a row! You could guess on, to build a taller stack for {bot}. Play safe: "
            "[press p to pass|tap Pass].",
        ),
        ("black", "{bot} inherits your three cards, so even a first miss would cost 4 {point}s."),
        ("black", "And it did. Now {bot} needs a streak of three."),
        ("red", "And it did. Now {bot} needs a streak of three."),
        ("black", "And it did. Now {bot} needs a streak of three."),
        ("pass", "{bot} has three in a row."),
        (
            "black",
            "Now you inherit a stack. Those cards raise the cost of a miss, but are no part of your streak. "
            "[Press b|Tap Black].",
        ),
    ),
    "That is the whole game. A tip: call the colour that has come up less. [Press enter for the lobby|Tap Lobby].",
)

LESSON = (_GUESSING,)
