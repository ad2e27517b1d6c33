"""What each release stored opens whole.

`store-v2-used.db` was made by using every feature of release 3087bae. Its JSON file has what that release said of it.
`store-v3.db` is the same store in format 3, with an invitation and an erased pupil.
"""

import asyncio
import json
import shutil
from contextlib import closing

import pytest

from rules import write_record
from rules.games import GAMES
from tests.real import run
from tests.rig import DUMP, GUESS, NOW, FakeClock, at_keyboard, chair_at, guest_login, guest_session, new_directory
from tests.store.test_store import DATA, sql
from tui.daily.tries import tries_of
from tui.party.table import PartyDirectory
from tui.puzzles.games import studied_games, study_new_games
from tui.session.door import PAGE_CARD_DOOR, PAGE_DOOR, SSH_DOOR, TABLET_DOOR
from tui.session.gate import Gate, Invitation
from tui.session.household import Household
from tui.session.names import TurnedAway
from tui.store import FILE_NAME, Store
from tui.tables.config import CLOCK
from tui.tables.evening import CallCount

THEN = json.loads((DATA / "store-v2-used.json").read_text("utf-8"))
IN_FORMAT_2 = pytest.mark.parametrize("folder", ["store-v2-used.db"], indirect=True)


@pytest.fixture(params=["store-v2-used.db", "store-v3.db"])
def folder(tmp_path, request):
    shutil.copy(DATA / request.param, tmp_path / FILE_NAME)
    return tmp_path


def opened(folder):
    clock = FakeClock()
    clock.moment = THEN["now"] - NOW
    return Store(folder, clock)


@pytest.fixture
def store(folder):
    with closing(opened(folder)) as store:
        yield store
        assert store.trouble is None


def server(store, **options):
    """Only the invited get in."""
    directory = new_directory(store, **options)
    directory.venue.gate = Gate(store.clock, invitation=Invitation(store))
    directory.restore()
    return directory


def lines(folder, *words):
    return [json.loads(line) for line in run(*words, "--json", "--data", folder, check=True).stdout.splitlines()]


def whom(store, entry):
    if entry["handle"]:
        return store.people.by_id(int(entry["handle"].removeprefix("id:")))
    return at_keyboard(store).household.find(entry["name"])


