"""What every game's table says. A game's own presenter starts from `present`, and adds its cards."""

from typing import NamedTuple

from rules.game import Move
from rules.games import GAMES
from rules.messages import Listed, Message, msg, plural
from rules.seating import Joined, Left
from tui.app.game_ui import ui_of
from tui.app.presenter import bot_kind, penalty, title, verdict_lines
from tui.screens.table import company
from tui.screens.table.company import colours_at
from tui.tables.config import CLOCK, Seat
from tui.tables.evening import Tally
from tui.tables.view import Member, Permission, PlayView, Role, TableView
from tui.values import Banner, Heading, Moment, Passage, Player, Players, Shout, Speech, Spot, Values
from tui.words.phrases import (
    Mark,
    Text,
    Variant,
    accent,
    by_input,
    by_window,
    chosen,
    dim,
    facts,
    good,
    spaced,
    strong,
    to_type,
    warn,
)

_MOST_WATCHERS_REACTIONS = 2


class ShownHint(NamedTuple):
    """The move that enter will play, why, and the chances of the best few choices."""

    move: Move
    reason: Text
    chances: Text = ""


class GameWords(NamedTuple):
    """What only the game can say of an unfinished position."""

    # Whose turn it is and what they can do; and a line below that.
    turn: Text
    detail: Text = ""
    # For the heading: how far the game has got, and an aside.
    progress: tuple[Text, ...] = ()
    aside: Text = ""
    # For large letters.
    shouts: tuple[Shout, ...] = ()
    # The seat whose turn comes after this one.
    next_to_act: int | None = None


def play_of(view: TableView) -> PlayView:
    assert view.play
    return view.play


def present(view: TableView, words: GameWords, *, hint: ShownHint | None, places: Players | None = None) -> Values:
    """A game gives `places` if it has more to say of its players than `players` does."""
    return {
        "heading": _heading(view, words),
        "players": places or Players(tuple(players(view).values())),
        "banner": _banner(view, words),
        "log": company.log(view),
        "prompt": Passage(_prompt_lines(view, words, hint), kept_lines=1),
        "speech": Speech(_first_line(view, words)) if has_own_learner(view) else None,
    }


def has_own_learner(view: TableView) -> bool:
    play = play_of(view)
    return any(play.seats[seat].seat.learner for seat in play.own_seats)


def is_learners_turn(view: TableView) -> bool:
    play = play_of(view)
    return view.my_turn and play.position.to_act is not None and play.seats[play.position.to_act].seat.learner


# The players.


def seats_in_game(view: TableView) -> list[int]:
    """Whoever has left for good has no place."""
    members = play_of(view).seats
    return [seat for seat, member in enumerate(members) if not member.out or view.config.has(member.seat)]


def players(view: TableView) -> dict[int, Player]:
    """Those in the game, by seat. A game may add their cards, and its own way of giving the score."""
    play = play_of(view)
    position = play.position
    last_moves = _last_moves(view)
    colours = colours_at(view)
    by_seat = {}
    for seat in seats_in_game(view):
        member = play.seats[seat]
        by_seat[seat] = Player(
            member.seat.name,
            colour=colours[member.seat.name],
            active=seat == position.to_act or seat in play.winners,
            own=seat in play.own_seats,
            tag=_tag(member),
            figure=str(position.scores[seat]),
            score=accent(position.scores[seat]),
            last_move="" if member.out else last_moves.get(seat, ""),
            reaction=member.reaction,
        )
    return by_seat


def _tag(member: Member) -> Text:
    if member.out:
        return msg("out")
    if member.seat.stand_in:
        return msg("bot")
    return msg("away") if member.away else ""


def _last_moves(view: TableView) -> dict[int, Text]:
    """By seat, in this round."""
    ui = ui_of(view.game)
    found: dict[int, Text] = {}
    for entry in reversed(view.log):
        if isinstance(entry, (Message, Joined, Left)):
            continue
        if ui.begins_round(entry):
            break
        if not found.get(entry.seat):
            found[entry.seat] = ui.last_move(entry)
    return found


