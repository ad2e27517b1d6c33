"""Two people become one, with nothing lost."""

from contextlib import closing

import pytest

from rules.games import GAMES
from tests.real import hosting, new_key, run
from tests.rig import GUESS, at_once, chair_at, guest_session, new_directory, new_store, playing
from tests.serve.test_names import browser, do_sums, listed, owner
from tests.serve.test_people import games, play_a_game
from tests.tables.test_evening import gathered, play_until
from tui.app.card_table import CardTable
from tui.core.refusal import Refused
from tui.games.dump_the_black.study.games import merge_studied_games
from tui.games.dump_the_black.sums.hands import FACTS
from tui.games.dump_the_black.sums.merging import merge_progress
from tui.games.dump_the_black.sums.progress import Outcome, Progress, progress_of
from tui.serve.merging import merge_people
from tui.store import Store


def regular(directory, name, key, *, played, hands):
    for _ in range(played):
        play_a_game(guest_session(directory, name, key))
    session = guest_session(directory, name, key)
    do_sums(session, hands)
    return session


def hands_done(session):
    return progress_of(session, session.identity.seat).hands


def merge_as_the_owner(folder, source, target):
    with closing(Store(folder)) as store:
        merge_people(store, store.players.named(source), into=store.players.named(target))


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

    owner(tmp_path, "players", "merge", "Annie", "Ann")

    assert hands_done(ann) == 7
    directory.clock.advance(1)
    assert "merged" in directory.dismissed[-1][1]
    assert [(each["name"], each["games"], each["keys"]) for each in listed(tmp_path)] == [
        ("Ann", 3, ["laptop", "phone"])
    ]
    back = guest_session(directory, "Annie", "phone")
    assert (back.identity.seat.name, games(back), hands_done(back)) == ("Ann", 3, 7)
    assert (back.preferences.get("theme"), back.preferences.get("bell")) == ("light", "off")
    assert totals(directory.store) == before
    assert "one person" in run("players", "merge", "Ann", "ann", "--data", tmp_path).stderr


def test_what_is_done_just_before_the_server_notices_is_not_lost(tmp_path):
    directory = new_directory(new_store(tmp_path))
    ann = regular(directory, "Ann", "laptop", played=0, hands=3)
    annie = regular(directory, "Annie", "phone", played=0, hands=4)
    merge_as_the_owner(tmp_path, "Annie", "Ann")
    do_sums(annie, hands_done(annie) + 1)
    directory.clock.advance(1)
    assert hands_done(ann) == 8


@pytest.mark.parametrize("restart", [False, True])
def test_a_seat_in_an_unfinished_game_follows(tmp_path, restart):
    directory = new_directory(new_store(tmp_path))
    guest_session(directory, "Ann", "laptop").end()
    annie = guest_session(directory, "Annie", "phone")
    annie.lobby.play(annie.lobby.config(GAMES[GUESS]))
    annie.end()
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
    code, _ = guest_session(directory, "Ann").identity.link_code()
    bo = guest_session(directory, "Bo").identity
    with pytest.raises(Refused, match="unfinished game at table T000"):
        bo.merge_by_code(code)
    assert bo.seat.name == "Bo" and directory.store.merges.every() == {}

    play_until(table)
    sips = sum(table.match.state.scores[:2])
    bo.merge_by_code(code)
    assert [seat.name for seat in table.config.seats] == ["Ann", "Cy"]
    tallies = {tally.seat.name: tally for tally in table.evening.tonight.tallies}
    assert (sorted(tallies), tallies["Ann"].scores) == (["Ann", "Cy"], ((GUESS, sips),))
    assert {rival.name for rival in directory.store.standings.rivals(bo.player.id, GUESS)} <= {"Cy"}
    chair_at(table, "Ann").view()
    table.rematch()
    assert sorted(table.match.state.players) == ["Ann", "Cy"]


def test_a_merge_lifts_no_removal_and_letting_back_in_gives_the_seat_to_the_merged_person():
    directory, table, ann, *_ = gathered(GUESS, ["Ann", "Bo", "Cy"])
    dee = guest_session(directory, "Dee").identity
    code, _ = dee.link_code()
    play_until(table)
    removed = guest_session(directory, "Bo").identity
    ann.seats.remove(removed.seat.player_id)
    removed.merge_by_code(code)
    assert list(table.policy.room.moderation.removed) == [dee.seat.player_id]
    ann.room.readmit(dee.seat.player_id)
    assert sorted(seat.name for seat in table.config.seats) == ["Ann", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("keys", "name", "played", "people"), [("y", "Ann", 2, 1), ("ny", "Ann", 1, 2), ("nn", "Dee", 1, 2)]
)
async def test_typing_a_code_with_a_record_of_ones_own_offers_a_merge(keys, name, played, people):
    directory = new_directory()
    code, _ = regular(directory, "Ann", "laptop", played=1, hands=0).identity.link_code()
    dee = browser(directory, "Dee")
    play_a_game(dee)
    dee = browser(directory, code=dee.identity.seat_code)
    async with playing(CardTable(dee)) as hands:
        await hands.press("m", "c")
        await hands.type(code)
        assert "Merge your games and progress as Dee into those of Ann?" in hands.text
        await hands.press(*keys)
        assert (dee.identity.seat.name, games(dee), len(directory.store.players.names())) == (name, played, people)
    assert browser(directory, code=dee.identity.seat_code).identity.seat.name == name


def test_a_link_code_never_takes_a_key_from_its_record():
    directory = new_directory()
    code, _ = guest_session(directory, "Ann", "laptop").identity.link_code()
    play_a_game(guest_session(directory, "Bo", "phone"))
    bo = guest_session(directory, "Bo", "phone", code).identity
    assert bo.seat.name == "Bo" and "To merge" in str(bo.take_greeting())
    bo.use_code(at_once(bo.check_code(code)).code)
    assert (bo.seat.name, guest_session(directory, "Bo", "phone").identity.seat.name) == ("Ann", "Bo")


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


def test_sums_and_study_notes_are_added_up():
    one = Progress(level=3)
    other = Progress(level=2, pinned=True)
    one.note(list(FACTS[:2]), Outcome.HELPED, "2027-01-01")
    other.note(list(FACTS[1:3]), Outcome.RIGHT, "2027-01-02")
    one.count_hand("2027-01-01", right=False)
    other.count_hand("2027-01-01", right=True)
    other.count_hand("2027-01-02", right=True)
    merged = Progress.from_json(merge_progress(one.to_json(), other.to_json()))
    assert (merged.hands, merged.level, merged.days) == (3, 2, {"2027-01-01": (2, 1), "2027-01-02": (1, 1)})
    counts = [(known.tries, known.right, known.helped) for known in map(merged.of, FACTS[:3])]
    assert counts == [(1, 0, 1), (2, 1, 1), (1, 1, 0)]
    assert Progress.from_json(merge_progress("garbled", other.to_json())).hands == 2
    studied = merge_studied_games([[2, 0.1, False, [4]]], [[1, 0.2, True, []]])
    assert [(game.id, game.mistakes) for game in studied] == [(1, []), (2, [4])]
