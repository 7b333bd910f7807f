"""The step from format 2 to format 3, which adds parties and ratings. No stored game changes."""

STEP = (
    """CREATE TABLE parties (
        id TEXT NOT NULL,
        role TEXT NOT NULL CHECK (role IN ('host', 'guest')),
        code TEXT NOT NULL,
        started_at REAL NOT NULL,
        is_open INTEGER NOT NULL,
        record BLOB NOT NULL,
        PRIMARY KEY (id, role)
    )""",
    """CREATE TABLE ratings (
        name TEXT PRIMARY KEY,
        games_mu REAL NOT NULL,
        games_sigma REAL NOT NULL,
        duels_mu REAL NOT NULL,
        duels_sigma REAL NOT NULL
    )""",
)
