"""The trend of a person's play, and the offer of their puzzles."""

from statistics import mean

from rules.messages import msg, plural
from tui.app.presenter import passage, title
from tui.puzzles.games import StudiedGame
from tui.puzzles.puzzles import PUZZLES_IN_A_SET
from tui.values import Chart, Heading, Point, Series, Values
from tui.words.phrases import Decimal, Text, by_input, commas, spaced, strong

_RECENT_GAMES = 5


def present(name: str, games: list[StudiedGame], *, is_thinking: bool) -> Values:
    summary = msg("The coach is going through your games…") if is_thinking else _summary(games)
    return {
        "heading": Heading(title(msg("Getting good"), name)),
        "trend": _trend(games),
        "prompt": passage(summary, strong(_offer(games))),
    }


def _trend(games: list[StudiedGame]) -> Chart:
    points = []
    spoken: list[Text] = []
    for game in games:
        lost = round(game.given_away * 100)
        points.append(Point(game.given_away, label=f"{lost}*" if game.aided else lost, muted=game.aided))
        spoken.append(msg("{points} with help", points=lost) if game.aided else lost)
    return Chart(
        "columns",
        (Series("", tuple(points)),),
        title=msg("Points of chance lost, a round"),
        caption=msg("newest last; * had hints or undo") if games else msg("Finish a game, and it shows here."),
        description=commas(*spoken),
    )


def _average(losses: list[float]) -> Decimal:
    return Decimal(100 * mean(losses), places=0)


def _summary(games: list[StudiedGame]) -> Text:
    unaided = [game.given_away for game in games if not game.aided]
    if not unaided:
        return ""
    if len(unaided) <= _RECENT_GAMES:
        return msg("Unaided, you give away {points} a round.", points=_average(unaided))
    return msg(
        "Unaided: {recent} in your last {games} games, and {earlier} before.",
        recent=_average(unaided[-_RECENT_GAMES:]),
        games=_RECENT_GAMES,
        earlier=_average(unaided[:-_RECENT_GAMES]),
    )


def _offer(games: list[StudiedGame]) -> Text:
    how = by_input(
        keys=msg("Press enter for {puzzles} puzzles.", puzzles=PUZZLES_IN_A_SET),
        touch=msg("Tap Puzzles for {puzzles} puzzles.", puzzles=PUZZLES_IN_A_SET),
    )
    mistakes = sum(len(game.mistakes) for game in games)
    if not mistakes:
        return how
    waiting = plural(
        "{count} mistake of yours can be put right.", "{count} mistakes of yours can be put right.", mistakes
    )
    return spaced(waiting, how)
