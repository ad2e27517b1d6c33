"""The store's format. To change it, append a step: never edit one that has been released."""

APPLICATION_ID = 0x43617264  # "Card"

# Step n takes a store from version n to n + 1. Statements are split at semicolons.
MIGRATIONS = (
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        served INTEGER NOT NULL,
        key TEXT NOT NULL,             -- the name as compared, or '' for whoever is at the keyboard
        bot TEXT NOT NULL,             -- a level, or '' for a person
        name TEXT NOT NULL,
        ssh_key TEXT,                  -- fingerprint of the key that owns the name
        code TEXT,                     -- hash of a keyless guest's code
        prefs TEXT NOT NULL DEFAULT '{}',
        UNIQUE (served, key, bot)
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        seed TEXT NOT NULL,
        settings TEXT NOT NULL,
        deck TEXT NOT NULL,
        options TEXT NOT NULL,
        earlier TEXT NOT NULL,         -- totals of the rematches before it
        started REAL NOT NULL,
        updated REAL NOT NULL,
        discarded INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL DEFAULT 0,  -- this and the rest follow from the moves, so that lists need no replay
        finished INTEGER NOT NULL DEFAULT 0,
        scores TEXT NOT NULL DEFAULT '[]',
        winners TEXT NOT NULL DEFAULT '[]'
    );
    CREATE INDEX games_by_time ON games (served, finished, discarded, updated);
    CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        bot TEXT,
        points INTEGER NOT NULL,
        stand_in INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player_id, game_id);
    CREATE TABLE moves (
        game_id INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        stood_in INTEGER NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE standings (
        player_id INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        updated REAL NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        form TEXT NOT NULL,            -- the latest results, oldest first: W, L, or - for no winner
        bests TEXT NOT NULL,
        PRIMARY KEY (player_id, game)
    ) WITHOUT ROWID;
    CREATE INDEX standings_by_time ON standings (served, game, updated);
    CREATE TABLE rivals (
        player_id INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        other_id INTEGER NOT NULL REFERENCES players,
        ahead INTEGER NOT NULL,
        behind INTEGER NOT NULL,
        PRIMARY KEY (player_id, game, other_id)
    ) WITHOUT ROWID;
    CREATE TABLE shared_tables (code TEXT PRIMARY KEY, data TEXT NOT NULL)
    """,
)
