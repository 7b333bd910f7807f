"""The step that makes a database of format 1. It is released, and so is never edited."""

STEP = (
    """CREATE TABLE games (
        id TEXT NOT NULL,
        role TEXT NOT NULL CHECK (role IN ('host', 'guest')),
        code TEXT NOT NULL,
        started_at REAL NOT NULL,
        saved_at REAL NOT NULL,
        options TEXT NOT NULL,
        host_color TEXT NOT NULL,
        host_name TEXT NOT NULL,
        host_avatar INTEGER NOT NULL,
        host_points REAL NOT NULL,
        guest_name TEXT NOT NULL,
        guest_avatar INTEGER NOT NULL,
        guest_points REAL NOT NULL,
        white_ms INTEGER,
        black_ms INTEGER,
        duel TEXT,
        result TEXT,
        reason TEXT,
        secret TEXT NOT NULL,
        address TEXT NOT NULL,
        port INTEGER NOT NULL,
        by_invite INTEGER NOT NULL,
        company TEXT,
        PRIMARY KEY (id, role)
    )""",
    "CREATE INDEX games_by_code ON games (code)",
    """CREATE TABLE plies (
        game TEXT NOT NULL,
        role TEXT NOT NULL,
        number INTEGER NOT NULL,
        uci TEXT NOT NULL,
        duel TEXT CHECK (duel IN ('won', 'lost')),
        attacker_shots INTEGER,
        attacker_hits INTEGER,
        defender_shots INTEGER,
        defender_hits INTEGER,
        PRIMARY KEY (game, role, number),
        FOREIGN KEY (game, role) REFERENCES games (id, role)
    ) WITHOUT ROWID""",
)
