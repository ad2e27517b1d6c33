"""The gate: every command, from every role, at every stage."""

import pickle
from contextlib import suppress

import pytest

from rules import Move
from rules.black_or_red import ODDS
from tests.real import ROOT
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    FakeClock,
    at_once,
    chair_at,
    config,
    match,
    new_directory,
    open_room,
    peopled,
    played,
)
from tui.core.refusal import Refused
from tui.tables.chair import Chair, Stale
from tui.tables.config import CLOCK, Seat
from tui.tables.lesson import Chapter, lesson_table
from tui.tables.replay import replay_table
from tui.tables.room.stored import saved_room
from tui.tables.setup import setup_table
from tui.tables.table import carry_on
from tui.tables.unrated import practice_table
from tui.tables.view import Stage
from tui.words.phrases import Mark

# The player is the one to act. The former host opened the table, and has left it for the lobby.
ROLES = {"player": "Ann", "other": "Bo", "host": "Hal", "former": "Fay", "watcher": "Wes", "removed": "Rex"}
SEATED, HERE = "player other host", "player other host watcher"


def step(chair):
    return chair.view().revision


def own(chair):
    return chair.player_id


def who(chair, name):
    room = chair.table.policy.room
    seats = room.guests if room else chair.table.config.seats
    return next((seat for seat in seats if seat.name == name), Seat(name)).player_id


def mia(chair):
    room = chair.table.policy.room
    return peopled(room.hosting.store, [Seat("Mia")])[0] if room else Seat("Mia")


def asks(chair):
    if chair.table.policy.room:
        chair.table.policy.room.moderation.asking.append(who(chair, "Wes"))


def is_ready(chair):
    getattr(chair.table.presence, "ready", set()).add(own(chair))


