-- Running totals for /stats, so that it need not read every match of a player.

-- What each finished match adds for each of its players. Games count if it was rated and played here.
CREATE VIEW career_shares AS
    SELECT m.id AS match_id, iif(s.color, white_id, black_id) AS player_id, server_id, variant,
        1 AS matches,
        count(*) FILTER (WHERE g.winner = s.color) AS games_won,
        count(*) FILTER (WHERE g.winner <> s.color) AS games_lost,
        count(*) FILTER (WHERE g.winner = s.color AND win > 1) AS gammons_won,
        count(*) FILTER (WHERE g.winner <> s.color AND win > 1) AS gammons_lost,
        count(*) FILTER (WHERE g.winner = s.color AND format <> 'match') AS point_games_won,
        count(*) FILTER (WHERE g.winner <> s.color AND format <> 'match') AS point_games_lost,
        total(iif(g.winner = s.color, points, -points)) FILTER (WHERE format <> 'match') AS points,
        coalesce(loss, 0) AS loss, coalesce(decisions, 0) AS decisions, loss NOTNULL AS reviews
    FROM matches m CROSS JOIN (SELECT 0 AS color UNION ALL SELECT 1) s
    LEFT JOIN performances p ON p.match_id = m.id AND p.color = s.color AND decisions > 0
    LEFT JOIN games g ON g.match_id = m.id AND rated AND origin <> 'real board'
    WHERE status = 'finished' GROUP BY m.id, s.color;

CREATE TABLE careers (
    player_id        INTEGER NOT NULL,
    server_id        INTEGER NOT NULL,
    variant          TEXT NOT NULL,
    matches          INTEGER NOT NULL,
    games_won        INTEGER NOT NULL,
    games_lost       INTEGER NOT NULL,
    gammons_won      INTEGER NOT NULL,
    gammons_lost     INTEGER NOT NULL,
    point_games_won  INTEGER NOT NULL,
    point_games_lost INTEGER NOT NULL,
    points           INTEGER NOT NULL,
    loss             REAL NOT NULL,
    decisions        INTEGER NOT NULL,
    reviews          INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, variant)
) WITHOUT ROWID;

INSERT INTO careers
    SELECT player_id, server_id, variant, sum(matches), sum(games_won), sum(games_lost),
        sum(gammons_won), sum(gammons_lost), sum(point_games_won), sum(point_games_lost),
        sum(points), sum(loss), sum(decisions), sum(reviews)
    FROM career_shares GROUP BY 1, 2, 3;
