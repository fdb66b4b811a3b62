-- The side of an uploaded match that a player says was theirs, which counts in their private record.
CREATE TABLE claims (
    player_id  INTEGER NOT NULL,
    review_id  INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    color      INTEGER NOT NULL,
    variant    TEXT NOT NULL,
    claimed_at REAL, -- NULL if it is older than this table
    PRIMARY KEY (player_id, review_id)
) WITHOUT ROWID;
CREATE INDEX claims_by_review ON claims (review_id);

INSERT INTO claims (player_id, review_id, color, variant)
    SELECT s.player_id, max(r.id), s.color, coalesce((
        SELECT variant FROM drills d WHERE d.player_id = s.player_id AND d.review_id = r.id
    ), 'backgammon')
    FROM drill_sources s JOIN reviews r ON r.id = s.review_id WHERE r.digest NOTNULL
    GROUP BY s.player_id, r.server_id, r.digest;

-- A player's drills go with a claim that they take back, and stay if only its file is erased.
CREATE TRIGGER claim_taken_back AFTER DELETE ON claims
WHEN EXISTS (SELECT 1 FROM reviews WHERE id = old.review_id)
BEGIN
    DELETE FROM drills WHERE player_id = old.player_id AND review_id = old.review_id;
    DELETE FROM drill_sources WHERE player_id = old.player_id AND review_id = old.review_id;
END;

-- The files that came in one request, whose Discord ID is the batch's.
CREATE TABLE batches (
    id        INTEGER NOT NULL,
    review_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    UNIQUE (id, review_id)
);
CREATE INDEX batches_by_review ON batches (review_id);

ALTER TABLE drills ADD COLUMN theme TEXT; -- NULL until it is sorted, and empty if it has none

ALTER TABLE preferences ADD COLUMN grades INTEGER NOT NULL DEFAULT 0;

-- A decision that was graded as it was made. `place` counts the actions before it.
CREATE TABLE grades (
    player_id INTEGER NOT NULL,
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    place     INTEGER NOT NULL,
    loss      REAL NOT NULL,
    PRIMARY KEY (player_id, match_id, place)
) WITHOUT ROWID;
CREATE INDEX grades_by_match ON grades (match_id);