# Each command, and who may give it while waiting, playing, and once the game is over.
COMMANDS = {
    "play": (lambda c: c.game.play(Move("red"), step(c)), "", "player", ""),
    "play anyone's move": (lambda c: c.game.play(Move("stop"), step(c)), "", SEATED, ""),
    "hint": (lambda c: c.game.hint(step(c)), "", "player", ""),
    "lift_curtain": (lambda c: c.game.lift_curtain(step(c)), "", "player", ""),
    "lower_curtain with no hand on show": (lambda c: c.game.lower_curtain(), "", "", ""),
    "come_back": (lambda c: c.game.come_back(), "", SEATED, ""),
    "start": (lambda c: c.game.start(), "host", "", ""),
    "rematch": (lambda c: (is_ready(c), c.game.rematch()), "", "", "host"),
    "be_ready": (lambda c: c.game.be_ready(ready=True), "player other", "", SEATED),
    "whole_game": (lambda c: c.game.whole_game(), "", "", HERE),
    "choose a rule": (lambda c: c.rules.choose(c.table.config.game.setting("cap"), "3"), "host", "", "host"),
    "choose the clock": (lambda c: c.rules.choose(CLOCK, "15"), "host", "", "host"),
    "choose what is shown": (lambda c: c.rules.choose(ODDS, "on"), "host", "host", "host"),
    "change_game": (lambda c: c.rules.change_game(config(DUMP).game), "host", "", "host"),
    "arrange": (lambda c: c.seats.arrange((Seat("Eve"),)), "", "", ""),
    "sit_down": (lambda c: c.seats.sit_down(), "watcher", "watcher", "watcher"),
    "give_up": (lambda c: c.seats.give_up(), SEATED, SEATED, SEATED),
    "add_person": (lambda c: c.seats.add_person(mia(c)), SEATED, SEATED, SEATED),
    "add_bot": (lambda c: c.seats.add_bot(), "host", "host", "host"),
    "set_level": (lambda c: c.seats.set_level("bot/otto", "hard"), "host", "", "host"),
    "set_level of a person": (lambda c: c.seats.set_level(who(c, "Bo"), "hard"), "", "", ""),
    "remove": (lambda c: c.seats.remove(who(c, "Bo")), "host", "host", "host"),
    "remove a watcher": (lambda c: c.seats.remove(who(c, "Wes")), "host", "host", "host"),
    "remove the host": (lambda c: c.seats.remove(who(c, "Hal")), "", "", ""),
    "remove the opener": (lambda c: c.seats.remove(who(c, "Fay")), "", "", ""),
    "readmit": (lambda c: c.room.readmit(who(c, "Rex")), "host", "host", "host"),
    "seat_watcher": (lambda c: (asks(c), c.room.seat_watcher(who(c, "Wes"))), "host", "host", "host"),
    "seat_watcher unasked": (lambda c: c.room.seat_watcher(who(c, "Wes")), "", "", ""),
    "let_in with nobody knocking": (lambda c: c.room.let_in(who(c, "Bo")), "", "", ""),
    "mute": (lambda c: c.room.mute(who(c, "Wes"), muted=True), "host", "host", "host"),
    "lock": (lambda c: c.room.lock(locked=True), "host", "host", "host"),
    "pause": (lambda c: c.game.pause(paused=True), "", SEATED, ""),
    "stop": (lambda c: c.game.stop(c.view().game_number), "", SEATED, ""),
    "end_and_change_game": (
        lambda c: c.rules.end_and_change_game(config(DUMP).game, c.view().game_number),
        "",
        "host",
        "",
    ),
    "call_off": (lambda c: c.game.call_off(c.view().game_number), "", "host", ""),
    "call_off another game": (lambda c: c.game.call_off(c.view().game_number - 1), "", "", ""),
    "new_evening": (lambda c: c.game.new_evening(), "host", "host", "host"),
    "play a move of the table": (lambda c: c.game.play(Move.parse("leave Bo"), step(c)), "", "", ""),
    "hand_over their own seat": (lambda c: c.seats.hand_over(own(c), stand_in=True), "", SEATED, ""),
    "hand_over the player's": (lambda c: c.seats.hand_over(who(c, "Ann"), stand_in=True), "", "player host", ""),
    "count_points for themselves": (lambda c: c.seats.count_points(own(c), points=True), SEATED, SEATED, SEATED),
    "count_points for the player": (
        lambda c: c.seats.count_points(who(c, "Ann"), points=True),
        "player",
        "player",
        "player",
    ),
    "mark_learner of the player": (lambda c: c.seats.mark_learner(who(c, "Ann"), learner=True), *["player host"] * 3),
    "mark_learner of a bot": (lambda c: c.seats.mark_learner("bot/otto", learner=True), "", "", ""),
    "set_handicap in a game with none": (lambda c: c.seats.set_handicap(who(c, "Ann"), "3"), "", "", ""),
    "chat": (lambda c: c.room.chat("hello"), HERE, HERE, HERE),
    "react": (lambda c: c.room.react(Mark.CLAP), HERE, HERE, HERE),
    "call": (lambda c: c.room.call("red", step(c)), "", "other host watcher", ""),
    "call a move that is no guess": (lambda c: c.room.call("pass", step(c)), "", "", ""),
    "choose_next_preset": (lambda c: c.rules.choose_next_preset(), "host", "", "host"),
    "end_night": (lambda c: c.game.end_night(), "", "", "host"),
    "play_on before the end of the night": (lambda c: c.game.play_on(), "", "", ""),
    "undo": (lambda c: c.game.undo(), "", "", ""),
    "seek": (lambda c: c.game.seek(1), "", "", ""),
    "go_on": (lambda c: c.game.go_on(), "", "", ""),
}
STAGES = (Stage.WAITING, Stage.PLAYING, Stage.OVER)


def crowded_table(stage):
    directory = new_directory()
    table = open_room(directory, config(GUESS, ["Fay", "Hal", "Ann", "Bo", "Rex"], ["Otto"], turns="endless")).table
    seats = dict(zip(ROLES, peopled(directory.store, map(Seat, ROLES.values())), strict=True))
    chairs = {role: Chair(table, seat) for role, seat in seats.items()}
    for chair in chairs.values():
        chair.arrive()
    chairs["former"].seats.remove(who(chairs["former"], "Rex"))
    chairs["former"].leave()
    if stage != Stage.WAITING:
        game = match(GUESS, [seat.name for seat in table.config.seats], turns="endless")
        game.seats = table.config.seats
        table.resume(game)
        table.match.state = table.match.state._replace(to_act=2)
        table.announce()
    if stage == Stage.OVER:
        table.play(Move("stop"))
    return table, chairs


def everything(table):
    return saved_room(table.policy.room), table.revision, tuple(table.log), table.seats


