-- Results from a real board, and what keeps lists, replays and dice reports as cheap as their answers.

-- A result that waits for the opponent's word. Once confirmed it is a row of `matches`.
CREATE TABLE reports (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id      INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    parent_id      INTEGER,
    private        INTEGER NOT NULL,
    reporter_id    INTEGER NOT NULL,
    opponent_id    INTEGER NOT NULL,
    variant        TEXT NOT NULL,
    score          INTEGER NOT NULL, -- the reporter's
    opponent_score INTEGER NOT NULL,
    message_id     INTEGER -- the question to the opponent
);
CREATE INDEX reports_by_reporter ON reports (reporter_id, server_id);

-- A move never sets closed_at, so it writes to none of these.
DROP INDEX matches_by_black;
DROP INDEX matches_by_white;
CREATE INDEX matches_by_black ON matches (black_id, server_id, closed_at);
CREATE INDEX matches_by_white ON matches (white_id, server_id, closed_at);
CREATE INDEX open_matches_by_server ON matches (server_id) WHERE closed_at IS NULL;

CREATE INDEX opening_rolls ON actions (match_id, version) WHERE color IS NULL AND kind = 'roll';

-- A copy of what the logs imply. Opening rolls are nobody's own.
CREATE TABLE roll_counts (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    dice      TEXT NOT NULL,
    times     INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, dice)
) WITHOUT ROWID;

INSERT INTO roll_counts
    SELECT iif(color, white_id, black_id), server_id, detail, count(*)
    FROM matches m CROSS JOIN actions a ON a.match_id = m.id
    WHERE kind = 'roll' AND color NOTNULL GROUP BY 1, 2, 3;

CREATE TRIGGER count_roll AFTER INSERT ON actions WHEN new.kind = 'roll' AND new.color NOTNULL
BEGIN
    INSERT INTO roll_counts
        SELECT iif(new.color, white_id, black_id), server_id, new.detail, 1
        FROM matches WHERE id = new.match_id
        ON CONFLICT DO UPDATE SET times = times + 1;
END;
