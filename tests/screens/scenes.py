"""Every screen and notable state: an app, and the keys that lead there."""

from itertools import cycle, islice
from random import Random

from rules import Move, advise
from rules.cards import DECK as ALL_CARDS
from rules.games import GAMES
from tests.rig import (
    AWKWARD_NAMES,
    DECK,
    DUMP,
    GUESS,
    NAMES,
    add_person,
    app_of,
    at_once,
    chair_at,
    choose_child,
    config,
    guest_app,
    guest_session,
    guests_config,
    keep,
    make_app,
    match,
    new_directory,
    new_store,
    peopled,
    played,
    remember,
)
from tui.daily.table import todays_chair
from tui.party.shared_screen import SharedScreen
from tui.party.table import PartyDirectory
from tui.people.person import Credential
from tui.serve.web.site import Site
from tui.session.gate import Gate
from tui.store.progress import SumsRow
from tui.sums.hands import facts_up_to
from tui.sums.progress import names_of
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.tables.directions import Directions
from tui.tables.evening import Tonight
from tui.tables.kinds import PracticeTable
from tui.tables.view import Permission
from tui.tablet import TabletHost
from tui.words.phrases import Mark

DAY = 24 * 3600


def with_history():
    store = new_store()
    for seed, (game, players) in zip(range(14), cycle([(DUMP, ["Ann", "Mia", "Otto"]), (GUESS, NAMES[:4])])):
        keep(store, played(match(game, players, bots=["Otto"], seed=seed)))
    keep(store, played(match(GUESS, NAMES[:3], turns="endless"), 30))
    keep(store, played(match(DUMP, ["Ann", "Mia"], rounds=8), 300))
    return store


def big_hand(size):
    """Two players who only keep, and Ann holds `size` cards."""
    decks = [str(card) for card in ALL_CARDS[::-1]]
    moves = "draw;keep;" * (2 * (size - 6)) + "draw"
    return match(DUMP, ["Ann", "Otto"], moves, ["Otto"], decks=2, seed="big", deck=" ".join(decks[:2]))


def mid_round(**flags):
    game = match(DUMP, ["Ann", "Mia", "Otto"], bots=["Mia", "Otto"], rounds=8, seed="6")
    return make_app(played(game, 331), **flags)


def guessing(moves="black;red;black;pass;red", players=NAMES[:4], **flags):
    return make_app(match(GUESS, players, moves, deck="9C QH 2S 7D 8S"), **flags)


async def practice(session):
    table = PracticeTable(config(DUMP, ["Mia"], ["Otto"]), session.clock)
    table.resume(match(DUMP, ["Mia", "Otto"], "draw", ["Otto"], deck=DECK))
    table.pace = "instant"
    return Chair(table, Seat("Mia"))


def directory_of_tables():
    directory = new_directory(codes=["KQ7P", "M3XD"])
    for game, names in ((GUESS, ["Bo", "Cy"]), (DUMP, NAMES[3:6])):
        table = directory.open_shared(guests_config(directory, game, names))
        first, *_ = [chair_at(table, name) for name in names]
    table.begin("7")
    first.say("good luck, all!")
    return directory


def at_table(user, code, watch=False):
    session = guest_session(directory_of_tables(), user)
    return app_of(session, opening=lambda session: session.lobby.open_entry(code, watch=watch))


def busy_table():
    """Dee hosts, in mid-game: Fay is away, Ann came late, Gil asks for a seat, and Kai was removed."""
    app = at_table("Dee", "M3XD")
    directory = app.session.venue.directory
    table, host = directory.tables["M3XD"], chair_at(directory.tables["M3XD"], "Dee")
    chairs = {
        name: at_once(guest_session(directory, name).lobby.open_entry("M3XD", watch=name != "Ann"))
        for name in ("Ann", "Gil", "Kai")
    }
    for chair in chairs.values():
        chair.arrive()
    table.depart(table.config.seats[2].player_id)
    host.remove(chairs["Kai"].player_id)
    host.lock(locked=True)
    chairs["Gil"].sit_down()
    for number in range(30):
        directory.clock.advance(2 * (number % 2) + 1)
        chairs["Gil" if number % 2 else "Ann"].say(f"line {number + 1} of the chat")
    return app


