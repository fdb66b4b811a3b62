-- Tournaments on real boards, leagues in divisions, and results that count for a pairing.

ALTER TABLE tournaments ADD COLUMN real_boards INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN divisions INTEGER NOT NULL DEFAULT 1; -- as asked for
ALTER TABLE tournaments ADD COLUMN division_sizes TEXT NOT NULL DEFAULT '[]'; -- JSON, once begun
ALTER TABLE tournaments ADD COLUMN crowning_id INTEGER; -- the message that names the champion

ALTER TABLE pairings ADD COLUMN card_id INTEGER; -- the message with the Ready button
ALTER TABLE pairings ADD COLUMN shown_due REAL; -- the Unix time that the players saw as due_at
UPDATE pairings SET shown_due = due_at
    + (SELECT seconds FROM uptime WHERE server_id = -1)
    - (SELECT seconds FROM uptime WHERE server_id = 0)
    + (SELECT total(seconds) FROM uptime JOIN tournaments t USING (server_id) WHERE t.id = tournament_id);
CREATE INDEX pairings_by_match ON pairings (match_id) WHERE match_id IS NOT NULL;

ALTER TABLE reports ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE reports ADD COLUMN pairing_id INTEGER; -- that it is the result of