def place_of(seat: int, shown: list[int], *, otherwise: str) -> Spot:
    """Where a card flies to or from for this seat: its place if it is among those shown, or else another slot."""
    return Spot("players", shown.index(seat)) if seat in shown else Spot(otherwise)


def moment(view: TableView, latest: Moment | None) -> Moment | None:
    """The game's latest moment, unless the end of the game outshines it."""
    if not view.animated or play_of(view).paused:
        return None
    return Moment("win", key="game") if play_of(view).position.to_act is None else latest


# The heading and the banner.


def _heading(view: TableView, words: GameWords) -> Heading:
    seconds = view.clock.seconds_left if view.clock else None
    clock = "" if seconds is None else dim(msg("{seconds} s", seconds=seconds))
    level = bot_kind(view.config.bot_level) if view.config.is_solo and not view.guide else ""
    minor = by_window(full=dim(facts(words.aside, _watching(view), level)), short="")
    return Heading(
        title(ui_of(view.game).title, *words.progress),
        aside=_watchers_reactions(view) or facts(minor, clock, view.label),
    )


def _watchers_reactions(view: TableView) -> Text:
    """They have no place for them to appear by."""
    in_the_game = [play_of(view).seats[seat].seat.player_id for seat in seats_in_game(view)]
    reactions = [
        spaced(member.seat.name, member.reaction)
        for member in view.members
        if member.reaction and member.seat.player_id not in in_the_game
    ]
    return facts(*reactions[-_MOST_WATCHERS_REACTIONS:]) if reactions else ""


def _watching(view: TableView) -> Text:
    watchers = view.with_role(Role.WATCHER)
    if any(watcher.own for watcher in watchers):
        return msg("you are watching")
    return plural("{count} watching", "{count} watching", len(watchers)) if watchers else ""


def _winners(play: PlayView) -> tuple[str, ...]:
    return tuple(play.position.players[seat] for seat in play.winners)


def _banner(view: TableView, words: GameWords) -> Banner:
    play = play_of(view)
    if play.paused:
        return Banner((Shout(msg("Paused")),))
    if play.position.to_act is not None:
        return Banner(words.shouts)
    winners = _winners(play)
    if len(winners) == 1:
        return Banner((Shout(winners[0], is_name=True), Shout(msg("wins!"), "strong")), celebrating=True)
    return Banner((Shout(msg("A tie!") if winners else msg("Game over")),), celebrating=True)


# The prompt.


def fanfare(text: Text) -> Text:
    stars = by_window(full=spaced(Mark.STAR, Mark.STAR, Mark.STAR), short=Mark.STAR)
    return accent(spaced(stars, text, stars))


def _prompt_lines(view: TableView, words: GameWords, hint: ShownHint | None) -> tuple[Text, ...]:
    position = play_of(view).position
    if view.replay and view.replay.upcoming and position.to_act is not None:
        ui = ui_of(view.game)
        move, verdict = view.replay.upcoming
        upcoming = spaced(strong(msg("Next, {name}:", name=position.players[position.to_act])), ui.move_text(move))
        return (upcoming, *verdict_lines(ui, verdict)) if verdict else (upcoming, "")
    first_line = _first_line(view, words)
    if hint:
        return (first_line, *_hint_lines(view, hint))
    return (first_line, waiting_line(view) or words.detail)


def button_for(view: TableView, verb: str) -> Text:
    return ui_of(view.game).buttons.get(verb, verb.title())


def _hint_lines(view: TableView, hint: ShownHint) -> tuple[Text, ...]:
    button = button_for(view, hint.move.verb)
    how = dim(
        by_input(
            keys=msg("enter plays it"), lines=msg("An empty line plays it"), touch=msg("tap {button}", button=button)
        )
    )
    reason = good(hint.reason)
    in_one_line = facts(reason, how)
    if not hint.chances:
        return (in_one_line,)
    return (
        Variant("tight", then=in_one_line, otherwise=reason),
        Variant("tight", then="", otherwise=facts(hint.chances, how)),
    )


def _first_line(view: TableView, words: GameWords) -> Text:
    play = play_of(view)
    if view.guide:
        return accent(view.guide)
    if play.position.to_act is None:
        return fanfare(_outcome(_winners(play)))
    if exception := interruption(view):
        return exception
    if view.clock and view.clock.hurry:
        return spaced(words.turn, warn(msg("Ten seconds left!")))
    return spaced(words.turn, _who_is_next(view, words.next_to_act))


