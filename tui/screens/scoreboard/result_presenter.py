"""The game that has just been played: the ranking, its rounds or turns, and what comes next."""

from typing import TypeVar

from rules.bots import LEVELS
from rules.messages import Listed, msg, plural
from tui.app.game_ui import Scorecard, ui_of
from tui.app.presenter import bot_kind, game_length, passage, rows
from tui.screens.forms import presenter
from tui.screens.night.presenter import Placing, podium, prizes
from tui.screens.scoreboard.tabs_presenter import Tabs, heading
from tui.screens.table import company
from tui.screens.table.company import avatar
from tui.screens.table.presenter import has_own_learner
from tui.store.games import Summary
from tui.tables.config import TableConfig
from tui.tables.evening import HandicapOffer, Tonight, handicap_offer
from tui.tables.match import Match
from tui.tables.view import Permission, TableView
from tui.values import Banner, Column, Moment, Passage, Podium, Shout, Speech, Values
from tui.words.phrases import (
    Mark,
    Share,
    Steps,
    Text,
    accent,
    by_input,
    by_window,
    commas,
    dim,
    spaced,
    strong,
    to_type,
    warn,
)

# With more players, their scores would not be read at a glance.
_MOST_SCORES_IN_A_HEADLINE = 4
_MOST_AWARDS = 2
_FEWEST_FOR_A_PODIUM = 3
_WINS_IN_A_ROW = 2
# Columns of the ranking.
_SCORE, _BAR, _TONIGHT = 2, 3, (5, 6)

Cell = TypeVar("Cell")


