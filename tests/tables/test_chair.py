"""The gate: every command, from every role, at every stage."""

import pickle
from contextlib import suppress

import pytest

from rules import Move
from rules.black_or_red import ODDS
from tests.rig import DECK, DUMP, GUESS, FakeClock, chair_at, config, match, new_hall, played
from tui.core.refusal import Refused
from tui.tables.chair import Chair, Stale
from tui.tables.config import CLOCK, Seat
from tui.tables.lesson import Chapter, LessonTable
from tui.tables.replay import ReplayTable
from tui.tables.table import carry_on
from tui.tables.unrated import PracticeTable
from tui.tables.view import Stage

# The player is the one to act. The former host opened the table, and has left it for the lobby.
ROLES = {"player": "Ann", "other": "Bo", "host": "Hal", "former": "Fay", "watcher": "Wes", "removed": "Rex"}
SEATED, HERE = "player other host", "player other host watcher"


def step(chair):
    return chair.view().step


def own(chair):
    return chair._player_id


def asks(chair):
    if hasattr(chair._table, "company"):
        chair._table.company.asking.append("wes")


def is_ready(chair):
    getattr(chair._table, "ready", set()).add(own(chair))


# Each command, and who may give it while waiting, playing, and once the game is over.
COMMANDS = {
    "play": (lambda c: c.play(Move("red"), step(c)), "", "player", ""),
    "play anyone's move": (lambda c: c.play(Move("stop"), step(c)), "", SEATED, ""),
    "hint": (lambda c: c.hint(step(c)), "", "player", ""),
    "lift_curtain": (lambda c: c.lift_curtain(step(c)), "", "player", ""),
    "come_back": (Chair.come_back, "", SEATED, ""),
    "start": (Chair.start, "host", "", ""),
    "rematch": (lambda c: (is_ready(c), c.rematch()), "", "", "host"),
    "be_ready": (lambda c: c.be_ready(True), "player other", "", SEATED),
    "whole_game": (Chair.whole_game, "", "", HERE),
    "choose a rule": (lambda c: c.choose(c._table.config.game.setting("cap"), "3"), "host", "", "host"),
    "choose the clock": (lambda c: c.choose(CLOCK, "15"), "host", "", "host"),
    "choose what is shown": (lambda c: c.choose(ODDS, "on"), "host", "host", "host"),
    "change_game": (lambda c: c.change_game(config(DUMP).game), "host", "", "host"),
    "arrange_seats": (lambda c: c.arrange_seats((Seat("Eve"),)), "", "", ""),
    "sit_down": (Chair.sit_down, "watcher", "watcher", "watcher"),
    "give_up_seat": (Chair.give_up_seat, SEATED, SEATED, SEATED),
    "add_person": (lambda c: c.add_person(Seat("Mia")), SEATED, SEATED, SEATED),
    "add_bot": (Chair.add_bot, "host", "host", "host"),
    "set_level": (lambda c: c.set_level("bot/otto", "hard"), "host", "", "host"),
    "set_level of a person": (lambda c: c.set_level("bo", "hard"), "", "", ""),
    "remove": (lambda c: c.remove("bo"), "host", "host", "host"),
    "remove a watcher": (lambda c: c.remove("wes"), "host", "host", "host"),
    "remove the host": (lambda c: c.remove("hal"), "", "", ""),
    "remove the opener": (lambda c: c.remove("fay"), "", "", ""),
    "readmit": (lambda c: c.readmit("rex"), "host", "host", "host"),
    "seat_watcher": (lambda c: (asks(c), c.seat_watcher("wes")), "host", "host", "host"),
    "seat_watcher unasked": (lambda c: c.seat_watcher("wes"), "", "", ""),
    "mute": (lambda c: c.mute("wes", True), "host", "host", "host"),
    "lock": (lambda c: c.lock(True), "host", "host", "host"),
    "pause": (lambda c: c.pause(True), "", SEATED, ""),
    "call_off": (lambda c: c.call_off(c.view().deal), "", "host", ""),
    "call_off another game": (lambda c: c.call_off(c.view().deal - 1), "", "", ""),
    "new_evening": (Chair.new_evening, "host", "host", "host"),
    "play a move of the table": (lambda c: c.play(Move.parse("leave Bo"), step(c)), "", "", ""),
    "hand_over their own seat": (lambda c: c.hand_over(own(c), True), "", SEATED, ""),
    "hand_over the player's": (lambda c: c.hand_over("ann", True), "", "player host", ""),
    "count_points for themselves": (lambda c: c.count_points(own(c), True), SEATED, SEATED, SEATED),
    "count_points for the player": (lambda c: c.count_points("ann", True), "player", "player", "player"),
    "mark_learner of the player": (lambda c: c.mark_learner("ann", True), *["player host"] * 3),
    "mark_learner of a bot": (lambda c: c.mark_learner("bot/otto", True), "", "", ""),
    "set_handicap in a game with none": (lambda c: c.set_handicap("ann", "3"), "", "", ""),
    "chat": (lambda c: c.chat("hello"), HERE, HERE, HERE),
    "undo": (Chair.undo, "", "", ""),
    "wind": (lambda c: c.wind(1), "", "", ""),
    "go_on": (Chair.go_on, "", "", ""),
}
STAGES = (Stage.WAITING, Stage.PLAYING, Stage.OVER)


