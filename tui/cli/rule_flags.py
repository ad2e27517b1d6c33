"""The rules that `--preset` and `--rule` ask for."""

from argparse import Namespace

from rules.game import Game
from rules.messages import Listed
from tui.core.refusal import Refused

# No more than this of a faulty flag is said back.
_LONGEST_SHOWN = 24


def _preset(game: Game, text: str | None) -> dict[str, str]:
    if text is None:
        return {}
    name = text.strip().lower()
    if not game.presets:
        raise Refused(f"{game.title} has no presets: use --rule")
    if name not in game.presets:
        known = Listed(tuple(game.presets), alternatives=True)
        raise Refused(f"--preset can be {known}, not {text[:_LONGEST_SHOWN]!r}")
    return dict(game.presets[name])


def settings_asked_for(game: Game, args: Namespace) -> dict[str, str]:
    """A rule overrides the preset."""
    settings: dict[str, str] = {}
    for rule in args.rule:
        key, equals, value = rule.partition("=")
        if not equals:
            raise Refused(f"--rule takes KEY=VALUE, not {rule[:_LONGEST_SHOWN]!r}")
        setting = game.setting(key.strip().lower())
        if setting.key in settings:
            raise Refused(f"--rule {setting.key} is given twice")
        settings[setting.key] = setting.parse(value)
    return _preset(game, args.preset) | settings