def present(
    tabs: Tabs,
    view: TableView,
    match: Match,
    card: Scorecard,
    *,
    cursor: int | None,
    awards: Passage | None,
    steps_apart: bool,
    next_level: str | None,
    skills: tuple[Text, ...] = (),
    name_on_offer: str = "",
) -> Values:
    """Where there is no room for the steps apart, they take the place of the ranking's bars."""
    has_bars = steps_apart or not card.has_steps
    what_next = _offer_of_a_level(next_level) if next_level else _next_game(view)
    if name_on_offer and not next_level and not offered_handicap(view):
        keys = msg("Not {name}? Press m to give your name.", name=name_on_offer)
        what_next = accent(by_input(keys=keys, touch="", lines=msg("Not {name}? Type My name.", name=name_on_offer)))
    others_skills = [by_window(full=each, short="") for each in skills[1:]]
    ranking = match.game.ranking(match.state)
    # Each is left out where it would only say again who won.
    is_first_tonight = all(tally.games <= 1 for tally in view.tonight.tallies)
    left_out = {*((_SCORE, _BAR) if _is_one_nil(match, card) else ()), *(_TONIGHT if is_first_tonight else ())}

    def kept(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(cell for column, cell in enumerate(cells) if column not in left_out)

    step_numbers = _steps(card, tuple(range(1, _step_count(card) + 1)))
    columns = (
        Column(),
        Column(is_large=True),
        Column(card.unit, align="right", is_large=True),
        Column("" if has_bars else step_numbers, gives_way=3),
        Column(card.feat, align="right", gives_way=2),
        Column(msg("won tonight"), align="right", gives_way=4),
        Column(msg("{unit} tonight", unit=card.unit), align="right", gives_way=1),
    )
    steps = rows(
        len(ranking),
        lambda index: (match.seats[ranking[index]].name, _steps_of(card, ranking[index])),
        cursor=None,
        columns=(Column(card.step), Column(step_numbers)),
        choosable=False,
    )
    return {
        "heading": heading(tabs, ui_of(match.game).title, "" if view.shared else view.label),
        "banner": _banner(match, card),
        "podium": _podium(view, match, card),
        "awards": awards,
        "list": rows(
            len(ranking),
            lambda index: kept(_row(view, match, card, ranking[index], has_bar=has_bars)),
            cursor=cursor,
            avatar_at=lambda index: avatar(view, match.seats[ranking[index]].name),
            columns=kept(columns),
            choosable=False,
        ),
        "steps": steps if card.has_steps and steps_apart else None,
        "prompt": passage(
            *company.chat(view)[-1:], *skills[:1], *others_skills, *_why_it_does_not_count(match), what_next
        ),
        "speech": Speech(msg("The game is over. Well played!")) if has_own_learner(view) else None,
        "moment": Moment("celebration") if view.animated and match.winners else None,
    }


def _is_one_nil(match: Match, card: Scorecard) -> bool:
    return bool(card.marks) and not card.has_steps and not match.game.penalties


def has_podium(match: Match) -> bool:
    has_winner = 0 < len(match.winners) < _FEWEST_FOR_A_PODIUM
    return has_winner and len(match.game.contenders(match.state)) >= _FEWEST_FOR_A_PODIUM


def _podium(view: TableView, match: Match, card: Scorecard) -> Podium | None:
    if not has_podium(match):
        return None
    state = match.state
    seats = [seat for seat in match.game.ranking(state) if seat in match.game.contenders(state)]
    placings = [
        Placing(
            _place(match, seat), match.seats[seat], msg("{label}: {detail}", label=card.unit, detail=state.scores[seat])
        )
        for seat in seats
    ]
    return podium(view, placings)


def awards_of(match: Match) -> Passage | None:
    """It goes through the whole game."""
    lines = [
        msg("{label}: {detail}", label=accent(prize.title), detail=commas(strong(prize.winner.name), prize.detail))
        for prize in prizes(Tonight().with_highlights(match).tallies)
    ]
    return passage(*lines[:_MOST_AWARDS]) if lines else None


def _place(match: Match, seat: int) -> int:
    """Equal scores share a place."""
    scores = match.state.scores
    return 1 + [scores[other] for other in match.game.ranking(match.state)].index(scores[seat])


def _banner(match: Match, card: Scorecard) -> Banner:
    winners = tuple(match.seats[seat].name for seat in match.state.winners)
    headline: Text
    if match.is_walkover:
        return Banner(
            (Shout(msg("Game over")),), accent(msg("Everyone but {name} has left, so nobody wins.", name=winners[0]))
        )
    if len(winners) == 1:
        shout = msg("{name} wins!", name=winners[0])
        if card.headline is None and _is_one_nil(match, card):
            wins = accent(spaced(Mark.STAR, msg("{name} wins", name=winners[0]), Mark.STAR))
            return Banner((Shout(winners[0], is_name=True),), wins, celebrating=True)
        headline = card.headline(winners[0]) if card.headline else _win_by_scores(match, winners[0])
    elif winners:
        shout = msg("A tie!")
        headline = msg("{names} share the win", names=Listed(winners))
    else:
        shout = msg("Game over")
        headline = msg("Stopped: totals, and no winner")
    return Banner((Shout(shout),), accent(spaced(Mark.STAR, headline, Mark.STAR)), celebrating=bool(winners))


def _why_it_does_not_count(match: Match) -> list[Text]:
    if match.had_take_backs and match.stored:
        return [dim(msg("A move was taken back, so this game stays out of the standings."))]
    return []


def _win_by_scores(match: Match, name: str) -> Text:
    if not 1 < len(match.seats) <= _MOST_SCORES_IN_A_HEADLINE:
        return msg("{name} wins", name=name)
    scores = "-".join(str(match.state.scores[seat]) for seat in match.game.ranking(match.state))
    return msg("{name} wins {scores}", name=name, scores=scores)


def _step_count(card: Scorecard) -> int:
    return max(map(len, card.marks.values()), default=0)


def _steps(card: Scorecard, marks: tuple[int | Mark, ...]) -> Steps:
    numbers = [mark for row in card.marks.values() for mark in row if isinstance(mark, int)]
    return Steps(marks, count=_step_count(card), greatest=max(numbers, default=0))


def _steps_of(card: Scorecard, seat: int) -> Text:
    return accent(_steps(card, tuple(card.marks.get(seat, ()))))


def _row(view: TableView, match: Match, card: Scorecard, seat: int, *, has_bar: bool) -> tuple[Text, ...]:
    state = match.state
    score = state.scores[seat]
    has_won = seat in match.winners
    is_placed = match.winners and seat in match.game.contenders(state)
    name = match.seats[seat].name
    share = Share(score, greatest=max(state.scores))
    bar = accent(share) if has_won else dim(share)
    tally = view.tonight.of(match.seats[seat])
    absence = msg("(sat out)") if view.shared and view.config.has(match.seats[seat]) else msg("(left)")
    return (
        dim(_place(match, seat)) if is_placed else "",
        spaced(accent(name) if has_won else name, dim(absence) if seat in match.game.absent(state) else ""),
        strong(score),
        bar if has_bar else _steps_of(card, seat),
        card.feats.get(seat, 0) if card.feat else "",
        msg("{wins} of {games}", wins=tally.wins, games=tally.games),
        dict(tally.scores).get(match.game.key, 0),
    )


def offered_handicap(view: TableView) -> HandicapOffer | None:
    return handicap_offer(view.config, view.tonight) if Permission.CHANGE_RULES in view.permissions else None


def _not_ready(view: TableView) -> tuple[str, ...]:
    """The names of the players who are here and keep the next game waiting."""
    guests = [member for member in view.members if view.config.has(member.seat) and not member.seat.bot]
    return tuple(guest.seat.name for guest in guests if not (guest.ready or guest.away or guest.seat.companion))


def _next_game(view: TableView) -> Text:
    config = view.config
    ui = ui_of(config.game)
    length = game_length(config) or msg("standard rules")
    if config.settings and config.preset:
        length = presenter.in_a_line(config)
    game = spaced(strong(msg("Next: {game},", game=ui.title)), msg("{length}.", length=length))
    not_ready = _not_ready(view)
    if not_ready and any(member.ready for member in view.members):
        return spaced(game, warn(msg("Waiting for {names}.", names=Listed(not_ready))))
    if offer := offered_handicap(view):
        return accent(_offer_text(offer, goal=ui.handicap(offer.handicap)))
    if not config.seats:
        return game
    # A rematch moves the start one seat on.
    starter = config.seats[1 % len(config.seats)]
    return spaced(game, msg("{name} sits first.", name=starter.name))


def _offer_of_a_level(level: str) -> Text:
    bot = bot_kind(level)
    how = by_input(
        keys=msg("Press n to play the {bot}.", bot=bot),
        lines=to_type(msg("Harder bot")),
        touch=msg("Tap Harder bot to play the {bot}.", bot=bot),
    )
    return accent(spaced(msg("Two wins in a row!"), how))


def _offer_text(offer: HandicapOffer, *, goal: Text) -> Text:
    losses = plural(
        "{name} has lost {count} in a row.", "{name} has lost {count} in a row.", offer.losses, name=offer.loser.name
    )
    how = by_input(
        keys=msg("Press b, and {name} needs {goal}.", name=offer.seat.name, goal=goal),
        lines=msg("Type Even up, and {name} needs {goal}.", name=offer.seat.name, goal=goal),
        touch=msg("Tap Even up, and {name} needs {goal}.", name=offer.seat.name, goal=goal),
    )
    return spaced(losses, how)


def next_level(config: TableConfig, latest_games: list[Summary]) -> str | None:
    """The level above, for someone alone who has won their last games at this one. The newest game comes first."""
    if not config.is_solo or config.bot_level == LEVELS[-1]:
        return None
    person = next(seat for seat in config.seats if not seat.bot)
    at_this_level = [
        game
        for game in latest_games
        if game.config.game is config.game
        and game.config.is_solo
        and game.config.has(person)
        and game.config.bot_level == config.bot_level
    ]
    wins = [
        game for game in at_this_level[:_WINS_IN_A_ROW] if game.winners == [person.name] and not game.had_take_backs
    ]
    if len(wins) < _WINS_IN_A_ROW:
        return None
    return LEVELS[LEVELS.index(config.bot_level) + 1]
