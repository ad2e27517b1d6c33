"""The marks that are drawn as emoji, each with its form for a terminal that has none."""

from msgspec import Struct

from tui.words.phrases import Mark


class Emoji(Struct, frozen=True):
    character: str
    # A picture that only repeats the words beside it has none.
    plain: str = ""


EMOJI = {
    Mark.CLAP: Emoji("👏", "\\o/"),
    Mark.LAUGH: Emoji("😂", ":-D"),
    Mark.GASP: Emoji("😱", ":-O"),
    Mark.CRY: Emoji("😭", ":'("),
    Mark.FIRE: Emoji("🔥", "wow"),
    Mark.LOVE: Emoji("💛", "<3"),
    Mark.CAT: Emoji("🐱", "=^.^="),
    Mark.FISH: Emoji("🐟", "><>"),
    Mark.FROG: Emoji("🐸", "@(-)@"),
    Mark.PIG: Emoji("🐷", "(oo)"),
    Mark.OWL: Emoji("🦉", "{o,o}"),
    Mark.SNAIL: Emoji("🐌", "_@/"),
    Mark.MOUSE: Emoji("🐭", "<:3)~"),
    Mark.RABBIT: Emoji("🐰", "(\\_/)"),
    Mark.DRAW: Emoji("🎴"),
    Mark.TAKE: Emoji("✊"),
    Mark.KEEP: Emoji("✋"),
    Mark.CHECK: Emoji("✅"),
    Mark.HINT: Emoji("💡"),
    Mark.LOOK: Emoji("👀"),
    Mark.AGAIN: Emoji("🔄"),
    Mark.GO_ON: Emoji("⏩"),
    Mark.DROP: Emoji("❌"),
}