def a_week_long_game():
    """Cy has been away for three hours, while Ann and Bo took their turns."""
    directory = new_directory(codes=["KQ7P"])
    table = directory.open_shared(guests_config(directory, DUMP, NAMES[:3]))
    ann, bo, cy = (chair_at(table, name) for name in NAMES[:3])
    table.begin("7")
    cy.leave()
    for verb in ("draw", "keep") * 2:
        table.play(Move(verb))
    ann.say("good luck, all!")
    bo.say("hello")
    for chair in (ann, bo):
        chair.leave()
    directory.clock.advance(3 * 3600 + 60)
    return guest_app(directory, "Cy")


def evening():
    """Two games have been played tonight, and Cy has gone home."""
    app = make_app()
    for game in (config(GUESS, NAMES[:3]), config(DUMP, NAMES[:2])):
        chair = app.session.lobby.play(game._replace(seats=peopled(app.session.store, game.seats)), "7")
        while not chair.table.match.finished:
            state = chair.table.match.state
            chair.table.play(advise(state.view(state.to_act), "normal", Random(1)).move)
    return app


def keyless_guest():
    directory = new_directory(codes=["KQ7P"])
    app = guest_app(directory, "Ann", key=None)
    app.session.login.seat_code = "J8Q3-6B2B"
    seats = (app.session.seat, guest_session(directory, "Bo").seat)
    directory.open_shared(config(DUMP, [])._replace(seats=seats)).begin("7")
    return app


def name_taken():
    directory = new_directory()
    guest_session(directory, "ann", "another key")
    return guest_app(directory, "ann")


def at_the_gate():
    directory = new_directory()
    directory.venue.gate = Gate(directory.clock, invitation=lambda: "B7KQ2MXD9P")
    return guest_app(directory, "Eve")


def knocking():
    """Kai was added on Bo's phone, and has now come with his own."""
    screen = party()
    directory = screen.session.venue.directory
    add_person(chair_at(directory.party, "Bo"), "Kai")
    at_once(guest_session(directory, "Kai").lobby.join("KQ7P")).arrive()
    return screen


def doing_sums(level):
    """Mia has done some on three days, and is weak on two facts."""
    app = make_app()
    mia = choose_child(app.session, "Mia")
    for day, fact in zip(cycle(("2027-01-12", "2027-01-14", "2027-01-15")), facts_up_to(3)[:19] * 2):
        outcome = "missed" if fact in ((3, 4), (2, 6)) else "right"
        app.session.store.sums.add(mia, SumsRow(day, outcome, names_of([fact]), True, level, pinned=True))
    return app


def with_a_child():
    game = match(DUMP, ["Mia", "Ann"], "draw", deck=DECK, reds="4, 6")
    app = make_app(game)
    remember(app.session, "Mia", learner=True)
    return app


def with_children():
    app = make_app()
    for name in ("Leo", "Zoë", "山田", "Mia"):
        choose_child(app.session, name)
    return app


def learner_with(cards):
    app = make_app(big_hand(cards))
    remember(app.session, "Ann", learner=True)
    return app


def tablet_host():
    session = make_app().session
    mia = choose_child(session, "Mia")
    session.store.people.change_credentials(mia, add=[Credential("tablet", "J8Q3-6B2B")])
    return app_of(session, home=TabletHost(mia, Site("http://192.168.1.23:8080")))


def with_mistakes():
    store = new_store()
    for seed in range(8):
        game = played(
            match(DUMP, ["Ann", "Otto"], bots=["Otto"], seed=seed + 1), level="easy" if seed < 5 else "normal"
        )
        game.aids = {"hints": seed % 4 == 3}
        keep(store, game)
    return make_app(store=store)


