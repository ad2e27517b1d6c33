"""Two people become one, with nothing lost."""

import json
from contextlib import closing

import pytest

from rules.games import GAMES
from tests.real import hosting, new_key, run
from tests.rig import GUESS, app_of, at_once, chair_at, choose_child, guest_session, new_directory, new_store, playing
from tests.session.test_names import browser, do_sums, listed, owner
from tests.session.test_people import games, play_a_game
from tests.tables.test_evening import gathered, play_until
from tui.core.refusal import Refused
from tui.store import Store
from tui.store.progress import StudyRow, SumsRow
from tui.sums.hands import FACTS
from tui.sums.progress import names_of, progress_of


def regular(directory, name, key, *, played, hands):
    for _ in range(played):
        play_a_game(guest_session(directory, name, key))
    session = guest_session(directory, name, key)
    do_sums(session, hands)
    return session


def hands_done(session):
    return progress_of(session.store, session.player).hands


def merge_as_the_owner(folder, source, target):
    with closing(Store(folder)) as store:
        store.merge(store.people.holder_of(source), into=store.people.holder_of(target))


def merge_by_code(login, code):
    login.use_claim(at_once(login.check_code(code)), merge=True)


def totals(store):
    standings = [each for each in store.standings.of(GUESS, True) if not each.bot]
    rivals = [rival for each in standings for rival in store.standings.rivals(each.player_id, GUESS)]
    return (
        sum(each.played for each in standings),
        sum(each.won for each in standings),
        sum(rival.ahead for rival in rivals),
        sum(rival.behind for rival in rivals),
    )


def test_everything_follows_a_merge_by_the_owner(tmp_path):
    directory = new_directory(new_store(tmp_path))
    ann = regular(directory, "Ann", "laptop", played=2, hands=3)
    annie = regular(directory, "Annie", "phone", played=1, hands=4)
    ann.preferences.remember("theme", "light")
    annie.preferences.remember("theme", "contrast")
    annie.preferences.remember("bell", "off")
    assert hands_done(ann) == 3
    before = totals(directory.store)

    directory.venue.keep_following_store()

    owner(tmp_path, "players", "merge", "Annie", "Ann")

    assert hands_done(ann) == 7
    directory.clock.advance(1)
    assert "merged" in directory.dismissed[-1][1]
    assert [(each["name"], each["games"], each["keys"]) for each in listed(tmp_path)] == [
        ("Ann", 3, ["laptop", "phone"])
    ]
    back = guest_session(directory, "Annie", "phone")
    assert (back.seat.name, games(back), hands_done(back)) == ("Ann", 3, 7)
    assert (back.preferences.get("theme"), back.preferences.get("bell")) == ("light", "off")
    assert totals(directory.store) == before
    assert "one person" in run("players", "merge", "Ann", "ann", "--data", tmp_path).stderr


def test_what_is_done_just_before_the_server_notices_is_not_lost(tmp_path):
    directory = new_directory(new_store(tmp_path))
    ann = regular(directory, "Ann", "laptop", played=0, hands=3)
    annie = regular(directory, "Annie", "phone", played=0, hands=4)
    merge_as_the_owner(tmp_path, "Annie", "Ann")
    do_sums(annie, 1)
    directory.clock.advance(1)
    assert hands_done(ann) == 8


@pytest.mark.parametrize("restart", [False, True])
def test_a_seat_in_an_unfinished_game_follows(tmp_path, restart):
    directory = new_directory(new_store(tmp_path))
    guest_session(directory, "Ann", "laptop").login.end()
    annie = guest_session(directory, "Annie", "phone")
    annie.lobby.play(annie.lobby.config(GAMES[GUESS]))
    annie.login.end()
    merge_as_the_owner(tmp_path, "Annie", "Ann")
    if restart:
        directory.store.close()
        directory = new_directory(new_store(tmp_path))
    ann = guest_session(directory, "Ann", "laptop")
    chair = ann.lobby.first_chair()
    chair.arrive()
    assert chair.view().play.own_seats == (0,) and chair.table.match.state.players == ("Ann", "Otto")
    play_until(chair.table)
    assert [(each["name"], each["games"]) for each in listed(tmp_path)] == [("Ann", 1)]


def test_two_in_one_game_are_merged_only_once_it_is_over():
    directory, table, *_ = gathered(GUESS, ["Ann", "Bo", "Cy"])
    code, _ = guest_session(directory, "Ann").login.link_code()
    bo = guest_session(directory, "Bo").login
    with pytest.raises(Refused, match="unfinished game at table T000"):
        merge_by_code(bo, code)
    assert bo.session.seat.name == "Bo" and len(directory.store.people.everyone()) == 3

    play_until(table)
    sips = sum(table.match.state.scores[:2])
    merge_by_code(bo, code)
    assert [seat.name for seat in table.config.seats] == ["Ann", "Cy"]
    tallies = {tally.seat.name: tally for tally in table.evening.tonight.tallies}
    assert (sorted(tallies), tallies["Ann"].scores) == (["Ann", "Cy"], ((GUESS, sips),))
    assert {rival.name for rival in directory.store.standings.rivals(bo.session.player.id, GUESS)} <= {"Cy"}
    chair_at(table, "Ann").view()
    table.rematch()
    assert sorted(table.match.state.players) == ["Ann", "Cy"]


