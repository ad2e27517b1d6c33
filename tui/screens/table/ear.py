"""What every game's table says to someone who hears it. News comes first, and the rest is there to be asked for."""

from rules.game import Event
from rules.messages import Listed, Message, msg
from rules.seating import Joined as JoinedGame
from rules.seating import Left
from tui.app.game_ui import ui_of
from tui.app.presenter import passage
from tui.app.screen import Answers
from tui.screens.table import company
from tui.screens.table.presenter import ShownHint, button_for, interruption, play_of, waiting_line
from tui.tables.view import Member, Role, TableView
from tui.values import Heading, Log, Passage, Values
from tui.words.phrases import Joined, Text, commas, spaced, to_type
from tui.words.spoken import rank_name


def present(view: TableView, drawn: Values, *, own_turn: Text, hint: ShownHint | None) -> Values:
    """`drawn` is what the table shows to those who see it."""
    heading, prompt = drawn["heading"], drawn["prompt"]
    assert isinstance(heading, Heading) and isinstance(prompt, Passage)
    others = [member for member in view.members if not (member.own or member.seat.bot)] if view.shared else []
    reactions = (spaced(member.seat.name, member.reaction) for member in others if member.reaction)
    is_between = view.game.between_rounds(play_of(view).position) or play_of(view).position.to_act is None
    return {
        "heading": Heading(ui_of(view.game).title, aside=view.label),
        "log": _log(view),
        "company": passage(*map(_presence, others), *reactions),
        "scores": passage(_scores(view)) if is_between and not view.guide else None,
        "prompt": prompt if view.replay else passage(*_prompt(view, own_turn, hint, drawn=prompt)),
    }


def _log(view: TableView) -> Log:
    by_ear = ui_of(view.game).by_ear
    if by_ear is None:
        return company.log(view)
    play = play_of(view)
    own = [seat for seat in play.own_seats if not play.seats[seat].seat.stand_in and not view.replay]

    def told(entry: Event | Message) -> Text:
        if isinstance(entry, Message):
            return entry
        name = play.position.players[entry.seat]
        if isinstance(entry, JoinedGame | Left):
            return company.event_text(ui_of(view.game), entry, name)
        return by_ear(entry, name, entry.seat in own)

    return Log(tuple(map(told, view.log)), company.chat(view))


def _presence(member: Member) -> Text:
    name = member.seat.name
    if member.away:
        return msg("{name} is away", name=name)
    return msg("{name} is watching", name=name) if member.role == Role.WATCHER else msg("{name} is here", name=name)


def _prompt(view: TableView, own_turn: Text, hint: ShownHint | None, *, drawn: Passage) -> tuple[Text, ...]:
    play = play_of(view)
    position = play.position
    if hint:
        hinted = spaced(button_for(view, hint.move.verb), *map(rank_name, hint.move.cards))
        return hint.reason, msg("An empty line plays it: {move}", move=hinted)
    if view.guide:
        move = view.lesson_move if view.my_turn else None
        how = to_type(button_for(view, move.verb), *map(rank_name, move.cards)) if move else ""
        return own_turn if view.my_turn else "", view.guide, how
    if position.to_act is None:
        return drawn.lines[0], to_type(msg("Scoreboard"))
    if view.game.between_rounds(position):
        return (to_type(msg("Deal")) if play.own_seats else "",)
    if play.curtain:
        return drawn.lines
    if exception := interruption(view):
        return exception, waiting_line(view)
    name = position.players[position.to_act]
    if not view.my_turn:
        return "" if play.seats[position.to_act].seat.bot else msg("{name}'s turn", name=name), waiting_line(view)
    hurry = msg("Ten seconds left!") if view.clock and view.clock.hurry else ""
    return msg("{label}: {detail}", label=name, detail=own_turn) if len(play.own_seats) > 1 else own_turn, hurry


def _scores(view: TableView) -> Text:
    position = play_of(view).position
    return commas(*(spaced(name, score) for name, score in zip(position.players, position.scores, strict=False)))


def _who(view: TableView) -> Text:
    play = play_of(view)
    position = play.position
    names = Listed(tuple(member.seat.name for member in play.seats if not member.out))
    others = [_presence(member) for member in view.members if member.away or member.role == Role.WATCHER]
    turn: Text = ""
    if position.to_act is not None and not view.game.between_rounds(position):
        turn = msg("{name}'s turn", name=position.players[position.to_act])
    return Joined((names, turn, *others), separator=". ")


def answers(view: TableView) -> Answers:
    return {"score": lambda: _scores(view), "who": lambda: _who(view)}
