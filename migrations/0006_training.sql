-- Drills, puzzles and votes. A position is its variant and its XGID, and so outlives its match.

-- The reviews whose mistakes a player drills, and which side they had.
CREATE TABLE drill_sources (
    player_id INTEGER NOT NULL,
    review_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    color     INTEGER NOT NULL,
    PRIMARY KEY (player_id, review_id)
) WITHOUT ROWID;
CREATE INDEX drill_sources_by_review ON drill_sources (review_id);

CREATE TABLE drills (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id   INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    review_id   INTEGER NOT NULL, -- which may be gone
    variant     TEXT NOT NULL,
    xgid        TEXT NOT NULL,
    loss        REAL NOT NULL, -- of the mistake
    due_at      REAL NOT NULL DEFAULT 0,
    answered_at REAL, -- NULL until it is first answered, as are FSRS's two figures
    stability   REAL,
    difficulty  REAL,
    UNIQUE (player_id, server_id, variant, xgid)
);

-- A position that a server votes on: the puzzle of a day, or one that a member pasted.
CREATE TABLE polls (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    variant   TEXT NOT NULL,
    xgid      TEXT NOT NULL,
    day       INTEGER, -- of a puzzle: the server's own date, counted from 1 January of the year 1
    best      TEXT, -- a puzzle's answer
    starter   INTEGER NOT NULL DEFAULT 0, -- from the starter set, and not from a member
    posted_in INTEGER, -- the channel that had the daily post
    UNIQUE (server_id, day)
);
CREATE UNIQUE INDEX one_poll_a_position ON polls (server_id, variant, xgid) WHERE day IS NULL;

CREATE TABLE votes (
    poll_id   INTEGER NOT NULL REFERENCES polls ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    answer    TEXT NOT NULL, -- a play in notation, or a cube action
    is_right  INTEGER NOT NULL,
    PRIMARY KEY (poll_id, player_id)
) WITHOUT ROWID;
CREATE INDEX votes_by_player ON votes (player_id);

CREATE TABLE streaks (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    last_day  INTEGER NOT NULL, -- on which they answered
    days      INTEGER NOT NULL, -- solved in a row, up to that day
    longest   INTEGER NOT NULL,
    solved    INTEGER NOT NULL,
    answered  INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX streaks_by_player ON streaks (player_id);