def public_names(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_every_command_of_a_chair_is_listed_here():
    chair = crowded_table(Stage.WAITING)[1]["host"]
    groups = {"game", "rules", "seats", "room"}
    assert public_names(chair) == {
        "arrive",
        "another",
        "table",
        "player_id",
        "leave",
        "view",
        "set_window_too_small",
        "set_language",
        *groups,
    }
    commands = set().union(*map(public_names, (chair.game, chair.rules, chair.seats, chair.room)))
    assert commands == {name.split()[0] for name in COMMANDS}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_taken_from_those_who_may_give_it_and_no_others(name, stage):
    command, *allowed = COMMANDS[name]
    obeyed = []
    for role in ROLES:
        table, chairs = crowded_table(stage)
        before = everything(table)
        try:
            command(chairs[role])
            obeyed.append(role)
        except Refused:
            assert everything(table) == before
    assert obeyed == allowed[STAGES.index(stage)].split()


def test_a_handicap_is_set_by_its_player_or_the_host():
    table, chairs = crowded_table(Stage.WAITING)
    chairs["host"].rules.change_game(config(DUMP).game)
    for role, value in zip(ROLES, "234567", strict=True):
        with suppress(Refused):
            chairs[role].seats.set_handicap(own(chairs["player"]), value)
        assert (table.config.seats[2].handicap == value) == (role in ("player", "host"))


def test_a_host_who_was_standing_in_loses_the_rules_when_the_opener_returns():
    table, chairs = crowded_table(Stage.WAITING)
    chairs["host"].rules.choose(CLOCK, "15")
    chairs["former"].arrive()
    with pytest.raises(Refused, match="cannot change the rules"):
        chairs["host"].rules.choose(CLOCK, "30")
    assert table.config.choice(CLOCK) == "15"


def test_a_chair_that_a_second_connection_took_over_is_dead():
    table, chairs = crowded_table(Stage.PLAYING)
    again = chair_at(table, "Ann")
    with pytest.raises(Refused, match="left this table"):
        chairs["player"].game.play(Move("red"), table.revision)
    chairs["player"].leave()
    assert chairs["player"].view().play is None and again.view().my_turn


def test_a_move_for_an_old_step_is_not_played():
    table, chairs = crowded_table(Stage.PLAYING)
    with pytest.raises(Stale):
        chairs["player"].game.play(Move("red"), table.revision - 1)
    assert table.match.moves == []


def test_a_refusal_is_no_value_error():
    assert not issubclass(Refused, ValueError)


@pytest.mark.parametrize("name", ["Ann", "Watcher"])
def test_a_view_is_frozen_and_the_same_whatever_is_hidden(name):
    def view(seed, deck):
        game = match(moves="draw", seed=seed, deck=deck)
        game.seats = (Seat("Ann", person=1), Seat("Bo", person=2))
        table = new_directory().open_room(config(DUMP)._replace(seats=game.seats)).table
        table.resume(game)
        return chair_at(table, name).view()

    seen = view("secret", DECK)
    assert seen == view("another", "9S AH 4H AD 5D JS KH JH QD 3S 2H")
    assert b"secret" not in pickle.dumps(seen._replace(config=None, game=None))
    assert hash(seen)
    with pytest.raises(AttributeError):
        seen.revision = 0


def test_at_one_keyboard_no_hand_is_in_the_view_until_the_curtain_is_lifted():
    chair = chair_at(carry_on(match(deck=DECK), FakeClock()))
    assert chair.view().play.curtain and chair.view().play.position.hands == (None, None)
    for command in (
        lambda: chair.game.hint(step(chair)),
        lambda: chair.game.play(Move("draw"), step(chair)),
        chair.game.whole_game,
    ):
        with pytest.raises(Refused):
            command()
    chair.game.lift_curtain(step(chair))
    assert [hand is None for hand in chair.view().play.position.hands] == [False, True]
    for move in ("draw", "keep"):
        chair.game.play(Move(move), step(chair))
    assert chair.view().play.curtain and chair.view().play.position.hands == (None, None)


@pytest.mark.parametrize(
    "make",
    [
        lambda: carry_on(match(GUESS), FakeClock()),
        lambda: carry_on(played(match(GUESS)), FakeClock()),
        lambda: at_once(replay_table(played(match(GUESS)), FakeClock())),
        lambda: setup_table(config(GUESS), FakeClock(), keep=lambda config: None),
        lambda: lesson_table(
            config(GUESS).game, lambda bot: [Chapter("", (), "")] * 2, pupil=Seat("Ann"), clock=FakeClock()
        ),
        lambda: (table := practice_table(config(GUESS), FakeClock()), table.begin(), table.play(Move("red")))[0],
    ],
)
def test_no_kind_of_table_gives_a_right_that_it_cannot_honour(make):
    obeyed = 0
    for command, *_ in COMMANDS.values():
        try:
            command(chair_at(make()))
            obeyed += 1
        except Refused:
            pass
    assert obeyed


def test_no_screen_reaches_past_its_chair_to_the_table():
    packages = [ROOT / "tui" / name for name in ("app", "games", "presenters", "screens", "widgets")]
    sources = [path for package in packages for path in package.rglob("*.py")]
    assert sources and [path for path in sources if "chair.table" in path.read_text()] == []
