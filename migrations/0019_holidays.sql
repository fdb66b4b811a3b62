-- When each player was or is away, in Unix time. The past year's rows count against the allowance.
CREATE TABLE holidays (
    player_id INTEGER NOT NULL,
    began REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (player_id, began)
) WITHOUT ROWID;

ALTER TABLE preferences ADD COLUMN auto_roll INTEGER NOT NULL DEFAULT 0;

-- A player's open matches on every server are found without reading their past.
CREATE INDEX open_matches_by_black ON matches (black_id, closed_at) WHERE closed_at IS NULL;
CREATE INDEX open_matches_by_white ON matches (white_id, closed_at) WHERE closed_at IS NULL;