def interruption(view: TableView) -> Text:
    """What holds the game up, or has taken their place in it. It is empty while play goes on as usual."""
    play = play_of(view)
    assert play.position.to_act is not None
    if play.held_up:
        return accent(play.held_up)
    if play.stood_in_for:
        state = msg("You are sitting out.") if view.game.passes_over else msg("A bot is standing in for you.")
        how = by_input(
            keys=msg("Press enter to take your seat back."),
            lines=to_type(msg("I'm back")),
            touch=msg("Tap I'm back to take your seat back."),
        )
        return warn(spaced(state, how))
    return _absence(view, play.seats[play.position.to_act])


def _who_is_next(view: TableView, seat: int | None) -> Text:
    """It is said where people may look away for a long time, which they do not in a game of two."""
    play = play_of(view)
    if view.shared is None or seat is None or seat == play.position.to_act or play.my_turn:
        return ""
    if len(seats_in_game(view)) <= 2:
        return ""
    if view.shared.is_shared_screen:
        return dim(msg("Next: {name}", name=play.position.players[seat]))
    return chosen(msg("You are next")) if seat in play.own_seats else ""


def _outcome(winners: tuple[str, ...]) -> Message:
    if len(winners) == 1:
        return msg("{name} wins the game!", name=winners[0])
    return msg("{names} share the game!", names=Listed(winners)) if winners else msg("The game is over.")


def _absence(view: TableView, to_act: Member) -> Text:
    """Why the player to act is not playing, if they cannot."""
    name = to_act.seat.name
    if to_act.window_too_small and not view.my_turn:
        return warn(msg("{name}'s window is too small to play in.", name=name))
    if to_act.asleep:
        return accent(msg("{name}, it is your turn! Pick up your phone.", name=name))
    if not to_act.away or to_act.seat.stand_in:
        return ""
    if view.config.choice(CLOCK) == "off":
        return msg("{name} is away. The game waits for them.", name=name)
    if view.game.passes_over:
        return msg("{name} is away. They will be passed over soon.", name=name)
    return msg("{name} is away. A bot will stand in soon.", name=name)


def keeps_them_waiting(view: TableView) -> Seat | None:
    """Whom the viewer is offered to go on without."""
    play = play_of(view)
    is_slow = view.clock is not None and view.clock.slow
    if play.position.to_act is None or play.my_turn or not play.can_go_on_without_someone:
        return None
    return play.seats[play.position.to_act].seat if play.held_up or is_slow else None


def waiting_line(view: TableView) -> Text:
    """What someone who is waiting can do about it."""
    play = play_of(view)
    if play.position.to_act is None or play.my_turn:
        return ""
    if play.paused:
        how = by_input(keys=msg("Enter carries on."), lines=to_type(msg("Carry on")), touch=msg("Or tap Carry on."))
        return spaced(msg("It keeps until another day."), how) if Permission.PAUSE in view.permissions else ""
    if holder := keeps_them_waiting(view):
        keys = msg("Press w to go on without {name}.", name=holder.name)
        return dim(
            by_input(
                keys=keys,
                lines=msg("Type Skip to go on without {name}.", name=holder.name),
                touch=msg("Tap Skip to go on without {name}.", name=holder.name),
            )
        )
    if play.joins_next_game and view.shared and view.shared.is_shared_screen and view.game.hidden_hands:
        # Those at its keyboard have no phone, and so are never dealt in.
        return ""
    if play.joins_next_game:
        return good(msg("You are dealt in next game."))
    is_dealt_in = play.stood_in_for or any(not play.seats[seat].out for seat in play.own_seats)
    if Permission.GIVE_UP_SEAT in view.permissions and not is_dealt_in and not play.held_up:
        return good(msg("You are dealt in next round."))
    return ""


def penalties(tally: Tally) -> list[Text]:
    return [
        penalty(ui_of(GAMES[game]), tally.seat, score)
        for game, score in tally.scores
        if game in GAMES and GAMES[game].penalties
    ]
