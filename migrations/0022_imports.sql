-- Files that moderators have imported. A guest is a row of `players` with an ID of their own range.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,
    private INTEGER NOT NULL,
    created_at REAL NOT NULL,
    ratings INTEGER NOT NULL, -- how many it brought, as is results
    results INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0 -- the row goes once all that it brought has gone
);

-- Confirmed results that have yet to become rows of `matches`.
CREATE TABLE incoming_results (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    number INTEGER NOT NULL, -- from 0, the oldest first
    winner_id INTEGER NOT NULL,
    loser_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    winner_score INTEGER NOT NULL,
    loser_score INTEGER NOT NULL,
    played_at REAL NOT NULL,
    PRIMARY KEY (import_id, number)
) WITHOUT ROWID;

-- What a player's first rated match starts from. The latest import's counts.
CREATE TABLE starting_ratings (
    server_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    value REAL NOT NULL,
    experience INTEGER NOT NULL,
    listed_at REAL NOT NULL,
    PRIMARY KEY (server_id, variant, player_id, import_id)
) WITHOUT ROWID;

-- What a member was called in a file, or as a guest. Later files may still call them that.
CREATE TABLE aliases (
    server_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE, -- NULL for a guest's name
    PRIMARY KEY (server_id, name)
) WITHOUT ROWID;

CREATE INDEX players_by_server ON players (server_id);
