"""The step from format 2 to format 3, in which everyone is a person with an id and what they have done is rows.

This is the one place that knows the older forms. It writes format 3's forms out by hand, so that it stays right when
the live code moves on. What was garbled, and so was passed over by older versions, is left out.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from rules.game import Move
from rules.games import GAMES, make_setup, start
from rules.names import name_key

_TABLES = """
    CREATE TABLE new_players (
        id INTEGER PRIMARY KEY,                 -- 0 is the keyboard
        name TEXT NOT NULL,
        key TEXT NOT NULL,                      -- the name as compared
        bot TEXT NOT NULL DEFAULT '',           -- a level, or '' for a person
        prefs TEXT NOT NULL DEFAULT '{}',
        is_guest INTEGER NOT NULL DEFAULT 0,
        holds_name INTEGER NOT NULL DEFAULT 0,
        banned INTEGER NOT NULL DEFAULT 0,
        added REAL NOT NULL DEFAULT 0,          -- 0 for those who were in an older format
        merged_into INTEGER,
        erased INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX players_by_key ON new_players (key);
    CREATE TABLE households (
        keeper_id INTEGER NOT NULL REFERENCES players,
        player_id INTEGER NOT NULL REFERENCES players,
        picture INTEGER,                        -- only a child has one
        PRIMARY KEY (keeper_id, player_id)
    ) WITHOUT ROWID;
    CREATE INDEX households_by_player ON households (player_id);
    CREATE TABLE sums (
        id INTEGER PRIMARY KEY,
        player_id INTEGER NOT NULL REFERENCES players,
        day TEXT NOT NULL,
        outcome TEXT,
        facts TEXT NOT NULL DEFAULT '',
        ends_hand INTEGER NOT NULL DEFAULT 0,
        level INTEGER,
        run INTEGER NOT NULL DEFAULT 0,
        pinned INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX sums_by_player ON sums (player_id);
    CREATE TABLE studies (
        id INTEGER PRIMARY KEY,
        player_id INTEGER NOT NULL REFERENCES players,
        game_id INTEGER NOT NULL REFERENCES games,
        skill INTEGER,
        aided INTEGER NOT NULL,
        mistakes TEXT NOT NULL
    );
    CREATE INDEX studies_by_player ON studies (player_id);
    CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY,
        player_id INTEGER NOT NULL REFERENCES players,
        game_id INTEGER NOT NULL REFERENCES games,
        move INTEGER NOT NULL
    );
    CREATE INDEX puzzles_by_player ON puzzles (player_id);
    CREATE TABLE dailies (
        game_id INTEGER PRIMARY KEY REFERENCES games,
        player_id INTEGER NOT NULL REFERENCES players,
        day TEXT NOT NULL,
        run INTEGER NOT NULL,
        choices INTEGER NOT NULL,
        best_choices INTEGER NOT NULL,
        given_away REAL NOT NULL
    );
    CREATE INDEX dailies_by_player ON dailies (player_id, day);
    CREATE INDEX dailies_by_day ON dailies (day);
    CREATE TABLE new_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        seed TEXT NOT NULL,
        settings TEXT NOT NULL,
        deck TEXT NOT NULL,
        options TEXT NOT NULL,
        dealt_in INTEGER,                       -- how many seats it began with, or NULL for all
        company TEXT NOT NULL DEFAULT 'null',   -- who is at its table, where that differs
        aids TEXT NOT NULL DEFAULT '{}',        -- counts of hints and take-backs
        started REAL NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        discarded INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL DEFAULT 0,       -- this and the rest follow from the moves, so that lists need no replay
        finished INTEGER NOT NULL DEFAULT 0,
        scores TEXT NOT NULL DEFAULT '[]',
        winners TEXT NOT NULL DEFAULT '[]'
    );
    INSERT INTO new_games SELECT id, game, served, seed, settings, deck, options, dealt_in, company, aids, started,
        updated, revision, discarded, moves, finished, scores, winners FROM games;
    CREATE TABLE new_seats (
        game_id INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,                     -- as in the game's record
        bot TEXT,
        points INTEGER NOT NULL,
        stand_in INTEGER NOT NULL,
        via,                                    -- whose connection they shared: a guest's id, or 'screen'
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    INSERT INTO new_seats SELECT game_id, seat, player_id, name, bot, points, stand_in, NULL FROM seats;
    CREATE TABLE new_standings (
        player_id INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        updated REAL NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        form TEXT NOT NULL,                     -- the latest results, oldest first: W, L, or - for no winner
        bests TEXT NOT NULL,
        PRIMARY KEY (player_id, game, served)
    ) WITHOUT ROWID;
    INSERT INTO new_standings SELECT * FROM standings
"""
_SWAP = """
    DROP TABLE players;
    DROP TABLE games;
    DROP TABLE seats;
    DROP TABLE standings;
    ALTER TABLE new_players RENAME TO players;
    ALTER TABLE new_games RENAME TO games;
    ALTER TABLE new_seats RENAME TO seats;
    ALTER TABLE new_standings RENAME TO standings;
    CREATE INDEX games_by_time ON games (served, finished, discarded, updated);
    CREATE INDEX seats_by_player ON seats (player_id, game_id);
    CREATE INDEX standings_by_time ON standings (served, game, updated);
    DELETE FROM documents WHERE kind IN ('merged', 'tablet-link')
"""
_KEYBOARD = 0
# A party's shared screen was a person with this id.
_OLD_SCREEN = -1
_SCREEN = "screen"
_GARBLED = (ValueError, TypeError, KeyError, IndexError, AttributeError)
# What a person's preferences held besides preferences.
_NOTES = ("sums", "study", "daily", "children", "pupil", "guardian")
_EVENING_SECONDS = 6 * 3600
# A table's turn clock was left unwritten when it was at this.
_UNWRITTEN_CLOCK = "60"

_Json = dict[str, Any]


def migrate(connection: sqlite3.Connection) -> None:
    _run(connection, _TABLES)
    old = _OldStore(connection)
    old.copy_people()
    old.house_children()
    old.reseat_games()
    old.convert_tables()
    old.convert_evening()
    old.convert_prefs()
    old.keep_tablet_links()
    old.find_pupils()
    _run(connection, _SWAP)


def _run(connection: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit the transaction.
    for statement in script.split(";"):
        connection.execute(statement)


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return None


def _as_dict(data: Any) -> _Json:
    return data if isinstance(data, dict) else {}


class _OldStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._rows = {row["id"]: row for row in self._sql("SELECT * FROM players")}
        self._merged = {int(key): target for key, target in self._documents("merged") if isinstance(target, int)}
        # By each person's new id.
        self._prefs: dict[int, _Json] = {_KEYBOARD: {}}
        # By keeper, and then by name as compared.
        self._households: dict[int, dict[str, int]] = defaultdict(dict)
        self._at_a_table: set[int] = set()

    def _documents(self, kind: str) -> list[tuple[str, Any]]:
        rows = self._sql("SELECT key, data FROM documents WHERE kind = ?", (kind,)).fetchall()
        return [(key, _parse(text)) for key, text in rows]

    def _put_document(self, kind: str, key: str, data: object) -> None:
        self._sql("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (kind, key, json.dumps(data)))

    # People.

    def copy_people(self) -> None:
        self._sql("INSERT INTO new_players (id, name, key) VALUES (?, '', '')", (_KEYBOARD,))
        for person_id, row in self._rows.items():
            prefs = _as_dict(_parse(row["prefs"]))
            if not row["served"] and row["key"] == "":
                self._prefs[_KEYBOARD] = prefs
            elif person_id != _OLD_SCREEN:
                self._copy_person(row, prefs)

    def _copy_person(self, row: sqlite3.Row, prefs: _Json) -> None:
        merged_into = self._merged.get(row["id"])
        name = "" if merged_into else row["name"]
        has_way_in = self._sql("SELECT 1 FROM ways_in WHERE player_id = ?", (row["id"],)).fetchone()
        is_only_a_child = "guardian" in prefs and row["key"] is None and not has_way_in
        is_guest = bool(row["served"]) and not row["bot"] and not is_only_a_child
        self._sql(
            "INSERT INTO new_players (id, name, key, bot, is_guest, holds_name, banned, merged_into)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(row["id"], name, name_key(name), row["bot"]),
                *(is_guest, is_guest and row["key"] is not None, row["banned"], merged_into),
            ),
        )
        if not row["bot"]:
            self._prefs[row["id"]] = prefs
        if not row["served"] and not row["bot"]:
            self._house(_KEYBOARD, row["id"], name)

    def _house(self, keeper: int, person_id: int, name: str, picture: int | None = None) -> None:
        self._households[keeper].setdefault(name_key(name), person_id)
        self._sql("INSERT OR REPLACE INTO households VALUES (?, ?, ?)", (keeper, person_id, picture))

    def _new_person(self, name: str) -> int:
        person_id = self._sql("INSERT INTO new_players (name, key) VALUES (?, ?)", (name, name_key(name))).lastrowid
        assert person_id is not None
        return person_id

    def _member(self, keeper: int, name: str) -> int:
        """Whoever had this name at that keyboard or phone."""
        if name_key(name) not in self._households[keeper]:
            self._house(keeper, self._new_person(name), name)
        return self._households[keeper][name_key(name)]

    def _living(self, person_id: int) -> int:
        return self._merged.get(person_id, person_id)

    def house_children(self) -> None:
        """The keyboard listed its children by name, and a guest theirs by id."""
        keyboard = self._prefs[_KEYBOARD]
        listed = keyboard.get("children") or [keyboard.get("pupil")]
        for picture, name in enumerate(name for name in listed if isinstance(name, str) and name):
            self._house(_KEYBOARD, self._member(_KEYBOARD, name), name, picture)
        if isinstance(keyboard.get("pupil"), str):
            keyboard["child"] = self._member(_KEYBOARD, keyboard["pupil"])

        for keeper, prefs in self._prefs.items():
            if keeper == _KEYBOARD:
                continue
            with suppress(*_GARBLED):
                children = dict.fromkeys(self._living(child) for child in prefs.get("children", ()))
                for picture, child in enumerate(child for child in children if child != keeper):
                    self._house(keeper, child, self._rows[child]["name"], picture)
                if "pupil" in prefs:
                    prefs["child"] = self._living(prefs["pupil"])

    def keep_tablet_links(self) -> None:
        """A link was kept under its child's name, and went unused once the child had been renamed."""
        for key, secret in self._documents("tablet-link"):
            child = self._households[_KEYBOARD].get(key)
            if child and isinstance(secret, str):
                self._sql("INSERT OR IGNORE INTO ways_in VALUES ('tablet', ?, '', ?)", (secret, child))

    def find_pupils(self) -> None:
        """A card's code was stored just as a browser's was, so it is known by having been used for nothing but Sums.

        It keeps the mark of a browser. Should one present it as its own, it becomes that browser's again.
        """
        rows = self._sql(
            "SELECT player_id FROM ways_in WHERE player_id NOT IN (SELECT player_id FROM new_seats)"
            " GROUP BY player_id HAVING count(*) = 1 AND kind = 'code' AND login = 'browser'"
        )
        for (person_id,) in rows.fetchall():
            only_did_sums = self._prefs.get(person_id, {}).keys() <= {"sums", "children", "pupil", "child"}
            if only_did_sums and person_id not in self._at_a_table:
                self._sql("UPDATE ways_in SET kind = 'card' WHERE player_id = ?", (person_id,))

    # Seats.

    def _person_and_via(self, name: str, owner: int | None, *, companion: bool) -> tuple[int, int | str | None]:
        if owner is None:
            return self._member(_KEYBOARD, name), None
        if owner == _OLD_SCREEN:
            return self._member(_KEYBOARD, name), _SCREEN
        return (self._member(self._living(owner), name), owner) if companion else (owner, None)

    def _seat(self, old: _Json) -> list[Any]:
        name, person, via = old["name"], None, None
        if not old.get("bot"):
            person, via = self._person_and_via(name, old.get("person"), companion=bool(old.get("companion")))
            name = ""
        points, learner = bool(old.get("points")), bool(old.get("learner"))
        return [name, old.get("bot"), points, bool(old.get("stand_in")), person, via, old.get("handicap"), learner]

    def _config(self, old: _Json) -> _Json:
        # A stand-in belongs to one game.
        seats = [self._seat(seat | {"stand_in": False}) for seat in old["seats"]]
        options = {key: str(value) for key, value in old["options"].items()}
        return {"game": old["game"], "seats": seats, "settings": old["settings"], "options": options}

    def reseat_games(self) -> None:
        for row in self._sql("SELECT * FROM seats WHERE companion").fetchall():
            person, via = self._person_and_via(row["name"], row["player_id"], companion=True)
            self._sql(
                "UPDATE new_seats SET player_id = ?, via = ? WHERE game_id = ? AND seat = ?",
                (person, via, row["game_id"], row["seat"]),
            )
        for row in self._sql("SELECT id, company, finished FROM games WHERE company != 'null'").fetchall():
            company = None
            with suppress(*_GARBLED):
                company = [self._company_seat(row["id"], seat) for seat in _parse(row["company"])]
            self._sql("UPDATE new_games SET company = ? WHERE id = ?", (json.dumps(company), row["id"]))

    def _company_seat(self, game_id: int, old: _Json) -> list[Any]:
        """Someone at the keyboard may have been renamed since, and is then known by their seat in the game."""
        if old.get("person") is None and not old.get("bot"):
            for name, person in self._sql("SELECT name, player_id FROM seats WHERE game_id = ?", (game_id,)).fetchall():
                if name_key(name) == name_key(old["name"]):
                    return self._seat(old | {"person": person})
        return self._seat(old)

    # Tallies and tables.

    def _tonight(self, old: Any, game_id: int | None) -> list[Any]:
        with suppress(*_GARBLED):
            if old["tallies"] or not self._earlier_tallies(game_id):
                tallies = [[self._seat(seat), *counts] for seat, *counts in old["tallies"]]
                played_at = old["played_at"]
                baselines = [old["since"]] if old.get("since") else old.get("baselines", [])
                baselines = [baseline for baseline in baselines if isinstance(baseline[0], int | str)]
                return [tallies, played_at, old.get("began_at", played_at - _EVENING_SECONDS), baselines]
        if tallies := self._earlier_tallies(game_id):
            (updated,) = self._sql("SELECT updated FROM games WHERE id = ?", (game_id,)).fetchone()
            return [tallies, updated, 0, []]
        return [[], 0, 0, []]

    def _earlier_tallies(self, game_id: int | None) -> list[Any]:
        """Format 1 had no evenings, and kept the totals of a game's earlier rematches with it."""
        tallies = []
        rows = self._sql(
            "SELECT * FROM new_seats JOIN (SELECT id, game, earlier FROM games) ON id = game_id WHERE id = ?",
            (game_id,),
        )
        for row in rows.fetchall():
            with suppress(*_GARBLED):
                games, wins, score = map(int, _parse(row["earlier"])[name_key(row["name"])])
                seat = self._seat({"name": row["name"], "bot": row["bot"], "person": row["player_id"]})
                tallies.append([seat, games, wins, [[row["game"], score]]])
        return tallies

    def convert_evening(self) -> None:
        latest = self._sql(
            "SELECT id FROM games WHERE NOT served AND NOT finished AND NOT discarded ORDER BY updated DESC"
        ).fetchone()
        tonight = self._tonight(dict(self._documents("evening")).get(""), latest["id"] if latest else None)
        self._sql("DELETE FROM documents WHERE kind = 'evening'")
        if any(tonight):
            self._put_document("evening", "", tonight)

    def convert_tables(self) -> None:
        for kind in ("table", "party"):
            for code, old in self._documents(kind):
                try:
                    self._put_document(kind, code, self._table(old))
                except _GARBLED:
                    self._sql("DELETE FROM documents WHERE kind = ? AND key = ?", (kind, code))

    def _table(self, old: _Json) -> _Json:
        plan = self._config(old["plan"])
        known = [seat for seat in old.get("known", ()) if seat.get("person") != _OLD_SCREEN]
        guests = [seat for seat in (*known, *old.get("removed", ()), *old["plan"]["seats"]) if _is_guest(seat)]
        self._at_a_table.update(seat["person"] for seat in guests)
        is_party = old["opener"] == f"#{_OLD_SCREEN}"

        if plan["options"].setdefault("clock", _UNWRITTEN_CLOCK) == "off":
            del plan["options"]["clock"]
        # Play and Together were listed. They are known by a game that nobody else has come to.
        is_private = not is_party and old["game_id"] and len({seat["person"] for seat in guests}) == 1
        if is_private:
            plan["options"]["listed"] = "off"
        has_a_child = any(seat.get("learner") and seat.get("companion") for seat in old["plan"]["seats"])

        calls = old.get("side_calls", {"calls": (), "made_after": 0})
        return {
            "plan": plan,
            "opener": _SCREEN if is_party else old["opener"],
            "pace": old["pace"],
            "paused": bool(old.get("paused")),
            "used_at": old.get("used_at", 0),
            "port": old.get("port", 0),
            "game_id": old["game_id"],
            "counted": bool(old.get("counted")),
            "tonight": self._tonight(old.get("tonight"), old["game_id"]),
            "ended_at": old.get("ended_at"),
            "known": [self._seat(seat) for seat in known],
            "removed": [[self._seat(seat), self._places(old, seat)] for seat in old.get("removed", ())],
            "muted": old.get("muted", []),
            "locked": bool(old.get("locked") or (is_private and has_a_child)),
            "chat": self._chat(old.get("chat", ()), guests),
            "calls": [[self._seat(caller), verb] for caller, verb in calls["calls"]],
            "calls_made_after": calls["made_after"],
        }

    def _places(self, table: _Json, removed: _Json) -> list[Any]:
        player_id = f"#{removed['person']}"
        if player_id in table.get("had_seats", ()):
            return [[len(table["plan"]["seats"]), self._seat(removed)]]
        return [[position, self._seat(seat)] for position, seat in table.get("places", {}).get(player_id, ())]

    def _chat(self, lines: Any, guests: list[_Json]) -> list[Any]:
        """A line had only the name that its speaker then had. One who cannot be traced becomes a new person."""
        speakers = {}
        for guest in guests:
            person = guest["person"]
            for (name,) in self._sql(
                "SELECT name FROM seats WHERE player_id = :id AND NOT companion"
                " UNION SELECT login FROM ways_in WHERE player_id = :id AND kind = 'key'",
                {"id": self._living(person)},
            ).fetchall():
                speakers[name_key(name)] = person
        speakers |= {name_key(guest["name"]): guest["person"] for guest in guests}
        chat = []
        for text, name in lines:
            if name_key(name) not in speakers:
                speakers[name_key(name)] = self._new_person(name)
            chat.append([text, self._seat({"name": name, "person": speakers[name_key(name)]})])
        return chat

    # Preferences, and what was kept among them.

    def convert_prefs(self) -> None:
        for person_id, old in self._prefs.items():
            prefs = {key: value for key, value in old.items() if key not in _NOTES and key not in GAMES}
            for key in old.keys() & GAMES.keys():
                with suppress(*_GARBLED):
                    # Only the keyboard's seats were ever read again.
                    prefs[key] = self._config(old[key] if person_id == _KEYBOARD else old[key] | {"seats": ()})
            self._sql("UPDATE new_players SET prefs = ? WHERE id = ?", (json.dumps(prefs), person_id))

            owner = self._living(person_id)
            with suppress(*_GARBLED):
                for row in list(_sums_rows(old["sums"])):
                    self._sql("INSERT INTO sums VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", (owner, *row))
            with suppress(*_GARBLED):
                for game_id, _, aided, mistakes in old["study"]:
                    # The coach judges the game again, for its skill.
                    row = (int(game_id), None, bool(aided), " ".join(map(str, mistakes)))
                    self._sql("INSERT INTO studies VALUES (NULL, ?, ?, ?, ?, ?)", (owner, *row))
            for day, attempt in sorted(_as_dict(old.get("daily")).items()):
                with suppress(*_GARBLED):
                    self._keep_try(owner, day, attempt, tries=old["daily"])

    def _keep_try(self, person_id: int, day: str, attempt: _Json, *, tries: _Json) -> None:
        """A finished try was stored as a game too. An unfinished one had only its moves."""
        stored = self._sql(
            "SELECT id FROM games JOIN seats ON id = game_id"
            " WHERE player_id = ? AND seat = 0 AND seed = ? AND finished AND moves = ?",
            (person_id, f"daily-{day}", len(attempt["moves"])),
        ).fetchone()
        yesterday = date.fromordinal(date.fromisoformat(day).toordinal() - 1).isoformat()
        run = int(attempt.get("run") or tries.get(yesterday, {}).get("run", 0) + 1)
        counts = (int(attempt["choices"]), int(attempt["best_choices"]), float(attempt["given_away"]))
        game_id = stored["id"] if stored else self._store_deal(person_id, day, attempt["moves"])
        self._sql("INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?, ?, ?, ?)", (game_id, person_id, day, run, *counts))

    def _store_deal(self, person_id: int, day: str, moves: list[str]) -> int:
        person = self._rows[person_id]
        bot_name = "Ivy" if name_key(person["name"]) == "otto" else "Otto"
        settings = {"rounds": "2"}
        state = start(make_setup("dump-the-black", [person["name"], bot_name], f"daily-{day}", settings))
        for move in moves:
            state, _ = state.apply(Move.parse(move))
        moment = datetime.combine(date.fromisoformat(day), time()).timestamp()
        game_id = self._sql(
            "INSERT INTO new_games (game, served, seed, settings, deck, options, started, updated, moves, finished,"
            " scores, winners) VALUES ('dump-the-black', ?, ?, ?, '', '{}', ?, ?, ?, ?, ?, ?)",
            (
                *(person["served"], f"daily-{day}", json.dumps(settings), moment, moment, len(moves)),
                *(state.to_act is None, json.dumps(state.scores), json.dumps(state.winners)),
            ),
        ).lastrowid
        assert game_id is not None
        for number, move in enumerate(moves):
            self._sql("INSERT INTO moves VALUES (?, ?, ?, 0)", (game_id, number, move))
        seats = ((person_id, person["name"], None), (self._hard_bot(bot_name), bot_name, "hard"))
        for index, seat in enumerate(seats):
            self._sql("INSERT INTO new_seats VALUES (?, ?, ?, ?, ?, 0, 0, NULL)", (game_id, index, *seat))
        return game_id

    def _hard_bot(self, name: str) -> int:
        known = self._sql("SELECT id FROM new_players WHERE key = ? AND bot = 'hard'", (name_key(name),)).fetchone()
        if known:
            return int(known["id"])
        bot_id = self._new_person(name)
        self._sql("UPDATE new_players SET bot = 'hard' WHERE id = ?", (bot_id,))
        return bot_id


def _is_guest(seat: _Json) -> bool:
    return bool(seat.get("person")) and not seat.get("companion")


def _sums_rows(old: _Json) -> Iterator[tuple[Any, ...]]:
    """Only totals were kept. These are rows that add up to the same: each hand, and each fact's tries when last met."""
    hands: list[tuple[str, str | None]] = []
    for day, (done, right) in sorted(old["days"].items()):
        hands += [(day, "right")] * right + [(day, None)] * (done - right)
    undated: list[tuple[str, str | None]] = [("", None)] * (old["hands"] - len(hands))
    hands = undated + hands

    met_at = defaultdict(list)
    for fact, known in old["facts"].items():
        met_at[min(known["met_at"], len(hands))].append((fact, known))
    for hands_done in range(len(hands) + 1):
        for fact, known in met_at[hands_done]:
            misses = known["tries"] - known["right"] - known["helped"]
            before_streak = ["right"] * (known["right"] - known["streak"])
            for outcome in (
                before_streak + ["helped"] * known["helped"] + ["missed"] * misses + ["right"] * known["streak"]
            ):
                yield known["missed_on"], outcome, fact, False, None, 0, False
        if hands_done < len(hands):
            day, first_try = hands[hands_done]
            yield day, first_try, "", True, None, 0, False
    yield "", None, "", False, int(old["level"]), int(old["run"]), bool(old["pinned"])