def test_every_game_has_its_record_and_its_place_in_the_history(folder, store):
    assert {number: write_record(store.games.load(int(number)).record()) for number in THEN["records"]} == THEN[
        "records"
    ]
    assert lines(folder, "history") == THEN["history"]
    assert sql(folder, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_the_standings_are_the_same(store, game):
    for where, expected in THEN["standings"][game].items():
        assert [list(standing[1:]) for standing in store.standings.of(game, where == "server")] == expected


def test_the_owners_commands_say_what_they_said(folder):
    now = {person["handle"]: person for person in lines(folder, "players")}
    assert [{key: now[person["handle"]][key] for key in person} for person in THEN["players"]] == THEN["players"]
    table = [row | {"handle": None} for row in lines(folder, "progress", "--all")]
    assert [row for row in THEN["progress_all"] if row | {"handle": None} not in table] == []
    for entry in THEN["progress"]:
        assert lines(folder, "progress", entry["handle"] or entry["name"]) == [entry["report"]]


@pytest.mark.parametrize("way", THEN["ways_in"], ids=lambda way: f"{way['name']}'s {way['kind']}")
def test_every_way_in_still_works_with_no_invitation(store, way):
    kind, secret = way["kind"], way["secret"]
    directory = server(store)
    if kind == "party phone":
        directory = new_directory(store, kind=PartyDirectory)
        party = directory.tonights_party(None, GAMES[GUESS])
        directory.venue.gate = Gate(store.clock, invitation=lambda: party.code)
    holds = {
        "key": {"key": secret},
        "seat code": {"code": secret},
        "browser": {"door": PAGE_DOOR, "token": secret},
        "party phone": {"door": PAGE_DOOR, "token": secret, "ticket": way.get("ticket")},
        "card": {"door": PAGE_CARD_DOOR, "code": secret},
        "tablet link": {"door": TABLET_DOOR, "code": secret},
        "tablet token": {"door": TABLET_DOOR, "token": secret},
    }[kind]
    if way["banned"]:
        with pytest.raises(TurnedAway, match="banned"):
            guest_session(directory, way["login"], **holds)
        return
    session = guest_session(directory, way.get("login", ""), **{"key": None} | holds)
    if not whom(store, way).holds_name and kind == "key":
        assert "choose another name" in str(session.login.refusal)
    else:
        assert session.person is whom(store, way)
        assert session.door.only_sums == (kind in ("card", "tablet link", "tablet token"))


async def test_a_browser_keeps_the_password(store):
    password = THEN["password"]
    directory = server(store)
    secret = bytes.fromhex(password["secret_hex"])
    directory.venue.gate = Gate(store.clock, invitation=None, password=password["password"], secret=secret)
    login = guest_login(directory, "", None, door=PAGE_DOOR, ticket=password["ticket"])
    await login.arrive()
    assert login.admission.is_admitted


def names(seats):
    return [seat.name for seat in seats]


def tallies(tonight):
    return {tally.seat.name: [tally.games, tally.wins] for tally in tonight.tallies}


@pytest.mark.parametrize("was", THEN["tables"], ids=lambda table: table["code"])
def test_every_table_comes_back(store, was):
    directory = server(store, **({"kind": PartyDirectory} if was["kind"] == "party" else {}))
    room = directory.tables[was["code"]]
    table, moderation = room, room.moderation
    assert (names(table.config.seats), table.config.choice(CLOCK)) == (was["seats"], was["clock"])
    assert (table.match.id, len(table.match.moves)) == (was["game_id"], was["moves"])
    assert [line.text for line in room.chat.lines] == [text for _, text in was["chat"]]
    assert names(moderation.known[player_id] for player_id in moderation.muted) == was["muted"]
    assert names(moderation.removed.values()) == was["removed"]
    assert tallies(table.evening.tonight) == was["tallies"]
    assert [[call.caller.name, call.verb] for call in room.side_calls.standing] == was["side_calls"]["standing"]
    counted = {tally.seat.name: tally.calls._asdict() for tally in table.evening.tonight.tallies if tally.calls.made}
    assert counted == was["side_calls"]["counts"]
    assert moderation.locked == (was["locked"] or "Together" in was["opened"])


def test_the_games_that_nobody_opened_for_others_are_no_longer_listed(store):
    listed = {listing.code for listing in server(store).listed()}
    assert "Q6QF" in listed and not listed & {"2M6K", "B8XG", "J429"}


def test_the_keyboard_keeps_its_evening_its_seats_and_its_rules(store):
    lobby = at_keyboard(store).lobby
    assert tallies(lobby.evening()) == THEN["tonight"]
    for game, was in THEN["kept"].items():
        config = lobby.config(GAMES[game])
        assert names(config.seats) == ["Annika", "Otto"]
        assert (dict(config.settings), dict(config.options)) == (was["settings"], was["options"])


def keeper_called(store, name):
    return store.people.called(name)[0] if name else store.people.keyboard


def test_preferences_and_children_are_kept(store):
    for name, chosen in THEN["preferences"].items():
        assert keeper_called(store, name).prefs.items() >= chosen.items()
    for name, was in THEN["children"].items():
        household = Household(store, keeper_called(store, name))
        assert (names(household.pupils), household.chosen.name) == (was["names"], was["chosen"])
    first, second = store.people.called("Nuala")
    assert store.people.keepers_of(first) != store.people.keepers_of(second)


def test_each_days_deal_and_each_puzzle_is_kept(store):
    for was in THEN["daily"]:
        person = whom(store, was)
        attempt = tries_of(store, person)[was["day"]]
        assert list(map(str, store.games.load_try(person, attempt).moves)) == was["moves"]
        assert (attempt.daily.choices, attempt.daily.best_choices) == (was["choices"], was["best_choices"])
        assert (attempt.daily.given_away, list(attempt.scores or ())) == (was["given_away"], was["scores"] or [])
        assert attempt.daily.run == was["run"] or not was["scores"]
    for was in THEN["study"]:
        session = at_keyboard(store)
        kept = studied_games(store, person := whom(store, was))
        assert [(game.id, game.aided, game.mistakes) for game in kept] == [(id, *rest) for id, _, *rest in was["games"]]
        # Its old figure gives way to skill, which the coach works out from the game itself.
        session.person, session.door = person, SSH_DOOR
        asyncio.run(study_new_games(session, person))
        assert all(row.skill is not None for row in store.studies.of(person)[-len(kept) :])


def edit_old_table(folder, code, edit):
    ((text,),) = sql(folder, f"SELECT data FROM documents WHERE key = '{code}'")
    document = json.loads(text)
    edit(document)
    sql(folder, f"UPDATE documents SET data = ? WHERE key = '{code}'", json.dumps(document))


@IN_FORMAT_2
def test_a_removal_that_was_stored_with_no_place_can_be_undone(folder):
    edit_old_table(folder, "Q6QF", lambda table: table.update(had_seats=list(table.pop("places"))))
    room = server(opened(folder)).tables["Q6QF"]
    chair_at(room, "Gwendal").readmit(*room.moderation.removed)
    assert names(room.config.seats) == ["Gwendal", "Fenwick", "Isaura", "Zephyrine", "Ulrich"]


@IN_FORMAT_2
def test_a_tally_that_was_stored_with_one_baseline_counts_from_there(folder):
    tonight = {"played_at": THEN["now"], "since": [16, [1, 0, 0]], "tallies": []}
    edit_old_table(folder, "JG3X", lambda table: table.update(tonight=tonight))
    table = server(opened(folder)).tables["JG3X"]
    first = table.evening.tonight.counting(table.match).of(table.match.seats[0])
    assert first.scores == ((GUESS, table.match.state.scores[0] - 1),)


@IN_FORMAT_2
def test_a_tally_that_was_stored_with_no_calls_or_highlights_opens(folder):
    tonight = {"played_at": THEN["now"], "tallies": [[{"name": "Otto", "bot": "easy"}, 2, 1, [[GUESS, 5]], 0]]}
    edit_old_table(folder, "JG3X", lambda table: table.update(tonight=tonight))
    (tally,) = server(opened(folder)).tables["JG3X"].evening.tonight.tallies
    assert (tally.wins, tally.scores, tally.calls, tally.highlights) == (1, ((GUESS, 5),), CallCount(), ())
