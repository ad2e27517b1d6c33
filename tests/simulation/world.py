"""A server, a party or a home, on the fake clock and a real store. A step is one thing that happens there."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

import tui.people.person
import tui.sums.screens
import tui.tables.config
import tui.tables.table
from rules.games import GAMES
from tests.rig import GUESS, PATIENCE, FakeClock
from tests.simulation.checks import Checks
from tests.simulation.players import LOCALES, AtTheKeyboard, AtThePartysScreen, InCells, InLines, OnAPage, OverSsh
from tui.app.scrolling import ListScreen
from tui.cli import roster
from tui.core import limits
from tui.core.refusal import Refused
from tui.party.guest import PartyGuest
from tui.party.table import PartyDirectory
from tui.screens.table.screen import TableScreen
from tui.screens.table.seated import MissedScreen
from tui.serve.server import Server
from tui.serve.web.session import ON_A_SERVER, Visit
from tui.session.directory import TableDirectory
from tui.session.gate import Gate, Invitation
from tui.store import FILE_NAME, Store
from tui.sums.screens import SumsScreen
from tui.tables.shared.turn_clock import ABSENCE_SECONDS

# How often each kind of step comes. The calm run leaves out what an interruption does, but for what the docs allow.
STEPS = {"wander": 30, "play": 22, "join": 8, "away": 4, "wait": 2}
STEPS |= {"rename": 2, "merge": 1, "remove": 1, "ban": 1}
INTERRUPTIONS = {"cut": 7, "takeover": 3, "restart": 3, "kill": 2, "lock": 3}
# Longer than any moment for which a screen rests its keys.
PAUSE_SECONDS = 3
NO_TABLE = "ZZZZ"
# How much more often than others an action is chosen, by a word in it. Those that lead to play come up most.
WEIGHTS = {"quit": 0.2, "help": 0.2, "react": 0.1, "pick": 0.1, "row(": 0.3, "lobby": 0.5, "puzzles": 0.5}
WEIGHTS |= {"play": 4, "new_table": 6, "daily": 3, "end_night": 6, "next_game": 3}


class Step(NamedTuple):
    kind: str
    # All that is left to chance in it follows from this, so that it means the same when other steps are left out.
    number: int


def steps_of(seed, length):
    random, weights = Random(seed), STEPS | INTERRUPTIONS
    return [Step(kind, number) for number, kind in enumerate(random.choices(list(weights), weights.values(), k=length))]


def waits_for_a_message(node):
    """To send each app a message, and wait for its answer, would take a quarter of the time."""
    return not node.message_queue_size and node._message_queue.ready_event._waiters


class World:
    def __init__(self, seed, folder, patch, *, is_calm):
        self.seed, self.folder, self.is_calm = seed, folder, is_calm
        self.clock = FakeClock()
        # What everybody did, in words; and how much was finished.
        self.story, self.finished = [], Counter()
        self.checks = Checks(self)
        self._lock = None
        self._copies = count()
        self._take_chance_out(patch)
        self.checks.watch_sums(patch)
        setting = self.random.random()
        # At home there is one keyboard, and no guest comes.
        self.is_a_party, self.is_at_home = setting < 0.2, setting > 0.85
        self.store = None

    def _take_chance_out(self, patch):
        """The product draws from `chance`, and the players from `random`."""
        self.chance, self.random = Random(), Random()
        self._reseed("start")
        patch.setattr(tui.tables.config, "new_seed", lambda: str(self.chance.getrandbits(40)))
        patch.setattr(tui.tables.table, "Random", lambda: self.chance)
        patch.setattr(tui.sums.screens, "Random", lambda seed: self.chance)
        ids = Random(self.seed)
        patch.setattr(tui.people.person, "SystemRandom", lambda: ids)
        # A wrong code would wait for the clock, which moves only between inputs.
        patch.setattr(limits, "WRONG_GUESS_SECONDS", 0)
        self._table_codes = (f"T{number:03}" for number in count())

    def _reseed(self, *occasion):
        self.chance.seed(repr(("product", self.seed, occasion)))
        self.random.seed(repr(("players", self.seed, occasion)))

    # Opening and closing.

    def _open(self):
        self.store = store = Store(self.folder, self.clock)
        directory = (PartyDirectory if self.is_a_party else TableDirectory)(store, "instant")
        directory.new_code = self._table_codes.__next__
        if self.is_a_party:
            party = directory.tonights_party(None, GAMES[GUESS])
            gate = Gate(self.clock, invitation=lambda: party.code)
            self.visits = {"": Visit(partial(PartyGuest, party))}
        else:
            gate = Gate(self.clock, invitation=Invitation(store))
            self.visits = ON_A_SERVER
        self.server = Server(directory, gate, {})
        # A full collection at each quiet moment would take much of the time.
        self.server.collector.note_activity = self.server.collector.note_departure = lambda: None
        self.invitation = gate.invitation()

    @property
    def tables(self):
        return self.server.directory.tables

    def _new_players(self):
        """Two call themselves Sam, and any may have a Mia. Cells are slow to draw, so most seeds have none."""
        random = self.random
        if self.is_at_home:
            return [AtTheKeyboard("the parent", names=("Mia", "Sam", "[/b]{0}"), child="Wilmot")]
        devices = (
            [OnAPage] * 3 if self.is_a_party else [OnAPage, InLines, random.choice([InCells, *[OnAPage, InLines] * 2])]
        )
        random.shuffle(devices)
        players = [
            device(
                name,
                language=random.choice(["en", *LOCALES]),
                key=f"key {child}" if device is not OnAPage and random.random() < 0.5 else None,
                names=("Mia", "Sam", f"{name}let", "[/b]{0}", "İ山\u202e\x1b"),
                child=child,
            )
            for device, name, child in zip(devices, ["Sam", "Zoë", "Sam"], ["Wilmot", "Xanthe", "Yorick"], strict=True)
        ]
        if self.is_a_party:
            return [AtThePartysScreen("the host", names=("Finn", "sam", "Zoë")), *players]
        card = roster._new_card(roster._new_pupil("Quentin"))
        self.store.people.save_now([card.person], hand_out=lambda: None)
        return [*players, random.choice([OnAPage, InLines])("Quentin", child="Quentin", card=card.code)]

    async def begin(self):
        self._open()
        self.players = self._new_players()
        for player in self.players:
            await self._connect(player)

    async def end(self):
        self._unlock()
        await self.server.close()
        self.store.close()

    async def _connect(self, player, table=""):
        told_before = len(player.news)
        player.connect(self, table or (self.invitation if self.is_a_party and not player.code else ""))
        await self.settle()
        self.checks.after_arrival(player, "".join(player.news[told_before:]))
        if player.code and not (player.app and player.app.login.admission.is_admitted and not player.app.login.refusal):
            # They have been erased, and come as a newcomer.
            player.code = ""
            await self._reconnect(player)
        for name in (player.name, *(f"{player.name} {letter}" for letter in "BCDEFGH")):
            if not (player.app and player.app.login and not player.app.login.is_done):
                break
            if not player.app.questions.being_typed:
                await self._give(player, partial(player.press, "n"))
            await self._give(player, partial(player.answer, name))
        player.note_code()
        await self._read_what_was_missed(player)

    async def _reconnect(self, player, table=""):
        player.cut()
        await self.settle()
        await self._connect(player, table)

    # Letting things happen.

    def _is_busy(self):
        for connection in self.server.connections:
            app = connection._running_app
            if app is None or not app.is_on_show or len(app.workers):
                return True
            if not all(map(waits_for_a_message, (app, *app.screen_stack[1:]))):
                return True
        return False

    async def settle(self):
        """Until every app has handled all that it was given."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.sleep(0)
            while self._is_busy():
                await asyncio.sleep(0)
        assert not any(player.connection and player.connection.crashed for player in self.players), "an app crashed"

    async def _give(self, player, give):
        before = self.checks.before_input(player)
        give()
        await self.settle()
        self.checks.after_input(player, before)
        await self._read_what_was_missed(player)

    async def _read_what_was_missed(self, player):
        """It is told only once, so they do not leave it open."""
        if player.app and isinstance(player.app.top, MissedScreen):
            await self._give(player, partial(player.press, "escape"))

    async def _wait(self, seconds):
        self.clock.advance(seconds)
        await self.settle()

    async def take(self, step):
        self._reseed(step.number)
        self._step = step
        await getattr(self, f"_{step.kind}_step")(
            self.random.choices(self.players, [1 if each.card else 3 for each in self.players])[0]
        )
        for number, player in enumerate(self.players):
            if player.app is None:
                self._reseed(step.number, number)
                await self._reconnect(player)
            player.note_code()
            if isinstance(player, InCells) and player.app.session.preferences.get("plain") == "on":
                # Each device keeps its renderer.
                player.app.session.preferences.remember("plain", "off")
        await self._wait(PAUSE_SECONDS)
        self.checks.after_step()

    # What people do.

    def _choose(self, player):
        """Each action draws a lot of its own, so one offer more or less seldom changes the choice."""
        salt, offers = self.random.random(), player.offers()

        def lot(action):
            weight = next((weight for word, weight in WEIGHTS.items() if word in action), 1)
            return Random(f"{salt} {action}").random() ** (1 / weight)

        action = max(offers, key=lot, default=None)
        return action, offers.get(action)

    async def _do(self, player, action, give):
        self.story.append(f"{self._step.number}: {player.name} on {type(player.app.top).__name__}: {action}")
        await self._give(player, give)

    async def _press(self, player, key):
        """Returns whether that key is on offer."""
        active = player.app and player.app.top.keys.get(key)
        if not (active and active.enabled and active.binding.action in player.offers()):
            return False
        await self._do(player, active.binding.action, partial(player.press, key))
        return True

    async def _wander_step(self, player):
        for _ in range(self.random.choice([1, 2, 4])):
            if player.app:
                await self._try_something(player)

    async def _try_something(self, player):
        if isinstance(screen := player.app.top, ListScreen):
            screen.move_cursor_to(self.random.randrange(max(1, screen.row_count)))
            await self._give(player, player.app.request_update)
        action, give = self._choose(player)
        if action:
            await self._do(player, action, give)
            await self._finish_what_is_begun(player)

    async def _finish_what_is_begun(self, player):
        """No half-typed answer, pick or hint is left for an interruption to drop."""
        for _ in range(3):
            if player.app and (question := player.app.questions.being_typed):
                is_a_childs = str(question.question.asks) == "The child's name"
                texts = [player.child, "Mia"] if is_a_childs else [*player.names, *sorted(self.tables)[-1:]]
                text = self.random.choice(texts)
                await self._do(player, f"types {text}", partial(player.answer, text))
            elif player.app and player.app.top.is_modal:
                await self._press(player, self.random.choice(["enter", "enter", "escape"]))
        while player.app and player.app.top.is_modal and await self._press(player, "escape"):
            pass
        if self._has_picks(player):
            await self._press(player, "enter")
        if self._has_picks(player):
            await self._press(player, "escape")

    @staticmethod
    def _has_picks(player):
        escape = player.app and player.app.top.keys.get("escape")
        return escape and escape.enabled and escape.binding.action == "cancel" and not player.app.top.is_modal

    async def _play_step(self, player):
        """They look for something to play. Then everybody at their table plays on, mostly as the hints say."""
        for _ in range(8):
            if player.app and not (player.app.navigator.chair or isinstance(player.app.top, SumsScreen)):
                await self._try_something(player)
        if player.app is None:
            return
        chair = player.app.navigator.chair
        if chair and chair.table.shared and not chair.table.match:
            for friend in self.players:
                if friend is not player and self.random.random() < 0.7:
                    await self._follow_a_link(friend, chair.table.code)
        company = [each for each in self.players if chair and each.app and each.app.navigator.chair]
        company = [each for each in company if each.app.navigator.chair.table is chair.table] or [player]
        if chair:
            for each in company:
                await self._come_to_the_game(each)
        for _ in range(self.random.choice([3, 12, 80])):
            played = [await self._take_a_turn(each) for each in company]
            await self._wait(PAUSE_SECONDS)
            if not any(played):
                return

    async def _come_to_the_game(self, player):
        """They close what they have opened over the table, and get ready for the next game."""
        while player.app and not player.app.navigator.is_on_first_screen and "Result" not in repr(player.app.top):
            if not await self._press(player, "escape"):
                return
        if player.app and not isinstance(player.app.top, TableScreen):
            if isinstance(player.app.top, ListScreen):
                player.app.top.move_cursor_to(0)
                await self._give(player, player.app.request_update)
            await self._press(player, "enter")
            await self._finish_what_is_begun(player)

    async def _take_a_turn(self, player):
        screen = player.app and player.app.top
        if not isinstance(screen, TableScreen | SumsScreen) or (isinstance(screen, SumsScreen) and screen.run.is_over):
            return False
        moves = [key for key, each in screen.keys.items() if each.binding.action.startswith(("play(", "call("))]
        key = self.random.choice([*sorted(moves) * 3, "3", "h", "h"])
        has_played = key != "h" and await self._press(player, key)
        if not has_played:
            has_played = any([await self._press(player, "h"), await self._press(player, "enter")])
        await self._finish_what_is_begun(player)
        if has_played and self.random.random() < 0.2:
            await self._press(player, "u")
        return has_played

    async def _join_step(self, player):
        codes = [*sorted(self.tables)[-2:], *([NO_TABLE] if player.card else [])]
        if codes:
            await self._follow_a_link(player, self.random.choice(codes))

    async def _follow_a_link(self, player, code):
        if not self.is_a_party:
            self.story.append(f"{self._step.number}: {player.name} comes to {code}")
            await self._reconnect(player, code)

    async def _away_step(self, player):
        """Whoever is to play thinks for long, and is cut off. The others talk, and play on if they can."""
        await self._play_step(player)
        away = next((each for each in self.players if self._keeps_others_waiting(each)), None)
        if away is None:
            return
        table, person = away.app.navigator.chair.table, away.app.session.person
        await self._wait(ABSENCE_SECONDS + 5)
        self.story.append(f"{self._step.number}: {away.name} is cut off")
        away.cut()
        await self.settle()
        await self._wait(PAUSE_SECONDS)
        self.checks.just_after_a_cut(table, person)
        for each in self.players:
            if await self._press(each, "c"):
                await self._finish_what_is_begun(each)
            await self._take_a_turn(each)

    @staticmethod
    def _keeps_others_waiting(player):
        chair = player.app and player.app.navigator.chair
        return chair and chair.table.shared and chair.view().my_turn and not isinstance(player, AtTheKeyboard)

    async def _wait_step(self, player):
        await self._wait(self.random.choice([35, 130, 86_400]))

    # What the owner does, from another process.

    async def _as_the_owner(self, change, *players):
        people = [each.person for each in players]
        if not all(people) or len(set(people)) < len(people):
            return
        self.story.append(f"{self._step.number}: the owner {self._step.kind}s {[each.name for each in players]}")
        with closing(Store(self.folder)) as store, suppress(Refused):
            change(store, *(store.people.by_id(person.id) for person in people))
        self.server.venue.follow_store()
        self.checks.check_who_is_banned()
        await self.settle()

    async def _rename_step(self, player):
        name = f"{player.name} {self._step.number}"
        await self._as_the_owner(lambda store, person: store.people.give_name(person, name), player)

    async def _remove_step(self, player):
        if not player.card:
            await self._as_the_owner(lambda store, person: store.erase([person, *store.goes_with(person)]), player)

    async def _ban_step(self, player):
        """The ban is lifted at once, so that they can come back."""
        person = player.app.session.person
        if player.card or isinstance(player, AtTheKeyboard) or person is None:
            return
        await self._as_the_owner(lambda store, person: store.people.ban(person, banned=True), player)
        assert player.app is None, f"{player} is banned, and still here"
        with closing(Store(self.folder)) as store:
            store.people.ban(store.people.by_id(person.id), banned=False)
        self.server.venue.follow_store()

    async def _merge_step(self, player):
        """The one who is merged away has then no device, and a newcomer takes theirs."""
        other = self.random.choice(self.players)
        if not (player.card or other.card):
            await self._as_the_owner(lambda store, source, target: store.merge(source, into=target), player, other)
            if player.app is None:
                self.checks.note_merge(player, other)
                player.key, player.code = player.key and f"{player.key} again", ""

    # Interruptions. What docs/server.md says that one changes is done in the calm run too.

    def _moves_on_returning(self, player):
        """Someone who types ssh again has come to play, and is taken from the lobby to their game."""
        place = player.app.session.place
        return isinstance(player, OverSsh) and place and not (place.table or place.activity or place.steps)

    async def _give_everyone_their_full_time(self):
        """A hand at a shared keyboard is hidden again, no knock waits, and whoever was skipped by others is back."""
        for player in self.players:
            if chair := player.app and player.app.navigator.chair:
                chair._curtain.lower()
                chair.table.announce()
        for table in self.tables.values():
            for seat in table.seats:
                if (
                    seat.stand_in
                    and seat.owner in table.listeners
                    and seat.player_id not in table.sitting_out
                    and table.config.has(seat)
                ):
                    table.hand_over(seat.player_id, stand_in=False)
            for knocker in list(table.knocks._waiting):
                table.knocks.withdraw(knocker)
            table.restart_wait()
            table.restart_absences()
            table.announce()
        await self.settle()

    async def _cut_step(self, player):
        if isinstance(player, AtTheKeyboard) or player.app is None:
            return
        if not self.is_calm or self._moves_on_returning(player):
            await self._reconnect(player)
        await self._give_everyone_their_full_time()

    async def _takeover_step(self, player):
        if isinstance(player, AtTheKeyboard):
            return
        if not self.is_calm or self._moves_on_returning(player):
            await self._connect(player)
        await self._give_everyone_their_full_time()

    async def _kill_step(self, player):
        """The store is left as it is at this moment. Only a clean end stores how far someone is in a replay.

        A party that has been idle for six hours is followed by a new one, so there the calm run is killed too.
        """
        directory = self.server.directory
        is_spared = self.is_calm and not (directory.party and directory._is_over(directory.party))
        if is_spared or any(isinstance(each.app.top, TableScreen) and each.app.top.reached for each in self.players):
            await self._restart_step(player)
            return
        folder = self.folder / f"copy {next(self._copies)}"
        folder.mkdir()
        with (
            closing(sqlite3.connect(self.folder / FILE_NAME)) as old,
            closing(sqlite3.connect(folder / FILE_NAME)) as new,
        ):
            old.backup(new)
        self.folder = folder
        await self._restart_step(player, was_killed=True)

    async def _restart_step(self, player, *, was_killed=False):
        """A run of Sums, puzzles or a lesson begins again, and a party's own screen opens on its table."""
        if self.is_calm and not was_killed:
            returning = [each for each in self.players if self._moves_on_returning(each) or self._starts_afresh(each)]
            for each in returning:
                session = each.app.session
                each.cut()
                await self.settle()
                session.own_chair = None
            for each in self.players:
                if session := each.app and each.app.session:
                    session.kept.clear()
            for session in self.server.venue._waiting.values():
                session.kept.clear()
        else:
            returning = self.players
            await self.end()
            self._open()
        for each in returning:
            self._reseed(self._step.number, self.players.index(each))
            await self._connect(each)
        await self._give_everyone_their_full_time()

    @staticmethod
    def _starts_afresh(player):
        is_in_sums = any(isinstance(each, SumsScreen) for each in player.app.screen_stack)
        return is_in_sums or player.app.session.own_chair or isinstance(player, AtTheKeyboard)

    async def _lock_step(self, player):
        """Another program holds the store through some play, and a cut."""
        if not self.is_calm:
            self._lock = sqlite3.connect(self.folder / FILE_NAME, isolation_level=None)
            self._lock.execute("BEGIN IMMEDIATE")
        await self._play_step(player)
        await self._cut_step(player)
        self._unlock()
        await self._wait(PAUSE_SECONDS)

    def _unlock(self):
        if self._lock:
            self._lock.close()
            self._lock = None
