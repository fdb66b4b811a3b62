-- Player 0 is the computer, and a negative player is someone who erased their data.
-- Server 0 is the terminal. A colour is 0 for Black and 1 for White.

CREATE TABLE players (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

CREATE TABLE preferences (
    player_id     INTEGER PRIMARY KEY,
    theme         TEXT,
    home          TEXT NOT NULL,
    play_forced   INTEGER NOT NULL,
    confirm_moves INTEGER NOT NULL,
    pings         INTEGER NOT NULL
);

CREATE TABLE servers (
    server_id  INTEGER PRIMARY KEY,
    length     INTEGER NOT NULL,
    time_limit INTEGER NOT NULL,
    channels   TEXT NOT NULL -- a JSON list; empty allows every channel
);

-- Deadlines are kept on a clock that stands still while the bot is down: Unix time less `downtime`.
CREATE TABLE clock (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    last_seen REAL NOT NULL,
    downtime  REAL NOT NULL
);

CREATE TABLE matches (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    parent_id   INTEGER, -- the channel that holds the thread
    private     INTEGER NOT NULL, -- a private thread
    event_id    INTEGER NOT NULL, -- the challenge
    created_at  REAL NOT NULL,
    black_id    INTEGER NOT NULL,
    white_id    INTEGER CHECK (white_id <> black_id), -- NULL while anyone may accept

    variant     TEXT NOT NULL,
    format      TEXT NOT NULL,
    length      INTEGER NOT NULL,
    cube        INTEGER NOT NULL,
    crawford    INTEGER NOT NULL,
    jacoby      INTEGER NOT NULL,
    beavers     INTEGER NOT NULL,
    rated       INTEGER NOT NULL,
    hints       INTEGER NOT NULL,
    level       TEXT, -- the computer's, when it plays White
    time_limit  INTEGER,
    seed        BLOB NOT NULL,
    fingerprint TEXT NOT NULL,

    status      TEXT NOT NULL,
    revision    INTEGER NOT NULL DEFAULT 1, -- counts the changes that the channel must see
    shown       INTEGER NOT NULL DEFAULT 0, -- the last revision that reached it
    message_id  INTEGER,
    deadline    REAL,
    turn_shown  INTEGER NOT NULL DEFAULT 0, -- the player on the clock has been shown their turn
    time_left   REAL, -- on the clock of a player whose resignation awaits its answer
    alarm       TEXT,
    alarm_at    REAL,
    proposal    TEXT,
    proposer    INTEGER,
    rolling_on  INTEGER,
    closed_by   INTEGER, -- whoever aborted or voided it without both players
    closed_at   REAL,

    -- Copies of what the log implies, so that lists need not replay it.
    to_act      INTEGER,
    black_score INTEGER NOT NULL DEFAULT 0,
    white_score INTEGER NOT NULL DEFAULT 0,
    winner      INTEGER,
    board       BLOB, -- set while the engine must not be asked about this position

    UNIQUE (server_id, event_id)
);

CREATE UNIQUE INDEX one_open_match_a_channel ON matches (channel_id)
    WHERE status IN ('offered', 'playing');
CREATE INDEX matches_by_channel ON matches (channel_id);
CREATE INDEX matches_by_black ON matches (black_id, server_id);
CREATE INDEX matches_by_white ON matches (white_id, server_id);
CREATE INDEX matches_by_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;
CREATE INDEX matches_by_board ON matches (server_id, board) WHERE board IS NOT NULL;
CREATE INDEX matches_to_show ON matches (id) WHERE shown < revision;

-- Each match from either player's side.
CREATE VIEW seats AS
    SELECT black_id AS player_id, white_id AS opponent_id, 0 AS color,
           black_score AS score, white_score AS opponent_score, * FROM matches
    UNION ALL
    SELECT white_id, black_id, 1, white_score, black_score, * FROM matches;

CREATE TABLE actions (
    match_id INTEGER NOT NULL REFERENCES matches,
    version  INTEGER NOT NULL,
    event_id INTEGER NOT NULL, -- behind the latest action by a person
    cause    TEXT NOT NULL,
    color    INTEGER, -- NULL for an opening roll, which both players throw
    kind     TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (match_id, version)
) WITHOUT ROWID;

CREATE UNIQUE INDEX one_action_an_event ON actions (match_id, event_id) WHERE cause = 'player';

CREATE TABLE games (
    match_id INTEGER NOT NULL REFERENCES matches,
    number   INTEGER NOT NULL,
    winner   INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    win      INTEGER NOT NULL, -- 1 single, 2 gammon, 3 backgammon
    ending   TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- The ladder is 'rating' for matches, 'points' for single games and sessions, or 'pr'.
CREATE TABLE standings (
    player_id   INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    variant     TEXT NOT NULL,
    ladder      TEXT NOT NULL,
    value       REAL NOT NULL,
    experience  INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    last_played REAL NOT NULL,
    PRIMARY KEY (player_id, server_id, variant, ladder)
) WITHOUT ROWID;

CREATE INDEX standings_by_rank ON standings (server_id, variant, ladder, value DESC, last_played);

CREATE TABLE rating_changes (
    id         INTEGER PRIMARY KEY, -- the order in which they were applied
    match_id   INTEGER NOT NULL REFERENCES matches,
    color      INTEGER NOT NULL,
    experience INTEGER NOT NULL, -- before the match
    old        REAL NOT NULL,
    new        REAL NOT NULL,
    UNIQUE (match_id, color)
);

-- The engine's review of a match played here, or of an uploaded file.
CREATE TABLE reviews (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER, -- where its progress is shown
    asked_by   INTEGER NOT NULL,
    match_id   INTEGER UNIQUE REFERENCES matches,
    digest     TEXT,
    file       BLOB,
    result     TEXT, -- NULL until it is done
    UNIQUE (channel_id, digest),
    CHECK ((match_id IS NULL) <> (file IS NULL))
);

CREATE INDEX reviews_to_finish ON reviews (id) WHERE result IS NULL;
CREATE INDEX reviews_by_digest ON reviews (digest) WHERE digest IS NOT NULL;

CREATE TABLE performances (
    match_id  INTEGER NOT NULL REFERENCES matches,
    color     INTEGER NOT NULL,
    loss      REAL NOT NULL,
    decisions INTEGER NOT NULL,
    PRIMARY KEY (match_id, color)
) WITHOUT ROWID;
