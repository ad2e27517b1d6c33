"""What is said of a person's skill, game by game."""

from statistics import mean

from rules.messages import msg, plural
from tui.app.presenter import passage
from tui.games.dump_the_black.skill import among_the_bots
from tui.puzzles.games import StudiedGame
from tui.screens.scoreboard.tabs_presenter import Tabs, heading
from tui.values import Chart, Point, Series, Values
from tui.words.phrases import Text, commas, spaced, strong

_RECENT_GAMES = 5


def present(tabs: Tabs, name: str, games: list[StudiedGame], *, is_thinking: bool) -> Values:
    summary = msg("The coach is going through your games…") if is_thinking else _summary(games)
    mistakes = sum(len(game.mistakes) for game in games)
    waiting = plural(
        "{count} mistake of yours can be put right.", "{count} mistakes of yours can be put right.", mistakes
    )
    return {
        "heading": heading(tabs, name),
        "trend": _trend(games),
        "prompt": passage(summary, strong(waiting) if mistakes else ""),
    }


def _trend(games: list[StudiedGame]) -> Chart:
    points = []
    spoken: list[Text] = []
    for game in games:
        if game.skill is not None:
            points.append(Point(game.skill / 100, f"{game.skill}*" if game.aided else game.skill, muted=game.aided))
            spoken.append(msg("{points} with help", points=game.skill) if game.aided else game.skill)
    return Chart(
        "columns",
        (Series("", tuple(points)),),
        title=msg("Skill, from 0 to 100"),
        caption=msg("newest last; * had hints or undo") if points else msg("Finish a game, and it shows here."),
        description=commas(*spoken) if spoken else msg("Finish a game, and it shows here."),
    )


def _summary(games: list[StudiedGame]) -> Text:
    unaided = [game.skill for game in games if game.skill is not None and not game.aided]
    if not unaided:
        return ""
    recent = round(mean(unaided[-_RECENT_GAMES:]))
    lately = msg("Lately, without help: {figure}, {place}.", figure=strong(recent), place=among_the_bots(recent))
    earlier = unaided[:-_RECENT_GAMES]
    return spaced(lately, msg("Before that: {figure}.", figure=round(mean(earlier))) if earlier else "")
