-- An XGID cannot say that a match is played without the Crawford rule, which may change the answer.
ALTER TABLE drills ADD COLUMN no_crawford INTEGER NOT NULL DEFAULT 0;
ALTER TABLE polls ADD COLUMN no_crawford INTEGER NOT NULL DEFAULT 0;
UPDATE drills SET no_crawford = 1 WHERE review_id IN (
    SELECT r.id FROM reviews r JOIN matches m ON m.id = r.match_id
    WHERE m.format = 'match' AND m.cube AND NOT m.crawford
);
DROP INDEX one_poll_a_position;
CREATE UNIQUE INDEX one_poll_a_position ON polls (server_id, variant, xgid, no_crawford)
    WHERE day IS NULL;

-- The drill, poll or lesson that a person was last asked, and can answer by typing.
CREATE TABLE open_questions (
    player_id  INTEGER PRIMARY KEY,
    server_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    key        TEXT NOT NULL,
    asked_at   REAL NOT NULL
);