def crowded_table(stage):
    hall = new_hall()
    table = hall.open_table(config(GUESS, ["Fay", "Hal", "Ann", "Bo", "Rex"], ["Otto"], turns="endless"))
    chairs = {role: chair_at(table, name) for role, name in ROLES.items()}
    chairs["former"].remove("rex")
    chairs["former"].leave()
    if stage != Stage.WAITING:
        table.resume(match(GUESS, [seat.name for seat in table.config.seats], bots=["Otto"], turns="endless"))
        table.match.state = table.match.state._replace(to_act=2)
        table.announce()
    if stage == Stage.OVER:
        table.play(Move("stop"))
    return table, chairs


def everything(table):
    return table.to_json(), table.step, tuple(table.log), table.seats


def test_every_command_of_a_chair_is_listed_here():
    commands = {name for name in vars(Chair) if not name.startswith("_")} - {"arrive", "leave", "view", "set_cramped"}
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
    chairs["host"].change_game(config(DUMP).game)
    for role, value in zip(ROLES, "234567", strict=True):
        with suppress(Refused):
            chairs[role].set_handicap("ann", value)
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
        chairs["player"].play(Move("red"), table.step)
    chairs["player"].leave()
    assert chairs["player"].view().position is None and again.view().my_turn


def test_a_move_for_an_old_step_is_not_played():
    table, chairs = crowded_table(Stage.PLAYING)
    with pytest.raises(Stale):
        chairs["player"].play(Move("red"), table.step - 1)
    assert table.match.moves == []


def test_a_refusal_is_no_value_error():
    assert not issubclass(Refused, ValueError)


@pytest.mark.parametrize("name", ["Ann", "Watcher"])
def test_a_view_is_frozen_and_the_same_whatever_is_hidden(name):
    def view(seed, deck):
        table = new_hall().open_table(config(DUMP, ["Ann", "Bo"]))
        table.resume(match(moves="draw", seed=seed, deck=deck))
        return chair_at(table, name).view()

    seen = view("secret", DECK)
    assert seen == view("another", "9S AH 4H AD 5D JS KH JH QD 3S 2H")
    assert b"secret" not in pickle.dumps(seen._replace(config=None, game=None))
    assert hash(seen)
    with pytest.raises(AttributeError):
        seen.step = 0


def test_at_one_keyboard_no_hand_is_in_the_view_until_the_curtain_is_lifted():
    chair = chair_at(carry_on(match(deck=DECK), None, FakeClock()))
    assert chair.view().curtain and chair.view().position.hands == (None, None)
    for command in (lambda: chair.hint(step(chair)), lambda: chair.play(Move("draw"), step(chair)), chair.whole_game):
        with pytest.raises(Refused):
            command()
    chair.lift_curtain(step(chair))
    assert [hand is None for hand in chair.view().position.hands] == [False, True]
    for move in ("draw", "keep"):
        chair.play(Move(move), step(chair))
    assert chair.view().curtain and chair.view().position.hands == (None, None)


@pytest.mark.parametrize(
    "make",
    [
        lambda: carry_on(match(GUESS), None, FakeClock()),
        lambda: carry_on(played(match(GUESS)), None, FakeClock()),
        lambda: ReplayTable(played(match(GUESS)), FakeClock()),
        lambda: LessonTable(config(GUESS).game, [Chapter("", (), "")] * 2, Seat("Ann"), FakeClock()),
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
