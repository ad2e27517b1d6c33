"""The gate: every command, from every role, at every stage."""

import pickle
from contextlib import suppress

import pytest
from msgspec import structs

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
    open_shared,
    peopled,
    played,
)
from tui.core.refusal import Refused
from tui.tables.chair import Chair, Stale
from tui.tables.config import CLOCK, Seat
from tui.tables.kinds import PracticeTable, SetupTable
from tui.tables.replay import replay_table
from tui.tables.shared.stored import saved_table
from tui.tables.table import carry_on
from tui.tables.teaching import Chapter, LessonTable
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
    room = chair.table.shared
    seats = room.guests if room else chair.table.config.seats
    return next((seat for seat in seats if seat.name == name), Seat(name)).player_id


def mia(chair):
    room = chair.table.shared
    return peopled(room.directory.store, [Seat("Mia")])[0] if room else Seat("Mia")


def asks(chair):
    if chair.table.shared:
        chair.table.moderation.asking.append(who(chair, "Wes"))


def is_ready(chair):
    getattr(chair.table, "ready", set()).add(own(chair))


# Each command, and who may give it while waiting, playing, and once the game is over.
COMMANDS = {
    "play": (lambda c: c.play(Move("red"), step(c)), "", "player", ""),
    "play anyone's move": (lambda c: c.play(Move("stop"), step(c)), "", SEATED, ""),
    "hint": (lambda c: c.hint(step(c)), "", "player", ""),
    "lift_curtain": (lambda c: c.lift_curtain(step(c)), "", "player", ""),
    "lower_curtain with no hand on show": (lambda c: c.lower_curtain(), "", "", ""),
    "come_back": (lambda c: c.come_back(), "", SEATED, ""),
    "start": (lambda c: c.start(), "host", "", ""),
    "rematch": (lambda c: (is_ready(c), c.rematch()), "", "", "host"),
    "be_ready": (lambda c: c.be_ready(ready=True), "player other", "", SEATED),
    "whole_game": (lambda c: c.whole_game(), "", "", HERE),
    "choose a rule": (lambda c: c.choose(c.table.config.game.setting("cap"), "3"), "host", "", "host"),
    "choose the clock": (lambda c: c.choose(CLOCK, "15"), "host", "", "host"),
    "choose what is shown": (lambda c: c.choose(ODDS, "on"), "host", "host", "host"),
    "change_game": (lambda c: c.change_game(config(DUMP).game), "host", "", "host"),
    "arrange": (lambda c: c.arrange((Seat("Eve"),)), "", "", ""),
    "sit_down": (lambda c: c.sit_down(), "watcher", "watcher", "watcher"),
    "give_up": (lambda c: c.give_up(), SEATED, SEATED, SEATED),
    "add_person": (lambda c: c.add_person(mia(c)), SEATED, SEATED, SEATED),
    "add_bot": (lambda c: c.add_bot(), "host", "host", "host"),
    "set_level": (lambda c: c.set_level("bot/otto", "hard"), "host", "", "host"),
    "set_level of a person": (lambda c: c.set_level(who(c, "Bo"), "hard"), "", "", ""),
    "remove": (lambda c: c.remove(who(c, "Bo")), "host", "host", "host"),
    "remove a watcher": (lambda c: c.remove(who(c, "Wes")), "host", "host", "host"),
    "remove the host": (lambda c: c.remove(who(c, "Hal")), "", "", ""),
    "remove the opener": (lambda c: c.remove(who(c, "Fay")), "", "", ""),
    "readmit": (lambda c: c.readmit(who(c, "Rex")), "host", "host", "host"),
    "seat_watcher": (lambda c: (asks(c), c.seat_watcher(who(c, "Wes"))), "host", "host", "host"),
    "seat_watcher unasked": (lambda c: c.seat_watcher(who(c, "Wes")), "", "", ""),
    "let_in with nobody knocking": (lambda c: c.let_in(who(c, "Bo")), "", "", ""),
    "hurry": (lambda c: c.hurry(), "", "", ""),
    "mute": (lambda c: c.mute(who(c, "Wes"), muted=True), "host", "host", "host"),
    "lock": (lambda c: c.lock(locked=True), "host", "host", "host"),
    "pause": (lambda c: c.pause(paused=True), "", SEATED, ""),
    "stop": (lambda c: c.stop(c.view().game_number), "", SEATED, ""),
    "end_and_change_game": (
        lambda c: c.end_and_change_game(config(DUMP).game, c.view().game_number),
        "",
        "host",
        "",
    ),
    "call_off": (lambda c: c.call_off(c.view().game_number), "", "host", ""),
    "call_off another game": (lambda c: c.call_off(c.view().game_number - 1), "", "", ""),
    "new_evening": (lambda c: c.new_evening(), "host", "host", "host"),
    "play a move of the table": (lambda c: c.play(Move.parse("leave Bo"), step(c)), "", "", ""),
    "hand_over their own seat": (lambda c: c.hand_over(own(c), stand_in=True), "", SEATED, ""),
    "hand_over the player's": (lambda c: c.hand_over(who(c, "Ann"), stand_in=True), "", "player host", ""),
    "count_points for themselves": (lambda c: c.count_points(own(c), points=True), SEATED, SEATED, SEATED),
    "count_points for the player": (
        lambda c: c.count_points(who(c, "Ann"), points=True),
        "player",
        "player",
        "player",
    ),
    "mark_learner of the player": (lambda c: c.mark_learner(who(c, "Ann"), learner=True), *["player host"] * 3),
    "mark_learner of a bot": (lambda c: c.mark_learner("bot/otto", learner=True), "", "", ""),
    "set_handicap in a game with none": (lambda c: c.set_handicap(who(c, "Ann"), "3"), "", "", ""),
    "say": (lambda c: c.say("hello"), HERE, HERE, HERE),
    "react": (lambda c: c.react(Mark.CLAP), HERE, HERE, HERE),
    "call": (lambda c: c.call("red", step(c)), "", "other host watcher", ""),
    "call a move that is no guess": (lambda c: c.call("pass", step(c)), "", "", ""),
    "choose_next_preset": (lambda c: c.choose_next_preset(), "host", "", "host"),
    "end_night": (lambda c: c.end_night(), "", "", "host"),
    "play_on before the end of the night": (lambda c: c.play_on(), "", "", ""),
    "undo": (lambda c: c.undo(), "", "", ""),
    "seek": (lambda c: c.seek(1), "", "", ""),
    "go_on": (lambda c: c.go_on(), "", "", ""),
}
STAGES = (Stage.WAITING, Stage.PLAYING, Stage.OVER)


