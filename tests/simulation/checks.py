"""What must hold all through the simulation, and what two runs of one seed must end with."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec import Struct, structs

import tui.games.dump_the_black.screens
from rules import Card, write_record
from rules.games import GAMES
from rules.messages import msg
from rules.names import name_key
from rules.seating import Left
from tests.render.page.test_touch import words_about_keys
from tests.simulation.players import AtThePartysScreen, InCells, InLines, OnAPage
from tui.render.lines.describe import describe, sentence
from tui.screens.seats.presenter import _players_state
from tui.screens.seats.screen import SeatsScreen
from tui.screens.table.screen import TableScreen
from tui.sums.progress import count_in_a_game
from tui.sums.screens import SumsScreen
from tui.tables.config import LISTED
from tui.tables.view import Permission, Stage
from tui.values import Choices, Passage
from tui.words.wording import plain_text

SHARE = re.compile(r"(?<![\w.,])(-?\d+)(?:[.,]\d+)?\s?%")
NAMED_BUTTON = re.compile(r"\b[Tt]ap ([A-Z][^.,:;]*)")
NAMED_KEY = re.compile(r"\b[Pp]ress (\w|enter|space)\b(?! \w+ (?:card|number))")


def cards_in(thing):
    if isinstance(thing, Card):
        yield thing
    elif isinstance(thing, Struct):
        yield from cards_in(structs.astuple(thing))
    elif isinstance(thing, tuple | list):
        for item in thing:
            yield from cards_in(item)


class Checks:
    def __init__(self, world):
        self._world = world
        # How many hands of Sums each person was seen to finish, by their id.
        self._hands = Counter()
        self._has_merged = False
        # The children's names that each player has been told by sitting with them.
        self._has_met = defaultdict(set)
        # What each reader of plain lines has been told since they last came to a screen.
        self._told = {}
        # The ids of the games that were seen at each table; and those that are finished, as last loaded.
        self._games_at = defaultdict(dict)
        self._loaded, self._loaded_at = {}, None
        # Whose sums in a game the last input has counted; and the positions in which one has ever counted.
        self._sums_counted, self._positions_counted = [], set()
        # The seat codes that have been shown to anyone.
        self._codes_shown = set()

    def watch_sums(self, patch):
        """The store may be locked, and so cannot say what has just been counted."""

        def count(store, person, *rest):
            self._sums_counted.append(person.id)
            count_in_a_game(store, person, *rest)

        patch.setattr(tui.games.dump_the_black.screens, "count_in_a_game", count)

    def note_merge(self, source, target):
        self._has_merged = True
        self._has_met[target] |= {source.child, *self._has_met[source]}

    # At particular moments.

    def after_arrival(self, player, news):
        app = player.app
        if player.card:
            is_in_sums = app and any(isinstance(screen, SumsScreen) for screen in app.screen_stack)
            assert is_in_sums and not app.navigator.chair, f"a card has not opened Sums: {news}"
        elif app and isinstance(player, InLines) and isinstance(app.top, TableScreen) and app.top.view.my_turn:
            since = plain_text(msg("Since you left: {news}", news=""), app.look.reader).strip()
            earlier, has_missed, _ = news.partition(since)
            is_late = has_missed and any(line and line in earlier for line in self._prompt_in_lines(app))
            assert not is_late, f"{player} is asked to play, and only then told what they missed: {news}"

    def just_after_a_cut(self, table, person):
        """However long they had thought, they have some time to come back before just anyone may go on without them."""
        if table.turn_clock.patience_is_over:
            return
        for player in self._world.players:
            chair = player.app and player.app.navigator.chair
            if chair and chair.table is table and chair.player_id != table.host:
                theirs = [each for each in chair.view().members if each.seat.owner == person.player_id]
                assert not any(each.may_hand_over for each in theirs), f"{person.name} has no time to come back"

    def check_who_is_banned(self):
        for player in self._world.players:
            chair = player.app and player.app.navigator.chair
            for member in chair.view().members if chair else ():
                person = member.seat.is_guest and self._living(member.seat.person)
                assert not (person and person.banned), f"{person.name} is banned, and at a table"

    # After each input.

    def before_input(self, player):
        app = player.app
        run = app.top.run if isinstance(app.top, SumsScreen) else None
        view = app.navigator.chair.view() if app.navigator.chair else None
        match = app.navigator.chair.table.match if view else None
        position = match and (match.setup.seed, tuple(match.moves))
        return run, run and run.stars, view, position, self._namesakes_of_guests(player)

    def _namesakes_of_guests(self, player):
        """How many people have the name of each of a party's guests. Only the host's laptop is asked."""
        if not isinstance(player, AtThePartysScreen):
            return {}
        names = [seat.name for seat in self._world.server.directory.party.config.seats if seat.is_guest]
        return {name: len(self._world.store.people.called(name, needed=False)) for name in names}

    def after_input(self, player, before):
        run, stars, view_before, position, namesakes = before
        for name, count in namesakes.items():
            now = len(self._world.store.people.called(name, needed=False))
            assert now <= count, f"the laptop has made a second {name}"
        while self._sums_counted:
            counted = (self._sums_counted.pop(), position)
            assert counted not in self._positions_counted, "a sum that was taken back has counted twice"
            self._positions_counted.add(counted)
        finished = self._world.finished
        if run and run.stars > stars:
            assert not player.card or run.pupil.name.startswith(player.name), "a card has opened another child's Sums"
            self._hands[run.pupil.id] += 1
            finished["runs of Sums"] += run.is_over
        if view_before and player.app and player.app.navigator.chair:
            view = player.app.navigator.chair.view()
            finished["nights"] += (
                view.night_is_over and not view_before.night_is_over and view.label == view_before.label
            )
            if Permission.FINISH in view.permissions and Permission.FINISH not in view_before.permissions:
                finished["lessons" if view.occasion == "lesson" else "sets of puzzles"] += view.occasion != "daily"
        self._note_tables()
        for each in self._world.players:
            if each.news and each.app:
                news, each.news = "".join(each.news), []
                self._check_secrets(each, news)
                self._check_seat_code(each, news)
                self._check_hands(each)
                self._check_prompt(each, news)
                shares = [int(share) for share in SHARE.findall(news)]
                assert all(0 <= share <= 100 for share in shares), f"{each} is shown the shares {shares}"

    def _note_tables(self):
        for code, table in self._world.tables.items():
            if table.match:
                self._games_at[code][table.match.setup.seed] = table.match
            names = {seat.name for seat in (*table.config.seats, *table.seats)}
            is_public = table.config.choice(LISTED) == "on" and not any(seat.learner for seat in table.config.seats)
            for player in self._world.players:
                person = player.app and player.app.session.person
                if is_public or person is None or table.knows(person.player_id):
                    self._has_met[player] |= names

    def _check_secrets(self, player, news):
        for other in self._world.players:
            if other is not player:
                for code in filter(None, (other.code, other.card)):
                    assert code not in news, f"{player} is sent the code of {other}"
                if other.child and other.child not in self._has_met[player]:
                    assert other.child not in news, f"{player} is sent the name of the child {other.child}"

    def _check_seat_code(self, player, news):
        """Someone who must keep a code has been shown it by the time that they have a game to lose."""
        app, code = player.app, player.app.code_to_note
        if code and (code in news or code in str(app.notice.text)):
            self._codes_shown.add(code)
        view = app.top.view if isinstance(app.top, TableScreen) else None
        if code and view and view.my_turn and (view.shared or view.occasion == "daily"):
            assert code in self._codes_shown, f"{player} has a game to lose, and has not been shown their code"

    def _check_hands(self, player):
        screen, person = player.app.page, player.app.session.person
        table = screen.chair.table if isinstance(screen, TableScreen) else None
        if not (table and table.shared and table.stage == Stage.PLAYING and table.match.game.hidden_hands):
            return
        state = table.match.state
        if table.open_hands or table.match.game.between_rounds(state):
            return
        others = [
            hand
            for seat, hand in zip(table.seats, state.hands, strict=False)
            if not person or seat.owner != person.player_id
        ]
        shown = set(cards_in([value for slot, value in screen.values.items() if slot not in ("log", "moment")]))
        # With two decks, another's card may have a twin that is in view.
        twins = {*state.discards, *(card for hand in state.hands if hand not in others for card in hand)}
        leaked = (shown & {card for hand in others for card in hand}) - twins
        assert not leaked, f"{player} is shown {leaked}, of another's hand"

    def _check_prompt(self, player, news):
        """Every renderer is held to the one prompt that the screen presents, so each prompts what the others do."""
        app = player.app
        screen = app.page
        if isinstance(player, InLines):
            told_on, told = self._told.get(player, (None, ""))
            self._told[player] = (screen, (told if told_on is screen else "") + news)
        prompt = screen.values.get("prompt")
        if app.top.is_modal or not isinstance(prompt, Passage):
            return
        if isinstance(player, InCells):
            assert screen.slots["prompt"].value == prompt
        elif isinstance(player, OnAPage):
            assert app.renderer._shown._values["prompt"] == prompt and "prompt" in player.page.values
        elif isinstance(screen, TableScreen) and screen.view.my_turn and not (screen.is_holding_back or screen.hint):
            for line in self._prompt_in_lines(app):
                assert line in self._told[player][1], f"{player} is not told {line!r}"
        self._check_what_is_named(player, prompt)

    @staticmethod
    def _prompt_in_lines(app):
        prompt = app.page.by_ear(app.page.present())["prompt"]
        return [sentence(text, app.look.reader).rstrip(".") for text in describe(prompt, in_full=False)]

    def _check_what_is_named(self, player, prompt):
        screen = player.app.page
        english = player.app.look.reader._replace(language="en")
        words = " ".join(plain_text(line, english) for line in prompt.lines)
        if screen.is_holding_back:
            return
        if isinstance(player, OnAPage):
            assert not words_about_keys(player.page), f"{player} has no keys, and reads {player.page.words!r}"
            offers = player.offers()
            labels = [each.command.label for each in screen.keys.values() if each.enabled]
            rows = [value for value in screen.values.values() if isinstance(value, Choices)]
            labels += [choice.label for value in rows for choice in value.choices if choice.action in offers]
            names = ("More", *filter(None, (plain_text(label, english) for label in labels)))
            for named in NAMED_BUTTON.findall(words):
                assert named.startswith(names), f"{player} is told {words!r}, and offered {names}"
        elif isinstance(player, InLines):
            assert not re.search(r"\b[Pp]ress\b", words), f"{player} has no keys, and is told {words!r}"
        else:
            for key in NAMED_KEY.findall(words):
                assert key in screen.keys and screen.keys[key].enabled, f"{player} is told {words!r}, to no effect"

    # After each step.

    def _finished_games(self):
        store = self._world.store
        if self._loaded_at != (store, store.generation):
            self._loaded, self._loaded_at = {}, (store, store.generation)
        for summary in store.games.every(unreadable=lambda game_id: 1 / 0):
            if summary.finished and summary.id not in self._loaded:
                match = self._loaded[summary.id] = store.games.load(summary.id)
                assert not (summary.winners and match.is_walkover), "History has a winner, and the scoreboard none"
        return [match for match in self._loaded.values() if match.finished]

    def _living(self, person_id):
        """Whom they have been merged into, or None if they are erased."""
        person = self._world.store.people._as_merged(person_id)
        return person if person and not person.erased else None

    def after_step(self):
        self._note_tables()
        games = self._finished_games()
        self._check_standings(games)
        self._check_tallies(games)
        self._check_answers()
        self._check_what_is_said_of_people()

    def _check_what_is_said_of_people(self):
        for table in self._world.tables.values():
            giver = getattr(getattr(table.match and table.match.state, "turn", None), "giver", None)
            if giver is not None:
                guessers = {event.seat for event in table.match.events() if event.cards}
                assert giver in guessers, "a stack is said to be from someone who never guessed"
            for before, entry in pairwise(table.log):
                is_told_twice = isinstance(entry, Left) and str(before) == f"{table.seats[entry.seat].name} sits out"
                assert not is_told_twice, "someone who sits out is said to leave"
            for seat in table.config.seats:
                name = self._world.store.people.named(seat).name
                assert seat.name == name or name_key(seat.name) != name_key(name), f"{name} is spelt {seat.name}"
        for player in self._world.players:
            screen = player.app and player.app.top
            if isinstance(screen, SeatsScreen) and screen.chair.table.shared:
                table = screen.chair.table
                for member in screen.chair.view().members:
                    is_gone = not member.seat.bot and member.seat.owner not in table.listeners
                    assert not (is_gone and str(_players_state(screen.view, member)) == "here"), "Seats says here"

    def _recount(self, games, *, counts):
        """Games and wins, by each person's id."""
        played, won = Counter(), Counter()
        for match in games:
            for index, result in match.results().items():
                seat = match.seats[index]
                if not seat.bot and counts(seat) and (person := self._living(seat.person)):
                    played[person.id] += 1
                    won[person.id] += result == "W"
        return {person_id: (played[person_id], won[person_id]) for person_id in played}

    def _check_standings(self, games):
        for key, game in GAMES.items():
            counted = [match for match in games if match.game is game and match.counts_for_standings]
            listed = self._world.store.standings.of(key, served=not self._world.is_at_home)
            standings = {each.player_id: (each.played, each.won) for each in listed if not each.bot}
            recount = self._recount(counted, counts=lambda seat: not seat.companion)
            assert standings == recount, f"the standings are {standings}, and the records make {recount}"

    def _check_tallies(self, games):
        for code, table in self._world.tables.items():
            tonight = table.evening.so_far()
            if not tonight.tallies:
                continue
            assert not any(self._world.store.people.is_erased(each.seat) for each in tonight.tallies), (
                "someone who is erased is in a tally"
            )
            # A game's end may begin the evening, a reading of the clock after it is saved.
            since = tonight.began_at - 0.002
            here = [each for each in games if each.setup.seed in self._games_at[code] and each.updated >= since]
            tallies = {each.seat.person: (each.games, each.wins) for each in tonight.tallies if each.games}
            tallies = {
                person_id: tally for person_id, tally in tallies.items() if person_id and self._living(person_id)
            }
            recount = self._recount(here, counts=lambda seat: True)
            assert tallies == recount, f"the tally at {code} is {tallies}, and the records make {recount}"

    def _check_answers(self):
        tries = self._world.store.database.read("SELECT count(*) FROM dailies GROUP BY player_id, day")
        assert self._has_merged or all(count == 1 for (count,) in tries), "someone has today's deal twice"
        given = Counter()
        for person_id, hands in self._hands.items():
            if person := self._living(person_id):
                given[person.id] += hands
        rows = self._world.store.database.read("SELECT player_id, count(*) FROM sums WHERE ends_hand GROUP BY 1")
        assert dict(map(tuple, rows)) == given, f"{given} hands of Sums were finished, and others are stored"

    # At the end.

    def outcome(self):
        """All that the two runs must agree on. It has no times, and no game numbers, which a lock may reorder."""
        world = self._world
        store = world.store
        games = [store.games.load(summary.id) for summary in store.games.every(unreadable=lambda game_id: 1 / 0)]
        for match in games:
            world.finished["daily deals" if match.daily else match.game.key] += match.finished

        def rows(table, columns):
            return sorted(map(tuple, store.database.read(f"SELECT player_id, {columns} FROM {table}")), key=repr)

        return {
            "story": world.story,
            "games": sorted((write_record(each.record()), each.called_off, repr(each.daily)) for each in games),
            "sums": rows("sums", "day, outcome, facts, ends_hand, level, run, pinned"),
            "puzzles": rows("puzzles", "move"),
            "standings": {
                key: sorted(each[1:] for each in map(repr, store.standings.of(key, served=not world.is_at_home)))
                for key in GAMES
            },
            "listed tables": sorted(code for code, each in world.tables.items() if each.is_listed),
            "tallies": {
                code: tallies for code, each in world.tables.items() if (tallies := each.evening.so_far().tallies)
            },
        }
