-- A match gains an origin, a starting position and a clock with banks. Where its board was
-- posted, its deadline and the events it announces move to tables of their own.

-- The seconds that the bot has been able to serve. Clocks and deadlines are kept on this.
CREATE TABLE uptime (
    server_id INTEGER PRIMARY KEY, -- 0 holds the bot's own, and -1 the Unix time of saving
    seconds   REAL NOT NULL -- for a server, how far its outages have put it behind the bot
);
INSERT INTO uptime SELECT 0, last_seen - downtime FROM clock
    UNION ALL SELECT -1, last_seen FROM clock;
DROP TABLE clock;

CREATE TABLE deadlines (
    kind    TEXT NOT NULL,
    subject INTEGER NOT NULL,
    clock   INTEGER NOT NULL, -- a server, for its uptime, or -1 for Unix time
    due_at  REAL NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX deadlines_by_time ON deadlines (clock, due_at);
INSERT INTO deadlines SELECT 'match', id, server_id, alarm_at FROM matches WHERE alarm_at NOTNULL;

-- Each event is stored once for each consumer that wants it, until that consumer has handled it.
CREATE TABLE events (
    consumer   TEXT NOT NULL,
    match_id   INTEGER NOT NULL REFERENCES matches,
    revision   INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    request_id INTEGER,
    PRIMARY KEY (consumer, match_id, revision)
) WITHOUT ROWID;
INSERT INTO events
    SELECT 'delivery', id, revision, 'changed', NULL FROM matches
    WHERE shown < revision AND server_id <> 0
    UNION ALL
    SELECT 'computer', id, revision, 'played', NULL FROM matches
    WHERE status = 'playing' AND white_id = 0 AND to_act = 1;

CREATE TABLE boards (
    match_id   INTEGER PRIMARY KEY REFERENCES matches,
    revision   INTEGER NOT NULL, -- the last that reached the channel
    message_id INTEGER
);
INSERT INTO boards SELECT id, shown, message_id FROM matches WHERE shown;

CREATE TABLE new_matches (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    parent_id   INTEGER, -- the channel that holds the thread
    private     INTEGER NOT NULL, -- a private thread
    event_id    INTEGER NOT NULL, -- the request that made it
    created_at  REAL NOT NULL,
    origin      TEXT NOT NULL DEFAULT 'challenge',
    origin_id   INTEGER,
    black_id    INTEGER NOT NULL,
    white_id    INTEGER CHECK (white_id <> black_id), -- NULL while anyone may accept
    level       TEXT, -- of the seat that holds player 0

    variant     TEXT NOT NULL,
    format      TEXT NOT NULL,
    length      INTEGER NOT NULL,
    cube        INTEGER NOT NULL,
    crawford    INTEGER NOT NULL,
    jacoby      INTEGER NOT NULL,
    beavers     INTEGER NOT NULL,
    rated       INTEGER NOT NULL,
    hints       INTEGER NOT NULL,
    time_limit  INTEGER, -- of each turn, before the bank runs
    bank        INTEGER NOT NULL DEFAULT 0,
    refereed    INTEGER NOT NULL DEFAULT 0,
    start       TEXT, -- JSON, for a match begun from a position
    seed        BLOB NOT NULL,
    fingerprint TEXT NOT NULL,

    status      TEXT NOT NULL,
    revision    INTEGER NOT NULL DEFAULT 1, -- counts its events
    expires_at  REAL, -- as a challenge
    clock       TEXT, -- JSON, as are the next two
    proposals   TEXT,
    auto_roll   TEXT,
    closed_by   INTEGER, -- whoever aborted or voided it without both players
    closed_at   REAL,

    -- Copies of what the log and the clock imply, so that lists need not work them out.
    to_act      INTEGER,
    deadline    REAL,
    black_score INTEGER NOT NULL DEFAULT 0,
    white_score INTEGER NOT NULL DEFAULT 0,
    winner      INTEGER,
    board       BLOB, -- set while the engine must not be asked about this position

    UNIQUE (server_id, event_id, channel_id)
);

INSERT INTO new_matches
SELECT id, server_id, channel_id, parent_id, private, event_id, created_at, 'challenge', NULL,
    black_id, white_id, level, variant, format, length, cube, crawford, jacoby, beavers, rated,
    hints, time_limit, 0, 0, NULL, seed, fingerprint, status, revision,
    iif(alarm = 'lapse', alarm_at, NULL),
    iif(status = 'playing' AND time_limit NOTNULL, json_object(
        -- Someone who offered to resign with no time left stays on the clock.
        'color', iif(time_left IS 0, 1 - to_act, to_act),
        'turn_left', iif(time_left IS 0, 0, time_limit),
        'banks', json_array(0, 0),
        'since', CASE
            WHEN deadline NOTNULL THEN deadline - time_limit
            WHEN alarm = 'expire' THEN alarm_at - time_limit - 7 * 86400
            ELSE 0 END,
        'running', deadline NOTNULL AND turn_shown,
        'alert', CASE
            WHEN deadline ISNULL OR NOT turn_shown THEN 0
            WHEN alarm = 'time up' THEN 1
            WHEN alarm = 'expire' THEN 2
            ELSE 0 END,
        'set_aside', nullif(time_left, 0),
        'pause', json(iif(
            alarm = 'resume', json_array(alarm_at, iif(proposal = 'resume', proposer, NULL), 0), NULL
        ))
    ), NULL),
    iif(proposal IN ('pause', 'abort'),
        json_array(json_array(proposal, proposer, 'awaited'), NULL), NULL),
    CASE rolling_on WHEN 0 THEN '["until open","off"]' WHEN 1 THEN '["off","until open"]' END,
    closed_by, closed_at, to_act, deadline, black_score, white_score, winner, board
FROM matches;

DROP VIEW seats;
DROP TABLE matches;
ALTER TABLE new_matches RENAME TO matches;

CREATE UNIQUE INDEX one_open_match_a_channel ON matches (channel_id)
    WHERE status IN ('offered', 'playing');
CREATE INDEX matches_by_channel ON matches (channel_id);
CREATE INDEX matches_by_black ON matches (black_id, server_id);
CREATE INDEX matches_by_white ON matches (white_id, server_id);
CREATE INDEX matches_by_board ON matches (server_id, board) WHERE board IS NOT NULL;

-- Each match from either player's side.
CREATE VIEW seats AS
    SELECT black_id AS player_id, white_id AS opponent_id, 0 AS color,
           black_score AS score, white_score AS opponent_score, * FROM matches
    UNION ALL
    SELECT white_id, black_id, 1, white_score, black_score, * FROM matches;

ALTER TABLE preferences ADD COLUMN confirm_taps INTEGER NOT NULL DEFAULT 1;
ALTER TABLE preferences ADD COLUMN tutor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN language TEXT;

ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE servers ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD COLUMN keep_boards INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN auto_review INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN results_channel INTEGER;
ALTER TABLE servers ADD COLUMN puzzle_channel INTEGER;
ALTER TABLE servers ADD COLUMN seek_role INTEGER;

-- Written and emptied again, to find out whether a full disk has room once more.
CREATE TABLE scratch (data BLOB);
