-- Tournaments. Standings are not stored: they are worked out from the pairings.

CREATE TABLE tournaments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    series_id   INTEGER NOT NULL, -- the request that made the first edition
    number      INTEGER NOT NULL, -- of this edition, from 1
    creator_id  INTEGER NOT NULL,

    name        TEXT NOT NULL,
    system      TEXT NOT NULL,
    lives       INTEGER NOT NULL,
    rounds      INTEGER, -- of a Swiss, as asked for
    seeded      INTEGER NOT NULL,
    round_time  INTEGER, -- seconds, in a slow event
    repeat      TEXT,
    first_start REAL, -- from which repeats are counted
    role_id     INTEGER,

    variant     TEXT NOT NULL,
    format      TEXT NOT NULL,
    length      INTEGER NOT NULL,
    cube        INTEGER NOT NULL,
    crawford    INTEGER NOT NULL,
    jacoby      INTEGER NOT NULL,
    beavers     INTEGER NOT NULL,
    rated       INTEGER NOT NULL,
    hints       INTEGER NOT NULL,
    time_limit  INTEGER,
    bank        INTEGER NOT NULL,
    refereed    INTEGER NOT NULL,

    stage        TEXT NOT NULL DEFAULT 'open',
    starts_at    REAL,
    swiss_rounds INTEGER, -- as fixed once it began
    champion     INTEGER, -- a seed
    revision     INTEGER NOT NULL DEFAULT 1,
    shown        INTEGER NOT NULL DEFAULT 0, -- the revision on its card
    message_id   INTEGER,

    UNIQUE (server_id, series_id, number)
);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    seed          INTEGER NOT NULL, -- from 0; the order of joining until it begins
    player_id     INTEGER NOT NULL,
    name          TEXT NOT NULL,
    withdrawn     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, seed)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player_id);

CREATE TABLE pairings (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round         INTEGER NOT NULL,
    table_number  INTEGER NOT NULL,
    first         INTEGER NOT NULL, -- a seed, as are second and winner
    second        INTEGER, -- NULL in a bye
    begun         INTEGER NOT NULL,
    decision      TEXT,
    winner        INTEGER,
    first_score   INTEGER,
    second_score  INTEGER,

    -- The rest is only for two players who were to meet. Times are on the server's uptime.
    secret        BLOB, -- of the dice
    fingerprint   TEXT,
    thread_id     INTEGER,
    match_id      INTEGER,
    first_ready   REAL,
    second_ready  REAL,
    due_at        REAL,
    remind_at     REAL,

    UNIQUE (tournament_id, round, table_number)
);
CREATE INDEX pairings_by_thread ON pairings (thread_id) WHERE thread_id IS NOT NULL;

-- What has yet to be announced. An organiser's rulings stay, as the record of them.
CREATE TABLE notices (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    kind          TEXT NOT NULL,
    pairing_id    INTEGER, -- of one that goes in a pairing's thread
    round         INTEGER,
    player        INTEGER, -- a seed, as is other
    other         INTEGER,
    by_id         INTEGER,
    thread_id     INTEGER, -- of an announcement that is repeated there
    created_at    REAL NOT NULL,
    posted        INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX notices_by_tournament ON notices (tournament_id, posted);