def crowded_table(stage):
    directory = new_directory()
    table = open_shared(directory, config(GUESS, ["Fay", "Hal", "Ann", "Bo", "Rex"], ["Otto"], turns="endless"))
    seats = dict(zip(ROLES, peopled(directory.store, map(Seat, ROLES.values())), strict=True))
    chairs = {role: Chair(table, seat) for role, seat in seats.items()}
    for chair in chairs.values():
        chair.arrive()
    chairs["former"].remove(who(chairs["former"], "Rex"))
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


def commands_of(chair):
    """Every command, by its name."""
    others = ("_", "arrive", "another", "leave", "view", "set_window_too_small", "set_language")
    return {name: getattr(chair, name) for name in vars(Chair) if not name.startswith(others)}


def everything(table):
    """But for who asks for a seat and who is ready, which some rows here set up themselves."""
    return (
        structs.replace(saved_table(table.shared), asking=(), ready=()),
        table.revision,
        tuple(table.log),
        table.seats,
    )


def test_every_command_of_a_chair_is_listed_here():
    chair = crowded_table(Stage.WAITING)[1]["host"]
    assert set(commands_of(chair)) == {name.split()[0] for name in COMMANDS}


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
    chairs["host"].change_game(config(DUMP).game)
    for role, value in zip(ROLES, "234567", strict=True):
        with suppress(Refused):
            chairs[role].set_handicap(own(chairs["player"]), value)
        assert (table.config.seats[2].handicap == value) == (role in ("player", "host"))


def test_a_host_who_was_standing_in_loses_the_rules_when_the_opener_returns():
    table, chairs = crowded_table(Stage.WAITING)
    chairs["host"].choose(CLOCK, "15")
    chairs["former"].arrive()
    with pytest.raises(Refused, match="cannot change the rules"):
        chairs["host"].choose(CLOCK, "30")
    assert table.config.choice(CLOCK) == "15"


def test_a_chair_that_a_second_connection_took_over_is_dead():
    table, chairs = crowded_table(Stage.PLAYING)
    again = chair_at(table, "Ann")
    with pytest.raises(Refused, match="left this table"):
        chairs["player"].play(Move("red"), table.revision)
    chairs["player"].leave()
    assert chairs["player"].view().play is None and again.view().my_turn


def test_a_move_for_an_old_step_is_not_played():
    table, chairs = crowded_table(Stage.PLAYING)
    with pytest.raises(Stale):
        chairs["player"].play(Move("red"), table.revision - 1)
    assert table.match.moves == []


def test_a_refusal_is_no_value_error():
    assert not issubclass(Refused, ValueError)


@pytest.mark.parametrize("name", ["Ann", "Watcher"])
def test_a_view_is_frozen_and_the_same_whatever_is_hidden(name):
    def view(seed, deck):
        game = match(moves="draw", seed=seed, deck=deck)
        game.seats = (Seat("Ann", person=1), Seat("Bo", person=2))
        table = new_directory().open_shared(config(DUMP)._replace(seats=game.seats))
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
        lambda: chair.hint(step(chair)),
        lambda: chair.play(Move("draw"), step(chair)),
        chair.whole_game,
    ):
        with pytest.raises(Refused):
            command()
    chair.lift_curtain(step(chair))
    assert [hand is None for hand in chair.view().play.position.hands] == [False, True]
    for move in ("draw", "keep"):
        chair.play(Move(move), step(chair))
    assert chair.view().play.curtain and chair.view().play.position.hands == (None, None)


@pytest.mark.parametrize(
    "make",
    [
        lambda: carry_on(match(GUESS), FakeClock()),
        lambda: carry_on(played(match(GUESS)), FakeClock()),
        lambda: at_once(replay_table(played(match(GUESS)), FakeClock())),
        lambda: SetupTable(config(GUESS), FakeClock()),
        lambda: LessonTable(
            config(GUESS).game, lambda bot: [Chapter("", (), "")] * 2, pupil=Seat("Ann"), clock=FakeClock()
        ),
        lambda: (table := PracticeTable(config(GUESS), FakeClock()), table.begin(), table.play(Move("red")))[0],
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
    packages = [ROOT / "tui" / name for name in ("app", "daily", "games", "party", "puzzles", "screens", "sums")]
    sources = [path for package in packages for path in package.rglob("*.py")]
    assert sources and [path for path in sources if "chair.table" in path.read_text("utf-8")] == []
