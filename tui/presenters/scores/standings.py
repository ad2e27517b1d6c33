"""Each player's record in one game."""

from collections.abc import Sequence

from rules.game import Game
from rules.messages import msg, msg_in
from tui.presenters.common import passage, rows
from tui.presenters.game_ui import ui_of
from tui.presenters.scores.tabs import Tabs, heading
from tui.store.standings import Rival, Standing
from tui.values import Passage, Values
from tui.words.phrases import Joined, Mark, Text, accent, dim, facts, spaced

_HEADINGS = (msg("player"), msg("played"), msg_in("heading", "won"), msg("streak"), msg("best"), msg("form"))
_RESULTS = {"W": accent(Mark.WIN), "L": dim(Mark.LOSS)}
_LEVELS = {"easy": msg("(easy)"), "normal": msg("(normal)"), "hard": msg("(hard)")}


def present(tabs: Tabs, game: Game, standings: Sequence[Standing], cursor: int, *, rivals: Sequence[Rival]) -> Values:
    """`rivals` are those of the player under the cursor."""
    if standings:
        prompt = _bests_and_rivals(game, standings[cursor], rivals)
    else:
        prompt = passage(msg("No finished games of this kind yet."))
    return {
        "heading": heading(tabs, ui_of(game).title),
        "list": rows(
            len(standings), lambda index: _row(standings[index]), cursor=cursor, headings=_HEADINGS, minor=(4, 5, 3)
        ),
        "prompt": prompt,
    }


def _row(standing: Standing) -> tuple[Text, ...]:
    name = spaced(standing.name, dim(_LEVELS.get(standing.bot, "")))
    form = Joined(tuple(_RESULTS.get(result, dim(Mark.EMPTY)) for result in standing.form), separator="")
    return name, standing.played, standing.won, standing.streak, standing.best_streak, form


def _bests_and_rivals(game: Game, standing: Standing, rivals: Sequence[Rival]) -> Passage:
    bests = [best.describe(standing.bests[best.key]) for best in game.bests if best.key in standing.bests]
    scores = [
        msg("{ahead}-{behind} against {name}", ahead=rival.ahead, behind=rival.behind, name=rival.name)
        for rival in rivals
    ]
    none_yet = [msg("none yet")]
    return passage(
        spaced(accent(msg("{name}'s bests:", name=standing.name)), facts(*(bests or none_yet))),
        spaced(accent(msg("Head to head:")), facts(*(scores or none_yet))),
    )
