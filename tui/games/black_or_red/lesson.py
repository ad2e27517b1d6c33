"""The deal and words of the lesson in Black or Red."""

from rules.messages import msg
from tui.tables.teaching import Chapter
from tui.words.phrases import by_audience, by_input, spaced, to_type

_RED = by_input(keys=msg("Press r."), lines="", touch=msg("Tap Red."))
_BLACK = by_input(keys=msg("Press b."), lines="", touch=msg("Tap Black."))


def lesson(bot: str) -> tuple[Chapter, ...]:
    aim = spaced(
        msg("Call the colour of the next card."),
        by_audience(
            adults=msg("Misses cost sips, and the fewest win."), family=msg("Misses cost points, and the fewest win.")
        ),
        by_input(keys=msg("Press r for red."), lines="", touch=msg("Tap Red.")),
    )
    first_right = spaced(
        msg("Right! The card joins the stack, and your streak has begun."),
        by_input(keys=msg("Now press b for black."), lines="", touch=msg("Now tap Black.")),
    )
    cost_of_a_miss = by_audience(
        adults=msg("Two in a row. But a miss costs one sip for each card in the stack, plus one."),
        family=msg("Two in a row. But a miss costs one point for each card in the stack, plus one."),
    )
    a_miss = by_audience(
        adults=msg("A miss: two cards plus one make 3 sips. The stack is cleared, and you start again."),
        family=msg("A miss: two cards plus one make 3 points. The stack is cleared, and you start again."),
    )
    passing = spaced(
        msg("Three in a row! You could guess on, to build a taller stack for {bot}.", bot=bot),
        by_input(keys=msg("Play safe: press p to pass."), lines="", touch=msg("Play safe: tap Pass.")),
    )
    bot_inherits = by_audience(
        adults=msg("{bot} inherits your three cards, so even a first miss would cost 4 sips.", bot=bot),
        family=msg("{bot} inherits your three cards, so even a first miss would cost 4 points.", bot=bot),
    )
    bot_missed = msg("And it did. Now {bot} needs a streak of three.", bot=bot)
    inheriting = msg("Now you inherit a stack. Those cards raise the cost of a miss, but are no part of your streak.")
    steps = (
        ("red", aim),
        ("black", first_right),
        ("red", spaced(cost_of_a_miss, _RED)),
        ("red", spaced(a_miss, _RED)),
        ("black", spaced(msg("One. You need three in a row to end your turn."), _BLACK)),
        ("red", spaced(msg("Two."), _RED)),
        ("pass", passing),
        ("black", bot_inherits),
        ("black", bot_missed),
        ("red", bot_missed),
        ("black", bot_missed),
        ("pass", msg("{bot} has three in a row.", bot=bot)),
        ("black", spaced(inheriting, _BLACK)),
    )
    closing = spaced(
        msg("That is the whole game. A tip: call the colour that has come up less."),
        by_input(keys=msg("Press enter for the lobby."), lines=to_type(msg("Done")), touch=msg("Tap Done.")),
    )
    return (Chapter("7D 9C 4S  QH 2S 8D  5H 10C 3H JS  6S", steps, closing),)
