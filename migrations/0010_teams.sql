-- A side may be a team. Its seat in `matches` then holds an ID that no person has.

ALTER TABLE matches ADD COLUMN teams TEXT; -- JSON: how each team decides. NULL without a team.
ALTER TABLE actions ADD COLUMN member INTEGER; -- the number of the team member who decided

CREATE TABLE members (
    match_id  INTEGER NOT NULL REFERENCES matches,
    color     INTEGER NOT NULL,
    number    INTEGER NOT NULL, -- from 0, in order of joining
    player_id INTEGER NOT NULL,
    PRIMARY KEY (match_id, color, number),
    UNIQUE (player_id, match_id)
) WITHOUT ROWID;

-- Like `seats`, but a team's match is also seen from each member's side.
-- The casts and plus signs give each part the same types, without which SQLite reads all its rows.
CREATE VIEW participants AS
    SELECT black_id AS player_id, white_id AS opponent_id, 0 AS color, NULL AS member,
           black_score AS score, white_score AS opponent_score, * FROM matches
    UNION ALL
    SELECT white_id, black_id, 1, NULL, white_score, black_score, * FROM matches
    UNION ALL
    SELECT player_id, CAST(iif(color, black_id, white_id) AS INTEGER), +color, +number,
           CAST(iif(color, white_score, black_score) AS INTEGER),
           CAST(iif(color, black_score, white_score) AS INTEGER), m.*
    FROM members CROSS JOIN matches m ON m.id = match_id;

-- A team's rolls are nobody's own.
DROP TRIGGER count_roll;
CREATE TRIGGER count_roll AFTER INSERT ON actions WHEN new.kind = 'roll' AND new.color NOTNULL
BEGIN
    INSERT INTO roll_counts
        SELECT iif(new.color, white_id, black_id), server_id, new.detail, 1
        FROM matches WHERE id = new.match_id AND teams IS NULL
        ON CONFLICT DO UPDATE SET times = times + 1;
END;
