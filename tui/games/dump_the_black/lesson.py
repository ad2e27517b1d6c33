"""The deals and words of the lesson in Dump the Black."""

from rules.messages import Message, msg
from tui.tables.teaching import Chapter
from tui.words.phrases import Mark, Text, by_input, spaced, to_type

_DRAW = by_input(keys=msg("Press d to draw."), lines="", touch=msg("Tap Draw."))


def _step(move: str, words: Message, *, keys: Message, touch: Message) -> tuple[str, Text]:
    return move, spaced(words, by_input(keys=keys, lines="", touch=touch))


def _bot_keeps(words: Text) -> tuple[tuple[str, Text], ...]:
    return ("draw", words), ("keep", words)


def _dumping(bot: str) -> Chapter:
    watch_the_top = msg("Watch which card {bot} leaves on top.", bot=bot)
    steps = (
        _step(
            "draw",
            msg("Get rid of your black cards and collect five red ones."),
            keys=msg("A turn starts with a card: press d to draw."),
            touch=msg("A turn starts with a card: tap Draw."),
        ),
        _step(
            "dump 7S 7H",
            msg("A red card dumps a black one of the same number."),
            keys=msg("Press 7 twice to pick both sevens, then enter."),
            touch=msg("Tap both sevens, then Dump."),
        ),
        *_bot_keeps(msg("Well done: one black is gone. You get one dump each turn. Now {bot} plays.", bot=bot)),
        ("draw", spaced(msg("Your turn again."), _DRAW)),
        _step(
            "dump 4S 4C",
            msg("Two blacks of the same number go together, and cost no red."),
            keys=msg("Press 4 twice, then enter."),
            touch=msg("Tap both fours, then Dump."),
        ),
        *_bot_keeps(msg("Two blacks gone at once!")),
        ("draw", _DRAW),
        _step(
            "dump 9S 4H 5D",
            msg("Reds can add up to a black: 4 + 5 = 9."),
            keys=msg("Press 9, 4 and 5 (or use {arrows} and space), then enter.", arrows=Mark.LEFT_RIGHT),
            touch=msg("Tap 9, 4 and 5, then Dump."),
        ),
        *_bot_keeps(msg("That is the heart of the game: adding up.")),
        ("draw", _DRAW),
        _step(
            "keep", msg("Nothing adds up this time."), keys=msg("Press k to keep your hand."), touch=msg("Tap Keep.")
        ),
        ("draw", watch_the_top),
        ("dump 5S 5H", watch_the_top),
        _step(
            "take 2S 3C 5H",
            msg("Take a red on top in place of a draw. One red can dump two blacks: 2 + 3 = 5."),
            keys=msg("Press t, 2, 3, enter."),
            touch=msg("Tap it, 2, 3, Take."),
        ),
    )
    closing = spaced(
        msg("No blacks left! But you also need five reds to win."),
        by_input(
            keys=msg("Press enter to try that on a new deal."),
            lines=to_type(msg("Go on")),
            touch=msg("Tap Go on to try that on a new deal."),
        ),
    )
    return Chapter("7S 5S 7H 5H 4S KC 4C QD 9S 8C  4H 3S 5D 6C 2S JH 3C AD", steps, closing)


def _winning() -> Chapter:
    hints = by_input(
        keys=msg("Three reds. If you are ever stuck, h gives a hint."),
        lines=msg("Three reds. If you are ever stuck on your turn, Hint will help."),
        touch=msg("Three reds. If you are ever stuck on your turn, Hint will help."),
    )
    steps = (
        ("draw", spaced(msg("An ace counts 1. A jack, queen or king counts 10."), _DRAW)),
        _step(
            "dump 6S 4C 7H 3D",
            msg("Two blacks can go with several reds too: 6 + 4 = 7 + 3."),
            keys=msg("Press 6, 4, 7 and 3, then enter."),
            touch=msg("Tap 6, 4, 7 and 3, then Dump."),
        ),
        *_bot_keeps(msg("Two reds and no blacks: three reds to go.")),
        ("draw", _DRAW),
        _step("keep", msg("A red!"), keys=msg("Press k to keep it."), touch=msg("Tap Keep.")),
        *_bot_keeps(hints),
        ("draw", _DRAW),
        _step("keep", msg("Four reds."), keys=msg("Press k to keep them."), touch=msg("Tap Keep.")),
        *_bot_keeps(msg("One more red will do it.")),
        (
            "draw",
            by_input(keys=msg("Press d, and hope for a red."), lines="", touch=msg("Tap Draw, and hope for a red.")),
        ),
    )
    closing = spaced(
        msg("Five reds and no blacks: you win! That is the whole game."),
        by_input(keys=msg("Press enter for the lobby."), lines=to_type(msg("Done")), touch=msg("Tap Done.")),
    )
    return Chapter("6S 2C 4C 9C 7H JS 3D 5S KH 8C  9D AS 2H 3C QD 7C 8H", steps, closing)


def lesson(bot: str) -> tuple[Chapter, ...]:
    return _dumping(bot), _winning()
