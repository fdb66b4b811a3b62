-- When each player was or is away, in Unix time. The past year's rows count against the allowance.
CREATE TABLE holidays (
    player_id INTEGER NOT NULL,
    began REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (player_id, began)
) WITHOUT ROWID;

ALTER TABLE preferences ADD COLUMN auto_roll INTEGER NOT NULL DEFAULT 0;