def test_a_merge_lifts_no_removal_and_letting_back_in_gives_the_seat_to_the_merged_person():
    directory, table, ann, *_ = gathered(GUESS, ["Ann", "Bo", "Cy"])
    dee = guest_session(directory, "Dee").login
    dees_id = dee.session.seat.player_id
    code, _ = dee.link_code()
    play_until(table)
    removed = guest_session(directory, "Bo").login
    ann.remove(removed.session.seat.player_id)
    merge_by_code(removed, code)
    assert list(table.moderation.removed) == [dees_id]
    ann.readmit(dees_id)
    assert sorted(seat.name for seat in table.config.seats) == ["Ann", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("keys", "name", "played", "people"), [("y", "Ann", 2, 1), ("ny", "Ann", 1, 2), ("nn", "Dee", 1, 2)]
)
async def test_typing_a_code_with_a_record_of_ones_own_offers_a_merge(keys, name, played, people):
    directory = new_directory()
    code, _ = regular(directory, "Ann", "laptop", played=1, hands=0).login.link_code()
    dee = browser(directory, code=play_a_game(browser(directory, "Dee")))
    async with playing(app_of(dee)) as hands:
        await hands.press("m", "c")
        await hands.type(code)
        assert "Merge your games and progress as Dee into those of Ann?" in hands.text
        await hands.press(*keys)
        dee = hands.app.session
        assert (dee.seat.name, games(dee), len(directory.store.people.everyone())) == (name, played, people)
        code = dee.login.seat_code
    assert browser(directory, code=code).seat.name == name


def test_a_link_code_never_takes_a_key_from_its_record():
    directory = new_directory()
    code, _ = guest_session(directory, "Ann", "laptop").login.link_code()
    play_a_game(guest_session(directory, "Bo", "phone"))
    bo = guest_session(directory, "Bo", "phone", code).login
    assert bo.session.seat.name == "Bo" and "To merge" in str(bo.take_greeting())
    bo.use_claim(at_once(bo.check_code(code)))
    assert (bo.session.seat.name, guest_session(directory, "Bo", "phone").seat.name) == ("Ann", "Bo")


async def test_a_merge_reaches_a_running_server(tmp_path):
    key = new_key()
    with hosting(tmp_path) as host:
        await (await host.guest("Ann", new_key())).wait("With friends")
        annie = await host.guest("Annie", key, GUESS)
        await annie.wait("Annie, black or red")
        owner(tmp_path, "players", "merge", "Annie", "Ann")
        await annie.ended()
        assert b"merged" in annie.received
        await (await host.guest("Annie", key)).wait("Ann, black or red")
        assert "bug" not in host.log


def test_sums_and_studies_are_added_up():
    directory = new_directory()
    store = directory.store
    one, other = (guest_session(directory, name).player for name in ("Ann", "Annie"))
    store.sums.add(one, SumsRow("2027-01-01", "helped", names_of(FACTS[:2]), ends_hand=True, level=3))
    store.sums.add(other, SumsRow("2027-01-01", "right", ends_hand=True))
    store.sums.add(other, SumsRow("2027-01-02", "right", names_of(FACTS[1:3]), ends_hand=True, level=2, pinned=True))
    studies = [StudyRow(2, 80, False, "4"), StudyRow(1, 60, True, "")]
    for person, row in zip((one, other), studies, strict=True):
        store.studies.add(person, row)
    store.merge(other, into=one)
    merged = progress_of(store, one)
    assert (merged.hands, merged.level, merged.days) == (3, 2, {"2027-01-01": (2, 1), "2027-01-02": (1, 1)})
    counts = [(known.tries, known.right, known.helped) for known in map(merged.of, FACTS[:3])]
    assert counts == [(1, 0, 1), (2, 1, 1), (1, 1, 0)]
    assert store.studies.of(one) == studies


async def test_of_two_children_with_one_name_the_one_who_is_chosen_gets_the_answers(tmp_path):
    directory = new_directory(new_store(tmp_path))
    first, second = [choose_child(guest_session(directory, name, name), "Mia") for name in ("Ann", "Annie")]
    merge_as_the_owner(tmp_path, "Annie", "Ann")
    async with playing(app_of(guest_session(directory, "Ann", "Ann"))) as hands:
        await hands.press("a", "n", "down", "enter", "h", "enter")
    assert [progress_of(directory.store, mia).hands for mia in (first, second)] == [0, 1]


async def test_someone_who_is_in_sums_when_another_is_merged_into_them_has_each_hand_counted_once(tmp_path):
    directory = new_directory(new_store(tmp_path))
    regular(directory, "Annie", "phone", played=0, hands=2)
    async with playing(app_of(regular(directory, "Ann", "laptop", played=0, hands=0))) as hands:
        ann = hands.app.session
        ann.choose_child(ann.player)
        await hands.press("a", *["h", "enter"] * 6)
        merge_as_the_owner(tmp_path, "Annie", "Ann")
        await hands.press("h", "enter")
    assert json.loads(owner(tmp_path, "progress", "Ann", "--json"))["hands"] == 9
