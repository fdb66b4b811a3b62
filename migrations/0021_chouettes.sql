-- A chouette is one match. All its players are in `members`, with colour 0.

ALTER TABLE matches ADD COLUMN chouette TEXT; -- JSON: the seats, the cubes and the score

-- Each member's game against the box, once that game has ended.
CREATE TABLE chouette_stakes (
    match_id INTEGER NOT NULL REFERENCES matches,
    game     INTEGER NOT NULL, -- from 1
    turn     INTEGER NOT NULL, -- the member's place in the team, from 0
    box      INTEGER NOT NULL, -- a number in `members`, as is the next
    member   INTEGER NOT NULL CHECK (member <> box),
    points   INTEGER NOT NULL, -- what the member won from the box
    calls    TEXT NOT NULL, -- JSON: the doubles of their cube, and the answers
    PRIMARY KEY (match_id, game, turn)
) WITHOUT ROWID;

-- What a chouette adds to each person's record. Games against the computer count for nothing.
CREATE VIEW chouette_shares AS
    SELECT s.match_id, own.player_id,
        sum(iif(own.number = box, -points, points)) AS points,
        sum((own.number = box) = (points < 0)) AS won,
        sum((own.number = box) = (points > 0)) AS lost
    FROM chouette_stakes s
    CROSS JOIN members own ON own.match_id = s.match_id AND own.number IN (box, member)
    CROSS JOIN members other ON other.match_id = s.match_id
        AND other.number = box + member - own.number
    WHERE own.player_id <> 0 AND other.player_id <> 0
    GROUP BY s.match_id, own.player_id;