def party(names=NAMES[:4], game=GUESS, begun=False):
    """The shared screen. The first guest's phone is asleep."""
    directory = new_directory(codes=["KQ7P"], kind=PartyDirectory)
    directory.directions = lambda code: Directions(url=f"http://192.168.1.23:8080/t/{code}")
    party = directory.tonights_party(None, GAMES[game])
    table = party
    for name in names:
        chair = at_once(guest_session(directory, name).lobby.join("KQ7P"))
        if name != names[0]:
            chair.arrive()
    if begun:
        table.begin("3")
        while not table.match.moves or table.match.state.to_act:
            table.play(advise(table.match.state.view(table.match.state.to_act), "normal", Random(1)).move)
    return app_of(directory.venue.shared_screen({"pace": "instant"}), home=SharedScreen())


def a_party_of(count, game=GUESS, *, games=0, cards=5):
    """All phones are awake. After some whole games, another is `cards` moves old, and most guests have called."""
    screen = party(NAMES[:count], game)
    table = screen.session.venue.directory.party
    chairs = [chair_at(table, name) for name in NAMES[:count]]
    random = Random(5)

    def call():
        for chair in chairs:
            if Permission.CALL in chair.view().permissions and random.random() < 0.8:
                chair.call(random.choice(["black", "red"]), table.revision)

    def play(moves):
        while moves and (seat := table.match.state.to_act) is not None:
            call()
            table.play(advise(table.match.state.view(seat), "easy", random).move)
            moves -= 1

    if game == GUESS:
        table.config = table.config.with_preset("quick")
    for number in range(games):
        table.begin(str(number))
        play(9999)
    if cards:
        table.begin("3")
        play(cards)
    return screen, table, chairs


def calling(count=8, game=GUESS):
    screen, table, chairs = a_party_of(count, game)
    for chair, verb in zip(chairs[3:6], ["red", "black", "red"], strict=False):
        if game == GUESS:
            chair.call(verb, table.revision)
    chairs[0].react(Mark.LAUGH)
    chairs[-1].react(Mark.GASP)
    return screen


def in_suspense():
    screen = calling()
    table = screen.session.venue.directory.party
    table.pace = "normal"
    table.submit(Move("red"))
    return screen


def night_over(count=8):
    screen, table, _ = a_party_of(count, games=3, cards=0)
    table.evening.end()
    return screen


def on_the_phone_of(name, screen):
    return guest_app(screen.session.venue.directory, name, table="KQ7P")


def finished(game, players, level="normal", **settings):
    return at_its_last_move(played(match(game, players, **settings), level=level), with_history())


def at_its_last_move(whole, store):
    """Its last move is played at the table, so that the evening counts it."""
    last = whole.moves[-1]
    whole.take_back(len(whole.moves) - 1)
    keep(store, whole)

    async def opening(session):
        chair = await session.lobby.open_entry(str(whole.id))
        chair.table.evening.tonight = Tonight(played_at=store.clock.timestamp())
        chair.table.play(last)
        return chair

    return make_app(store=store, opening=opening)


def round_won():
    game = match(DUMP, ["Ann", "Otto"], bots=["Otto"], rounds=3)
    while not game.state.round.result:
        played(game, 1)
    return make_app(game)


def finish_todays_deal(session, level="hard", day=""):
    chair = todays_chair(session, day)
    chair.arrive()
    table = chair.table
    while not table.match.finished:
        state = table.match.state
        if state.to_act == 0 or state.round.result:
            move = advise(state.view(state.to_act), level, Random(1)).move
            chair.play(move, table.revision)
        else:
            table.play_bot()
    chair.leave()
    return table.match


def after_todays_deal():
    """Ann has played on three days in a row, and two other guests have played today."""
    directory = new_directory()
    for _ in range(2):
        finish_todays_deal(guest_session(directory, "Ann"))
        directory.clock.advance(DAY)
    for name, level in (("Bo", "easy"), ("Cy", "hard"), ("Ann", "normal")):
        finish_todays_deal(guest_session(directory, name), level)
    return guest_app(directory, "Ann")


def wins_against_otto(count):
    games = (played(match(DUMP, ["Ann", "Otto"], bots=["Otto"], seed=seed)) for seed in range(1, 99))
    return list(islice((game for game in games if game.state.winners == (0,) and game.moves), count))


def won_twice():
    first, second = wins_against_otto(2)
    store = new_store()
    keep(store, first)
    return at_its_last_move(second, store)


SCENES = {
    "lobby": (make_app, ""),
    "lobby_carry_on": (lambda: make_app(store=with_history()), ""),
    "lobby_two_people": (make_app, "s a M i a enter enter down b"),
    "with_friends": (make_app, "down enter down"),
    "with_friends_on_phones": (make_app, "down enter down enter"),
    "with_a_child": (lambda: doing_sums(1), "down down enter"),
    "learn": (make_app, "down down down enter"),
    "daily": (make_app, "d d"),
    "earlier_deals": (after_todays_deal, "d e"),
    "daily_result": (after_todays_deal, "d"),
    "scoreboard_next_level": (won_twice, "enter"),
    "seats": (make_app, "right s a M i a enter p b right"),
    "rules": (make_app, "right o down"),
    "settings": (make_app, "t"),
    "help": (mid_round, "?"),
    "help_black_or_red": (guessing, "?"),
    "dump_the_black": (mid_round, "h"),
    "dump_live_sum": (lambda: make_app(match(moves="draw", bots=["Bo"], deck=DECK)), "9 4 2"),
    "dump_eight_players": (lambda: make_app(played(match(DUMP, NAMES[:8], bots=NAMES[1:], rounds=8), 47)), ""),
    "dump_awkward_names": (lambda: make_app(played(match(DUMP, AWKWARD_NAMES, rounds=12), 30)), "enter"),
    "dump_twenty_cards": (lambda: make_app(big_hand(20)), "7"),
    "dump_forty_cards": (lambda: make_app(big_hand(40)), "7 left left"),
    "dump_curtain": (lambda: make_app(match(moves="draw;dump 9S 4H 5D", deck=DECK)), ""),
    "dump_round_won": (round_won, ""),
    "dump_won_on_the_deal": (lambda: make_app(match(deck="2H 2C 3H 3C 4D 4C KH 5C AD 6C", rounds=2)), ""),
    "dump_no_winner": (lambda: make_app(match(moves="draw;keep;" * 42 + "draw")), ""),
    "dump_stand_in": (mid_round, "s"),
    "black_or_red": (guessing, ""),
    "guess_miss": (guessing, "o r"),
    "guess_twelve_players": (lambda: make_app(played(match(GUESS, NAMES, dealer="rotates"), 150)), ""),
    "guess_awkward_names": (lambda: make_app(played(match(GUESS, AWKWARD_NAMES), 60)), ""),
    "scoreboard": (lambda: finished(DUMP, ["Ann", "Mia", "Otto"], rounds=8), "enter"),
    "scoreboard_twelve_players": (lambda: finished(GUESS, NAMES), "enter"),
    "scoreboard_awkward_names": (lambda: finished(DUMP, AWKWARD_NAMES, rounds=2), "enter"),
    "history": (lambda: make_app(store=with_history()), "c"),
    "standings": (lambda: make_app(store=with_history()), "c tab"),
    "replay": (lambda: finished(DUMP, NAMES[:3], "easy"), "enter r down down right"),
    "replay_eight_players": (lambda: finished(DUMP, NAMES[:8]), "enter r end"),
    "review": (lambda: finished(DUMP, ["Ann", "Mia"], "easy"), "enter v"),
    "review_black_or_red": (lambda: finished(GUESS, NAMES[:3], "easy"), "enter v"),
    "lesson": (make_app, "l d 7 7"),
    "lesson_black_or_red": (make_app, "right l r b r"),
    "practice": (lambda: make_app(opening=practice), "m 9 4 2 enter"),
    "guest_lobby": (lambda: guest_app(directory_of_tables(), "Ann"), ""),
    "guest_with_friends": (lambda: guest_app(new_directory(), "Ann"), "down enter"),
    "guest_name_taken": (name_taken, "A n n i e"),
    "guest_gathering": (lambda: at_table("Bo", "KQ7P"), "b c h i enter"),
    "guest_inviting": (lambda: at_table("Bo", "KQ7P"), "i"),
    "guest_your_move": (a_week_long_game, "enter escape"),
    "guest_missed": (a_week_long_game, ""),
    "far_away": (make_app, "down enter end enter"),
    "guest_playing": (keyless_guest, "d"),
    "guest_watching": (lambda: at_table("Ann", "M3XD", watch=True), "c h e l l o"),
    "guest_latecomer": (lambda: at_table("Ann", "M3XD"), ""),
    "guest_people": (busy_table, "s"),
    "guest_removing": (busy_table, "s down x"),
    "guest_chat": (busy_table, "l"),
    "guest_me": (lambda: guest_app(new_directory(), "Ann"), "m n"),
    "guest_erasing": (lambda: guest_app(new_directory(), "Ann"), "m x A n n enter"),
    "guest_gate": (at_the_gate, ""),
    "party": (party, ""),
    "party_knocking": (knocking, ""),
    "party_empty": (lambda: party([]), ""),
    "party_black_or_red": (lambda: party(begun=True), ""),
    "party_dump_the_black": (lambda: party(game=DUMP, begun=True), ""),
    "party_invite": (lambda: party(begun=True), "i"),
    "party_calling": (calling, ""),
    "party_calling_twelve": (lambda: calling(12), ""),
    "party_suspense": (in_suspense, ""),
    "party_twelve": (lambda: party(NAMES), "f"),
    "party_result": (lambda: a_party_of(5, games=1, cards=0)[0], "enter"),
    "party_quitting": (calling, "q"),
    "party_night": (night_over, ""),
    "guest_calling": (lambda: on_the_phone_of("Dee", calling()), ""),
    "guest_calling_twelve": (lambda: on_the_phone_of("Cy", calling(12)), ""),
    "guest_reacting": (lambda: on_the_phone_of("Cy", calling(4, DUMP)), "* e"),
    "guest_twelve": (lambda: on_the_phone_of("Cy", party(NAMES)), ""),
    "guest_night": (lambda: on_the_phone_of("Cy", night_over()), ""),
    "sums": (lambda: doing_sums(4), "a h enter h enter h enter space"),
    "sums_three_cards": (lambda: doing_sums(5), "a space"),
    "sums_counted_out": (lambda: doing_sums(3), "a 2 5 enter 2 5 enter"),
    "sums_done": (lambda: doing_sums(1), "a" + " h enter" * 10),
    "progress": (lambda: doing_sums(3), "a p"),
    "learner": (with_a_child, "enter 9 4 2"),
    "learner_wrong_sum": (with_a_child, "enter 9 4 2 enter"),
    "learner_twenty_cards": (lambda: learner_with(20), ""),
    "learner_to_draw": (with_children, "down down enter down down enter"),
    "childs_lesson": (with_children, "down down enter down down down enter d 7"),
    "children": (with_children, "a n"),
    "tablet": (tablet_host, ""),
    "trend": (with_mistakes, "z v"),
    "puzzle": (with_mistakes, "z h enter"),
    "paused": (guessing, "z"),
    "tonight": (evening, "c shift+tab"),
    "theme_light": (lambda: mid_round(theme="light"), "h"),
    "theme_contrast": (lambda: guessing(theme="contrast"), ""),
    "ascii": (lambda: mid_round(symbols="ascii"), "h"),
}
